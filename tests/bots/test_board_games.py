"""What a beginner would not get wrong."""

from random import Random

import pytest

from pot.bots import Budget
from pot.bots.levels import Level
from pot.runner.bots import make_bot
from pot.runner.games import Player, play_game
from pot.runner.loading import variant
from pot.runner.matches import Fixture, play
from pot_packages.go.rules import ACCEPT, MARK, PASS, RESUME
from tests.bots.toys import move

WALLS = {
    "size": "9",
    "black": " ".join(f"{column}{row}" for column in "BD" for row in range(1, 10)) + " A3 A6 C3 C6 J8",
    "white": " ".join(f"{column}{row}" for column in "EG" for row in range(1, 10))
    + " F3 F6 H3 J3 H6 J6 H8 H9 A1",
}
"""All is settled, and each has one dead stone."""


def first_move(game, iterations=60, **options):
    loaded = variant(game, None, options)
    state = loaded.rules.start(None)
    return loaded.rules.notation(state, 0, move("default", loaded, state, iterations))


def test_chess_mates_in_two():
    assert first_move("chess", 200, fen="r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1") == "Re8+"


def test_chess_takes_a_free_knight_but_not_a_guarded_pawn_with_its_queen():
    assert first_move("chess", 1, fen="4k3/8/4p3/3p4/n7/8/8/3QK3 w - - 0 1") == "Qxa4+"
    assert first_move("chess", 1, fen="4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1") != "Qxd5"


def test_chess_mates_a_bare_king():
    loaded = variant("chess", None, {"fen": "8/8/8/4k3/8/8/8/1Q2K3 w - - 0 1"})
    players = [
        Player("", make_bot("default", loaded, Random(0)), Budget(iterations=each)) for each in (40, 1)
    ]
    assert play_game(loaded.rules, players, 0) == (1, 0)


def test_xiangqi_takes_a_free_chariot_and_mates():
    assert first_move("xiangqi", 10, fen="3k5/9/9/9/r8/9/9/9/9/R4K3 w", notation="ICCS") == "a0a5"
    loaded = variant("xiangqi", None, {"fen": "3k5/9/9/9/9/9/9/9/9/R3K4 w"})
    state = loaded.rules.start(None)
    assert loaded.rules.outcome(state.after(move("default", loaded, state, 10))) == (1, 0)


def test_othello_beats_random_play():
    games = play(Fixture("othello", (Level("default", iterations=5), Level("random"))), 4, jobs=1)
    assert [game.scores[game.lineup.index(0)] for game in games] == [1] * 4


def test_go_opens_in_a_corner_and_captures():
    assert first_move("go", 1) in {f"{column}{row}" for column in "CDQR" for row in (3, 4, 16, 17)}
    assert first_move("go", 1, size="9", black="D5 D4 E6 F5 F4", white="E5 E4 D3 F3") == "E3"


def test_go_passes_when_all_is_settled_and_fills_no_eye():
    assert first_move("go", 12, **WALLS) == "pass"


@pytest.fixture
def counting():
    loaded = variant("go", None, WALLS)
    rules = loaded.rules
    return loaded, rules, rules.apply(rules.apply(rules.start(None), 1, PASS, None), 2, PASS, None)


def test_go_marks_its_own_dead_stones_too(counting):
    loaded, rules, state = counting
    said = []
    while actors := rules.actors(state):
        said.append(rules.notation(state, 0, action := move("default", loaded, state, 1)))
        state = rules.apply(state, actors[0], action, None)
    assert said == ["A1 dead", "J8 dead", "accept", "accept"]


def test_go_resumes_play_sooner_than_accept_a_false_result(counting):
    loaded, rules, state = counting
    living = rules.board.by_name["E1"]
    for _ in range(10):
        if not state.marking.dead >> living & 1:
            state = rules.apply(state, 2, MARK + living, None)
        if (action := move("default", loaded, state, 1)) in (ACCEPT, RESUME):
            break
        state = rules.apply(state, 1, action, None)
    assert action == RESUME
