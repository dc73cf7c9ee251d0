"""The rules of go."""

from random import Random

import pyspiel
import pytest
from msgspec import ValidationError

from pot.rules import BadOption, Gesture, Laid
from pot.rules.coding import decoders
from pot.runner.conformance import check
from pot_packages.go.rules import ACCEPT, MARK, MAX_MARKS, PASS, RESUME, Go
from tests.packages.playing import Game

WALLS = "...XO....\n" * 4 + ".O.XO....\n" + "...XO....\n" * 4
"""Black has 27 points with a dead stone in them, and White has 36."""
SEKI = ".X.O.OX..\nXXXOOOX..\nOOOXXXX..\n" + "..OX.....\n" * 6
"""Two groups of one eye share the liberty at C9."""
KO = ".XO\nXO.O\n.XO"
TWO_FOR_ONE = ".X.X\nOOX"
"""Black gives up two stones, and taking one back restores this position, but with White to move."""


def game(moves="", drawn="", **options):
    """What is drawn lies in the upper left corner."""
    rows = list(zip("987654321", drawn.splitlines(), strict=False))
    black, white = (
        " ".join(
            column + row
            for row, line in rows
            for column, at in zip("ABCDEFGHJ", line, strict=False)
            if at == own
        )
        for own in "XO"
    )
    return Game("go", moves, **{"size": "9", "black": black, "white": white} | options)


def put(game, name):
    return Gesture(("black-bowl", "white-bowl")[game.seat - 1], f"points/{name}")


@pytest.mark.parametrize("options", [{}, {"handicap": "3", "ko": "situational superko", "scoring": "area"}])
def test_it_conforms(options):
    assert check("go", options={"size": "9", **options}, games=1) > 20


@pytest.mark.parametrize(("size", "seed"), [(19, 0), (13, 0), *((9, seed) for seed in range(8))])
def test_random_games_agree_with_open_spiel(size, seed):
    rng, ours = Random(seed), game(size=str(size), scoring="area", ko="positional superko")
    simple = game(size=str(size))
    theirs = pyspiel.load_game("go", {"board_size": size, "max_game_length": 9999}).new_initial_state()
    numbers = {point: number for number, point in enumerate([*ours.rules.board.names, PASS])}
    while not ours.state.marking:
        # It allows a longer repetition, but ends the game there.
        assert [numbers[action] for action in simple.actions()] == theirs.legal_actions()
        ours.act(action := rng.choice(ours.actions()))
        simple.act(action)
        theirs.apply_action(numbers[action])
    assert [2 * score - 1 for score in ours.play("accept accept").outcome] == theirs.returns()


def test_captured_stones_go_to_the_captors_lid():
    layout = game("A2 A1 B1").layout
    assert layout == {
        "points/A2": "black",
        "points/B1": "black",
        "prisoners:1": ("white",),
        "prisoners:2": (),
    }


def test_a_refusal_names_the_rule():
    ko = game("C8", KO)
    assert "ko" in ko.why_not(put(ko, "B8"))
    assert "already" in ko.why_not(put(ko, "C8"))
    assert "do not move" in ko.why_not(Gesture("points/C9", "points/E5"))
    assert "own bowl" in ko.why_not(Gesture("black-bowl", "points/E5"))
    assert "suicide" in ko.why_not(put(ko, "A9"))
    assert put(ko.play("E5 E4"), "B8") in ko.gestures()


@pytest.mark.parametrize(
    ("ko", "allowed"), [("simple", True), ("positional superko", False), ("situational superko", True)]
)
def test_only_positional_superko_forbids_sending_two_and_returning_one(ko, allowed):
    cycle = game("A9 C9", TWO_FOR_ONE, ko=ko)
    assert (put(cycle, "B9") in cycle.gestures()) == allowed
    assert allowed or "superko" in cycle.why_not(put(cycle, "B9"))


def test_situational_superko_forbids_it_with_the_same_player_to_move():
    cycle = game("pass A9 C9", TWO_FOR_ONE, ko="situational superko", first="white")
    assert "superko" in cycle.why_not(put(cycle, "B9"))


@pytest.mark.parametrize(
    ("size", "stones", "stars"),
    [
        ("19", "2", "D4 Q16"),
        ("13", "3", "D4 K4 K10"),
        ("9", "5", "C3 G3 E5 C7 G7"),
        ("9", "6", "C3 G3 C5 G5 C7 G7"),
    ],
)
def test_a_handicap_lies_on_the_stars_and_white_begins(size, stones, stars):
    start = game(size=size, handicap=stones)
    assert [spot[7:] for spot, laid in start.layout.items() if laid == "black"] == stars.split()
    assert (start.seat, start.rules.komi) == (2, 0.5)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"komi": "nan"}, "must be a number"),
        ({"black": "I5"}, "no point 'I5'"),
        ({"black": "a1", "white": "A1"}, "both"),
        ({"black": "A1", "white": "A2, B1"}, "no liberty"),
    ],
)
def test_terms_that_cannot_be_played_are_refused(options, reason):
    with pytest.raises(BadOption, match=reason):
        game(**options)


def test_dead_stones_and_territory_show_as_they_are_marked():
    ending = game("pass pass", WALLS)
    assert ending.status.endswith("Black 0, White 42.5")
    ending.act(ending.gestures()[Gesture("points/B5")])
    assert ending.status.endswith("Black 28, White 42.5")
    assert Gesture(word="Accept: White by 14.5") in ending.gestures()
    assert [ending.layout[f"points/{name}"] for name in ("B5", "A1", "J9", "D5")] == [
        Laid("white", "dead"),
        Laid("black", "territory"),
        Laid("white", "territory"),
        "black",
    ]
    assert (ending.play("accept accept").outcome, ending.status) == ((0, 1), "by 14.5 points (42.5 to 28)")


def test_a_change_of_the_marking_must_be_accepted_again():
    ending = game("pass pass accept B5_dead", WALLS)
    assert ending.rules.actors(ending.state) == (1, 2)


def test_equal_scores_are_a_draw():
    drawn = game("pass pass B5_dead accept accept", WALLS, komi="-8")
    assert (drawn.outcome, drawn.status) == ((0.5, 0.5), "by jigo (28 to 28)")


@pytest.mark.parametrize(("scoring", "scores"), [("territory", (36, 12)), ("area", (53, 27))])
def test_the_eyes_of_a_seki_count_only_by_area(scoring, scores):
    ending = game("pass pass", SEKI, scoring=scoring, komi="0")
    assert ending.rules.count(ending.state)[1:] == scores


def test_a_false_eye_does_not_lift_a_group_out_of_seki():
    drawn = ".X.O.OX..\nXXXOOOX..\n.XOXXXX..\n" + "XOOX\n" * 2 + "OOOX\n.OOX\n" * 2
    ending = game("pass pass", drawn, komi="0")
    assert ending.rules.count(ending.state)[1:] == (36, 2)


@pytest.mark.parametrize(
    "state",
    ["[-1,0,1,0]", "[0,0,1,-1]", "[0,0,1,0,0,[4000000000,0]]", "[0,0,1,0,0,[0,0],true,0,0,0,[],[-1]]"],
)
def test_a_saved_state_that_would_hang_or_fill_the_memory_is_not_read(state):
    with pytest.raises(ValidationError):
        decoders(Go).state.decode(state)


def test_unfilled_dame_make_no_seki():
    ending = game("pass pass", ".X.O.....\n" * 9, komi="0")
    assert ending.rules.count(ending.state)[1:] == (9, 45)


def test_a_dispute_is_played_out_at_no_cost():
    ending = game("pass pass B5_dead", WALLS).play("resume", seat=2)
    assert (ending.seat, ending.layout["points/B5"]) == (1, "white")
    ending.play("pass pass resume A5 pass B4 pass B6 pass C5 pass pass")
    assert ending.status == "by 15.5 points (51.5 to 36)"


def test_nobody_can_go_on_marking_for_ever():
    ending = game("pass pass", WALLS)
    for _ in range(MAX_MARKS):
        ending.act(MARK + ending.rules.board.by_name["B5"], seat=1)
    assert ending.actions(1) == [ACCEPT, RESUME]
    assert "Accept it, or resume" in ending.why_not(Gesture("points/B5"))


def test_a_game_in_which_nobody_will_pass_is_counted_in_the_end():
    endless = game()
    while not endless.state.marking:
        endless.act(endless.rng.choice(endless.actions()[:-1] or [PASS]))
    assert len(endless.plays) == 810
