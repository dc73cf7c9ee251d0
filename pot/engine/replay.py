"""The table as it stood at an earlier step, for one player. It is worked out from the journal alone."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pot.engine.consent import Moment
from pot.engine.journal import Entry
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
    first = max(0, bisect_left(marks, step, key=lambda mark: mark.step) - 1)
    # It stops at the next snapshot even within the step, or a flood of hidden actions would slow seeking.
    return marks[first].index, marks[first + 1].index if first + 1 < len(marks) else last


def scene(past: Sitting, entries: Iterable[Entry], step: int, token: str, opened: Moment | None) -> Scene:
    """Play on from a snapshot to the end of a step.

    A player sees the seats that were theirs then, and so nothing that they were not shown at the time.
    """
    is_open = opened is not None and step <= opened.step
    lines: list[Event] = []
    time = 0.0
    for entry in entries:
        if opened and is_open and past.index >= opened.index:
            break
        if past.is_step(entry):
            if past.steps >= step:
                break
            lines, time = entry.changes.events, entry.time
        past.apply(entry)
    player = past.players.with_token(token)
    seats = tuple(range(1, len(past.table.game.seats) + 1)) if is_open else player.seats if player else ()
    return Scene(past.steps, seats, whole_view(past.table, viewer_of(*seats), lines), time)
