"""Where a drop snaps to."""

from itertools import combinations
from math import dist, inf, sqrt
from random import Random

import pytest

from pot.model.game import COMMON, hand
from pot.model.geometry import MAX_LENGTH
from pot.model.grid import Grid, snap
from pot.model.requests import Move, Put
from tests.games import Play, down, faces, squares, up

_rng = Random(1)
LAYOUTS = {
    "square": [(x * 10.0, y * 10.0) for x in range(19) for y in range(19)],
    "hex": [(x * 10.0 + y % 2 * 5, y * 5 * sqrt(3)) for x in range(20) for y in range(20)],
    "listed": [(_rng.uniform(0, 200), _rng.uniform(0, 200)) for _ in range(30)],
}


@pytest.mark.parametrize("reach", [4, 25, inf])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_drop_snaps_to_the_nearest_point_within_reach(layout, reach):
    points, rng = {str(point): point for point in LAYOUTS[layout]}, Random(2)
    grid = Grid(layout, COMMON, points, reach)
    for _ in range(200):
        drop = rng.uniform(-40, 240), rng.uniform(-40, 240)
        distance, point = min((dist(point, drop), point) for point in points.values())

        assert snap([grid], *drop, None) == ((*point, str(point)) if distance <= reach else None)


def test_the_nearest_of_several_grids_wins():
    grids = [squares(), Grid("spot", COMMON, {"spot": (10, 0)}, 30)]

    assert [snap(grids, x, 0, None)[2] for x in (4, 6)] == ["b2", "spot"]


@pytest.mark.parametrize(
    ("key", "snaps", "lands"), [("pawn", True, (50, 0)), ("pawn", False, (45, 5)), ("chip", True, (45, 5))]
)
def test_a_grid_attracts_only_its_own_pieces_and_can_be_skipped(key, snaps, lands):
    play = Play(up("pawn chip"), grids=[squares(attracts=faces("pawn"))])
    play.do(Move(play.spot(key, 45, 5), snap=snaps))

    assert play.at(key) == lands


def test_a_board_at_the_limit_of_its_area_snaps_nothing_beyond_it():
    play = Play(up("tray", x=MAX_LENGTH - 30) + up("pawn"), grids=[squares(board=0)])
    play.do(Move(play.spot("pawn", MAX_LENGTH, 0)))

    assert play.at("pawn") == (MAX_LENGTH, 0)


def test_face_down_cards_snap_alike():
    play = Play(down("A B"), grids=[squares(attracts=faces("A"))])
    play.do(Move(play.spot("A", 45, 5) + play.spot("B", 45, 5)))

    assert play.at("A") == play.at("B")


def test_a_grid_belongs_to_one_area_and_leaves_boards_alone():
    play = Play(up("pawn", x=400) + up("tray"), grids=[squares(hand(1))], free=(1,))
    play.do(Move(play.spot("pawn", 45, 5)))
    assert play.at("pawn") == (45, 5)

    play.do(Move(play.spot("pawn", 45, 5) + play.spot("tray", 5, 5), hand(1)))
    assert (play.at("pawn"), play.at("tray")) == ((50, 0), (5, 5))


def test_a_piece_given_to_a_free_area_takes_an_empty_point_and_else_covers_nothing():
    slots = Grid("slots", hand(1), {"a": (0, 0), "b": (70, 0)}, 30)
    play = Play(up("A", hand(1)) + up("B C D"), grids=[slots], free=(1,))

    play.do(Put([handle for key in "BCD" for handle, _, _ in play.spot(key, 0, 0)], hand(1)))

    assert play.at("B") == (70, 0)
    for (x, y), (other_x, other_y) in combinations(map(play.at, "ABCD"), 2):
        assert abs(x - other_x) >= 63 or abs(y - other_y) >= 88
