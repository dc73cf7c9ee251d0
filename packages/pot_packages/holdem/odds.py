"""How good a hand is: among all starting hands, and against the hands that others are likely to hold."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from pot.bots.contract import Dice
from pot.rules.cards import each_of
from pot_packages.holdem.hand import DECK
from pot_packages.holdem.ranking import strength

_TRIALS, _POOL = 250, 150
_BLUFFS = 0.12
"""How often a rival is taken to hold any two cards, whatever the betting says."""


def standing(hole: int) -> float:
    """The share of starting hands that are better: 0 for aces."""
    return 1 - bisect_left(_promises(), _promise(hole) + 0.01) / len(_promises())


def equity(hole: int, board: int, keenness: Sequence[float], dice: Dice) -> float:
    """Its share of the pot at a showdown. A rival of keenness 3 holds the best of three hands."""
    deck = [1 << card for card in each_of(DECK.all - hole - board)]
    pool = [_drawn(deck, 2, 0, dice) for _ in range(_POOL)]
    pool.sort(key=(lambda cards: strength(cards | board)) if board else _promise)
    won, to_come = 0.0, 5 - board.bit_count()
    for _ in range(_TRIALS):
        holes, used = [], 0
        for keen in keenness:
            power = 1 if dice.random() < _BLUFFS else 1 / keen
            cards = pool[int((_POOL - 1) * dice.random() ** power + 0.5)] & ~used
            holes.append(cards | _drawn(deck, 2 - cards.bit_count(), used | cards, dice))
            used |= holes[-1]
        full = board | _drawn(deck, to_come, used, dice)
        own, others = strength(hole | full), [strength(cards | full) for cards in holes]
        if own >= max(others):
            won += 1 / (1 + others.count(own))
    return won / _TRIALS


def _drawn(deck: Sequence[int], count: int, used: int, dice: Dice) -> int:
    cards = 0
    while cards.bit_count() < count:
        cards |= deck[int(dice.random() * len(deck))] & ~used
    return cards


@cache
def _promise(hole: int) -> float:
    """High cards count most, and then a pair, a suit and nearness."""
    first, second = each_of(hole)
    low, high = sorted((first % 13, second % 13))
    if low == high:
        return 25 + 2.2 * high
    near = {1: 2, 2: 1.3, 3: 0.6}.get(high - low, 0)
    return 1.7 * high + 1.1 * low + 2.5 * (high == 12) + 4 * (first // 13 == second // 13) + near


@cache
def _promises() -> list[float]:
    return sorted(_promise(1 << first | 1 << second) for first, second in combinations(range(52), 2))
