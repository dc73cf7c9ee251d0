"""Clears up after a process that has stopped, be it another or this one's last run."""

import logging
from functools import partial
from typing import TYPE_CHECKING

from pot.errors import PotError
from pot_server.club import attendance
from pot_server.owners import Unavailable

if TYPE_CHECKING:
    from pot_server.club.club import Club

_SECONDS = 1
_AT_ONCE = 10

_log = logging.getLogger(__name__)


class Recovery:
    def __init__(self, club: "Club") -> None:
        self.due = True
        """Whether a table may have been left with no keeper. With other processes, one always may."""
        self._club = club
        self._last_run = 0.0
        self._orphans: list[str] = []
        self._unreadable: set[str] = set()

    async def run(self) -> None:
        club, now = self._club, self._club.db.reactor.seconds()
        if club.db.url and abs(now - self._last_run) > _SECONDS:
            self._last_run, self.due = now, True
            # In this order, or a process that started in between would be taken for dead.
            claiming = await club.db.read(attendance.processes)
            for dead in claiming - await club.server.tables.owners.alive():
                await club.db.run(partial(attendance.bury, process=dead))
                for topic in "people", "tables", "shelf":  # It may have died before telling of a change.
                    club.change(topic)
        if self.due and not self._orphans:
            self._orphans = list(set(await club.db.read(attendance.orphans)) - self._unreadable)
            self.due = False
        await self._adopt()

    async def _adopt(self) -> None:
        """A few at a time. Each process has them in an order of its own, so they share the work."""
        for table in [self._orphans.pop() for _ in self._orphans[:_AT_ONCE]]:
            try:
                self._club.tables.follow(table, await self._club.server.tables.room(table))
            except Unavailable:
                continue
            except PotError as error:
                self._unreadable.add(table)
                _log.warning("Could not read the results of table %s: %s", table, error)
