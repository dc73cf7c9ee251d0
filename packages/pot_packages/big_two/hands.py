"""Big Two's combinations. Cards are numbered from the lowest, so a higher number is a higher card."""

from collections.abc import Iterator

from pot.rules.cards import Deck, each_of
from pot.rules.climbing import RANK_NAMES, RANK_SIGNS, Play, full_houses, plural, runs, sets

RANKS = (*range(3, 15), 2)
SUIT_ORDERS = {"diamonds low": ("DCHS", "♦♣♥♠"), "clubs low": ("CDHS", "♣♦♥♠")}
_NATURAL = [tuple(range(low, low + 5)) for low in range(3, 11)]
_TO_FIVE, _TO_SIX = (14, 2, 3, 4, 5), (2, 3, 4, 5, 6)
STRAIGHTS = {
    "as in poker": [_TO_FIVE, _TO_SIX, *_NATURAL],
    "A2345 and 23456 highest": [*_NATURAL, (3, 4, 5, 6, 2), (3, 4, 5, 14, 2)],
    "JQKA2 highest": [*_NATURAL, (11, 12, 13, 14, 2)],
    "no twos": _NATURAL,
}
"""From the lowest, each ending with the rank whose suit breaks a tie."""
_SETS = {1: "single", 2: "pair", 3: "triple"}
_FIVES = ("straight", "flush", "full house", "four of a kind", "straight flush")
_SUITS = [sum(1 << card for card in range(suit, 52, 4)) for suit in range(4)]


class Hands:
    def __init__(self, suits: str, straights: str, flushes: str) -> None:
        keys, signs = SUIT_ORDERS[suits]
        self.deck = Deck(
            [[RANK_SIGNS[rank] + suit for suit in keys] for rank in RANKS],
            [RANK_SIGNS[rank] + suit for rank in RANKS for suit in signs],
        )
        self._ranks = dict(zip(RANKS, self.deck.suits, strict=True))
        self._straights, self._by_suit = STRAIGHTS[straights], flushes == "suit first"

    def beating(self, hand: int, top: Play) -> list[Play]:
        wanted, held = top.cards.bit_count(), [hand & rank for rank in self.deck.suits]
        plays = [
            Play(form, cards, cards.bit_length())
            for size, form in _SETS.items()
            if wanted in (0, size)
            for rank in held
            for cards in sets(rank, size)
        ]
        if wanted in (0, 5):
            plays += [
                Play(form, cards, 100 * _FIVES.index(form) + rank + 1)
                for form, cards, rank in self._fives(hand, held)
            ]
        return [play for play in plays if play.rank > top.rank]

    def name(self, play: Play) -> str:
        best, within = play.cards.bit_length() - 1, play.rank % 100 - 1
        if play.form in ("full house", "four of a kind"):
            return f"{play.form}, {plural(RANKS[within])}"
        if play.form.startswith("straight"):
            ranks = self._straights[within // 4]
            return f"{play.form} {'with' if ranks[-1] == 2 else 'to'} the {RANK_NAMES[ranks[-1]]}"
        if play.form == "flush":
            return f"flush to the {self.deck.names[best]}"
        if play.form == "single":
            return f"single {self.deck.names[best]}"
        return f"{play.form} of {plural(RANKS[best // 4])}"

    def in_order(self, play: Play) -> list[int]:
        """An ace or a two that is low in a straight lies first."""
        if not play.form.startswith("straight"):
            return list(each_of(play.cards))
        ranks = self._straights[(play.rank % 100 - 1) // 4]
        return [(play.cards & self._ranks[rank]).bit_length() - 1 for rank in ranks]

    def _fives(self, hand: int, held: list[int]) -> Iterator[tuple[str, int, int]]:
        """Each with its rank among those of its form."""
        straight_flushes = set()
        for height, ranks in enumerate(self._straights):
            steps = [hand & self._ranks[rank] for rank in ranks]
            for _, found in runs(steps, 1, 5, 5):
                for cards in found:
                    suit = ((cards & steps[-1]).bit_length() - 1) % 4
                    if flush := not cards & ~_SUITS[suit]:
                        straight_flushes.add(cards)
                    yield "straight flush" if flush else "straight", cards, 4 * height + suit
        for suit, whole in enumerate(_SUITS):
            for cards in sets(hand & whole, 5):
                if cards not in straight_flushes:
                    best = cards.bit_length() - 1
                    yield "flush", cards, 13 * suit + best // 4 if self._by_suit else best
        for rank, cards in full_houses(held):
            yield "full house", cards, rank
        for rank, cards in enumerate(held):
            if cards.bit_count() == 4:
                yield from (("four of a kind", cards | 1 << odd, rank) for odd in each_of(hand - cards))
