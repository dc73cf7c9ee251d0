"""Hearts: a passing round and a round of tricks to each deal, until someone has too many points."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import neg
from typing import Any, ClassVar

from pot.rules import Line, Option, Scores, Seat
from pot.rules.cards import each_of, french
from pot.rules.match import Match, Next, Round, totals
from pot.rules.passing import Passing, PassingRound
from pot.rules.tricks import Duty, TrickRound, Tricks
from pot.rules.words import counted

DECK = french()
CLUBS, _, HEARTS, _ = DECK.suits
QUEEN, JACK = DECK.set_of(["QS"]), DECK.set_of(["JD"])
PENALTIES = HEARTS | QUEEN
_NO_HEARTS = DECK.all - HEARTS
PACKS = {3: DECK.all - DECK.set_of(["2D"]), 4: DECK.all, 5: DECK.all - DECK.set_of(["2D", "2C"])}
WAYS = {
    3: ((1, "left"), (2, "right"), (0, "")),
    4: ((1, "left"), (3, "right"), (2, "across"), (0, "")),
    5: ((1, "left"), (4, "right"), (2, "two to the left"), (3, "two to the right"), (0, "")),
}

Terms = tuple[int, bool]
"""The way of passing, and whether that is still to be done."""


class Play(TrickRound):
    def __init__(self, seats: int, chosen: Mapping[str, str], passing: int) -> None:
        super().__init__(seats, chosen, DECK, pack=PACKS[seats], passing=passing)
        self.first = (clubs := self.pack & CLUBS) & -clubs
        self.breaking = PENALTIES if chosen["breaking"] == "a heart or the queen" else HEARTS
        self.jack = JACK if chosen["jack"] == "-10" else 0
        self.scoring = PENALTIES | self.jack
        self._opening = ((self.first, f"Lead the {DECK.names[self.first.bit_length() - 1]}."),)
        self._unbroken = ((_NO_HEARTS, "Hearts have not been broken."),)
        clean = (DECK.all - PENALTIES, "No points may be played to the first trick.")
        self._first_trick = (*self._follow[0], *[clean] * (chosen["first-trick"] == "no points"))

    def duties(self, state: Tricks) -> Sequence[Duty]:
        if state.trick:
            return self._follow[state.trick[0]] if state.done else self._first_trick
        if not state.done:
            return self._opening
        return () if sum(state.won) & self.breaking else self._unbroken

    def begin(self, hands: tuple[int, ...], leader: Seat = 0, given: tuple[int, ...] = ()) -> Tricks:
        leader = 1
        while not hands[leader - 1] & self.first:
            leader += 1
        return TrickRound.begin(self, hands, leader, given)

    def barred(self, state: Tricks) -> tuple[int, ...]:
        """The lowest club leads, so all know who has it."""
        if state.done or state.trick:
            return super().barred(state)
        return tuple(self.first * (seat != state.leader) for seat in range(1, self.seats + 1))

    def points(self, won: int) -> int:
        return (won & HEARTS).bit_count() + (13 if won & QUEEN else 0) - (10 if won & self.jack else 0)

    def status(self, state: Tricks) -> str:
        return "Hearts are broken" if sum(state.won) & self.breaking else ""

    def winnings(self, state: Tricks, seat: Seat) -> str:
        return f"{points} taken" if (points := self.points(state.won[seat - 1])) else ""


class Hearts(Match[Terms, Passing | Tricks, int]):
    options: ClassVar = {
        "to": Option("Play to", ("100", "50", "one deal"), "The game ends when someone has this many points"),
        "passing": Option("Passing", ("in turn", "none")),
        "moon": Option("Shooting the moon", ("26 to the others", "26 off", "not allowed")),
        "breaking": Option("Hearts are broken by", ("a heart", "a heart or the queen")),
        "first-trick": Option("The first trick", ("no points", "anything")),
        "jack": Option("Jack of diamonds", ("0", "-10"), "What taking it scores"),
    }

    def first(self) -> Terms:
        return self._deal(0)

    def round(self, terms: Terms) -> Round[Any, int]:
        passing, way = WAYS[self.seats][terms[0]]
        if terms[1]:
            return PassingRound(self.seats, self.chosen, DECK, PACKS[self.seats], 3, passing, way)
        return Play(self.seats, self.chosen, passing)

    def after(self, terms: Terms, play: Passing | Tricks, sheet: tuple[Line, ...]) -> Next:
        rules: Any = self.rules(terms)
        if isinstance(play, Passing):
            tricks: Any = self.rules(following := (terms[0], False))
            return Next(following, tricks.begin(rules.received(play), 0, play.given))
        line = self._line(rules, play, len(sheet) + 1)
        if self.chosen["to"] == "one deal":
            return Next(None, None, line)
        points = sorted(totals((*sheet, line), self.seats))
        # A tie for the lowest score plays on.
        over = points[-1] >= int(self.chosen["to"]) and points[0] < points[1]
        return Next(None if over else self._deal(len(sheet) + 1), line=line)

    def scores(self, sheet: Sequence[Line]) -> Scores:
        return tuple(map(neg, totals(sheet, self.seats)))

    def _deal(self, number: int) -> Terms:
        ways = WAYS[self.seats]
        way = number % len(ways) if self.chosen["passing"] == "in turn" else len(ways) - 1
        return way, bool(ways[way][0])

    def _line(self, tricks: Play, play: Tricks, number: int) -> Line:
        points, words, shooter, moon = [], [], 0, self.chosen["moon"]
        for seat, won in enumerate(play.won, 1):
            points.append(tricks.points(won))
            if scoring := won & tricks.scoring:
                words.append(_took(seat, (won & HEARTS).bit_count(), scoring & _NO_HEARTS))
                if scoring & PENALTIES == PENALTIES:
                    shooter = seat
        if shooter and moon != "not allowed":
            others, own = (26, -26) if moon == "26 to the others" else (0, -52)
            points = [each + (own if seat == shooter else others) for seat, each in enumerate(points, 1)]
            words = [f"{{{shooter}}} shot the moon"]
        return Line(f"Deal {number}", tuple(points), "; ".join(words) + ".")


@cache
def _took(seat: Seat, hearts: int, others: int) -> str:
    what = [counted(hearts, "heart")] * bool(hearts)
    what += [f"the {DECK.names[card]}" for card in each_of(others)]
    return f"{{{seat}}} took {' and '.join(what)}"
