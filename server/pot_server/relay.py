"""A meeting point for hosts that their guests cannot reach. All that it passes on is the two ends' TLS."""

import hmac
import secrets
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import load_der_public_key
from twisted.internet.defer import Deferred

from pot.errors import PotError
from pot.protocol.invite import KEY, Endpoint, Invite
from pot.protocol.messages import Goodbye
from pot.protocol.relay import Call, Claim, Joined, Knock, Placed, claim_words, to_relay
from pot.protocol.tls import pin
from pot_server.addresses import network
from pot_server.channel import RATE
from pot_server.club.throttles import Throttle
from pot_server.decoding import read_greeting
from pot_server.identity import OwnKey
from pot_server.line import Line

if TYPE_CHECKING:
    from pot_server.server import Server

ANSWER_SECONDS = 5
DAY = 24 * 3600
_KB, _MB = 1 << 10, 1 << 20
_LEAST_MESSAGE = 256
"""What the smallest message counts as against a host's speed, since each takes time to pass on."""
_NEW_PLACE = 64 * _KB
"""What a new key costs the relay's day, so that making keys fills no memory."""
_TRIAL = 512 * _KB
"""A host sends a stranger far less. Until it has sent a guest this, the call is at the guest's own cost."""
TRIALS_MB = 64
"""What one address's calls may carry in a day while they are on trial."""


class Quotas(NamedTuple):
    hosts: int
    links: int
    """This and the next two are for each host."""
    kb_per_second: int
    mb_per_day: int
    total_mb_per_day: int


@dataclass
class Place:
    """It outlasts its host's link, so that coming back resets no quota."""

    host: Line | None = None
    guests: dict[str, "End"] = field(default_factory=dict)
    """By ticket."""
    carried: int = 0
    """Bytes today."""
    busy_until: float = 0
    """When all that was carried would have gone, at the speed allowed."""

    def make_room(self, address: str) -> bool:
        """Cut the newest link of an address that has more than its share, so that none can take them all."""
        crowds = defaultdict(list)
        for guest in self.guests.values():
            crowds[network(guest.line.address)].append(guest)
        own, largest = len(crowds[network(address)]), max(crowds.values(), key=len)
        if unfair := len(largest) > own + 1:
            largest[-1].line.dismiss(Goodbye.RETRY, "Your address has too many links to this host.")
        return unfair


def relay_secret(key: OwnKey, renewal: str = "") -> str:
    return key.derive(f"relay invite{renewal}")


class Relay:
    """It turns everyone away until it is given `quotas`."""

    def __init__(self, reactor: Any, server: "Server") -> None:
        self.quotas: Quotas | None = None
        self.places: dict[str, Place] = {}
        self.carried = 0
        """Bytes today."""
        self._reactor = reactor
        self._server = server
        self._day = 0
        self.trials = Throttle(reactor.seconds, TRIALS_MB * _MB, DAY / (TRIALS_MB * _MB))
        """Bytes, by the guests' network."""
        server.routes["/relay"] = lambda line: Host(line, self)
        server.routes[f"/relay/({KEY})"] = lambda line, place: End(line, self, place)

    def invite(self) -> Invite:
        return Invite(self._server.endpoints, "", relay_secret(self._server.key), "relay")

    def close(self) -> None:
        """Send the hosts to whichever process has the relay now. Calls that are under way go on."""
        for place in self.places.values():
            if place.host:
                place.host.dismiss(Goodbye.RETRY, "The relay has lost touch with its database.")

    def allowed(self) -> Quotas:
        if not self.quotas:
            raise PotError("That server is not a relay. Its operator can make it one with --relay.")
        return self.quotas

    async def proven(self, claim: Claim) -> str:
        """The name of the place that is the claimant's by right."""
        own_key, club = self._server.key, self._server.club
        known = [relay_secret(own_key, await club.renewal("relay") if club else "")]
        known += [await club.secret()] if club else []
        if not any(hmac.compare_digest(claim.secret.encode(), each.encode()) for each in known):
            raise PotError("The relay does not know that invite. Ask its operator for a new one.")
        own = Endpoint("", 0, own_key.pin)
        for words in {claim_words(each) for each in (own, *self._server.endpoints)}:
            try:
                if isinstance(key := load_der_public_key(claim.key), ec.EllipticCurvePublicKey):
                    key.verify(claim.signature, words, ec.ECDSA(SHA256()))
                    return pin(key)
            except (InvalidSignature, UnsupportedAlgorithm, ValueError):
                continue
        raise PotError(
            "That claim is not signed by its key for this relay. Use the relay's invite unchanged."
        )

    def spent(self, place: Place) -> str:
        """Why no more can be carried for that place today, or nothing if more can."""
        quotas = self.allowed()
        if (day := int(self._reactor.seconds() // DAY)) != self._day:
            self._day, self.carried = day, 0
            for each in self.places.values():
                each.carried = 0
            self.places = {name: each for name, each in self.places.items() if each.host or each.guests}
        if self.carried >= quotas.total_mb_per_day * _MB:
            return f"The relay has carried its {quotas.total_mb_per_day} MB for today, until 00:00 UTC."
        if place.carried >= quotas.mb_per_day * _MB:
            return f"This host has used its {quotas.mb_per_day} MB at the relay for today, until 00:00 UTC."
        return ""

    def charge(self, place: Place, size: int) -> None:
        self.carried += size
        place.carried += size

    def pace(self, place: Place, size: int) -> float:
        """The seconds that a message's sender must now wait. A second's worth is free."""
        now = self._reactor.seconds()
        seconds = max(size, _LEAST_MESSAGE) / (self.allowed().kb_per_second * _KB)
        place.busy_until = max(place.busy_until, now) + seconds
        return float(place.busy_until - now - 1)


@dataclass
class Bill:
    """Who pays for one call. Anyone with the pin can call, so a host pays only for those that it serves."""

    relay: Relay
    place: Place
    caller: str
    served: int = 0
    """The bytes that the host has sent."""
    advanced: int = 0
    """The bytes that are counted against the caller."""

    @property
    def spent(self) -> str:
        """Why the call can carry no more, or nothing."""
        if self.served <= _TRIAL and not self.relay.trials.allows(self.caller):
            return f"Your address has used its {TRIALS_MB} MB of short calls at the relay. Try again later."
        return self.relay.spent(self.place)

    def add(self, size: int, from_host: bool) -> None:
        self.served += size * from_host
        if self.served <= _TRIAL:
            self.relay.trials.spend(self.caller, size)
            self.advanced += size
            return
        if self.advanced:
            self.relay.trials.spend(self.caller, -self.advanced)
        self.relay.charge(self.place, self.advanced + size)
        self.advanced = 0


class Host:
    """Answers at `/relay`: keeps a host's place for as long as this link lasts."""

    def __init__(self, line: Line, relay: Relay) -> None:
        self._line = line
        self._relay = relay
        self._place = Place()

    async def greet(self, data: bytes | bytearray) -> None:
        line, relay = self._line, self._relay
        quotas = relay.allowed()
        if not isinstance(claim := read_greeting(data, to_relay), Claim):
            raise PotError("Greet /relay with claim, and /relay/PLACE with call.")
        name = await relay.proven(claim)
        place = relay.places.get(name, self._place)
        if spent := relay.spent(place):
            line.dismiss(Goodbye.RETRY, spent)
        elif not place.host and sum(bool(each.host) for each in relay.places.values()) >= quotas.hosts:
            line.dismiss(Goodbye.RETRY, f"The relay is full: its limit of hosts is {quotas.hosts}.")
        elif not line.closed:
            if place is self._place:
                relay.carried += _NEW_PLACE
            if place.host:
                place.host.dismiss(
                    Goodbye.FINAL, "Another copy of this server has taken its place at the relay."
                )
            self._place = relay.places[name] = place
            place.host = line
            line.hear = lambda *_: line.dismiss(Goodbye.FINAL, "A host has nothing to say after its claim.")
            line.send(Placed(quotas.links, quotas.kb_per_second, quotas.mb_per_day))

    def leave(self) -> None:
        if self._place.host is self._line:
            self._place.host = None


class End:
    """Answers at `/relay/PLACE`: a guest's or a host's end of one call."""

    def __init__(self, line: Line, relay: Relay, name: str) -> None:
        self.line = line
        self._relay = relay
        self._name = name
        self._place = Place()
        self._bill = Bill(relay, self._place, "")
        self._ticket = ""
        self._other: End | None = None
        self._answered: Deferred[None] = Deferred()
        self._slowed = False

    async def greet(self, data: bytes | bytearray) -> None:
        relay, quotas = self._relay, self._relay.allowed()
        if not isinstance(call := read_greeting(data, to_relay), Call):
            raise PotError("Greet /relay with claim, and /relay/PLACE with call.")
        place = self._place = relay.places.get(self._name, self._place)
        self._bill = Bill(relay, place, network(self.line.address))
        if call.ticket:
            guest = place.guests.get(call.ticket)
            if not guest or guest._other:
                raise PotError("That guest is no longer waiting.")
            self._bill = guest._bill
            self._join(guest)
            guest._join(self)
            guest._answered.callback(None)
        elif spent := self._bill.spent:
            self.line.dismiss(Goodbye.RETRY, spent)
        elif not place.host:
            self.line.dismiss(Goodbye.RETRY, "The host is not there. They must start or resume the table.")
        elif len(place.guests) >= quotas.links and not place.make_room(self.line.address):
            self.line.dismiss(
                Goodbye.RETRY,
                f"A host's links at the relay are limited to {quotas.links}, and all are in use.",
            )
        else:
            self._ticket = secrets.token_hex(16)
            place.guests[self._ticket] = self
            place.host.send(Knock(self._ticket, self.line.address))
            await self._answered.addTimeout(ANSWER_SECONDS, self.line.reactor, self._unanswered)

    def leave(self) -> None:
        self._place.guests.pop(self._ticket, None)
        if self._other:
            self._other.line.dismiss(Goodbye.RETRY, "The link through the relay was cut at its other end.")

    def _unanswered(self, *_: object) -> None:
        self.line.dismiss(Goodbye.RETRY, "The host does not answer.")

    def _join(self, other: "End") -> None:
        self._other = other
        self.line.hear = self._pass_on
        self.line.output.drained = other._regulate
        self.line.send(Joined())

    def _pass_on(self, data: bytes | bytearray, binary: bool) -> None:
        line, other, place = self.line, self._other, self._place
        assert other
        if not binary:
            line.dismiss(Goodbye.FINAL, "A relay passes on binary messages alone.")
        elif spent := self._bill.spent:
            self._other = other._other = None
            for each in line, other.line, *([place.host] if place.host and self._relay.spent(place) else []):
                each.dismiss(Goodbye.RETRY, spent)
        else:
            other.line.send_binary(data)
            line.allowance = RATE  # The host's quota stands in for it.
            self._bill.add(len(data), from_host=not self._ticket)
            wait = self._relay.pace(place, len(data))
            if wait > 0 and not self._slowed:
                self._slowed = True
                line.reactor.callLater(wait, self._speed_up)
            self._regulate()

    def _speed_up(self) -> None:
        self._slowed = False
        self._regulate()

    def _regulate(self) -> None:
        """Read no faster than the quota allows and the other end takes, so that the sender has to wait."""
        if self._other and not self.line.closed:
            self.line.hold(self._slowed or self._other.line.lagging)
