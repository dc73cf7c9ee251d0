"""Joins unsaved edits with what another program made of the same text meanwhile."""

from difflib import SequenceMatcher

from pot_designer.editing.source import Source

_Hunk = tuple[int, int, tuple[str, ...]]
"""The lines from one index up to another, and those that take their place."""


def reconciled(base: Source, mine: Source, theirs: Source) -> Source | None:
    """By lines, which keeps comments and order; where they clash, by values. None if neither can be done."""
    readable = base.readable and mine.readable and theirs.readable
    if (text := _by_lines(base.text, mine.text, theirs.text)) is not None:
        joined = Source.of(text)
        if joined.readable or not readable:
            return joined
    return theirs.merged(base.get(()), mine.get(())) if readable else None


def _by_lines(base: str, mine: str, theirs: str) -> str | None:
    lines = base.split("\n")
    joined: list[str] = []
    done = 0
    for start, end, new in sorted(_hunks(lines, mine) | _hunks(lines, theirs)):
        if start < done:
            return None
        joined += [*lines[done:start], *new]
        done = end
    return "\n".join(joined + lines[done:])


def _hunks(lines: list[str], text: str) -> set[_Hunk]:
    new = text.split("\n")
    changes = SequenceMatcher(None, lines, new).get_opcodes()
    return {
        (start, end, tuple(new[first:last])) for tag, start, end, first, last in changes if tag != "equal"
    }
