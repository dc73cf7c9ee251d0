from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from pot.rules.cards import Subsets, deal_unseen, each_of


def test_the_cards_of_a_set_come_from_the_lowest_in_a_deck_of_any_size():
    rng = Random(0)
    for size in (0, 1, 13, 32, 52, 53, 56, 144) * 20:
        cards = rng.getrandbits(size)
        assert each_of(cards) == tuple(card for card in range(size) if cards >> card & 1)


def test_subsets_are_all_there_once():
    assert list(Subsets(0b10111, 2)) == [sum(pair) for pair in combinations((1, 2, 4, 16), 2)]


@pytest.mark.parametrize(
    ("sizes", "barred"),
    [
        ((2, 0, 2, 1), (0, 0, 0, 0)),
        ((2, 2, 2), (0b000011, 0, 0)),
        ((1, 2, 3), (0b000111, 0b110000, 0b000001)),
        ((3, 2, 1), (0b000111, 0, 0b111001)),
    ],
)
def test_every_deal_that_agrees_with_the_voids_is_as_likely(sizes, barred):
    count, hands, rng = sum(sizes), range(len(sizes)), Random(0)
    deals = (
        tuple(sum(1 << card for card in range(count) if to[card] == hand) for hand in hands)
        for to in product(hands, repeat=count)
    )
    possible = {
        deal
        for deal in deals
        if tuple(map(int.bit_count, deal)) == sizes and not any(map(int.__and__, deal, barred))
    }

    seen = Counter(deal_unseen(2**count - 1, sizes, barred, rng) for _ in range(200 * len(possible)))

    assert seen.keys() == possible
    # Chi-squared, within four standard deviations of its mean.
    assert sum((times - 200) ** 2 / 200 for times in seen.values()) < len(seen) + 4 * (2 * len(seen)) ** 0.5
