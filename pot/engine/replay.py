"""The table as it stood at an earlier step, for one player. It is worked out from the journal alone."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from pot.engine.consent import Consent
from pot.engine.journal import Entry, Moment
from pot.engine.sitting import Sitting
from pot.model.sight import whole_view
from pot.model.state import Event, viewer_of
from pot.model.view import Update


class Scene(NamedTuple):
    step: int
    seats: tuple[int, ...]
    """Those whose areas the view shows."""
    view: Update
    """With the step's lines of the log."""
    time: float


def stretch(marks: Sequence[Moment], step: int, last: int) -> tuple[int, int]:
    """The snapshot to start from, and the last entry that can be needed, of those up to `last`."""
    marks = marks[: bisect_left(marks, last + 1, key=lambda mark: mark.index)]
    after = max(1, bisect_left(marks, step or 1, key=lambda mark: mark.step))
    return marks[after - 1 if step else 0].index, marks[after].index if after < len(marks) else last


def _sets_up(entry: Entry) -> bool:
    """Whether it does so anew: for a new key, a swap of seats or new rules."""
    dealt = entry.draw and (entry.keying or entry.players)
    return bool(dealt or (entry.revision and entry.revision.agreed))


def scene(past: Sitting, entries: Iterable[Entry], step: int, token: str, opened: Consent | None) -> Scene:
    """Play on from a snapshot until a step has just been made.

    A player sees the seats that were theirs then, and so nothing that they were not shown at the time.
    It never stops amid the hidden actions that follow: where it stopped would count them.
    """
    lines: list[Event] = []
    time = 0.0
    if step:
        for entry in entries:
            past.apply(entry)
            if past.steps == step:
                lines, time = entry.changes.events, entry.time
                break
    else:
        # The set-up comes before anyone has joined, so it is seen from the seats of the first move.
        early = list(takewhile(lambda entry: not past.is_step(entry), entries))
        # What follows a playtest's revision is of another game than this snapshot.
        alike = takewhile(lambda entry: not entry.revision or entry.revision.agreed, early)
        deal = max((at for at, entry in enumerate(alike) if _sets_up(entry)), default=-1)
        for at, entry in enumerate(early):
            if at <= deal:
                past.apply(entry)
            elif entry.players:
                past.players.apply(entry.players)
    agreed = opened.players if opened and step <= opened.step else ()
    players = (
        each for each in past.players.by_number.values() if each.token == token or each.number in agreed
    )
    seats = tuple(sorted(seat for each in players for seat in each.seats))
    return Scene(past.steps, seats, whole_view(past.table, viewer_of(*seats), lines), time)
