"""Judges a claim with all the hands in view. A card is a set of one, and seats count from 0."""

from collections.abc import Iterator, Sequence

from pot.rules.cards import distinct
from pot_packages.bridge.cardplay import next_card, play_on, strength
from pot_packages.bridge.laws import DECK

MOST_POSITIONS = 8000


class _TooDeep(Exception):
    pass


def can_take(
    hands: Sequence[int], leader: int, trick: Sequence[int], trumps: int, side: int, tricks: int
) -> bool:
    """Whether a side makes so many against any defence; or, if that takes too long, against a sound one."""
    known: dict[tuple[tuple[int, ...], int, int], bool] = {}
    positions = iter(range(MOST_POSITIONS))

    def makes(hands: tuple[int, ...], leader: int, trick: tuple[int, ...], need: int) -> bool:
        if len(trick) == 4:
            suit = DECK.suit_of[trick[0].bit_length() - 1]
            leader = (leader + max(range(4), key=lambda at: strength(trick[at], suit, trumps))) % 4
            need -= leader % 2 == side
            if (key := (hands, leader, need)) not in known:
                known[key] = makes(hands, leader, (), need)
            return known[key]
        at = (leader + len(trick)) % 4
        if not 0 < need <= hands[at].bit_count():
            return need <= 0
        if next(positions, None) is None:
            raise _TooDeep
        results = (
            makes((*hands[:at], hands[at] - card, *hands[at + 1 :]), leader, (*trick, card), need)
            for card in _tries(hands, leader, trick, trumps)
        )
        return any(results) if at % 2 == side else all(results)

    try:
        return makes(tuple(hands), leader, tuple(trick), tricks)
    except _TooDeep:
        taken = play_on([*hands], leader, trick, trumps)
        return (max(map(int.bit_count, hands)) - taken if side else taken) >= tricks


def _tries(hands: Sequence[int], leader: int, trick: Sequence[int], trumps: int) -> Iterator[int]:
    hand = hands[(leader + len(trick)) % 4]
    yield (likeliest := next_card(hands, leader, trick, trumps))
    legal = (hand & DECK.suit_of[trick[0].bit_length() - 1] if trick else 0) or hand
    for card in distinct(DECK, legal, sum(hands) + sum(trick) - hand):
        if 1 << card != likeliest:
            yield 1 << card
