"""What the fuzzers of the server share: the simulation's real one, and links that can say anything."""

from collections import Counter
from contextlib import contextmanager

from msgspec import Struct, json, structs
from twisted.internet.protocol import Factory
from websockets.client import ClientProtocol
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from pot.errors import PotError
from pot.protocol.link import Link
from tests.fuzz.mutate import mutate_bytes, mutate_tree, mutate_value, to_json
from tests.simulation.checks import Fault, require
from tests.simulation.evening import Evening


@contextmanager
def beside_a_game(random, game="homely", rules=False):
    """Gives an evening, and a Counter for outcomes. The table must then load whole, and be played on."""
    try:
        with Evening(random.getrandbits(32), game, rules).under_way() as evening:
            evening.gather()
            evening.rest()
            yield evening, Counter()
            evening.rest()
            evening.restart()
            evening.rest()
            evening.play_on(5)
    except PotError as error:  # The harness would take it for a refusal.
        raise Fault("error: a refusal was raised, and not sent") from error


def damaged(random, message) -> bytes:
    """Mostly it is still JSON."""
    if random.random() < 0.05:
        return mutate_bytes(random, json.encode(message))
    return to_json(random.choice([mutate_tree, mutate_value, mutate_value])(random, _spelt_out(message)))


def _spelt_out(value):
    """As JSON's tree, but with the fields that are left out for having their defaults."""
    if isinstance(value, Struct):
        config, fields = value.__struct_config__, _spelt_out(structs.asdict(value))
        fields = {config.tag_field: config.tag} | fields if config.tag else fields
        return [*fields.values()] if config.array_like else fields
    if isinstance(value, dict):
        return {key: _spelt_out(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_spelt_out, value)]
    return json.decode(json.encode(value))


class Caller(Link):
    """A link with no TLS, as a proxy makes. With no path, even the handshake is left to its user."""

    def __init__(self, evening, path: str = "", tls=None) -> None:
        super().__init__(ClientProtocol(parse_uri(f"ws://pot{path}"), max_size=None))
        self.heard: list[dict] = []
        self._evening = evening
        evening.world.connect(Factory.forProtocol(lambda: self), lambda at: evening.server.line(at.host, tls))
        if path:
            self.socket.send_request(self.socket.connect())
            self.flush()
            evening.wait(0)

    @property
    def open(self) -> bool:
        return self.socket.state is OPEN and self.transport.open

    def say(self, message, binary: bool = False) -> list[dict]:
        """Send bytes or a message, and give what comes back."""
        self.heard = []
        data = message if isinstance(message, bytes) else json.encode(message)
        if self.open:
            (self.socket.send_binary if binary else self.socket.send_text)(data)
            self.flush()
        self._evening.wait(0.03)
        require(self.open or self.socket.close_rcvd, "closed: a link was cut with no word why", data)
        return self.heard

    def hang_up(self) -> None:
        self.transport.loseConnection()

    def write(self, data: bytes) -> None:
        self.transport.write(data)

    def handshake_received(self, event) -> None:
        pass

    def message_received(self, data, binary: bool) -> None:
        self.heard.append({"is": "bytes"} if binary else json.decode(data))


def outcome(accepted) -> str:
    return "accepted" if accepted else "refused"
