"""Boards, calls, contracts and duplicate scoring. Seats 1 to 4 are South, West, North and East."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pot.rules import Seat
from pot.rules.cards import french
from pot.rules.words import counted

DECK = french()
SEATS = 1, 2, 3, 4
NO_TRUMPS = 4
"""The strains below it are the deck's suits."""

# Calls are numbered on from the cards, so that any action is one number.
PASS, DOUBLE, REDOUBLE, ONE_CLUB = range(52, 56)
BIDS = range(ONE_CLUB, ONE_CLUB + 35)
_STRAINS = "♣", "♦", "♥", "♠", "NT"
CALLS = dict(
    enumerate(["Pass", "Double", "Redouble", *(f"{n}{each}" for n in range(1, 8) for each in _STRAINS)], PASS)
)

VULNERABLE = "neither", "North-South", "East-West", "both"
"""By a set of sides, as bits."""


def left_of(seat: Seat, steps: int = 1) -> Seat:
    return (seat + steps - 1) % 4 + 1


def side_of(seat: Seat) -> int:
    """0 for North and South, and 1 for East and West."""
    return (seat - 1) % 2


class Board(NamedTuple):
    number: int
    dealer: Seat
    vulnerable: int
    """An index of VULNERABLE."""

    @classmethod
    def numbered(cls, number: int) -> "Board":
        """North deals board 1, and the pattern repeats after sixteen."""
        return cls(number, left_of(3, number - 1), (number - 1 + (number - 1) // 4) % 4)

    def is_vulnerable(self, seat: Seat) -> bool:
        return bool(self.vulnerable >> side_of(seat) & 1)


class Contract(NamedTuple):
    level: int
    strain: int
    doubled: int
    """1 if it is doubled, and 2 if it is redoubled."""
    declarer: Seat

    @classmethod
    def reached(cls, dealer: Seat, calls: Sequence[int]) -> "Contract | None":
        """What would be played if all now passed."""
        if not (bids := [at for at, call in enumerate(calls) if call >= ONE_CLUB]):
            return None
        last = bids[-1]
        level, strain = divmod(calls[last] - ONE_CLUB, 5)
        first = next(at for at in bids if at % 2 == last % 2 and (calls[at] - ONE_CLUB) % 5 == strain)
        return cls(level + 1, strain, sum(call != PASS for call in calls[last + 1 :]), left_of(dealer, first))

    @property
    def name(self) -> str:
        return f"{self.level}{_STRAINS[self.strain]}{('', ' doubled', ' redoubled')[self.doubled]}"

    @property
    def short(self) -> str:
        return f"{self.level}{_STRAINS[self.strain]}{'X' * self.doubled}"

    def points(self, tricks: int, vulnerable: bool) -> Iterator[tuple[int, str]]:
        """Each part of the score of declarer's side for so many tricks, with what it is for."""
        over, doubled = tricks - 6 - self.level, self.doubled
        if over < 0:
            costs = (200, 300, 300, 300) if vulnerable else (100, 200, 200, 300)
            for short in range(-over):
                yield (
                    -(costs[min(short, 3)] * doubled if doubled else 100 if vulnerable else 50),
                    "undertrick",
                )
            return
        each = 20 if self.strain < 2 else 30
        bid = (each * self.level + 10 * (self.strain == NO_TRUMPS)) << doubled
        yield bid, "the contract"
        yield (50, "a part score") if bid < 100 else (500 if vulnerable else 300, "game")
        if self.level == 6:
            yield 750 if vulnerable else 500, "a small slam"
        if self.level == 7:
            yield 1500 if vulnerable else 1000, "a grand slam"
        if doubled:
            yield 50 * doubled, f"making it {'re' * (doubled - 1)}doubled"
            each = (200 if vulnerable else 100) * doubled
        if over:
            yield over * each, counted(over, "overtrick")

    def score(self, tricks: int, vulnerable: bool) -> int:
        return sum(points for points, _ in self.points(tricks, vulnerable))

    def explained(self, tricks: int, vulnerable: bool) -> str:
        over, parts = tricks - 6 - self.level, list(self.points(tricks, vulnerable))
        if over < 0:
            costs = Counter(-points for points, _ in parts)
            terms = " + ".join(f"{n} × {cost}" if n > 1 else str(cost) for cost, n in costs.items())
            result = f"down {-over}: {terms} to the defenders"
        else:
            result = f"made with {tricks} tricks: " + " + ".join(f"{n:,} for {what}" for n, what in parts)
        return f"{self.name} by {{{self.declarer}}}, {'not ' * (not vulnerable)}vulnerable, {result}."


def high_card_points(hand: int) -> int:
    """Ace 4, king 3, queen 2, jack 1."""
    return sum(points * (hand >> 13 * suit + 8 + points & 1) for suit in range(4) for points in range(1, 5))
