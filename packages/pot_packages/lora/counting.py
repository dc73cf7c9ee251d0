"""Card counting for the five sub-games of tricks: what a card may cost now, and what the rest will later."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

from pot.rules import Seat
from pot.rules.cards import each_of
from pot.rules.tricks import Tricks
from pot_packages.lora.cards import DECK, OVERS, RED_KING, REDS


class Stakes(NamedTuple):
    cards: int = 0
    each: int = 0
    """The points for each of those cards."""
    tricks: tuple[int, ...] = (0,) * 8
    """The points for each trick, in order."""


STAKES = (
    Stakes(REDS, 1),
    Stakes(OVERS, 2),
    Stakes(tricks=(4, 0, 0, 0, 0, 0, 0, 4)),
    Stakes(tricks=(1,) * 8),
    Stakes(RED_KING, 8),
)
"""In the order of the sub-games."""

OVERTAKING = 0.3
"""How often a player who could duck plays higher."""
LATER = 0.25
"""The share of the points still to come that a sure winner in the hand will cost."""
COVER = 0.6
"""What is left of a card's danger for each lower one that the hand has in its suit."""
LENGTH = 0.25
"""The danger of having to follow a suit, and so missing a discard."""
ON_LEAD = 0.25
"""The danger of having the lead."""
PENAL = 1.0
"""The further danger of a winner in a suit that has points in it."""
CATCH = 2.0
"""The further danger of holding its one costly card: an over, or the red king."""


class Count(NamedTuple):
    """What a seat can tell of one card that it might play."""

    wins: float
    """The chance that it takes the trick."""
    points: float
    """What the trick is then likely to hold."""
    relief: float
    """How much safer the hand is without it."""
    ahead: int
    """The points that later tricks may hold."""

    @property
    def cost(self) -> float:
        return self.wins * self.points + (self.wins * ON_LEAD - self.relief) * self.ahead * LATER


def counts(
    stakes: Stakes, state: Tricks, seat: Seat, cards: Sequence[int], barred: Sequence[int]
) -> list[Count]:
    """Of the hands it reads only the seat's own. `barred` is what each seat is known to lack."""
    hand, trick, number = state.hands[seat - 1], state.trick, len(state.done)
    lying = sum([1 << card for card in trick])
    out = DECK.all - sum(state.won) - lying - hand
    penal, each, tricks = stakes
    held = tricks[number] + each * (lying & penal).bit_count()
    loose = each * (out & penal).bit_count()
    ahead = sum(tricks[number + 1 :]) + loose + each * (hand & penal).bit_count()
    others, to_play = [barred[(seat + step) % 4] for step in range(3)], 3 - len(trick)
    found = []
    for card in cards:
        alone, suit = 1 << card, DECK.suit_of[card]
        theirs, own, low = out & suit, hand & suit, suit & -suit
        wins, points = 0.0, float(held + each * bool(alone & penal))
        if not trick or (suit >> trick[0] & 1 and alone > lying & suit):
            holds, lower = [bool(theirs & ~lacks) for lacks in others], theirs & alone - 1
            following, below = sum(holds[:to_play]), lower.bit_count()
            wins, voids = _chances(below, theirs.bit_count() - below, following, sum(holds))
            discards = voids + to_play - following
            points += discards * min(each, (loose - each * (theirs & penal).bit_count()) / 3)
            if below:
                points += each * (following - voids) * (lower & penal).bit_count() / below
        rest = theirs // low, (penal & suit) // low
        relief = _danger(own // low, *rest) - _danger((own - alone) // low, *rest)
        found.append(Count(wins, points, relief, ahead))
    return found


def danger(stakes: Stakes, state: Tricks, seat: Seat) -> float:
    """Of the seat's whole hand."""
    hand = state.hands[seat - 1]
    out = DECK.all - sum(state.won) - sum([1 << card for card in state.trick]) - hand
    return sum(
        [_danger(hand >> at & 255, out >> at & 255, stakes.cards >> at & 255) for at in (0, 8, 16, 24)]
    )


@cache
def _chances(lower: int, higher: int, following: int, holders: int) -> tuple[float, float]:
    """The chance that a card stays highest, and how many of those to follow then have none of its suit.

    So many lower and higher cards lie among the `holders`, of whom `following` have yet to play.
    """
    if not following:
        return 1, 0
    wins = voids = 0.0
    for low, high in product(range(lower + 1), range(higher + 1)):
        ways = comb(lower, low) * comb(higher, high) * (holders - 1) ** (lower + higher - low - high)
        chance = ways / holders ** (lower + higher) * (1 if not high else 1 - OVERTAKING if low else 0)
        then, more = _chances(lower - low, higher - high, following - 1, holders - 1)
        wins += chance * then
        voids += chance * then * (more + (low + high == 0))
    return wins, voids / wins if wins else 0


@cache
def _danger(own: int, theirs: int, penal: int) -> float:
    """Roughly how many costly tricks a holding in one suit will take."""
    danger = 0.0
    for covers, card in enumerate(each_of(own) if theirs else ()):
        lower = theirs & (1 << card) - 1
        share = lower.bit_count() / theirs.bit_count()
        danger += (share * (1 + PENAL * bool((lower | 1 << card) & penal)) + LENGTH) * COVER**covers
        if penal == 1 << card:
            danger += share * CATCH
    return danger
