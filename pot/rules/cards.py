"""Decks. A card is a number from 0, and a set of cards is an integer with those bits."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, islice, product
from math import factorial, prod
from operator import contains, or_, sub
from typing import Any

from pot.rules.contract import Rng, T


class Deck:
    """Its cards are numbered suit by suit, from low to high, and then come those of no suit."""

    def __init__(
        self, suits: Sequence[Sequence[str]], names: Sequence[str], extras: Sequence[str] = ()
    ) -> None:
        """`suits` and `extras` have the keys of the package's kinds, and `names` what the log calls each."""
        self.keys = (*(key for suit in suits for key in suit), *extras)
        self.names = tuple(names)
        self.numbers = {key: card for card, key in enumerate(self.keys)}
        self.all = (1 << len(self.keys)) - 1
        self.suits = tuple(map(self.set_of, suits))
        self.suit_of = tuple(
            next((suit for suit in self.suits if suit >> card & 1), 1 << card)
            for card in range(len(self.keys))
        )
        """For each card, the set of its suit."""

    def set_of(self, keys: Iterable[str]) -> int:
        return sum(1 << self.numbers[key] for key in set(keys))

    def keys_of(self, cards: int) -> tuple[str, ...]:
        keys = self.keys
        return tuple([keys[card] for card in each_of(cards)])


def french() -> Deck:
    """Clubs, diamonds, hearts and spades, with the ace high."""
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    return Deck([[rank + suit for rank in ranks] for suit in "CDHS"], [r + s for s in "♣♦♥♠" for r in ranks])


def _patterns(first: int) -> list[tuple[int, ...]]:
    """The cards of each pattern of 13 bits, from a first card on."""
    found: list[tuple[int, ...]] = [()]
    for card in range(first, first + 13):
        found += [(*cards, card) for cards in found]
    return found


_A, _B, _C, _D = map(_patterns, (0, 13, 26, 39))


def each_of(cards: int) -> tuple[int, ...]:
    """From the lowest. It is quickest for decks of up to 52."""
    low, high = cards & 0x3FFFFFF, cards >> 26  # Halves are small enough for Python's quick arithmetic.
    if high > 0x3FFFFFF:
        return each_of(cards & (1 << 52) - 1) + _from_52(cards >> 52)
    return _A[low & 8191] + _B[low >> 13] + _C[high & 8191] + _D[high >> 13]


@lru_cache(256)
def _from_52(cards: int) -> tuple[int, ...]:
    return tuple([52 + card for card in each_of(cards)])


class Subsets(Sequence[int]):
    """Every set of so many of the cards. A playout takes just one, so none is made until it is asked for."""

    __slots__ = ("_cards", "_ways")

    def __init__(self, cards: int, count: int) -> None:
        self._cards = each_of(cards)
        self._ways = _ways(len(self._cards), count)

    def __len__(self) -> int:
        return len(self._ways)

    def __getitem__(self, index: Any) -> Any:
        cards, subset = self._cards, 0
        for at in self._ways[index]:
            subset += 1 << cards[at]
        return subset


@cache
def _ways(cards: int, count: int) -> tuple[tuple[int, ...], ...]:
    return tuple(combinations(range(cards), count))


def deal(cards: int, sizes: Sequence[int], rng: Rng) -> tuple[int, ...]:
    """Hands of these sizes, from the top of one shuffle of the cards as one-card sets."""
    rng.shuffle(pack := [*_singly(cards)])
    dealt = iter(pack)
    return tuple([sum(islice(dealt, size)) for size in sizes])


@lru_cache(256)
def _singly(cards: int) -> tuple[int, ...]:
    return tuple([1 << card for card in each_of(cards)])


def filled(known: Sequence[int], sizes: Iterable[int], pack: int, rng: Rng) -> tuple[int, ...]:
    """The known sets, each made up to its size from the rest of the pack."""
    lacking = [size - cards.bit_count() for size, cards in zip(sizes, known, strict=True)]
    return tuple(map(or_, known, deal(pack - sum(known), lacking, rng)))


def deal_unseen(cards: int, sizes: Sequence[int], barred: Sequence[int], rng: Rng) -> tuple[int, ...]:
    """Deals all the cards, with none to a hand that is known to lack it. Each such deal is as likely."""
    hands, room = [0] * len(sizes), tuple(sizes)
    packs, lots = _lots(cards, tuple(barred), room)
    for at, ordered in enumerate(packs):
        bounds, splits = _splits(lots[at:], room)
        shares, room = splits[bisect(bounds, rng.randrange(bounds[-1])) - 1]
        rng.shuffle(pack := [*ordered])
        dealt = iter(pack)
        for taker in lots[at][1]:
            hands[taker] += sum(islice(dealt, shares[taker]))
    return tuple(hands)


_Lot = tuple[int, tuple[int, ...]]
"""A number of cards, and the hands that may hold any of them."""


@lru_cache(256)
def _lots(
    cards: int, barred: tuple[int, ...], room: tuple[int, ...]
) -> tuple[list[list[int]], tuple[_Lot, ...]]:
    """The cards that the same hands may hold, as one-card sets and as lots. A search asks again and again."""
    packs: dict[tuple[int, ...], list[int]] = {}
    for card in each_of(cards):
        takers = tuple(at for at, size in enumerate(room) if size and not barred[at] >> card & 1)
        packs.setdefault(takers, []).append(1 << card)
    order = sorted(packs, key=len)
    return [packs[takers] for takers in order], tuple((len(packs[takers]), takers) for takers in order)


@lru_cache(4096)
def _splits(
    lots: tuple[_Lot, ...], room: tuple[int, ...]
) -> tuple[list[int], list[tuple[tuple[int, ...], tuple[int, ...]]]]:
    """Each way to share out the first lot, with the room that is left; and a running count of the deals."""
    (count, takers), rest = lots[0], lots[1:]
    bounds, splits = [0], []
    ranges = [range(min(size, count) * (at in takers) + 1) for at, size in enumerate(room)]
    for shares in product(*ranges) if rest else [room] * all(map(contains, ranges, room)):
        if sum(shares) == count:
            left = tuple(map(sub, room, shares))
            deals = factorial(count) // prod(map(factorial, shares))
            bounds.append(bounds[-1] + deals * (_splits(rest, left)[0][-1] if rest else 1))
            splits.append((shares, left))
    return bounds, splits


def distinct(deck: Deck, cards: int, others: int, special: int = 0) -> list[int]:
    """The lowest of each run in a suit that none of the others splits. A special card stands alone."""
    found, last = [], 0
    for card in each_of(cards):
        alone = 1 << card
        if not last & deck.suit_of[card] or others & alone - last or special & (alone | last):
            found.append(card)
        last = alone
    return found


def replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """Of a tuple by seat."""
    changed = [*values]
    changed[seat - 1] = value
    return tuple(changed)
