"""Carries out the effects that wait in the database. Each is struck off only when it is done.

Every process looks at them all. One that concerns a table is left to the table's owner, and a table with
none is claimed. If the owner dies before striking it off, the next finds little or nothing left to do.
"""

import logging
from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.task import deferLater

from pot.errors import PotError
from pot_server.club import listings
from pot_server.club.news_items import Doubt, EffectDue
from pot_server.club.schema import Effect, cause, one
from pot_server.owners import Unavailable
from pot_server.sql import Sql

if TYPE_CHECKING:
    from pot_server.club.club import Club

_PATIENCE = 8
"""Seconds, in which a frozen owner loses its tables."""

Row = tuple[int, Effect, str]

_log = logging.getLogger(__name__)


class Effects:
    def __init__(self, club: "Club") -> None:
        self._club = club
        self._db = club.db
        self._acting = DeferredLock()
        self._tidying: set[int] = set()

    async def act(self) -> None:
        async with self._acting:
            last = 0
            while effects := await self._db.read(partial(waiting, after=last)):
                last = effects[-1][0]
                # Links end first, whatever is slow or fails after that.
                if personal := [each for each in effects if each[1] in ("changed", "gone")]:
                    for member in {int(subject) for _, _, subject in personal}:
                        await self._club.review(member)
                    await self._db.run(partial(self._pass_on, personal))
                    if any(kind == "gone" for _, kind, _ in personal):
                        self._club.change("shelf")
                alike = defaultdict(list)
                for number, kind, subject in effects:
                    if kind not in ("changed", "gone") and number not in self._tidying:
                        alike[kind, subject].append(number)
                for (kind, subject), numbers in alike.items():
                    if kind == "shelf":  # It may wait behind an upload.
                        self._tidying.update(numbers)
                        Deferred.fromCoroutine(self._tidy(subject, numbers))
                    elif await self._at_table(kind, subject):
                        await self._db.run(partial(_strike_off, numbers))

    @property
    def queued(self) -> bool:
        """Whether a call of `act` waits for its turn, and so will see whatever is there now."""
        return bool(self._acting.waiting)

    async def ask(self, effect: Effect, subject: str) -> None:
        """Have a table's owner do something, and wait for it. Raises PotError if that takes too long."""

        def request(sql: Sql) -> int:
            self._club.news.post([EffectDue()], sql)
            return cause(sql, effect, subject)

        number, reactor = await self._db.run(request), self._db.reactor
        await self.act()
        pause, deadline = 0.005, reactor.seconds() + _PATIENCE
        while await self._db.read(lambda sql: one(sql, "SELECT 1 FROM effects WHERE number = ?", number)):
            if reactor.seconds() > deadline:
                raise PotError("That table's server is slow to answer. Try again in a moment.")
            await deferLater(reactor, pause := min(2 * pause, 0.25))

    def _pass_on(self, effects: list[Row], sql: Sql) -> None:
        """Whichever process strikes one off tells the others, in the same commit."""
        for number, kind, subject in effects:
            if _strike_off([number], sql):
                member = int(subject)
                self._club.news.post([Doubt(member)], sql)
                if kind == "gone":
                    for table in listings.tables_of(sql, member, "seated"):
                        cause(sql, "leave", f"{table} {member}")
                    sql.execute("DELETE FROM places WHERE account = ? AND place = 'invited'", [member])

    async def _at_table(self, effect: Effect, subject: str) -> bool:
        """False if it is for another process, or for later."""
        club = self._club
        table, _, member = subject.partition(" ")
        try:
            match effect:
                case "close":
                    await club.server.tables.delete(table)
                    club.change("tables")
                case "leave":
                    return await club.tables.leave(int(member), table)
                case "concede":
                    return await club.tables.concede(int(member), table)
                case "settle":
                    club.tables.follow(table, await club.server.tables.room(table))
                    await club.tables.flush(table)
        except Unavailable:
            return False
        except PotError as error:
            _log.warning("Could not %s table %s: %s", effect, table, error)
        return True

    async def _tidy(self, package: str, numbers: list[int]) -> None:
        try:
            self._club.change("shelf")
            await self._club.shelves.tidy(package)
            await self._db.run(partial(_strike_off, numbers))
        except Exception as error:
            _log.error("Could not tidy the shelf: %s", error)
        self._tidying.difference_update(numbers)


def waiting(sql: Sql, after: int = 0) -> list[Row]:
    query = "SELECT number, kind, subject FROM effects WHERE number > ? ORDER BY number LIMIT 100"
    return sql.execute(query, [after]).fetchall()


def _strike_off(numbers: list[int], sql: Sql) -> int:
    return sql.execute(
        f"DELETE FROM effects WHERE number IN ({','.join('?' * len(numbers))})", numbers
    ).rowcount
