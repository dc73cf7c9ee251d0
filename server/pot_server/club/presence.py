"""Who is connected to this process, in the lobby or at a table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from pot.protocol.messages import Goodbye
from pot_server.club import attendance, names
from pot_server.club.accounts import Account
from pot_server.database import Database
from pot_server.line import Line

MAX_LINKS = 40
"""Of one member, at one process. Another takes the place of the oldest."""
_AT_ONCE = 500


class Use(NamedTuple):
    session: str
    table: str


@dataclass
class _Attendance:
    sort: str
    lines: dict[Line, Use] = field(default_factory=dict)


class Presence:
    def __init__(self, db: Database, changed: Callable[[], None]) -> None:
        self._db = db
        self._changed = changed
        self._members: dict[int, _Attendance] = {}
        self._unwritten: set[int] = set()
        self._written_as = 0

    def __len__(self) -> int:
        return len(self._members)

    def members(self) -> list[int]:
        return list(self._members)

    def lines(self, member: int) -> dict[Line, Use]:
        known = self._members.get(member)
        return {line: use for line, use in known.lines.items() if not line.closed} if known else {}

    def add(self, account: Account, line: Line, session: str, table: str = "") -> None:
        lines = self.lines(account.id) | {line: Use(session, table)}
        self.rename(account)
        self._members[account.id].lines = lines
        if len(lines) > MAX_LINKS:
            next(iter(lines)).dismiss(Goodbye.FINAL, "You have too many windows open at this club.")

    def rename(self, account: Account) -> None:
        known = self._members.setdefault(account.id, _Attendance(""))
        if known.sort != (sort := names.folded(account.display)):
            known.sort = sort
            self._unwritten.add(account.id)

    def prune(self, member: int) -> None:
        if lines := self.lines(member):
            known = self._members[member] = self._members.pop(member)
            known.lines = lines
        elif self._members.pop(member, None):
            self._unwritten.add(member)

    def sweep(self) -> None:
        """Tables do not say whose link has ended, so all are looked at, a few at a time."""
        for member in list(islice(self._members, 100)):
            self.prune(member)

    async def write(self, process: int) -> None:
        """Tell the database who has come or gone; or of everyone, if this process has a new id."""
        if self._db.url and not process:
            return
        if process != self._written_as:
            self._written_as = process
            self._unwritten.update(self._members)
        for _ in range(0, len(self._unwritten), _AT_ONCE):
            if some := list(islice(self._unwritten, _AT_ONCE)):
                await self._write(self._written_as, some)

    async def _write(self, process: int, members: list[int]) -> None:
        self._unwritten.difference_update(members)
        sorts = {each: known.sort for each in members if (known := self._members.get(each))}
        try:
            await self._db.aside(lambda sql: attendance.note(sql, process, members, sorts))
        except Exception:
            self._unwritten.update(members)
            raise
        self._changed()
