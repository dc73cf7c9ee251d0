"""A real Room with no disk and no sockets, whose clients keep the bytes that they are sent."""

from msgspec import json, msgpack

from pot.engine.journal import Revision, Snapshot
from pot.engine.sitting import Sitting
from pot.model.game import Game
from pot.model.matching import Matching
from pot.model.state import SPECTATOR
from pot.protocol.messages import VERSION, Ask, Grab, Hello, ToClient
from pot_server.credentials import hashed
from pot_server.journals import Header
from pot_server.room import Room

_decode = json.Decoder(ToClient).decode


class Recorder:
    def __init__(self) -> None:
        self.player, self.viewer, self.heard = 0, SPECTATOR, 0.0
        self.data = b""

    def write(self, data: bytes) -> None:
        self.data += data

    def dismiss(self, code, reason: str) -> None:
        self.data += reason.encode()


def messages(data: bytes) -> list:
    """The messages in a run of WebSocket frames."""
    found, at = [], 0
    while at < len(data):
        extra = {126: 2, 127: 8}.get(data[at + 1], 0)
        start = at + 2 + extra
        at = start + (int.from_bytes(data[at + 2 : start]) if extra else data[at + 1])
        found.append(_decode(data[start:at]))
    return found


class Scene:
    """A room and its clients by seat, with the spectator at 0. It stands in for the room's writer too."""

    def __init__(self, game: Game, key: bytes, snapshot: Snapshot) -> None:
        self.sitting = Sitting(game, key, msgpack.decode(msgpack.encode(snapshot), type=Snapshot))
        self.sitting.oath = lambda entry: "a keyed hash, which tests/client/test_verify.py looks into"
        self.table = self.sitting.table
        header = Header("hash", len(game.seats), {}, key)
        self.room = Room(1, header, None, b"", self.sitting, self, lambda: 0.0)
        self.clients: dict[int, Recorder] = {}

    def append(self, table, entry, snapshot) -> None:
        pass

    def connect(self, seat: int, token: str = "") -> None:
        client = self.clients.setdefault(seat, Recorder())
        self.room.leave(client)
        hello = Hello(VERSION, "", token or f"token {seat}", f"Player {seat}", seat or "watch")
        self.room.enter(client, hello, hashed(hello.token), hello.name)
        self._store()

    def send(self, seat: int, message) -> bool:
        """Send a grab or a request from a seat. Returns whether it made an entry."""
        client, index = self.clients[seat], self.sitting.index
        if isinstance(message, Grab):
            self.room.grab(client, message)
        else:
            self.room.ask(client, Ask(self.sitting.progress[client.player].seq + 1, seat, message))
        self._store()
        return self.sitting.index > index

    def revise(self, matching: Matching) -> None:
        host, referee = self.sitting.players.by_number[1], self.sitting.referee
        self.room.revise(host, None, Revision("revised", {}), matching, referee)
        self.table = self.sitting.table
        self._store()

    def _store(self) -> None:
        self.room.stored(self.sitting.index)
