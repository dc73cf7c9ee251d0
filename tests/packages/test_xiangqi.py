"""Xiangqi's rules."""

from random import Random

import pyspiel
import pytest

from pot.rules import BadOption, Gesture
from pot.runner.conformance import check
from pot_packages.xiangqi.board import legal_moves, moved, objection
from pot_packages.xiangqi.notation import meanings
from pot_packages.xiangqi.rules import CLAIM, Xiangqi

CHARIOT = "4k4/R8/9/9/9/9/9/9/9/3K5 w"
CHECKS = "a8a9 e9e8 a9a8 e8e9 " * 2
SHUFFLE = "b0c2 b9c7 c2b0 c7b9 " * 2


def game(moves="", **options):
    """The rules, and the state after these moves in ICCS."""
    rules = Xiangqi(2, options)
    state = rules.first
    for text in moves.split():
        [move] = meanings(state.board, state.seat, text)
        assert move in rules.actions(state, state.seat)
        state = state.after(move)
    return rules, state


def ending(rules, state):
    return rules.outcome(state), rules.status(state)


@pytest.mark.parametrize("options", [{}, {"fen": CHARIOT, "perpetual": "claimed", "notation": "Chinese"}])
def test_it_conforms(options):
    assert check("xiangqi", options=options, games=1)


def test_there_are_79666_ways_to_make_three_moves():
    boards = [game()[1].board]
    for seat in 1, 2:
        boards = [moved(board, move) for board in boards for move in legal_moves(board, seat)]
    assert sum(len(legal_moves(board, 1)) for board in boards) == 79666


def test_random_games_agree_with_open_spiel():
    """It has no rules of repetition, and stops at 500 plies."""

    def mirrored(move):
        source, target = (9 * (9 - point // 9) + point % 9 for point in divmod(move, 90))
        return 90 * source + target

    rng, won = Random(1), 0
    for _ in range(12):
        (rules, state), theirs = game(), pyspiel.load_game("xiangqi").new_initial_state()
        while rules.actors(state) and not theirs.is_terminal():
            moves = [move for move in rules.actions(state, state.seat) if move != CLAIM]
            assert sorted(map(mirrored, moves)) == theirs.legal_actions()
            state = state.after(move := rng.choice(moves))
            theirs.apply_action(mirrored(move))
        if rules.status(state).endswith("mate"):
            assert [2 * score - 1 for score in rules.outcome(state)] == theirs.returns()
            won += 1
    assert won


def test_exactly_the_illegal_moves_have_a_reason():
    rng, (rules, state) = Random(3), game()
    for ply in range(200):
        legal = legal_moves(state.board, state.seat)
        if ply % 20 == 0 or state.checks[0]:
            assert {move for move in range(8100) if not objection(state.board, state.seat, move)} == {*legal}
        if not rules.actors(state := state.after(rng.choice(legal))):
            break


@pytest.mark.parametrize(
    ("fen", "source", "target", "reason"),
    [
        ("", "b1", "d2", "The horse's leg is blocked."),
        ("", "b1", "b2", "A horse moves one point along a line, and then one diagonally outward."),
        ("", "a1", "a5", "A chariot cannot jump."),
        ("", "a1", "a4", "You may not capture your own man."),
        ("", "b3", "b8", "A cannon captures by jumping exactly one man."),
        ("", "b3", "b9", "A cannon jumps only to capture."),
        ("", "a4", "b4", "A soldier moves sideways only across the river."),
        ("", "a4", "a3", "A soldier never moves back."),
        ("", "d1", "c2", "The advisor may not leave the palace."),
        ("", "a7", "a6", "That is not your man."),
        (CHARIOT, "d1", "e1", "The generals may not face each other."),
        (CHARIOT, "d1", "c1", "The general may not leave the palace."),
        ("4k4/9/9/9/9/2B6/9/9/9/3K5", "c5", "e7", "An elephant may not cross the river."),
        ("4k4/9/9/9/9/2B6/3p5/9/9/3K5", "c5", "e3", "The elephant's eye is blocked."),
        ("3rk4/9/9/9/9/9/9/9/3R5/3K5", "d2", "a2", "Your general would be in check."),
        ("3ck4/9/9/9/9/9/9/9/R8/3K5", "a2", "d2", "Your general would be in check."),
        ("3rk4/9/9/9/9/9/9/9/R8/3K5", "a2", "a3", "Your general would still be in check."),
    ],
)
def test_an_illegal_move_is_explained(fen, source, target, reason):
    rules, state = game(fen=fen)
    assert rules.why_not(state, 1, Gesture(f"points/{source}", f"points/{target}")) == reason


def test_checkmate_wins():
    assert ending(*game("i0i9", fen="4k4/R8/9/9/9/9/9/9/9/3K4R w")) == ((1, 0), "by checkmate")


def test_stalemate_loses():
    assert ending(*game("f0f8", fen="4k4/9/9/9/9/9/9/9/9/3K1R3 w")) == ((1, 0), "by stalemate")


def test_perpetual_check_loses_after_a_warning():
    assert ending(*game(CHECKS[:-5], fen=CHARIOT)) == (None, "Check; perpetual check loses")
    assert ending(*game(CHECKS, fen=CHARIOT)) == ((0, 1), "by perpetual check")


def test_perpetual_check_may_be_left_for_its_victim_to_claim():
    rules, state = game(CHECKS, fen=CHARIOT, perpetual="claimed")
    assert CLAIM not in rules.actions(state, 1)
    rules, state = game(f"{CHECKS} a8a9", fen=CHARIOT, perpetual="claimed")
    assert CLAIM in rules.actions(state, 2)
    assert rules.gesture(state, 2, CLAIM).word == "Claim the win"
    assert ending(rules, state.after(CLAIM)) == ((0, 1), "by perpetual check")


@pytest.mark.parametrize(("fen", "moves"), [("", SHUFFLE), (CHARIOT, f"a8a7 e9f9 a7a8 f9e9 {CHECKS[:20]}")])
def test_another_third_repetition_is_a_draw_only_when_claimed(fen, moves):
    rules, state = game(moves.strip()[:-5], fen=fen)
    assert CLAIM not in rules.actions(state, 2)
    rules, state = game(moves, fen=fen)
    assert CLAIM in rules.actions(state, 1)
    assert ending(rules, state) == (None, "Third repetition")
    assert ending(rules, state.after(CLAIM)) == ((0.5, 0.5), "by repetition")


def test_a_game_with_no_captures_may_be_claimed_after_60_moves_and_ends_after_100():
    rules, state = game("a8a7", fen=f"{CHARIOT} - - 119 70")
    assert CLAIM not in rules.actions(rules.first, 1)
    assert CLAIM in rules.actions(state, 2)
    assert ending(rules, state.after(CLAIM)) == ((0.5, 0.5), "after 60 moves with no capture")
    assert ending(*game("a8a7", fen=f"{CHARIOT} - - 199")) == ((0.5, 0.5), "after 100 moves with no capture")
    assert game("h2h9")[1].quiet == 0


def test_captured_men_lie_beside_their_captor():
    rules, state = game("h2h9 i9h9 b2b9")
    layout = rules.layout(state)
    assert layout["captures:1"] == ("black-horse",) * 2
    assert layout["captures:2"] == ("red-cannon",)


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "10 ranks"),
        ("4k5/9/9/9/9/9/9/9/9/3K5", "'4k5' in the FEN is not a rank"),
        ("4k3q/9/9/9/9/9/9/9/9/3K5", "'4k3q' in the FEN is not a rank"),
        ("9/9/9/9/9/9/9/9/9/3K5", "0 black generals"),
        ("4k4/9/RRR6/9/9/9/9/9/9/3K5", "3 red chariots"),
        ("4k4/9/9/9/9/9/9/9/9/3KA4", "red advisor on a point that it can never reach"),
        ("4k4/9/9/9/9/9/9/9/9/4K4", "the other general is exposed"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 x", "who moves"),
        ("4k4/5R3/9/9/9/9/9/9/9/3K5 b", "already over, by stalemate"),
    ],
)
def test_an_impossible_fen_is_refused(fen, cause):
    with pytest.raises(BadOption, match=cause):
        game(fen=fen)
