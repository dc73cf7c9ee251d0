"""Who is connected, in the lobby or at a table."""

from bisect import bisect_left, insort
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from pot.protocol.lobby import PAGE, ListPeople
from pot.protocol.messages import Goodbye
from pot_server.club import names
from pot_server.club.accounts import Account
from pot_server.line import Line

MAX_LINKS = 40
"""Of one member. Another takes the place of the oldest."""


class Use(NamedTuple):
    session: str
    table: str


@dataclass
class _Attendance:
    sort: str
    lines: dict[Line, Use] = field(default_factory=dict)


class Presence:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._members: dict[int, _Attendance] = {}
        self._sorted: list[tuple[str, int]] = []

    def __len__(self) -> int:
        return len(self._members)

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
        sort, known = names.folded(account.display), self._members.get(account.id)
        if not known or known.sort != sort:
            if known:
                self._forget(account.id)
            self._members[account.id] = _Attendance(sort, known.lines if known else {})
            insort(self._sorted, (sort, account.id))
            self._changed()

    def prune(self, member: int) -> None:
        if lines := self.lines(member):
            known = self._members[member] = self._members.pop(member)
            known.lines = lines
        elif member in self._members:
            self._forget(member)

    def sweep(self) -> None:
        """Tables do not say whose link has ended, so all are looked at, a few at a time."""
        for member in list(islice(self._members, 100)):
            self.prune(member)

    def page(self, request: ListPeople) -> list[int]:
        start = names.folded(request.starting)
        first = bisect_left(self._sorted, max((start, 0), (names.folded(request.after), 2**62)))
        return [member for sort, member in self._sorted[first : first + PAGE] if sort.startswith(start)]

    def _forget(self, member: int) -> None:
        del self._sorted[bisect_left(self._sorted, (self._members.pop(member).sort, member))]
        self._changed()
