"""What the compiler knows: of all the rules (a Book), and at one place in them (a Scope)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from pot.rules.written.flaws import Flaws, Mistake, Token
from pot.rules.written.limits import MAX_NAMES, MAX_NESTING
from pot.rules.written.parsing import Parser, Sentence, Tree
from pot.rules.written.phrases import Node
from pot.rules.written.setting import Setting
from pot.rules.written.sight import Origin
from pot.rules.written.terms import Term, stored

if TYPE_CHECKING:
    from pot.rules.written.moves import Move


class Variable(NamedTuple):
    label: str
    type: str
    slot: int
    """If each seat has its own, that of nobody's, which the others follow."""
    each: bool
    shown: bool


class Definition(NamedTuple):
    takes: tuple[str, ...]
    node: Node | None
    sentence: Sentence


class Reading(NamedTuple):
    """A look at pieces whose result some players will learn."""

    token: Token
    used: Token | None
    lies: frozenset[Origin]
    mine: bool
    """Only the acting seat will."""


@dataclass(eq=False)
class Book:
    setting: Setting
    tree: Tree
    flaws: Flaws
    parser: Parser
    size: int
    """Of a state."""
    settable: frozenset[str]
    """The names that some statement gives a new value."""
    variables: dict[str, Variable] = field(default_factory=dict)
    slots: dict[str, int] = field(default_factory=dict)
    """Those that are kept for the variables."""
    definitions: dict[str, Definition] = field(default_factory=dict)
    moves: list["Move"] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    used: set[Sentence] = field(default_factory=set)
    """The own effects and definitions that have been compiled."""
    statements: set[str] = field(default_factory=set)
    """The keys of the effects that have been compiled."""
    going: set[int] = field(default_factory=set)
    """The moves that may go on."""
    doubted: set[str] = field(default_factory=set)
    """Names that a line which cannot be read may have been meant to give."""
    asked: int = 0
    """How often `can` has been used."""
    names: int = 0
    """The most that are in use at one time."""
    weight: int = 0
    """Operations compiled so far. Each turn of a loop pays for those in its body."""
    depth: int = 0


@dataclass(eq=False)
class Scope:
    book: Book
    names: dict[str, Term] = field(default_factory=dict)
    taken: int = 0
    """How many slots are in use, here and by all that called it."""
    held: tuple[int, ...] = ()
    """Those that hold pieces."""
    audience: str = ""
    """Who learns the result, and so must see all that it rests on: `me`, `all`, or nobody."""
    lucky: bool = True
    mine: bool = True
    """Whether `me` is still the seat that the rule runs for."""
    move: int = -1
    calling: tuple[object, ...] = ()
    used: Token | None = None

    def inner(self, **changes: Any) -> "Scope":
        return replace(self, **{"names": dict(self.names), **changes})

    def calls(self, callee: object, token: Token, **changes: Any) -> "Scope":
        """All that is called is written out in its place, so nothing can call itself."""
        if callee in self.calling:
            raise Mistake(token, f"'{token.text}' cannot be used within itself; use 'while' to repeat")
        return self.inner(calling=(*self.calling, callee), used=self.used or token, **changes)

    def declare(self, token: Token, name: str, sort: str, lies: frozenset[Origin]) -> int:
        if self.taken == MAX_NAMES:
            raise Mistake(token, f"more than {MAX_NAMES} names are in use here")
        slot = self.book.size + self.taken
        self.taken += 1
        self.book.names = max(self.book.names, self.taken)
        self.names[name] = stored(sort, slot, lies)
        self.held += (slot,) * (sort in ("piece", "pieces"))
        return slot

    def reads(self, token: Token, lies: frozenset[Origin]) -> None:
        if self.audience and lies:
            self.book.readings.append(Reading(token, self.used, lies, self.audience == "me"))

    def reaches(self, token: Token, origin: Origin) -> None:
        """Whoever has a place can count what lies there, which in another's private area is a secret."""
        if origin.places & self.book.setting.places.secluded:
            self.reads(token, frozenset({origin._replace(only="count")}))

    @contextmanager
    def reading(self, token: Token) -> Iterator[None]:
        """Pays for one operation. A mistake in it is noted, and goes no further."""
        book = self.book
        book.flaws.spend(1, token)
        book.weight += 1
        book.depth += 1
        try:
            yield
        except Mistake as mistake:
            book.flaws.note(mistake, self.used)
        finally:
            book.depth -= 1

    def check_depth(self, token: Token) -> None:
        if self.book.depth > MAX_NESTING:
            raise Mistake(token, f"more than {MAX_NESTING} blocks and operations are within one another")
