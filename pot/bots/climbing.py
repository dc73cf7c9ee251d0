"""Rules of thumb for climbing games: split the hand into few plays, and keep those that win the lead."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import comb, prod
from typing import Any, ClassVar, Generic, NamedTuple

from pot.rules import Seat
from pot.rules.climbing import PASS, Climb, ClimbingRound, Play, State

SURE = 0.85
"""A play that stands so often is counted on to keep the lead."""
_SPENT = 0.55
"""How often a player who could beat a single card with a given one does."""


class Split(NamedTuple):
    cost: float
    """About how many more leads it needs than it can win."""
    plays: tuple[Play, ...]


class Outlook(ABC, Generic[State]):
    """What a seat makes of its hand, against the cards that it has not seen."""

    ease: ClassVar[Mapping[int, float]]
    """By its number of cards, how readily a play finds another's trick to go on."""

    def __init__(
        self, rules: ClimbingRound[Any], state: State, seat: Seat, sizes: Sequence[int], partner: Seat = 0
    ) -> None:
        """It looks at no hand but the seat's."""
        self.state, self.seat, self.sizes, self.partner = state, seat, sizes, partner
        self.hand = state.hands[seat - 1]
        self.unseen = rules.deck.all - self.hand - sum(state.shed)
        self.rivals = [size for at, size in enumerate(sizes, 1) if size and at not in (seat, partner)]
        """How many cards each has."""
        self._stands: dict[tuple[str, int, int], float] = {}
        self._splits = {0: Split(0, ())}
        self._by_lowest: dict[int, list[tuple[Play, float]]] = {}
        for play in rules.beating(self.hand, PASS):
            self._by_lowest.setdefault(play.cards & -play.cards, []).append((play, self.cost(play)))

    @abstractmethod
    def higher(self, play: Play) -> int:
        """The cards that rank above a single card, a pair or a triple."""

    @abstractmethod
    def safety(self, play: Play, size: int) -> float:
        """The chance that a hand of that size cannot beat a play of several cards."""

    def holding(self, cards: int, count: int, size: int) -> float:
        """The chance that a hand of that size has at least so many of these cards."""
        return _at_least(count, (cards & self.unseen).bit_count(), size, self.unseen.bit_count())

    def stands(self, play: Play) -> float:
        """The chance that no rival beats it."""
        count = play.cards.bit_count()
        if (key := (play.form, count, play.rank)) not in self._stands:
            if count > 1:
                chance = prod([self.safety(play, size) for size in self.rivals if size >= count])
            else:
                share = sum(self.rivals) / self.unseen.bit_count()
                chance = (1 - _SPENT * share) ** (self.higher(play) & self.unseen).bit_count()
                if 1 in self.rivals:  # Nobody holds back a last card.
                    chance = min(chance, 1 - self.holding(self.higher(play), 1, 1))
            self._stands[key] = chance
        return self._stands[key]

    def height(self, play: Play) -> float:
        """From 0 to 1, among plays of its form."""
        if play.cards.bit_count() > 3:
            return self.stands(play)
        return 1 - (self.higher(play) & self.unseen).bit_count() / self.unseen.bit_count()

    def cost(self, play: Play) -> float:
        """From 1 for a play that needs the lead and loses it, to -1 for one that wins it."""
        stands, ease = self.stands(play), self.ease.get(play.cards.bit_count(), 0)
        return (1 - stands) * (1 - ease * self.height(play) ** 2) - stands * ease

    def split(self, hand: int) -> Split:
        """The cheapest way to play out some of the seat's cards."""
        if not (best := self._splits.get(hand)):
            for play, cost in self._by_lowest[hand & -hand]:
                if not play.cards & ~hand:
                    rest = self.split(hand ^ play.cards)
                    if not best or cost + rest.cost < best.cost:
                        best = Split(cost + rest.cost, (play, *rest.plays))
            assert best  # Any card can be played alone.
            self._splits[hand] = best
        return best

    def ranked(self, actions: Iterable[Play]) -> list[Play]:
        """Plays and the pass, from the best."""
        return sorted(actions, key=self.merit, reverse=True)

    def merit(self, play: Play) -> float:
        """In leads gained. To pass has none."""
        if not play.cards:
            return 0
        if play.cards == self.hand:
            return 100
        rest, stands = self.split(self.hand ^ play.cards), self.stands(play)
        gain = self.split(self.hand).cost - rest.cost
        if self.runs_out(rest):
            gain += 10 if stands >= SURE else stands
        return gain + (self.leading(play) if self.state.trick == () else self.following(play))

    def runs_out(self, rest: Split) -> bool:
        """Whether the lead is all that it needs."""
        return sum(self.stands(play) < SURE for play in rest.plays) < 2

    def leading(self, play: Play) -> float:
        """Low and long plays go first, but none that a rival could go out on."""
        count, stands = play.cards.bit_count(), self.stands(play)
        merit = 0.06 * count - 0.6 * self.cost(play) - 0.5 * self.height(play) * (count < 4)
        if count in self.rivals:
            merit -= (8 * (1 - self.height(play)) + 1 if count == 1 else 1 / count) * (1 - stands)
        return merit

    def following(self, play: Play) -> float:
        """The lead is worth more as a rival comes near to going out."""
        stands, fewest = self.stands(play), min(self.rivals)
        merit = stands * (0.7 + 2 / fewest) + 0.8 / fewest + 0.2
        if play.cards.bit_count() == 1 == fewest:
            merit += 4 * self.height(play)
        return merit


def quick_play(
    state: Climb, seat: Seat, actions: Sequence[Play], ranks: Sequence[int], partner: Seat = 0
) -> Play:
    """For playouts: the lowest play that breaks up no rank. `ranks` has the cards of each card's rank."""
    hand, plays = state.hands[seat - 1], [play for play in actions if play.cards]
    if not plays:
        return actions[0]
    if not state.trick:
        return min(plays, key=lambda play: (play.cards & -play.cards, -play.cards.bit_count(), play.rank))
    owner = state.trick[-1][0]
    for play in plays:
        whole = not hand & ranks[play.cards.bit_length() - 1] & ~play.cards
        if play.cards == hand or (owner != partner and (whole or state.hands[owner - 1].bit_count() < 4)):
            return play
    return actions[0]


@cache
def _at_least(count: int, wanted: int, size: int, among: int) -> float:
    ways = (
        comb(wanted, held) * comb(among - wanted, size - held) for held in range(count, min(wanted, size) + 1)
    )
    return sum(ways) / comb(among, size)
