"""What is wrong with a package, gathered so that its author sees everything at once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import inf
from typing import NoReturn

from pot.errors import PotError, hint
from pot.package.limits import MAX_FAULTS, MAX_ROW_WORK, MAX_WORK, ROW_WORK

# Invisible, but emoji and Persian are spelled with them.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """A stranger's text, made safe for a terminal."""
    return "".join(
        each if each.isprintable() or each in _JOINERS else " " if each.isspace() else "\ufffd"
        for each in text
    )


@dataclass(frozen=True, order=True)
class Fault:
    file: str
    line: int
    """From 1, or 0 if it is about the whole file."""
    message: str

    def __str__(self) -> str:
        return printable(f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}")


class PackageError(PotError):
    """A package cannot be used. The message has a line for each fault."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class BadFile(Exception):
    """A file is refused. Whoever asked for it knows which line named it."""


class Undrawable(BadFile):
    """An image is safe to hold, but Qt would draw it wrongly or too slowly."""

    def __init__(self, why: str, cost: int) -> None:
        super().__init__(why)
        self.cost = cost


def refuse(file: str, message: str, line: int = 0) -> NoReturn:
    raise PackageError([Fault(file, line, message)])


class Report:
    """The faults found so far, and the work that reading may still take."""

    def __init__(self) -> None:
        self.variant = ""
        """Describes the combination that is being built, if it is not the default one."""
        self._faults: dict[Fault, Fault] = {}
        self.noted = 0
        """How often a fault was noted, repeats included."""
        self.spent = 0
        self._allowed: float = MAX_WORK
        self._rows = 0
        self._comparisons = 30_000

    def add(self, file: str, line: int, message: str, word: str = "", known: Collection[str] = ()) -> None:
        """Note a fault once, however many combinations have it, with the nearest `known` word as a hint."""
        fault = Fault(file, line, message)
        self.noted += 1
        self.spend(10)
        if fault in self._faults:
            return
        if len(self._faults) == MAX_FAULTS:
            self.stop(f"there are more faults than these {MAX_FAULTS}")
        variant = f" (with {self.variant})" if self.variant else ""
        self._faults[fault] = Fault(file, line, message + variant + self._hint(word, known))

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self._allowed:
            self.foresee(self.spent)

    def foresee(self, work: int) -> None:
        """Stops if the whole would take this much."""
        if work > self._allowed:
            self.stop(
                f"too much to build: over {self._allowed:,} values and pieces, counted over every "
                "number of players and choice of options"
            )

    def allow_rows(self, rows: int) -> None:
        self._rows += rows
        self._allowed = MAX_WORK + min(ROW_WORK * self._rows, MAX_ROW_WORK)

    def lift_limit(self) -> None:
        """For building again what has been built within the limit once."""
        self._allowed = inf

    def stop(self, message: str) -> NoReturn:
        raise PackageError([*self._sorted(), Fault("package.yaml", 0, message)])

    def finish(self) -> None:
        """Raises PackageError if there are faults."""
        if self._faults:
            raise PackageError(self._sorted())

    def _sorted(self) -> list[Fault]:
        return sorted(self._faults.values())

    def _hint(self, word: str, known: Collection[str]) -> str:
        # Comparing words is slow, so hints run out before they can stall a load.
        cost = len(known) * (1 + len(word) // 16) ** 2
        if not known or cost > self._comparisons:
            return ""
        self._comparisons -= cost
        return hint(word, known)
