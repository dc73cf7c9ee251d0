"""The one table of the language: each statement, function and property, with its blanks and its help.

An entry is declared beside the code that carries it out. Parser, compiler, manual and editor read it here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Literal, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Level = Literal["rule", "term", "effect"]
"""Where a statement stands: at the margin or in a phase; at the head of a move; or where things are done."""

_PART = re.compile(r"\{(\w+):([^}]+)\}|([^\s{]+)")


class Gap(NamedTuple):
    """A blank of a form."""

    name: str
    takes: str
    """A type, or: name (a new one), title (any words), message, list (of any type), anything."""


class Shape(NamedTuple):
    """One way to write a form: each phrase, with the fixed words and names that follow it."""

    runs: tuple[tuple[Gap | None, tuple[str | Gap, ...]], ...]
    words: frozenset[str]
    fixed: int


@dataclass(frozen=True, eq=False)
class Form:
    """A statement. In its pattern, `{name:type}` is a blank, and what is in square brackets is optional."""

    key: str
    """Forms that do one job share it."""
    pattern: str
    help: str
    level: Level = "effect"
    body: Level | None = None
    """What may be indented beneath it."""
    build: Callable[..., Any] | None = None

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        return {name: Gap(name, takes) for name, takes, _ in _PART.findall(self.pattern) if name}

    @property
    def usage(self) -> str:
        return re.sub(r"\{(\w+):[^}]+\}", lambda blank: blank[1].upper(), self.pattern)

    @cached_property
    def shapes(self) -> list[Shape]:
        """A comma, like the word `the`, may always be left out."""
        pieces = re.split(r"[\[\]]", self.pattern)
        choices = [
            dict.fromkeys((piece.replace(",", " , "), piece.replace(",", " "), *[""] * (at % 2)))
            for at, piece in enumerate(pieces)
        ]
        return [_shape(" ".join(chosen)) for chosen in product(*choices)]


class Word(NamedTuple):
    """A name, which takes nothing, or a function. One that takes one thing is also a property of it."""

    name: str
    takes: tuple[str, ...]
    """Types, or: list (of any type), item (of that list)."""
    gives: str
    help: str
    run: Callable[..., Any] | None = None
    """Is given the world, and then the values. None where the compiler does the work."""
    traits: str = ""
    """What secrecy must know: it `reads` faces or `owners`, takes `luck`, or gives something that is on
    `top`, is `seen`, lies `near` on the same grid, or lies `anywhere`."""

    @property
    def usage(self) -> str:
        return f"{self.name}({', '.join(self.takes)})" if self.takes else self.name


FORMS: list[Form] = []
WORDS: dict[str, list[Word]] = {}
"""By name. Of several, the first whose types fit exactly is meant, or else the first that they convert to."""


def statement(
    pattern: str, help: str, level: Level = "effect", body: Level | None = None
) -> Callable[[F], F]:
    def declare(build: F) -> F:
        key = build.__name__.strip("_")
        # Decorators apply from the last up.
        at = next((at for at, form in enumerate(FORMS) if form.key == key), len(FORMS))
        FORMS.insert(at, Form(key, pattern, help, level, body, build))
        return build

    return declare


def word(signature: str, help: str = "", run: Callable[..., Any] | None = None, traits: str = "") -> None:
    """The signature is as in `step(place, direction) -> place`. Without help, that of the same name holds."""
    usage, _, gives = signature.partition(" -> ")
    name, _, takes = usage.rstrip(")").partition("(")
    alike = WORDS.setdefault(name, [])
    alike.append(
        Word(name, tuple(filter(None, takes.split(", "))), gives, help or alike[-1].help, run, traits)
    )


def function(signature: str, help: str = "", traits: str = "") -> Callable[[F], F]:
    def declare(run: F) -> F:
        word(signature, help, run, traits)
        return run

    return declare


def _shape(pattern: str) -> Shape:
    runs: list[tuple[Gap | None, tuple[str | Gap, ...]]] = [(None, ())]
    for name, takes, fixed in _PART.findall(pattern):
        if name and takes != "name":
            runs.append((Gap(name, takes), ()))
        elif fixed != "the":
            runs[-1] = runs[-1][0], (*runs[-1][1], fixed or Gap(name, takes))
    words = [part for _, run in runs for part in run if isinstance(part, str)]
    return Shape(tuple(runs), frozenset(words), len(words))
