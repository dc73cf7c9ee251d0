"""Records of games. A game reads and writes its own formats in a `records.py` beside its `rules.py`."""

import re
from collections.abc import Iterator, Mapping, MutableSequence, Sequence
from typing import Any, NamedTuple, Protocol

from pot.model.chance import Chance
from pot.rules.contract import Scores, Seat

_FOREIGN = re.compile(rb"[\0\x80-\xff]")
_SAMPLE = 200_000


class Record(NamedTuple):
    tags: Mapping[str, str]
    """What the file says of the game, such as `Event` and `Date`."""
    players: Sequence[str]
    """A name for each seat, which may be empty."""
    options: Mapping[str, str]
    """The choices of the package and of the rules that differ from their defaults."""
    plays: Sequence[tuple[Seat, Any]]
    """Each is a legal action of the rules, after those before it."""
    fault: str = ""
    """The move that follows the last of `plays`, as it is written, and why it is illegal or unreadable."""
    scores: Scores | None = None
    """The result that the file states. A game may end by resignation, before its rules end it."""
    shuffles: Sequence[Sequence[Any]] = ()
    """How each of the rules' shuffles fell, in a game that has any."""
    listed: int | None = None
    """How many moves the file lists before any fault, where they are not one to a play."""
    start: Any = None
    """The state before the plays, in a line that a search found. All its luck is then in `luck`."""
    luck: Sequence[int] = ()

    @property
    def moves(self) -> int:
        return len(self.plays) if self.listed is None else self.listed


class Recorded(Chance):
    """Shuffles fall as they did in a record."""

    def __init__(self, shuffles: Sequence[Sequence[Any]]) -> None:
        super().__init__(b"", 0)
        self._shuffles = iter(shuffles)

    def shuffle(self, items: MutableSequence[Any], /) -> None:
        # A record may stop before the next deal, which the rules make at once.
        items[:] = next(self._shuffles, items)


class Records(Protocol):
    """What a `records.py` defines."""

    SUFFIXES: tuple[str, ...]
    """In lower case with the dot. The first is the one to write."""

    def likeness(self, data: bytes) -> float:
        """From 0 to 1, how much the start of a file looks like this game's, since games share suffixes."""

    def read(self, data: bytes) -> Iterator[Record]:
        """A faulty game is a record with a fault, and those after it are still read."""

    def write(self, record: Record) -> str: ...


def text_of(data: bytes) -> str:
    """The encoding is guessed from a sample, so that must hold the first letter that is not plain ASCII."""
    first = _FOREIGN.search(data)
    if not first and b"\x1b" not in data:  # Escapes are how ISO 2022 leaves ASCII.
        return data.decode()
    import chardet  # Its models are slow to load.

    start = data.rfind(b"\n", 0, first.start()) + 1 if first and first.start() > _SAMPLE // 2 else 0
    encoding = chardet.detect(data[start : start + _SAMPLE])["encoding"]
    return data.decode(encoding or "utf-8", "replace").removeprefix("\ufeff")
