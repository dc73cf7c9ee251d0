"""Big Two's rules."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from pot.rules import Gesture
from pot.rules.climbing import PASS
from pot.rules.match import Progress
from pot.runner.conformance import check
from pot_packages.big_two.rules import Shedding
from tests.packages.climbing import random_states, rules_of, subsets

ORDER = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
RUNS = [ORDER[low : low + 5] for low in range(8)]
STRAIGHTS = {
    "as in poker": [["A", "2", "3", "4", "5"], ["2", "3", "4", "5", "6"], *RUNS],
    "A2345 and 23456 highest": [*RUNS, ["3", "4", "5", "6", "2"], ["A", "3", "4", "5", "2"]],
    "JQKA2 highest": [*RUNS, ["J", "Q", "K", "A", "2"]],
    "no twos": RUNS,
}


def strength(keys, suits, straights, flushes):
    """What some cards are worth among as many, or None, worked out afresh from the page of rules."""
    if len(keys) == 4 or len(keys) > 5:
        return None
    order = "DCHS" if suits == "diamonds low" else "CDHS"
    best = max((ORDER.index(key[:-1]), order.index(key[-1])) for key in keys)
    ranks = Counter(key[:-1] for key in keys)
    if len(keys) < 4:
        return best if len(ranks) == 1 else None
    flush = len({key[-1] for key in keys}) == 1
    for height, run in enumerate(STRAIGHTS[straights]):
        if set(run) == set(ranks):
            return 4 * flush, height, next(order.index(key[-1]) for key in keys if key[:-1] == run[-1])
    if flush:
        return 1, *(best if flushes == "top card" else best[::-1])
    [(most, count)] = ranks.most_common(1)
    return (count - 1, ORDER.index(most)) if len(ranks) == 2 else None


class Game:
    def __init__(self, *hands, **options):
        self.rules = rules_of("big-two", len(hands), **{"length": "one deal"} | options)
        held = tuple(self.rules.rules(0).deck.set_of(hand.split()) for hand in hands)
        self.state = Progress(0, Shedding((1,), held, (0,) * len(hands)))

    def play(self, *turns):
        """Gives the reason, if one is refused."""
        rules = self.rules
        for turn in turns:
            [seat], kinds = rules.actors(self.state), tuple(sorted(turn.split()))
            made = Gesture(word="Pass") if turn == "pass" else Gesture(f"hand:{seat}", kinds=kinds)
            actions = rules.actions(self.state, seat)
            meant = [each for each in actions if rules.gesture(self.state, seat, each).means(made)]
            if not meant:
                return rules.why_not(rules.observe(self.state, seat), seat, made)
            self.state = rules.apply(self.state, seat, *meant, Random(0))
        return None


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (4, {"length": "one deal"}),
        (3, {"length": "one deal", "passing": "out of the trick"}),
        (2, {"lead": "the last winner"}),
    ],
)
def test_it_conforms(seats, options):
    assert check("big-two", seats, options, games=1) > 20


@pytest.mark.parametrize(
    "options", list(product(("diamonds low", "clubs low"), STRAIGHTS, ("top card", "suit first")))
)
def test_the_moves_are_those_that_trying_every_subset_finds(options):
    deal = rules_of("big-two", **dict(zip(("suits", "straights", "flushes"), options, strict=True))).rules(0)
    deck, rng = deal.deck, Random(str(options))
    ends = [key for key in deck.keys if key[:-1] in "A23456"]
    for pack in deck.keys, ends, [key for key in deck.keys if key[-1] in "CD"], deck.keys[-24:]:
        keys = rng.sample(pack, 13)
        worth = {deck.set_of(part): value for part in subsets(keys) if (value := strength(part, *options))}
        hand = deck.set_of(keys)
        leads = deal.beating(hand, PASS)
        assert sorted(play.cards for play in leads) == sorted(worth)
        for top in rng.sample(leads, 12):
            rivals = [cards for cards in worth if cards.bit_count() == top.cards.bit_count()]
            higher = [cards for cards in rivals if worth[cards] > worth[top.cards]]
            assert sorted(play.cards for play in deal.beating(hand, top)) == sorted(higher)


def test_a_pack_holds_as_many_of_each_hand_as_in_poker():
    deal = rules_of("big-two").rules(0)
    assert Counter(play.form for play in deal.beating(deal.deck.all, PASS)) == {
        **{"single": 52, "pair": 78, "triple": 52, "straight": 10200, "flush": 5108},
        **{"full house": 3744, "four of a kind": 624, "straight flush": 40},
    }


def test_the_lowest_card_must_open():
    game = Game("3D 3S 9H", "4C 5C")
    assert game.play("9H") == "Lead the 3♦, alone or in a combination."
    assert game.play("pass") == "You lead, and so cannot pass."
    assert game.play("3D 9H") == "Those cards make no combination."
    assert game.play("3D 3S", "5C") == "That does not beat the pair of threes."


@pytest.mark.parametrize(("suits", "refused"), [("diamonds low", False), ("clubs low", True)])
def test_suits_break_ties(suits, refused):
    assert bool(Game("3S 9C KH", "9D 4C", suits=suits).play("3S", "pass", "9C", "9D")) != refused


@pytest.mark.parametrize(("passing", "waited_for"), [("may play again", 2), ("out of the trick", 3)])
def test_a_pass_may_last_for_the_trick(passing, waited_for):
    game = Game("3D 8D KD", "AS AH", "5D 6D", passing=passing)
    assert game.play("3D", "pass", "5D", "8D") is None
    assert game.rules.actors(game.state) == (waited_for,)


@pytest.mark.parametrize(
    ("penalty", "points"),
    [
        ("double from 10", (68, -9, -20, -39)),
        ("double from 8", (100, -18, -30, -52)),
        ("a point a card", (32, -9, -10, -13)),
    ],
)
def test_the_winner_collects_for_the_cards_left(penalty, points):
    hands = [" ".join(rank + suit for rank in ORDER[:n]) for suit, n in (("C", 9), ("H", 10), ("S", 13))]
    game = Game("3D", *hands, penalty=penalty)
    game.play("3D")
    assert game.rules.outcome(game.state) == points


def test_of_three_players_the_leader_has_the_odd_card_and_the_lowest():
    rules = rules_of("big-two", 3)
    for seed in range(100):
        play = rules.start(Random(seed)).play
        leading = play.hands[play.waiting[0] - 1]
        assert (leading.bit_count(), leading & 1, sum(play.hands).bit_count()) == (18, 1, 52)


def test_the_last_winner_may_lead_the_next_deal():
    game = Game("3D 4D", "2S", length="5 deals", lead="the last winner")
    game.play("3D", "2S")
    assert game.rules.actors(game.state) == (2,)
    assert sum(play.form == "single" for play in game.rules.actions(game.state, 2)) == 13


def test_no_sample_holds_a_card_below_the_one_that_opened():
    rules, rng = rules_of("big-two", 2, length="one deal"), Random(0)
    for seed in range(20):
        first, second, *_ = random_states(rules, seed)
        [leader], opened = first.play.waiting, second.play.top.cards
        before = rules.sample(rules.observe(first, 3 - leader), rng).play.hands
        after = rules.sample(rules.observe(second, leader), rng).play.hands
        assert before[leader - 1] & -before[leader - 1] < before[2 - leader] & -before[2 - leader]
        assert not sum(after) & (opened & -opened) - 1
