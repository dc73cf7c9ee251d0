"""Joins unsaved edits with what another program made of the same text meanwhile."""

from difflib import SequenceMatcher
from itertools import pairwise

from pot_designer.editing.source import Source

_Hunk = tuple[int, int, tuple[str, ...]]
"""The lines from one index up to another, and those that take their place."""


def reconciled(base: Source, mine: Source, theirs: Source) -> Source | None:
    """By lines, which keeps comments and order; where they clash, by values. None if neither can be done."""
    lines = base.text.split("\n")
    hunks = sorted(_hunks(lines, mine.text) | _hunks(lines, theirs.text))
    gap = min((later[0] - earlier[1] for earlier, later in pairwise(hunks)), default=1)
    joined = Source.of(_patched(lines, hunks)) if gap >= 0 else None
    if not (base.readable and mine.readable and theirs.readable):
        return joined if gap > 0 else None
    by_values = theirs.merged(base.get(()), mine.get(()))
    # Where changes touch, a new line may have lost the entry that it belongs to.
    sound = joined and joined.readable and (gap > 0 or joined.get(()) == by_values.get(()))
    return joined if sound else by_values


def _patched(lines: list[str], hunks: list[_Hunk]) -> str:
    lines = lines.copy()
    for start, end, new in reversed(hunks):
        lines[start:end] = new
    return "\n".join(lines)


def _hunks(lines: list[str], text: str) -> set[_Hunk]:
    new = text.split("\n")
    changes = SequenceMatcher(None, lines, new).get_opcodes()
    return {
        (start, end, tuple(new[first:last])) for tag, start, end, first, last in changes if tag != "equal"
    }
