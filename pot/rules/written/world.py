"""A state is a flat tuple: a header, a stack of pieces for each place, and the variables.

A *world* is a state as a list that may be changed, followed by the names in use and, at the very end, what
one run needs. Every compiled phrase and statement is a function of a world alone, so runs share nothing.

A place is its index there, and a set of grid points is a number with those bits. A piece is where it lies:
its place, shifted up, and its height in the stack. Place 0, piece 0 and seat 0 are nowhere, nothing, nobody.
"""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from pot.rules.contract import RuleError
from pot.rules.written.limits import MAX_LIST, MAX_NUMBER, MAX_STEPS
from pot.rules.written.parsing import Sentence

State = tuple[int | str | tuple[int | float | str, ...], ...]
Action = tuple[int | str | tuple[int, ...], ...]
"""The number of a move, and its choices."""
World = list[Any]
Run = Callable[[World], Any]

TURN = 1
"""The seat whose turn it is; 0 once the game is over."""
PHASE = 2
STRIDE = 3
"""1, or -1 while the order is reversed."""
OUT, SKIPPED = 4, 5
"""Sets of seats."""
PASSES = 6
"""How many seats in a row have had no move."""
GOING = 7
"""The move that must go on, and the place that it goes on from; or ()."""
RESULT = 8
"""How the game ended, and then the scores; or ()."""
SHEET = 9
"""The title and then the points of each line."""
MADE = 10
"""How many pieces the supplies have given."""
FULL = 11
"""The points that hold a piece."""
OWNED = 12
"""And after it, by seat: the points whose top piece is that seat's."""
HEADER = ((0,), 0, 0, 1, 0, 0, 0, (), (), (), 0, 0)
"""Nowhere holds one piece of no kind, so that anything may be asked of nothing."""

ME, FUEL, NEXT, FIRED, ENTERED, LUCK, DRAWN, WATCH, SERIAL, SETTING = range(-1, -11, -1)
"""The acting seat; the steps left; who has the next turn; the spent reactions; whether a phase has just
begun; the source of luck, and what it gave; a Watch; at a free table, the next piece's tag; the Setting."""
KEEP = -1
"""As NEXT: the turn goes on."""

HEIGHT_BITS = 13
HEIGHT = (1 << HEIGHT_BITS) - 1


class Over(Exception):
    """The game has ended, so nothing more is done."""


class NoLuck(Exception):
    """A run that only looks ahead has come to something that luck decides."""


class Stopped(RuleError):
    """A fault in play. Its words come from the rules' own text, and never from a value."""

    place = rule = cell = ""

    def at(self, sentence: Sentence) -> "Stopped":
        """The innermost line is kept. A cell's would tell which card it is on."""
        if not (self.place or sentence.token.source.row):
            self.place = f"{sentence.token.source.file}:{sentence.line}"
        return self

    def within(self, rule: Sentence) -> "Stopped":
        self.rule = self.rule or rule.text[:60]
        return self.at(rule)

    def __str__(self) -> str:
        where = ", in ".join(filter(None, (self.place, self.cell)))
        return f"{repr(self.rule) if self.rule else 'a rule'} {self.args[0]}" + (
            f" ({where})" if where else ""
        )


class Exhausted(Stopped):
    pass


class Watch:
    """Is told all that a run does. A verb is one of: move, shuffle, turn, roll, mark, show."""

    def begin(self, w: World) -> None: ...

    def before(self, w: World, verb: str, pieces: list[int], to: int) -> None: ...

    def after(self, w: World, verb: str, pieces: list[int], tokens: list[int]) -> None:
        """The pieces are as they now lie."""

    def hear(self, w: World, verb: str, text: str) -> None:
        """The verb is say, log, note or pause."""

    def fire(self, rule: Sentence) -> None: ...


class Luck(Protocol):
    """All that written rules ask of chance."""

    def randrange(self, stop: int, /) -> int: ...


class Recorded:
    """Luck that has been drawn before."""

    def __init__(self, drawn: Iterable[int] = ()) -> None:
        self._drawn = iter(drawn)

    def randrange(self, stop: int, /) -> int:
        if not 0 <= (drawn := next(self._drawn, -1)) < stop:
            raise NoLuck
        return drawn


def scratch(names: int, seat: int, setting: object) -> World:
    """What follows a state in a new world."""
    return [*[0] * names, setting, 0, None, None, Recorded(), False, 0, 0, MAX_STEPS, seat]


def spend(w: World, steps: int) -> None:
    w[FUEL] = left = w[FUEL] - steps
    if left < 0:
        raise Exhausted(f"does not come to an end within {MAX_STEPS:,} steps")


def copied(w: World) -> World:
    """A world can have thousands of places, so a copy is paid for."""
    spend(w, len(w) // 16)
    return w.copy()


def luck(w: World, stop: int) -> int:
    spend(w, 4)
    drawn: int = w[LUCK].randrange(stop)
    if w[DRAWN] is None:
        w[DRAWN] = []
    w[DRAWN].append(drawn)
    return drawn


def bounded(number: int) -> int:
    if -MAX_NUMBER <= number <= MAX_NUMBER:
        return number
    raise Stopped(f"makes a number beyond {MAX_NUMBER:,}")


def room_for(w: World, items: int) -> None:
    """Pays for a list."""
    if items > MAX_LIST:
        raise Stopped(f"makes a list of more than {MAX_LIST:,} things")
    spend(w, items)


def members(w: World, points: int) -> list[int]:
    spend(w, points.bit_count() * (1 + (points.bit_length() >> 10)))
    found = []
    while points:
        found.append(last := points.bit_length() - 1)
        points ^= 1 << last
    found.reverse()
    return found


def contents(w: World, place: int) -> list[int]:
    """From the bottom up."""
    spend(w, count := len(w[place]) if place else 0)
    return list(range(place << HEIGHT_BITS, (place << HEIGHT_BITS) + count))


def top(w: World, place: int) -> int:
    return (place << HEIGHT_BITS) + len(stack) - 1 if (stack := w[place]) else 0


def token_of(w: World, piece: int) -> int:
    token: int = w[piece >> HEIGHT_BITS][piece & HEIGHT]
    return token


def acting(w: World, seat: int, run: Run) -> Any:
    """As that seat."""
    me, w[ME] = w[ME], seat
    result = run(w)
    w[ME] = me
    return result
