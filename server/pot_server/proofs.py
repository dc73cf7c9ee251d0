"""Hands out the journal of a game that is over, with the server's shares in its keys."""

from functools import partial
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING
from weakref import finalize

from msgspec import msgpack
from msgspec.structs import replace
from twisted.internet.defer import DeferredLock

from pot.engine.journal import Entry
from pot.engine.players import Player
from pot.errors import PotError
from pot.protocol.messages import CHUNK
from pot.protocol.proof import Journal

if TYPE_CHECKING:
    from pot_server.room import Room
    from pot_server.tables import Tables

_AT_ONCE = 1000
"""Entries to a read, so that the other tables' commits need not wait for them all."""
_LONG_LIST = b"\xdd"
"""In MessagePack, it comes before four bytes that count the items."""


class Copy:
    """A table's entries as players get them. Each game adds its own, and a long journal goes to the disk."""

    def __init__(self) -> None:
        self.lock = DeferredLock()
        self.round: int | None = None
        self.head = b""
        """What comes before the entries, in the journal of that round."""
        self.count = self._size = 0
        self._file = SpooledTemporaryFile(CHUNK)  # noqa: SIM115  It lasts as long as the table is in memory.
        finalize(self, self._file.close)

    def add(self, entries: list[bytes]) -> None:
        self._file.seek(self._size)  # Over whatever a write that failed has left.
        self._file.write(b"".join(msgpack.encode(_without_tokens(entry)) for entry in entries))
        self.count, self._size = self.count + len(entries), self._file.tell()

    def chunk(self, offset: int) -> bytes:
        head, start = self.head[offset : offset + CHUNK], min(self._size, max(0, offset - len(self.head)))
        self._file.seek(start)
        return head + self._file.read(min(CHUNK - len(head), self._size - start))


async def proof(tables: "Tables", room: "Room", player: int, round: int, offset: int) -> bytes:
    """A chunk, or nothing if another game has ended since. Raises PotError for all but its players."""
    sitting, header, writer = room.sitting, room.header, room.writer
    ending = sitting.luck.ending
    if not ending or player not in ending.players or ending.index > room.on_disk:
        raise PotError("Only those who played a game to its end can have its journal.")
    if round != ending.round:
        return b""
    copy = room.copy = room.copy or Copy()
    async with copy.lock:  # It is taken in turn, so no later game's entries can have come first.
        if copy.round != round:
            set_up, _ = await writer.call(partial(writer.store.stretch, room.number, 0, 0))
            while copy.count < ending.index:
                read = partial(writer.store.entries, room.number, copy.count)
                entries = await writer.call(partial(read, min(copy.count + _AT_ONCE, ending.index)))
                await tables.in_thread(copy.add, entries)
            shares = [sitting.share(each) for each in range(round + 1)]
            empty = msgpack.encode(Journal(header.package, header.seats, header.options, shares, set_up, []))
            # The entries come last, and an empty list is one byte.
            copy.round, copy.head = round, empty[:-1] + _LONG_LIST + copy.count.to_bytes(4)
        return await tables.in_thread(copy.chunk, offset)


def _without_tokens(packed: bytes) -> bytes:
    def blank(player: Player | None) -> Player | None:
        return player and replace(player, token="")

    if not (entry := msgpack.decode(packed, type=Entry)).players:
        return packed
    return msgpack.encode(replace(entry, players=[(blank(old), blank(new)) for old, new in entry.players]))
