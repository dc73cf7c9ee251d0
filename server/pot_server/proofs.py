"""Hands out the journal of a game that is over, with the server's shares in its keys."""

from functools import partial

from msgspec import msgpack
from msgspec.structs import replace

from pot.engine.journal import Entry
from pot.engine.players import Player
from pot.errors import PotError
from pot.protocol.proof import Journal
from pot_server.room import Room
from pot_server.tables import Tables

_AT_ONCE = 1000
"""Entries to a read, so that the other tables' commits need not wait for them all."""


async def proof(tables: Tables, room: Room, player: int, round: int) -> bytes:
    """Raises PotError for anyone who did not agree to the end. Empty if another game has ended since."""
    sitting, header, writer = room.sitting, room.header, room.writer
    ending = sitting.luck.ending
    if not ending or player not in ending.players or ending.index > room.on_disk:
        raise PotError("Only those who played a game to its end can have its journal.")
    if round != ending.round:
        return b""
    if not room.proof or room.proof[0] != round:
        set_up, entries = await writer.call(partial(writer.store.stretch, room.number, 0, 0))
        for first in range(0, ending.index, _AT_ONCE):
            last = min(first + _AT_ONCE, ending.index)
            entries += await writer.call(partial(writer.store.entries, room.number, first, last))
        shares = [sitting.share(each) for each in range(round + 1)]
        journal = Journal(header.package, header.seats, header.options, shares, set_up, entries)
        room.proof = round, await tables.in_thread(_packed, journal)
    return room.proof[1]


def _packed(journal: Journal) -> bytes:
    return msgpack.encode(replace(journal, entries=list(map(_without_tokens, journal.entries))))


def _without_tokens(packed: bytes) -> bytes:
    def blank(player: Player | None) -> Player | None:
        return player and replace(player, token="")

    if not (entry := msgpack.decode(packed, type=Entry)).players:
        return packed
    return msgpack.encode(replace(entry, players=[(blank(old), blank(new)) for old, new in entry.players]))
