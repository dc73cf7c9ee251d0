"""Othello's rules, and its move lists."""

from random import Random

import pyspiel
import pytest

from pot.rules import Gesture, Laid
from pot.runner.conformance import check
from pot_packages.othello import records
from pot_packages.othello.board import SQUARES, count
from pot_packages.othello.rules import START, Othello
from tests.designer.samples import sample

RULES = Othello(2, {})
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
BLACK_PASSES = "d3c3b3b2f5a3a1c1"


def after(moves):
    state = START
    for at in range(0, len(moves), 2):
        square = SQUARES.index(moves[at : at + 2])
        assert square in state.moves
        state = state.after(square)
    return state


def read(text):
    return list(records.read(text.encode()))


def written(record):
    return "".join(SQUARES[square] for _, square in record.plays)


def test_it_conforms():
    assert check("othello", games=2) > 100


def test_there_are_8200_ways_to_make_six_moves():
    states = [START]
    for _ in range(6):
        states = [state.after(square) for state in states for square in state.moves]
    assert len(states) == 8200


def test_random_games_agree_with_open_spiel():
    rng, passes = Random(1), 0
    for _ in range(150):
        state, theirs = START, pyspiel.load_game("othello").new_initial_state()
        while actors := RULES.actors(state):
            if state.passed:
                assert theirs.legal_actions() == [64]
                theirs.apply_action(64)
                passes += 1
            assert actors == (theirs.current_player() + 1,)
            assert sorted(RULES.actions(state, *actors)) == theirs.legal_actions()
            theirs.apply_action(square := rng.choice(state.moves))
            state = RULES.apply(state, *actors, square, rng)
        assert theirs.is_terminal()
        assert [2 * score - 1 for score in RULES.outcome(state)] == theirs.returns()
    assert passes


def test_an_outflanked_disc_is_flipped_and_counted():
    assert RULES.layout(after("f5"))["squares/e5"] == Laid("disc", "black")
    assert RULES.status(after("f5")) == "Black 4, White 1"


def test_a_player_with_no_move_passes_and_all_are_told():
    before, state = after(BLACK_PASSES[:-2]), after(BLACK_PASSES)
    assert RULES.actors(state) == (2,)
    assert RULES.tell(before, 2, SQUARES.index("c1"), state) == "played c1, and Black has to pass"
    assert RULES.status(state) == "Black 8, White 4; Black has to pass"


def test_the_winner_gets_the_empty_squares():
    assert RULES.outcome(after(WIPE_OUT)) == (1, 0)
    assert RULES.status(after(WIPE_OUT)) == "64–0, counting 51 empty squares"


def test_a_player_is_handed_a_disc_exactly_when_their_tray_is_empty():
    rng, handed = Random(2), 0
    for _ in range(20):
        state, trays = START, {"black-discs": 30, "white-discs": 30}
        while state.moves:
            tray = RULES.gesture(state, state.seat, square := rng.choice(state.moves)).source
            assert (tray in RULES.layout(state)) == (trays[tray] <= 0)
            handed += trays[tray] <= 0
            trays[tray] -= 1
            state = state.after(square)
    assert handed


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("black-discs", "squares/a1", "That would outflank no disc."),
        ("black-discs", "squares/d4", "That square is taken."),
        ("black-discs", "", "Place a disc on an empty square."),
        ("white-discs", "squares/f5", "Take a disc from your own tray."),
        ("squares/e4", "squares/f5", "A disc stays where it was placed. Take a new one from your tray."),
    ],
)
def test_an_illegal_move_is_explained(source, target, reason):
    assert RULES.why_not(START, 1, Gesture(source, target)) == reason


@pytest.mark.parametrize(
    ("name", "facts"), [("WTH_1980", (160, 9552, 99, 160, 142)), ("WTH_1983", (199, 11904, 118, 198, 190))]
)
def test_the_world_championships_replay_and_are_written_as_they_were(name, facts):
    path = sample(f"othello/{name}.pgn")
    games = list(records.read(path.read_bytes()))
    ends = [(after(written(game)), tuple(map(int, game.tags["Result"].split("-")))) for game in games]
    assert not any(game.fault for game in games)
    assert facts == (
        len(games),
        sum(len(game.plays) for game in games),
        sum(any(seat != at % 2 + 1 for at, (seat, _) in enumerate(game.plays)) for game in games),
        sum(not end.moves and end.score == result for end, result in ends),
        sum(not end.moves and tuple(map(count, end.discs)) == result for end, result in ends),
    )
    assert "".join(map(records.write, games)).split() == path.read_text().split()
    assert records.likeness(path.read_bytes()) == 1


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3c4",
        "F5d6C3d3C4\r\n",
        "f5, d6, c3, d3, c4",
        "1.f5 2.d6 3.c3 4.d3 5.c4",
        "f5d6c3\nd3c4",
        "The tiger:\n\nf5 d6 c3 d3 c4",
        "f5-d6-c3-d3-c4",
    ],
)
def test_moves_are_read_as_players_paste_them(text):
    [game] = read(text)
    assert (written(game), game.fault) == ("f5d6c3d3c4", "")
    assert records.likeness(text.encode()) > 0.9


def test_bare_games_are_one_to_a_line():
    lines = [WIPE_OUT, WIPE_OUT, "f5d6c3d3c4", BLACK_PASSES]
    assert [written(game) for game in read("\n".join(lines))] == lines


@pytest.mark.parametrize("word", ["pa", "PA", "--", " pass ", "ps"])
def test_a_pass_may_be_written_but_only_when_it_is_forced(word):
    assert [(len(game.plays), game.fault) for game in read(f"{BLACK_PASSES}{word}e3")] == [(9, "")]
    assert read(f"f5{word}d6")[0].fault == f"{word.strip()}: A player who can move may not pass."


def test_an_illegal_move_is_reported_and_later_games_are_read():
    moves = "1. F5 A1 2. C3", "1. F5 Z9", f"{WIPE_OUT}a1", "1. F5 D6"
    games = read("".join(f'[Event "?"]\n{each}\n\n' for each in moves))
    assert [(len(game.plays), game.fault) for game in games] == [
        (1, "A1: That would outflank no disc."),
        (1, "Z9: That is not a square, such as f5."),
        (9, "a1: The game is over."),
        (2, ""),
    ]


@pytest.mark.parametrize(
    ("moves", "scores", "result"), [(WIPE_OUT, None, "64-0"), ("f5", (0, 1), "0-64"), ("f5", None, "*")]
)
def test_the_result_is_written_as_a_count(moves, scores, result):
    assert f'[Result "{result}"]' in records.write(read(moves)[0]._replace(scores=scores))


@pytest.mark.parametrize("text", ["", "1. c4 c5 2. Nc3 g6", "1. e4 e5", "1. c3c4 g6g5", "(;B[c4])"])
def test_other_games_are_not_taken_for_it(text):
    assert records.likeness(text.encode()) == 0
