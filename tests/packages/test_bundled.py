"""Each bundled game is set up as its players expect."""

from collections import Counter
from functools import cache
from itertools import product
from math import hypot

import pytest

from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.game import BOX, COMMON, hand
from pot.model.geometry import from_board
from pot.package import bundled, from_zip, load

package = cache(load)


def table(name, seats=None, **options):
    return set_up(package(name).game(seats, options), Chance(b"key", 0))


def men(table):
    """What shows on each point of the board."""
    game = table.game
    names = {point: name for name, point in game.grids[0].points.items()}
    return {
        names[piece.x, piece.y]: game.traits[game.kinds[piece.kind].faces[piece.side]].label
        for piece in table.contents(COMMON)
        if not game.kinds[piece.kind].board
    }


@pytest.mark.parametrize("name", bundled())
def test_a_game_has_its_words_and_survives_zipping(name):
    assert package(name).about
    assert package(name).files[package(name).rules].startswith(b"# ")
    assert from_zip(package(name).zipped()).hash == package(name).hash


@pytest.mark.parametrize("name", bundled())
def test_everything_lies_on_the_table_in_every_variant(name):
    options = package(name).options
    for seats, *choices in product(package(name).seats, *options.values()):
        laid = table(name, seats, **dict(zip(options, choices, strict=True)))
        game, area = laid.game, laid.game.areas[COMMON]
        things = [(each, game.faces[game.kinds[each.kind].faces[0]]) for each in laid.contents(COMMON)]
        things += [(each, each) for each in game.containers.values() if each.area == COMMON]
        for (where, size), across, down in product(things, (-0.45, 0.45), (-0.45, 0.45)):
            corner = 0.75 if getattr(size, "outline", "") == "round" else 1
            x, y = from_board(where, corner * across * size.width, corner * down * size.height)
            measure = hypot if area.outline == "round" else max
            assert measure(abs(x) / area.width, abs(y) / area.height) <= 0.5, (seats, where)
        assert not laid.contents(BOX)
        assert len({kind.back_face for kind in game.kinds} - {None}) <= 1


@pytest.mark.parametrize(
    ("name", "seats", "held", "pieces"),
    [
        ("hearts", 3, 17, 51),
        ("hearts", 4, 13, 52),
        ("hearts", 5, 10, 50),
        ("bridge", 4, 13, 52),
        ("big-two", 3, 17, 52),
        ("big-two", 4, 13, 52),
        ("lora", 4, 8, 32),
        ("tichu", 4, 8, 56),
        ("mahjong", 4, 13, 144),
        ("holdem", 8, 2, 52 + 2 + 8),
        ("cards", 1, 0, 54),
    ],
)
def test_hands_are_dealt_face_up_to_their_holders(name, seats, held, pieces):
    laid = table(name, seats)
    assert len(laid.pieces) == pieces
    for seat in range(1, seats + 1):
        assert [piece.side for piece in laid.contents(hand(seat))] == [0] * held


def test_chess_starts_with_the_queens_on_their_colours():
    board = men(table("chess"))
    assert len(board) == 32
    order = ["rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook"]
    assert [board[f"{file}1"] for file in "abcdefgh"] == [f"white {man}" for man in order]
    assert [board[f"{file}8"] for file in "abcdefgh"] == [f"black {man}" for man in order]
    assert package("chess").game().grids[0].points["a1"] == (-175, 175)


@pytest.mark.parametrize("name", ["chess", "xiangqi"])
def test_every_man_that_can_be_captured_has_a_place_in_view(name):
    assert [len(grid.points) for grid in package(name).game().grids[1:]] == [15, 15]


def test_cards_has_counters_only_when_asked():
    for choice, counters in ("without", 0), ("with", 4):
        assert sum(bool(kind.marks) for kind in table("cards", counters=choice).game.kinds) == counters


def test_xiangqi_starts_with_both_armies():
    board = men(table("xiangqi"))
    assert (len(board), board["e1"], board["h8"]) == (32, "red general", "black cannon")


def test_othello_counts_its_rows_downwards():
    laid = table("othello")
    white, black = "disc (white)", "disc (black)"
    assert men(laid) == {"d4": white, "e5": white, "d5": black, "e4": black}
    assert laid.game.grids[0].points["a1"] == (-140, -140)
    assert len(laid.pieces) == 65


@pytest.mark.parametrize(("size", "corner"), [(19, "T19"), (13, "N13"), (9, "J9")])
def test_go_has_three_boards_and_no_column_i(size, corner):
    points = package("go").game(options={"size": str(size)}).grids[0].points
    assert len(points) == size * size
    assert points[corner] == (11 * (size - 1), -11 * (size - 1))
    assert "I1" not in points


def test_mahjongs_built_wall_is_face_down_and_two_high():
    laid = table("mahjong", wall="built for rules off")
    wall = [piece for piece in laid.contents(COMMON) if not laid.game.kinds[piece.kind].die]
    assert {piece.side for piece in wall} == {1}
    assert list(Counter((piece.x, piece.y) for piece in wall).values()) == [2] * 72


def test_holdem_gives_everyone_a_thousand():
    game = package("holdem").game(5, {"rules": "off"})
    assert sum(int(game.kinds[start.kind].fields.get("value", 0)) for start in game.starts) == 5000


def test_four_colours_change_only_clubs_and_diamonds():
    game, swapped = package("bridge").game(), package("bridge").skin("Four colours")
    changed = [kind for kind in game.kinds if game.faces[kind.faces[0]].layers[0].file in swapped]
    assert Counter(kind.name[-1] for kind in changed) == {"♣": 13, "♦": 13}


@pytest.mark.parametrize(("name", "lines"), [("tic-tac-toe", 20), ("chess", 50)])
def test_simple_games_are_short(name, lines):
    assert len(package(name).files["package.yaml"].splitlines()) <= lines
