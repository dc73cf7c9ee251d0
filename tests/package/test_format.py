import re
from math import dist
from pathlib import Path

import pytest

from pot.errors import PotError
from pot.model.face import Picture, Text
from pot.model.game import BOX, Step
from pot.package import limits, load
from tests.package.making import svg

MANUAL, FACES = (
    (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    for page in ("packages.md", "faces.md")
)


def spots(game):
    return [(start.x, start.y, start.angle) for start in game.starts]


def keys(game):
    return [kind.key for kind in game.kinds]


@pytest.mark.parametrize(
    "example", re.findall(r"```yaml\n(.*?)```", MANUAL + FACES, re.S), ids=lambda text: text[16:26]
)
def test_the_manuals_examples_load(make, example):
    art = {f"art/{name}.svg": svg() for name in ("board", "x", "o")}
    sheet = re.findall(r"```csv\n(.*?)```", MANUAL, re.S)[0]
    assert make("", {"package.yaml": example, "cards.csv": sheet, **art}).game().starts


def test_the_manual_states_every_limit():
    stated = set(re.findall(r"\d[\d,]*\d", MANUAL.partition("## Limits")[2]))
    assert {f"{value:,}" for name, value in vars(limits).items() if name.isupper()} <= stated


def test_text_stays_as_typed(make):
    game = make("pieces: {no: {fields: {a: no, b: 007, c: 1:30, d: null}}}").game()
    assert game.kinds[0].name == "no"
    assert game.kinds[0].fields == {"a": "no", "b": "007", "c": "1:30", "d": "null"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_from_windows_read_the_same(make, encoding):
    text = "format: 1\r\nname: Dáma ♠\r\npieces:\r\n  man:\r\n"
    assert make("", {"package.yaml": text.encode(encoding)}).name == "Dáma ♠"


def test_a_deck_is_said_once(make):
    game = make("""
        pieces:
          cards:
            each: {suit: {suns: {sign: S}, moons: {sign: M}}, rank: [2..3, K]}
            name: "{rank}{sign}"
            face: {text: "{{{index}}} {name}"}
    """).game()
    assert keys(game) == ["suns-2", "suns-3", "suns-K", "moons-2", "moons-3", "moons-K"]
    assert game.kinds[5].fields == {"suit": "moons", "sign": "M", "rank": "K"}
    assert game.faces[game.kinds[5].faces[0]].layers == (Text("{6} KM", (0, 0, 63, 88)),)


def test_backs_with_the_same_content_are_one_face(make):
    game = make(
        "pieces: {a: {back: one.svg}, b: {back: two.svg}}", {"one.svg": svg(), "two.svg": svg()}
    ).game()
    assert game.kinds[0].back_face == game.kinds[1].back_face
    assert game.traits[game.kinds[0].back_face].kind is None


def test_the_cells_of_a_sheet_follow_the_kinds(make):
    game = make(
        "pieces: {a: {each: {n: 1..4}, face: {image: s.svg, sheet: [3, 2]}}}", {"s.svg": svg()}
    ).game()
    assert [face.layers for face in game.faces] == [
        (Picture("s.svg", (0, 0, 63, 88), (3, 2), cell),) for cell in range(4)
    ]


def test_an_empty_field_leaves_its_image_out(make):
    game = make('pieces: {a: {fields: {icon: ""}, face: [{text: a}, {image: "{icon}"}]}}').game()
    assert len(game.faces[0].layers) == 1


def test_a_count_is_a_stack_at_each_position(make):
    game = make("pieces: {a: {count: 2, at: [[1, 2], [3, 4]], angle: -90}}").game()
    assert spots(game) == [(1, 2, 270)] * 2 + [(3, 4, 270)] * 2


def test_pieces_start_on_the_points_of_a_turned_board(make):
    game = make("""
        pieces:
          man: {at: a1..b1}
          board: {board: true, at: [100, 0], angle: 90}
        grids: {squares: {on: board, columns: 2, rows: 2, step: 20}}
        containers: {well: {on: board, at: [5, 5]}}
    """).game()
    assert spots(game) == [(100, 0, 90), (90, -10, 90), (90, 10, 90)]
    assert game.grids[0].board == game.containers["well"].board == 0
    assert game.grids[0].points["a1"] == (-10, 10)


@pytest.mark.parametrize("shifted", ["rows", "columns"])
def test_a_hex_has_six_neighbours_one_step_away(make, shifted):
    grid = (
        make(f"pieces: {{}}\ngrids: {{g: {{columns: 3, rows: 3, step: 10, hex: {shifted}}}}}").game().grids[0]
    )
    assert sum(abs(dist(grid.points["b2"], each) - 10) < 0.01 for each in grid.points.values()) == 6
    assert grid.reach > 10 / 3**0.5


def test_points_can_be_listed_numbered_and_left_out(make):
    game = make("""
        pieces: {a: {at: [track/2, 2-1]}}
        grids:
          track: {points: [[0, 0], [7, 8]]}
          field: {columns: 1..2, rows: 2, step: 10, except: 1-1..1-2}
    """).game()
    assert spots(game) == [(7, 8, 0), (5, 5, 0)]
    assert list(game.grids[1].points) == ["2-2", "2-1"]


def test_what_is_placed_for_seat_one_is_turned_to_each_seat(make):
    game = make("""
        players: 4
        pieces: {coin: {per-seat: true, at: [10, 100]}, card: {per-seat: true, in: heap}}
        containers: {heap: {per-seat: true, at: [0, 100], refill: spent}, spent: {per-seat: true}}
    """).game()
    assert spots(game)[:4] == [(10, 100, 0), (-100, 10, 90), (-10, -100, 180), (100, -10, 270)]
    assert keys(game) == ["coin", "card"]
    assert [start.place for start in game.starts[4:]] == ["heap:1", "heap:2", "heap:3", "heap:4"]
    left = game.containers["heap:2"]
    assert (left.x, left.y, left.angle, left.owner, left.refill) == (-100, 0, 90, 2, "spent:2")
    assert left.label == "Blue's heap"


def test_a_container_for_each_seat_cannot_be_named_as_loose_piles_are(make):
    with pytest.raises(PotError, match="cannot have the key 'pile'"):
        make("pieces: {coin: {}}\ncontainers: {pile: {per-seat: true}}")


def test_a_piece_in_each_seats_colour_is_a_kind_for_each_seat(make):
    game = make("""
        pieces: {pawn: {per-seat: true, face: {shape: round, fill: "{seat-colour}"}}}
        containers: {reserve: {per-seat: true, supply: pawn}}
    """).game()
    assert keys(game) == ["pawn:1", "pawn:2"]
    assert [face.layers[0].fill for face in game.faces] == [seat.colour for seat in game.seats]
    assert game.containers["reserve:2"].supply == 1
    assert not game.starts


def test_each_seats_mat_carries_its_own_grid(make):
    game = make("""
        pieces: {mat: {per-seat: true, board: true, at: [0, 100]}, man: {per-seat: true, at: home}}
        grids: {camp: {per-seat: true, on: mat, points: {home: [10, 0]}}}
    """).game()
    assert [(grid.board, grid.points["home"]) for grid in game.grids] == [(0, (10, 0)), (1, (10, 0))]
    assert spots(game)[2:] == [(10, 100, 0), (-10, -100, 180)]


def test_a_private_area_with_furniture_is_a_free_surface_and_is_not_turned(make):
    game = make("pieces: {a: {in: hand, at: [5, 6]}}\ncontainers: {purse: {in: hand, at: [400, 0]}}").game()
    purse = game.containers["purse:2"]
    assert (purse.area, purse.x, purse.angle, purse.owner) == ("hand:2", 400, 0, 2)
    assert spots(game) == [(5, 6, 0)] * 2
    assert not game.areas["hand:2"].fanned
    assert game.areas["hand:2"].width > 863


def test_a_selection_means_every_face_of_its_kinds(make):
    game = make("""
        pieces: {cards: {set: french}, dice: {set: dice, only: d6}}
        containers:
          some: {accepts: [{suit: hearts, rank: [2, 3]}, AS]}
          deck: {accepts: french}
          cup: {accepts: d6}
    """).game()
    wanted = {face for kind in game.kinds if kind.key in ("2H", "3H", "AS") for face in kind.faces}
    assert game.containers["some"].accepts == wanted
    assert len(wanted) == 4
    assert len(game.containers["deck"].accepts) == 55
    assert (game.containers["cup"].width, game.containers["cup"].height) == (18, 18)


def test_defaults(make):
    game = make("""
        pieces: {card: {back: {text: back}, in: draw-pile}}
        containers: {draw-pile: {facing: down, at: [500, 0]}}
    """).game()
    assert game.starts[0].side == game.kinds[0].back == 1
    assert game.containers["draw-pile"].label == "Draw pile"
    assert game.containers[BOX].accepts is None
    assert game.containers[BOX].area not in game.areas
    assert 2 * 531.5 < game.areas["table"].width < 1100
    assert game.areas["hand:1"].fanned


def test_a_seats_own_deck_deals_to_that_seat(make):
    game = make("""
        pieces: {card: {per-seat: true, count: 9, in: library}}
        containers: {library: {per-seat: true}}
        setup: [shuffle: library, {deal: all, from: library, to: hand}]
    """).game()
    assert game.setup[1] == Step("shuffle", "library:2")
    assert game.setup[3] == Step("deal", "library:2", 9, ("hand:2",), facing="up")


VARIED = """
    players: [3, 2..4]
    options: {size: [9, 13]}
    pieces: {a: {count: "{size}", size: 10}, b: }
    variants:
      - {when: {players: 4, size: 13}, pieces: {a: {size: 20}, b: none}}
"""


def test_variants_merge_over_the_package(make):
    package = make(VARIED)
    assert (package.seats, package.default_seats, package.options) == ((2, 3, 4), 3, {"size": ("9", "13")})
    assert len(package.game(4).starts) == 10
    big = package.game(4, {"size": "13"})
    assert (len(big.starts), big.faces[0].width, keys(big)) == (13, 20, ["a"])
    assert package.game() is package.game(3, {"size": "9"})


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [(5, {}, "for 2, 3 or 4 players"), (2, {"size": "19"}, "9 or 13"), (2, {"komi": "6"}, "it has size")],
)
def test_a_wrong_choice_names_the_right_ones(make, seats, options, message):
    with pytest.raises(PotError, match=message):
        make(VARIED).game(seats, options)


def test_a_game_is_the_same_each_time_it_is_loaded():
    first, second = load("holdem").game(7), load("holdem").game(7)
    assert (first.faces, first.kinds, first.starts) == (second.faces, second.kinds, second.starts)


def test_what_cannot_be_seen_does_not_tell_backs_apart(make):
    text = """
        pieces:
          a: {back: {name: "back of a", shape: rect, fill: "#102030"}}
          b: {back: {name: "back of b", shape: rect, fill: "#102030ff"}}
          c: {back: [{shape: rect, fill: "#102030"}, {text: " "}]}
    """
    assert len({kind.back_face for kind in make(text).game().kinds}) == 1


def test_unnamed_seats_have_different_initials(make):
    assert len({seat.name[0] for seat in make("players: 8\npieces: {}").game().seats}) == 8
