"""What the try-out shows."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pot.client.news import Seated
from pot.rules.written.parsing import Sentence
from pot.rules.written.world import Action

MOST_LISTED = 300


class Play(NamedTuple):
    """A move or a button by its title, so that it outlasts an edit that gives the moves other numbers."""

    title: str
    choices: Action = ()


class Entry(NamedTuple):
    """A row of a list, which leads to a line of the rules, or makes a move."""

    text: str
    line: int = 0
    play: Play | None = None

    @classmethod
    def of(cls, sentence: Sentence) -> "Entry":
        return cls(f"Line {sentence.line}: {sentence.text}", sentence.line)


@dataclass
class Position:
    played: list[Play] = field(default_factory=list)
    """As many of those that were asked for as the rules allow."""
    heading: str = ""
    fault: str = ""
    seated: Seated | None = None
    variables: list[str] = field(default_factory=list)
    allowed: list[Entry] = field(default_factory=list)
    matched: list[Entry] = field(default_factory=list)
    refused: list[Entry] = field(default_factory=list)
