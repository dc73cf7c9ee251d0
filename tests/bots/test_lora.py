from random import Random

import pytest

from pot.bots import Budget, Turn
from pot.bots.levels import Level
from pot.rules.match import Progress
from pot.runner.bots import advice_of
from pot.runner.loading import variant
from pot.runner.matches import Fixture, play
from pot.runner.standings import standing
from pot_packages.lora.cards import DECK


def penalty(bot, game, games):
    fixture = Fixture("lora", (Level(bot, iterations=8), *[Level("random")] * 3), options={"game": game})
    return -standing(play(fixture, games, 1), 0, [(1,), (2,), (3,), (4,)]).score.mean


def test_in_no_reds_the_heuristic_takes_under_half_the_average():
    assert penalty("heuristic", "no-reds", 160) < 1


@pytest.mark.parametrize("game", ["over-knaves", "first-last", "all", "red-king", "quarters", "tens"])
def test_the_heuristic_takes_less_than_random_play(game):
    assert penalty("heuristic", game, 28) < penalty("random", game, 28)


def test_the_default_gets_through_graduation_more_often_than_random_play():
    assert penalty("default", "graduation", 8) < penalty("random", "graduation", 8)


def test_a_playout_looks_at_no_other_hand_and_every_turn_has_features():
    loaded, dice = variant("lora", options={"rounds": "1"}), Random(3)
    rules, advice = loaded.rules, advice_of(loaded)
    state = rules.start(dice)
    while actors := rules.actors(state):
        actions, seen = rules.actions(state, seat := actors[0]), rules.observe(state, seat)
        action = advice.pick(state, seat, actions, Random(0))
        assert action == advice.pick(rules.sample(seen, dice), seat, actions, Random(0))
        assert advice.features(seen, seat, action)
        state = rules.apply(state, seat, action, dice)


def test_a_seat_that_cannot_follow_throws_the_red_king():
    loaded = variant("lora", options={"game": "red-king"})
    rules, terms = loaded.rules, loaded.rules.first()
    hearts, bells, leaves, acorns = DECK.suits
    swapped = DECK.set_of(["7-hearts", "ace-leaves"])
    state = Progress(terms, rules.rules(terms).begin((bells, hearts ^ swapped, leaves ^ swapped, acorns), 1))
    state = rules.apply(state, 1, DECK.numbers["7-bells"], None)
    turn = Turn(2, rules.observe(state, 2), rules.actions(state, 2), Budget())
    assert DECK.keys[advice_of(loaded).heuristic(turn, Random(0))] == "king-hearts"
