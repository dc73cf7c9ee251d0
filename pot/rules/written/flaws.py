"""What is wrong with a text of rules, and where. All of it is gathered, for its author to see at once."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from pot.errors import PotError, hint
from pot.rules.written.limits import MAX_FLAWS, MAX_WORK


class Source(NamedTuple):
    """A file of rules or, with a row's line and a column's heading, one cell of a sheet."""

    file: str
    row: int = 0
    heading: str = ""


class Token(NamedTuple):
    """A word, a number, a quoted text or a sign."""

    sort: str
    word: str
    """As it is compared: in lower case. A text keeps its case, after one quotation mark."""
    text: str
    """As it was typed."""
    source: Source
    line: int
    column: int


class Flaw(NamedTuple):
    source: Source
    line: int
    column: int
    """Both count from 1, within the file or the cell."""
    cause: str
    word: str = ""
    known: Collection[str] = ()
    """What the word may have been meant for."""

    @property
    def file_line(self) -> int:
        return self.source.row or self.line

    @property
    def message(self) -> str:
        """Without the suggestion, which is slow to find."""
        return f"column {repr(self.source.heading) if self.source.heading else self.column}: {self.cause}"

    def __str__(self) -> str:
        return f"{self.source.file}:{self.file_line}: {self.message}{hint(self.word, self.known)}"


class Unsound(PotError):
    """Its message has a line for each flaw."""

    def __init__(self, flaws: Iterable[Flaw]) -> None:
        self.flaws = tuple(flaws)
        super().__init__(self.flaws)

    def __str__(self) -> str:
        return "\n".join(map(str, self.flaws))


class Mistake(Exception):
    """Ends the reading of one phrase or statement. With no cause, it follows from one that has been noted."""

    def __init__(self, token: Token, cause: str = "", known: Collection[str] = (), word: str = "") -> None:
        self.flaw = Flaw(token.source, token.line, token.column, cause, word or token.word, known)


class TooMuch(Exception):
    """Ends all reading. The reason is among the flaws."""


class Flaws:
    def __init__(self) -> None:
        self._found: dict[tuple[object, ...], Flaw] = {}
        self.work = 0

    @property
    def all(self) -> list[Flaw]:
        return sorted(self._found.values(), key=lambda flaw: flaw[:3])

    def note(self, mistake: Mistake, used: Token | None = None) -> None:
        """`used` is the place that called the effect or the definition that has the mistake."""
        flaw = mistake.flaw
        if not flaw.cause or (key := flaw[:4]) in self._found:
            return
        if len(self._found) == MAX_FLAWS:
            self._stop(flaw._replace(cause=f"there are more faults than these {MAX_FLAWS}", known=()))
        if used and not flaw.known:
            place = f"{used.source.file}:{used.source.row or used.line}"
            flaw = flaw._replace(cause=f"{flaw.cause} (as used at {place})")
        self._found[key] = flaw

    def spend(self, work: int, token: Token) -> None:
        self.work += work
        if self.work > MAX_WORK:
            cause = f"the rules are too long: written out, they have over {MAX_WORK:,} operations"
            self._stop(Mistake(token, cause).flaw)

    def _stop(self, flaw: Flaw) -> None:
        self._found[()] = flaw
        raise TooMuch
