"""Brings each finished game from its table's journal into the ratings, once, whenever the server stops."""

import logging
from typing import TYPE_CHECKING

from pot.errors import PotError
from pot.model.notes import RULES
from pot_server.club import listings, ratings, seating
from pot_server.database import Sql
from pot_server.room import Room

if TYPE_CHECKING:
    from pot_server.club.club import Club

_AT_ONCE = 10
_UNSETTLED = "SELECT id FROM listings WHERE unsettled = 1"

_log = logging.getLogger(__name__)


class Scorer:
    """A table is `unsettled` while a game could end there, so that after a crash it is looked at again."""

    def __init__(self, club: "Club") -> None:
        self._club = club
        self._left = [table for (table,) in club.db.now(lambda sql: sql.execute(_UNSETTLED).fetchall())]

    async def catch_up(self) -> None:
        """With a few of the tables that were in play when the server last stopped."""
        some, self._left = self._left[:_AT_ONCE], self._left[_AT_ONCE:]
        for table in some:
            try:
                await self.settle({table: await self._club.server.tables.room(table)})
            except PotError as error:
                _log.warning("Could not read the results of table %s: %s", table, error)

    async def settle(self, rooms: dict[str, Room]) -> None:
        def write(sql: Sql) -> list[tuple[str, str]]:
            told = []
            for table, (results, live) in found.items():
                if listing := listings.find(sql, table):
                    told += [
                        (table, words) for each in results if (words := ratings.record(sql, listing, each))
                    ]
                    sql.execute("UPDATE listings SET unsettled = ? WHERE id = ?", [live, table])
            return told

        found = {}
        for table, room in rooms.items():
            sitting = room.sitting
            stored = [each for each in sitting.book.results if each.index <= room.on_disk]
            if (behind := len(stored) < len(sitting.book.results)) and not room.dropped:
                self._club.floor.follow(table, room)
            if stored or RULES in sitting.table.notes:
                found[table] = stored, bool(behind or room.clients or room.dropped)
        for table, words in await self._club.db.run(write) if found else ():
            self._club.crier.change("tables")
            if (room := self._club.server.tables.rooms.get(table) or rooms[table]).clients:
                seating.remark(room, words)
