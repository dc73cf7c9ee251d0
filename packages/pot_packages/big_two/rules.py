"""Big Two: the first to shed a hand collects for the cards that the others still hold."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from pot.rules import Line, Option, Rng, Seat, Step
from pot.rules.cards import deal, replaced
from pot.rules.climbing import PASS, Climb, ClimbingRound, Play
from pot.rules.match import Match, Next

from .hands import STRAIGHTS, SUIT_ORDERS, Hands

DEALS = {"5 deals": 5, "10 deals": 10, "one deal": 1}
PENALTIES = {"double from 10": (10, 13), "double from 8": (8, 10, 13), "a point a card": ()}
"""The numbers of cards left from which each costs a point more."""


class Shedding(Climb, frozen=True):
    lowest: int = 0
    """The card that had to open the deal, as a set, once it has."""


class Deal(ClimbingRound[Shedding]):
    columns = 5

    def __init__(self, seats: int, chosen: Mapping[str, str], leader: Seat) -> None:
        """With no leader, the lowest card opens."""
        self.hands, self.leader = Hands(chosen["suits"], chosen["straights"], chosen["flushes"]), leader
        super().__init__(seats, chosen, self.hands.deck)

    def start(self, rng: Rng) -> Shedding:
        hands = deal(self.deck.all, [17 if self.seats == 3 else 13] * self.seats, rng)
        holder = next(seat for seat, hand in enumerate(hands, 1) if hand & _lowest(sum(hands)))
        leader = self.leader or holder
        if self.seats == 3:
            hands = replaced(hands, leader, hands[leader - 1] | self.deck.all - sum(hands))
        return Shedding((leader,), hands, (0,) * self.seats)

    def beating(self, hand: int, top: Play) -> list[Play]:
        return self.hands.beating(hand, top)

    def name(self, play: Play) -> str:
        return self.hands.name(play)

    def in_order(self, play: Play) -> Sequence[int]:
        return self.hands.in_order(play)

    def actions(self, state: Shedding, seat: Seat) -> Sequence[Play]:
        if seat not in state.waiting:
            return ()
        plays = self.beating(hand := state.hands[seat - 1], state.top)
        if self._is_opening(state):
            return [play for play in plays if play.cards & _lowest(hand)]
        return [PASS, *plays] if state.trick else plays

    def apply(self, state: Shedding, seat: Seat, action: Play, rng: Rng) -> Shedding:
        if self._is_opening(state):
            state = replace(state, lowest=_lowest(action.cards))
        if not action.cards:
            state = replace(state, passed=(*state.passed, seat))
        elif self.chosen["passing"] == "out of the trick":
            state = replace(self.lay(state, seat, action), passed=state.passed)
        else:
            state = self.lay(state, seat, action)
        if not state.hands[seat - 1]:
            return replace(state, waiting=())
        if following := self.challenger(state, seat):
            return replace(state, waiting=(following,))
        return self.clear(state, state.trick[-1][0])

    def duty(self, state: Shedding) -> str:
        if not self._is_opening(state):
            return ""
        lowest = _lowest(state.hands[state.waiting[0] - 1]).bit_length() - 1
        return f"Lead the {self.deck.names[lowest]}, alone or in a combination."

    def agrees(self, state: Shedding) -> bool:
        lowest = _lowest(sum(state.hands))
        if self._is_opening(state):
            return bool(state.hands[state.waiting[0] - 1] & lowest)
        return lowest > state.lowest

    def beaten(self, state: Shedding) -> int:
        return sum(state.shed)

    def steps(self, state: Shedding, seat: Seat, action: Play, after: Shedding) -> Sequence[Step]:
        """A play that wins at once, as all the others are out of the trick, must still be seen."""
        if after.trick or not action.cards:
            return ()
        return [Step(self.layout(self.lay(state, seat, action)))]

    def _is_opening(self, state: Shedding) -> bool:
        return not (self.leader or state.lowest)


class BigTwo(Match[Seat, Shedding, Play]):
    """A deal's terms are who leads, or 0 for the holder of the lowest card."""

    options: ClassVar = {
        "length": Option("Play", tuple(DEALS)),
        "lead": Option("Later deals are led by", ("the lowest card", "the last winner")),
        "suits": Option("Suits", tuple(SUIT_ORDERS), "Hearts and then spades are always highest"),
        "straights": Option("Straights", tuple(STRAIGHTS), "How aces and twos count in them"),
        "flushes": Option("Flushes go by", ("top card", "suit first")),
        "passing": Option("After passing", ("may play again", "out of the trick")),
        "penalty": Option("Cards left", tuple(PENALTIES), "What each costs"),
    }

    def first(self) -> Seat:
        return 0

    def round(self, terms: Seat) -> Deal:
        return Deal(self.seats, self.chosen, terms)

    def after(self, terms: Seat, play: Shedding, sheet: tuple[Line, ...]) -> Next:
        winner, points, why = play.hands.index(0) + 1, [], []
        for seat, left in enumerate(map(int.bit_count, play.hands), 1):
            each = 1 + sum(left >= step for step in PENALTIES[self.chosen["penalty"]])
            points.append(-left * each)
            why += [f"{{{seat}}} held {left}" + f" at {each} each" * (each > 1)] * bool(left)
        points[winner - 1] = -sum(points)
        line = Line(f"Deal {len(sheet) + 1}", tuple(points), f"{{{winner}}} went out; {', '.join(why)}.")
        if len(sheet) + 1 == DEALS[self.chosen["length"]]:
            return Next(line=line)
        return Next(winner if self.chosen["lead"] == "the last winner" else 0, line=line)


def _lowest(cards: int) -> int:
    return cards & -cards
