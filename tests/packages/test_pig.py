"""Pig, whose rules are written."""

from random import Random

from pot.rules import Gesture
from pot.rules.written.world import Recorded
from pot.runner.conformance import check
from pot.runner.loading import variant
from tests.bench._written import agreeing

PACKAGE, _, RULES = variant("pig", options={"goal": "50"})
ROLL, HOLD = (0,), (1,)


def rolled(*pips):
    state = RULES.start(Random())
    for each in pips:
        state = RULES.apply(state, 1, ROLL, Recorded([each - 1]))
    return state


def test_it_conforms():
    assert check(PACKAGE, 3, {"goal": "50"}, games=1) > 10


def test_random_games_agree_with_open_spiel():
    assert agreeing.pig(games=10) > 700


def test_a_one_loses_the_total_and_the_turn():
    state = rolled(6, 5, 1)

    assert RULES.actors(state) == (2,)
    assert RULES.program.ask("stake.points + bank.score", "number")(state, 1) == 0


def test_one_who_has_rolled_enough_must_hold_and_wins():
    state = rolled(*[5] * 10)

    assert RULES.actions(state, 1) == [HOLD]
    assert RULES.why_not(state, 1, Gesture(word="Roll")) == "You have enough to win, so hold."
    assert RULES.outcome(RULES.apply(state, 1, HOLD, Random())) == (1, 0)
