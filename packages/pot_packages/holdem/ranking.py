"""The best poker hand among up to seven cards of the French deck."""

from enum import IntEnum
from functools import cache, lru_cache

_RANKS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
_FIVE, _ACE = 3, 12


class Sort(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIRS = 2
    THREE = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR = 7
    STRAIGHT_FLUSH = 8


Strength = tuple[Sort, int, int]
"""Greater is better. After the sort come the ranks that make it and then the other ranks, as sets of bits."""


@lru_cache(64)  # A showdown asks for each hand several times.
def strength(cards: int) -> Strength:
    a, b, c, d = suits = cards & 8191, cards >> 13 & 8191, cards >> 26 & 8191, cards >> 39
    for suit in suits:
        # Seven cards with a flush have no room for a full house or four of a kind.
        if suit.bit_count() > 4:
            top = _straight(suit)
            return (Sort.STRAIGHT_FLUSH, top, 0) if top else (Sort.FLUSH, _best(suit, 5), 0)
    ranks, twice = a | b | c | d, a & b | c & d | (a | b) & (c | d)
    if four := a & b & c & d:
        return Sort.FOUR, four, _best(ranks ^ four, 1)
    three = _best(a & b & (c | d) | c & d & (a | b), 1)
    if three and twice != three:
        return Sort.FULL_HOUSE, three, _best(twice ^ three, 1)
    if top := _straight(ranks):
        return Sort.STRAIGHT, top, 0
    if three:
        return Sort.THREE, three, _best(ranks ^ three, 2)
    if (pairs := _best(twice, 2)).bit_count() == 2:
        return Sort.TWO_PAIRS, pairs, _best(ranks ^ pairs, 1)
    return (Sort.PAIR, pairs, _best(ranks ^ pairs, 3)) if pairs else (Sort.HIGH_CARD, _best(ranks, 5), 0)


def named(hand: Strength) -> str:
    sort, ranks, others = hand
    high, low, other = _name(ranks), _name(ranks & -ranks), _name(others)
    highs, lows, full = (f"{name}{'es' if name == 'six' else 's'}" for name in (high, low, other))
    return (
        f"{high} high",
        f"a pair of {highs}",
        f"two pairs, {highs} and {lows}",
        f"three {highs}",
        f"a straight to the {high}",
        f"a flush, {high} high",
        f"a full house, {highs} over {full}",
        f"four {highs}",
        "a royal flush" if high == "ace" else f"a straight flush to the {high}",
    )[sort]


def decider(winner: Strength, loser: Strength) -> str:
    """The card that tells apart two hands of one name, if they have one."""
    ranks = winner[1] ^ loser[1] or winner[2] ^ loser[2]
    return _name(ranks) if ranks and named(winner) == named(loser) else ""


def _name(ranks: int) -> str:
    """Of the highest."""
    return _RANKS[ranks.bit_length() - 1]


@cache
def _best(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


@cache
def _straight(ranks: int) -> int:
    """The top rank of the best one, or none."""
    run = ranks << 1 | ranks >> _ACE
    return _best(run & run >> 1 & run >> 2 & run >> 3 & run >> 4, 1) << _FIVE
