"""Brings each finished game from its table's journal into the ratings, once, whenever the server stops."""

from typing import TYPE_CHECKING

from pot.model.notes import RULES
from pot_server.club import listings, ratings, seating
from pot_server.room import Room
from pot_server.sql import Sql

if TYPE_CHECKING:
    from pot_server.club.club import Club


class Scorer:
    """A table is `unsettled` while a game could end there, so that after a crash it is looked at again."""

    def __init__(self, club: "Club") -> None:
        self._club = club

    async def settle(self, rooms: dict[str, Room]) -> None:
        def write(sql: Sql) -> list[tuple[str, str]]:
            told = []
            for table, (results, live) in found.items():
                if listing := listings.find(sql, table):
                    told += [
                        (table, words) for each in results if (words := ratings.record(sql, listing, each))
                    ]
                    if owns(sql, table):
                        sql.execute("UPDATE listings SET unsettled = ? WHERE id = ?", [live, table])
            return told

        found, owns = {}, self._club.tables.fence(rooms)
        for table, room in rooms.items():
            sitting = room.sitting
            stored = [each for each in sitting.book.results if each.index <= room.on_disk]
            if (behind := len(stored) < len(sitting.book.results)) and not room.dropped:
                self._club.tables.follow(table, room)
            if stored or RULES in sitting.table.notes:
                found[table] = stored, bool(behind or room.clients or seating.in_doubt(room))
        for table, words in await self._club.db.run(write) if found else ():
            self._club.change("tables")
            if (room := self._club.server.tables.rooms.get(table) or rooms[table]).clients:
                seating.remark(room, words)
