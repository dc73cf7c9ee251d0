"""The laws of chess."""

from random import Random

import chess
import pyspiel
import pytest

from pot.rules import BadOption, Gesture, Laid
from pot.runner.conformance import check
from pot.runner.exploring import count
from pot_packages.chess.moving import in_check, play
from pot_packages.chess.position import action_of, board_of, move_of, position_of
from pot_packages.chess.rules import CLAIM, DRAW
from tests.packages.playing import Game

THERE_AND_BACK = "Nf3 Nf6 Ng1 Ng8 "
CROWDED = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
THIN = (
    "2b5/p1p1p1p1/8/KP1P1P1r/R1p1p1pk/8/1P1P1P1P/2B5 w - - 0 1",
    "r3k2r/1P4P1/8/2b2B2/8/8/1p4p1/R3K2R w KQkq - 0 1",
    "1n2k1n1/q6q/2n5/8/8/2N3N1/Q6Q/1N2K3 w - - 0 1",
)
"""Rich in captures en passant, in castling and promotion, and in men that share a target."""


def game(moves="", **options):
    return Game("chess", moves.strip(), **options)


def drag(move, word=""):
    return Gesture(f"squares/{move[:2]}", f"squares/{move[2:]}", word)


def claims(game):
    return {"" if action == CLAIM else move_of(action).uci() for action in game.actions() if action >= CLAIM}


@pytest.mark.parametrize(
    "options", [{}, {"fen": "r3k3/1PP5/8/8/8/8/6pp/4K3 b q - 90 1", "passing": "allowed"}]
)
def test_it_conforms(options):
    assert check("chess", options=options, games=1) > 5


@pytest.mark.parametrize(
    ("fen", "depth", "sequences"),
    [
        ("", 4, 197_281),
        (CROWDED, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
    ],
)
def test_the_well_known_counts(fen, depth, sequences):
    assert count(game(fen=fen).rules, depth) == sequences


@pytest.mark.parametrize("seed", range(4))
def test_random_games_agree_with_open_spiel_which_claims_every_draw(seed):
    rng, ours, theirs = Random(seed), game(), pyspiel.load_game("chess").new_initial_state()
    while not theirs.is_terminal():
        moves = {
            pyspiel.chess.action_to_move(action, theirs.board()).to_lan(): action
            for action in theirs.legal_actions()
        }
        assert sorted(moves) == sorted(move_of(move).uci() for move in ours.state.moves)
        assert "" not in claims(ours)
        ours.act(move := rng.choice(ours.state.moves))
        theirs.apply_action(moves[move_of(move).uci()])
    if ours.seat:
        ours.act(CLAIM)
    assert [2 * score - 1 for score in ours.outcome] == theirs.returns()[::-1]  # It lists Black first.


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, CROWDED, *THIN])
def test_moves_checks_and_notation_are_the_librarys(fen):
    rng, ours = Random(fen), game(fen=fen)
    rules, first = ours.rules, ours.state
    for _ in range(12):
        state, board = first, chess.Board(fen)
        while state.moves and len(board.move_stack) < 50:
            move = rng.choice(state.moves)
            assert rules.notation(state, 1, move) == board.san_and_push(move_of(move))
            state = play(state, move)
            assert sorted(state.moves) == sorted(map(action_of, board.legal_moves)), board.fen()
            assert (board_of(state), in_check(state)) == (board_of(position_of(board)), board.is_check())


def test_claims_agree_with_the_library_where_men_shuffle_about():
    fen, rng, claimed = "r3k3/p7/8/1P6/8/8/8/4K2R w Kq - 60 1", Random(1), 0
    for _ in range(6):
        ours, board = game(fen=fen), chess.Board(fen)
        while ours.seat and board.ply() < 50:
            assert bool(claims(ours)) == board.can_claim_draw()
            claimed += bool(claims(ours))
            moves = ours.state.moves
            back = ours.plays[-2][1] if len(ours.plays) > 1 else 0
            back = back >> 6 | (back & 63) << 6
            ours.act(move := back if back in moves and rng.random() < 0.8 else rng.choice(moves))
            board.push(move_of(move))
        assert board_of(ours.state).epd() == board.epd()
        assert (not ours.seat) == board.is_game_over()
    assert claimed > 20


def test_checkmate_wins():
    mated = game("f3 e5 g4 Qh4#")
    assert (mated.outcome, mated.status, mated.actions()) == ((0, 1), "by checkmate", ())
    assert game("e4 f5 Qh5+").status == "Check"


@pytest.mark.parametrize(
    ("fen", "moves", "how"),
    [
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg6", "stalemate"),
        ("7k/8/8/8/8/8/1r6/KN6 w - - 0 1", "Kxb2", "insufficient material"),
        ("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a8=B", "insufficient material"),
        ("", THERE_AND_BACK * 4, "fivefold repetition"),
        ("7k/8/8/8/8/8/8/KR6 w - - 149 90", "Rb2", "the 75-move rule"),
    ],
)
def test_some_draws_need_no_claim(fen, moves, how):
    drawn = game(moves, fen=fen)
    assert (drawn.outcome, drawn.status) == (DRAW, f"by {how}")
    if how != "stalemate":
        assert claims(game(moves, fen=fen, draws="claimed")) == {""}


def test_a_game_that_plays_on_past_every_draw_keeps_a_small_state():
    endless = game(THERE_AND_BACK * 40, draws="claimed")
    assert (len(endless.state.seen), claims(endless)) == (1, {""})


def test_mate_on_the_75th_move_counts():
    assert game("Rb8#", fen="7k/8/6K1/8/8/8/8/1R6 w - - 149 90").outcome == (1, 0)


def test_a_third_repetition_is_claimed_with_the_move_or_after_it():
    about_to = game(THERE_AND_BACK + "Nf3 Nf6 Ng1")
    assert claims(about_to) == {"f6g8"}
    assert drag("f6g8", "Play on") in about_to.gestures()
    about_to.act(about_to.gestures()[drag("f6g8", "Claim a draw")])
    assert (about_to.outcome, about_to.status) == (DRAW, "by threefold repetition")
    assert Gesture(word="Claim a draw") in game(THERE_AND_BACK * 2).gestures()


def test_a_lost_right_to_castle_makes_a_new_position():
    assert not claims(game("e4 e5 " + "Ke2 Ke7 Ke1 Ke8 " * 2))


def test_the_fiftieth_move_is_claimed_unless_a_pawn_makes_it():
    about_to = game(fen="7k/8/8/8/8/8/P7/K7 w - - 99 90")
    assert claims(about_to) == {"a1b1", "a1b2"}
    about_to.play("Kb1").act(CLAIM)
    assert about_to.status == "by the 50-move rule"


def test_nobody_loses_to_a_bare_king_on_time_or_by_resigning():
    ending = game(fen="7k/8/8/8/8/8/P7/K7 w - - 0 1")
    assert ending.rules.forfeit(ending.state, 1, on_time=True) == DRAW
    assert ending.rules.forfeit(ending.state, 1, on_time=False) == DRAW
    assert ending.rules.forfeit(ending.state, 2, on_time=True) == (1, 0)


def test_promotion_is_a_choice_with_pictures():
    gestures = game(fen="7k/8/8/8/8/8/p7/7K b - - 0 1").gestures()
    assert [(each.word, each.picture) for each in gestures if each.means(drag("a2a1"))] == [
        (man, f"black-{man.lower()}") for man in ("Queen", "Rook", "Bishop", "Knight")
    ]


def test_the_rook_follows_the_king_and_captured_men_lie_beside_the_board():
    layout = game("O-O-O c5 dxc6 Bxe2", fen=CROWDED).layout
    assert (layout["squares/c1"], layout["squares/d1"]) == ("white-king", "white-rook")
    assert not {"squares/a1", "squares/c5"} & layout.keys()
    assert (layout["captures:1"], layout["captures:2"]) == (
        ("black-pawn",),
        (Laid("white-bishop", turn=180),),
    )


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("", "e7e5", "That pawn is Black's."),
        ("", "g1g3", "A knight jumps"),
        ("", "e2e5", "A pawn moves one square"),
        ("", "e2d3", "only to capture"),
        ("", "a1a4", "The pawn on a2 is in the way."),
        ("", "d1d2", "Your own pawn on d2"),
        ("", "e1g1", "while the bishop on f1 is in the way"),
        ("4k3/8/8/4p3/4P3/8/8/4K3 w - - 0 1", "e4e5", "cannot capture straight ahead"),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", "e2c3", "Your king would be in check."),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "h1h2", "would still be in check"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "out of check"),
        ("4k3/5r2/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "through check: the rook on f7 attacks f1"),
        ("4k3/6r1/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "into check"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "e1g1", "has moved"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1h1", "move your king two squares"),
    ],
)
def test_a_refusal_is_in_a_players_words(fen, move, reason):
    assert reason in game(fen=fen).why_not(drag(move))


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("hello", "cannot be read"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "exactly one king"),
        ("P6k/8/8/8/8/8/8/K7 w - - 0 1", "first or last rank"),
        ("7k/8/8/8/8/8/8/K6R w - - 0 1", "not to move is in check"),
        ("7k/8/8/8/8/8/8/KR6 w Q - 0 1", "castling"),
        ("7k/8/8/8/8/8/8/KR6 w - e6 0 1", "en passant"),
        ("1R5k/8/6K1/8/8/8/8/8 b - - 0 1", "already over, by checkmate"),
        ("7k/8/8/8/8/8/8/K7 w - - 0 1", "already over, by insufficient material"),
    ],
)
def test_a_fen_that_cannot_be_played_is_refused(fen, reason):
    with pytest.raises(BadOption, match=reason):
        game(fen=fen)
