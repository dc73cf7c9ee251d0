"""Joins unsaved edits with what another program made of the same text meanwhile."""

from difflib import SequenceMatcher
from itertools import pairwise

from pot_designer.editing.source import Source

_Hunk = tuple[int, int, tuple[str, ...]]
"""The lines from one index up to another, and those that take their place."""


def reconciled(base: Source, mine: Source, theirs: Source) -> Source | None:
    """By lines, which keeps comments and order; where they clash, by values. None if neither can be done."""
    text, gap = _by_lines(base.text, mine.text, theirs.text)
    joined = Source.of(text) if gap >= 0 else None
    if not (base.readable and mine.readable and theirs.readable):
        return joined if gap > 0 else None
    by_values = theirs.merged(base.get(()), mine.get(()))
    # Where changes touch, a new line may have lost the entry that it belongs to.
    sound = joined and joined.readable and (gap > 0 or joined.get(()) == by_values.get(()))
    return joined if sound else by_values


def reconciled_file(path: str, base: bytes, mine: bytes, theirs: bytes) -> bytes | None:
    """Any other file of the package. None if it is no text, or if the changes touch."""
    if not path.endswith((".txt", ".md", ".csv")):
        return None
    # Latin-1 carries any bytes there and back.
    text, gap = _by_lines(*(each.decode("latin-1") for each in (base, mine, theirs)))
    return text.encode("latin-1") if gap > 0 else None


def _by_lines(base: str, mine: str, theirs: str) -> tuple[str, int]:
    """Both changes made, and the fewest lines between two of them: below 0 if they overlap."""
    lines = base.split("\n")
    hunks = sorted(_hunks(lines, mine) | _hunks(lines, theirs))
    for start, end, new in reversed(hunks):
        lines[start:end] = new
    return "\n".join(lines), min((later[0] - earlier[1] for earlier, later in pairwise(hunks)), default=1)


def _hunks(lines: list[str], text: str) -> set[_Hunk]:
    new = text.split("\n")
    changes = SequenceMatcher(None, lines, new).get_opcodes()
    return {
        (start, end, tuple(new[first:last])) for tag, start, end, first, last in changes if tag != "equal"
    }
