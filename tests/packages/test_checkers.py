"""Checkers, whose rules are written."""

from random import Random

from pot.rules import Gesture, Laid
from pot.runner.conformance import check
from pot.runner.exploring import count
from pot.runner.loading import variant
from tests.bench._written import agreeing

PACKAGE, _, RULES = variant("checkers")


def ways(state):
    [seat] = RULES.actors(state)
    label = RULES.program.setting.places.label
    return {label(action[1]) + label(action[2]): action for action in RULES.actions(state, seat)}


def after(moves, state=None):
    state = state or RULES.start(Random())
    for move in moves.split():
        state = RULES.apply(state, *RULES.actors(state), ways(state)[move], Random())
    return state


def test_it_conforms():
    assert check(PACKAGE, games=1) > 20


def test_there_are_1469_ways_to_make_four_moves():
    assert count(RULES, 4) == 1469


def test_random_games_agree_with_open_spiel():
    assert agreeing.checkers(games=12) > 500


def test_a_jump_is_forced():
    state = after("c3d4 f6e5")
    assert [*ways(state)] == ["d4f6"]
    assert RULES.why_not(state, 1, Gesture("squares/a3", "squares/b4")) == "You must jump."


def test_a_piece_that_can_jump_again_must():
    state = after("c3b4 d6e5 b4a5 e7d6 e3f4 f8e7 d2c3 b6c5 c3d4 e5c3 b2d4")
    assert (RULES.actors(state), RULES.unfinished(state)) == ((1,), True)
    assert [*ways(state)] == ["d4b6"]


def test_kings_that_only_wander_tie():
    rng = Random(1)
    for _ in range(60):
        state, quiet = RULES.start(rng), 0
        while RULES.actors(state):
            name, action = rng.choice(sorted(ways(state).items()))
            [piece] = RULES.layout(state)[f"squares/{name[:2]}"]
            steps = abs(int(name[1]) - int(name[3])) == 1
            quiet = quiet + 1 if steps and isinstance(piece, Laid) else 0
            state = RULES.apply(state, *RULES.actors(state), action, rng)
        if RULES.outcome(state) == (0.5, 0.5):
            break
    assert quiet == 80
