"""Hands out the journal of a game that is over, with the server's shares in its keys."""

from array import array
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
from pot.protocol.messages import CHUNK, Fetch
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
        self.set_up = b""
        self._starts = array("Q", [0])
        """Where each entry starts in the file, and where the next will."""
        self._file = SpooledTemporaryFile(CHUNK)  # noqa: SIM115  It lasts as long as the table is in memory.
        finalize(self, self._file.close)

    @property
    def count(self) -> int:
        return len(self._starts) - 1

    def add(self, entries: list[bytes]) -> None:
        packed = [msgpack.encode(_without_tokens(entry)) for entry in entries]
        self._file.seek(self._starts[-1])  # Over whatever a write that failed has left.
        self._file.write(b"".join(packed))
        for each in packed:
            self._starts.append(self._starts[-1] + len(each))

    def chunk(self, empty: Journal, held: int, offset: int) -> bytes:
        """Of that journal, filled with all the entries but those that are held."""
        held, size = min(held, self.count), self._starts[-1]
        # The entries come last, and an empty list is one byte.
        head = msgpack.encode(empty)[:-1] + _LONG_LIST + (self.count - held).to_bytes(4)
        start = min(size, self._starts[held] + max(0, offset - len(head)))
        head = head[offset : offset + CHUNK]
        self._file.seek(start)
        return head + self._file.read(min(CHUNK - len(head), size - start))


async def proof(tables: "Tables", room: "Room", player: int, wanted: Fetch) -> bytes:
    """A chunk, or nothing if another game has ended since. Raises PotError for all but its players."""
    sitting, header, writer = room.sitting, room.header, room.writer
    ending = sitting.luck.ending
    if ending and wanted.proof != ending.round:
        return b""  # Whoever asks was perhaps offered that one, and had no part in the next.
    if not ending or player not in ending.players or ending.index > room.on_disk:
        raise PotError("Only those who played a game to its end can have its journal.")
    copy = room.copy = room.copy or Copy()
    async with copy.lock:  # It is taken in turn, so no later game's entries can have come first.
        if not copy.set_up:
            copy.set_up, _ = await writer.call(partial(writer.store.stretch, room.number, 0, 0))
        while copy.count < ending.index:
            read = partial(writer.store.entries, room.number, copy.count)
            entries = await writer.call(partial(read, min(copy.count + _AT_ONCE, ending.index)))
            await tables.in_thread(copy.add, entries)
        held_entries, held_shares = wanted.held
        shares = [sitting.share(each) for each in range(held_shares, ending.round + 1)]
        set_up = b"" if held_entries else copy.set_up
        empty = Journal(header.package, header.seats, header.options, shares, set_up, [])
        return await tables.in_thread(copy.chunk, empty, held_entries, wanted.offset)


def _without_tokens(packed: bytes) -> bytes:
    def blank(player: Player | None) -> Player | None:
        return player and replace(player, token="")

    if not (entry := msgpack.decode(packed, type=Entry)).players:
        return packed
    return msgpack.encode(replace(entry, players=[(blank(old), blank(new)) for old, new in entry.players]))
