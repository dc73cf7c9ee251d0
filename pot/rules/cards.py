"""Decks. A card is a number from 0, and a set of cards is an integer with those bits."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise
from typing import Any

from pot.rules.contract import Rng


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
        return tuple(self.keys[card] for card in each_of(cards))


def french() -> Deck:
    """Clubs, diamonds, hearts and spades, with the ace high."""
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    return Deck([[rank + suit for rank in ranks] for suit in "CDHS"], [r + s for s in "♣♦♥♠" for r in ranks])


class _Chunk(dict[int, tuple[int, ...]]):
    """The cards of each pattern of bits, from a first card on."""

    def __init__(self, first: int) -> None:
        self._first = first

    def __missing__(self, bits: int) -> tuple[int, ...]:
        cards = tuple(self._first + bit for bit in range(bits.bit_length()) if bits >> bit & 1)
        if bits < 1 << 17:
            self[bits] = cards
        return cards


_A, _B, _C, _D = map(_Chunk, (0, 13, 26, 39))


def each_of(cards: int) -> tuple[int, ...]:
    """From the lowest. It is quick for decks of up to 56."""
    return _A[cards & 8191] + _B[cards >> 13 & 8191] + _C[cards >> 26 & 8191] + _D[cards >> 39]


class Subsets(Sequence[int]):
    """Every set of so many of the cards. A playout takes just one, so none is made until it is asked for."""

    def __init__(self, cards: int, count: int) -> None:
        self._cards = each_of(cards)
        self._ways = _ways(len(self._cards), count)

    def __len__(self) -> int:
        return len(self._ways)

    def __getitem__(self, index: Any) -> Any:
        return sum([1 << self._cards[at] for at in self._ways[index]])


@cache
def _ways(cards: int, count: int) -> tuple[tuple[int, ...], ...]:
    return tuple(combinations(range(cards), count))


def deal(cards: int, sizes: Sequence[int], rng: Rng) -> tuple[int, ...]:
    """Hands of these sizes, from the top of one shuffle of the cards as one-card sets."""
    pack = [1 << card for card in each_of(cards)]
    rng.shuffle(pack)
    return tuple(sum(pack[first:end]) for first, end in pairwise(accumulate(sizes, initial=0)))


def deal_unseen(cards: int, sizes: Sequence[int], barred: Sequence[int], rng: Rng) -> tuple[int, ...]:
    """Deals all the cards, with none to a hand that is known to lack it. Some such deal must exist."""
    hands, room = [0] * len(sizes), list(sizes)
    open_to = [at for at, size in enumerate(sizes) if size]
    awkward = 0
    for at in open_to:
        awkward |= cards & barred[at]
    if awkward:
        takers = {
            card: sum(1 << at for at in open_to if not barred[at] >> card & 1) for card in each_of(awkward)
        }
        # By Hall's theorem the rest can be dealt while no group of hands is owed more than it has room for.
        spare = {
            group: sum(size for at, size in enumerate(sizes) if group >> at & 1)
            - sum(not may & ~group for may in takers.values())
            for group in range(1, 1 << len(sizes))
        }
        order = list(takers)
        rng.shuffle(order)
        for card in order:
            may, full = takers[card], 0
            squeezed = [group for group in spare if may & ~group]
            for group in squeezed:
                full |= 0 if spare[group] else group
            at = rng.choice([at for at in open_to if (may & ~full) >> at & 1 for _ in range(room[at])])
            for group in squeezed:
                spare[group] -= group >> at & 1
            hands[at] |= 1 << card
            room[at] -= 1
    return tuple(hand | more for hand, more in zip(hands, deal(cards & ~awkward, room, rng), strict=True))


def replaced(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    """Of a tuple by seat."""
    return (*values[: seat - 1], value, *values[seat:])
