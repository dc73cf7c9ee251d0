"""What the mouse and the keys do to things on the canvas, and what is written for it."""

# ruff: noqa: F811

import random
from math import dist

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QCheckBox

from pot.package import load
from pot_designer.editing.arranging.stage import Stage
from pot_designer.editing.canvas.desk import Desk
from pot_designer.editing.document import Document
from pot_designer.editing.opening import own_files
from tests.designer.drafter import app, draft, no_errors_in_slots, studio  # noqa: F401
from tests.table.sitter import SHIFT

LINES = "art/map-grid-lines.svg"
GAME = """\
format: 1
name: Test
players: [2, 4]
table: {size: [700, 500]}
pieces:
  board: {size: 200, board: true, locked: true}
  # The infantry.
  pawn: {size: 30, at: a1..c1}  # three of them
  king: {size: 30, at: [200, 0], face: {text: K, frame: [5, 5, 20, 20], size: 10}}
  queen: {size: 40, at: [260, -100]}
  flag: {size: 30, per-seat: true, at: [-60, 180]}
grids:
  squares: {on: board, columns: 3, rows: 3, step: 60}
  track: {points: [[-300, -100], [-250, -100], [-200, -100]]}
containers:
  tray: {size: 60, at: [-250, 100]}
"""


def numbers(value):
    return [float(each) for each in value]


def near(*wanted):
    return pytest.approx(list(wanted), abs=2)


def test_one_piece_of_a_block_moves_alone_to_a_named_point_and_comments_stay(draft):
    me = draft(GAME)
    camera = me.easel.camera

    drawn = []
    for signal in me.document.changed, me.document.built:
        signal.connect(lambda: drawn.append(me.easel.area.pieces[3].pos().toTuple()))

    me.drag(me.point("b1"), (8, -52))

    assert drawn == [(0, -60)] * 2
    assert me.document.text == GAME.replace("a1..c1", "[a1, b3, c1]")
    assert me.easel.camera == camera
    assert [thing.spot for thing in me.desk.selected] == [1]
    me.key("Del")
    assert me.get("pieces", "pawn", "at") == ["a1", "c1"]
    me.key("Ctrl+Z", "Ctrl+Z")
    assert me.document.text == GAME
    assert me.easel.area.pieces[3].pos() == QPointF(0, 60)


def test_a_piece_is_dropped_on_a_numbered_point_or_into_a_container_or_put_back(draft):
    me = draft(GAME)
    me.drag("king", me.point("2"))
    assert me.get("pieces", "king", "at") == "track/2"

    me.drag("queen", "tray")
    assert me.get("pieces", "queen") == {"size": "40", "in": "tray"}

    text, end = me.document.text, me.carry("king", (200, 200))
    me.key("Esc")
    me.let_go(end)
    assert (me.document.text, me.thing("king").pose[:2]) == (text, (-250, -100))


def test_any_seats_copy_moves_them_all_and_so_does_the_seat(draft):
    me = draft(GAME)
    end = me.carry(me.thing("flag", seat=2), (130, -210))
    assert list(me.thing("flag", seat=1).pose[:2]) == near(-130, 210)
    me.let_go(end)
    me.rest()
    assert numbers(me.get("pieces", "flag", "at")) == near(-130, 210)

    me.drag(me.seat(1), (340, 4))
    assert me.get("seats") == ["Red", {"name": "Blue", "angle": "270"}]
    assert list(me.thing("flag", seat=2).pose[:2]) == near(210, 130)


def test_handles_and_keys_resize_turn_and_nudge(draft):
    me = draft(GAME)
    me.click("king")
    me.drag(me.handle("stretch", (300, 100)), (230, 30))
    king = me.get("pieces", "king")
    assert float(king["size"]) == pytest.approx(60, abs=2)
    assert numbers(king["face"]["frame"]) == near(10, 10, 40, 40)

    me.drag(me.handle("turn"), (300, 2))
    me.key("]", "Right", "Right", "Shift+Up")
    assert (me.get("pieces", "king", "angle"), me.get("pieces", "king", "at")) == ("105", ["202", "-10"])
    me.key("Ctrl+Z")
    assert me.get("pieces", "king", "at") == ["200", "0"]


def test_a_band_and_shift_select_what_is_then_aligned_and_distributed(draft):
    me = draft(GAME)
    me.drag((170, -150), (330, 40))
    me.click("tray", SHIFT)
    assert {path[1] for path in me.document.selection} == {"king", "queen", "tray"}
    assert len(me.window.outline.tree.selectedItems()) == 3

    me.choose("king", "Align", "Align top")
    me.choose(None, "Arrange", "Distribute", "Distribute across")

    poses = [me.thing(key).pose[:2] for key in ("tray", "king", "queen")]
    assert poses == [(-250, -90), (10, -105), (260, -100)]


def test_a_locked_board_moves_only_once_it_is_selected_and_takes_its_pieces_along(draft):
    me = draft(GAME)
    me.drag((-90, 30), (90, 90))
    assert (me.document.text, len(me.desk.selected)) == (GAME, 3)

    me.click((30, -30))
    end = me.carry((30, -30), (30, -70))
    assert me.thing("pawn").pose.y == pytest.approx(20, abs=2)
    me.let_go(end)
    assert me.get("pieces", "pawn", "at") == "a1..c1"


@pytest.mark.parametrize("shape", ["hex: rows, ", "angle: 90, "])
def test_a_grid_is_fitted_by_two_corners(draft, shape):
    me = draft(GAME.replace("columns: 3", f"{shape}columns: 3"))
    me.outline("grids", "squares")
    for corner in (-80, -70), (85, 75):
        me.drag(me.handle("fit", corner), corner)

    spots = me.thing("squares").spots().values()
    assert any(list(spot) == near(-80, -70) for spot in spots)
    assert any(list(spot) == near(85, 75) for spot in spots)


def test_listed_points_are_added_dragged_and_removed_and_the_others_keep_their_names(draft):
    me = draft(GAME.replace("at: [200, 0]", "at: [track/1, track/3]"))
    me.click(me.point("2"))
    me.key("P")
    me.click((-280, -200))
    me.key("Esc")
    me.drag(me.point("4"), (-200, -180))
    assert list(me.point("4")) == near(-200, -180)

    me.click(me.point("1"))
    me.key("Del")

    assert list(me.get("grids", "track", "points")) == ["2", "3", "4"]
    assert me.get("pieces", "king", "at") == [["-300", "-100"], "track/3"]


def test_a_value_from_a_variant_is_changed_there_and_one_from_a_template_is_explained(draft):
    me = draft(
        GAME.replace("at: [260, -100]", 'each: {x: [220, 280]}, at: ["{x}", -100]')
        + "variants:\n  - when: {players: 4}\n    containers: {tray: {at: [-250, 200]}}\n"
    )
    text = me.document.text
    me.drag("queen", (200, 200))
    assert "comes from a template. Change it on line 10" in me.said
    assert (me.document.text, me.thing("queen").pose[:2]) == (text, (220, -100))

    me.window.canvas.players.setFocus()
    me.key("Down")
    me.click("tray")
    me.key("Left")
    assert me.document.text == text.replace("[-250, 200]", "[-251, 200]")
    assert "players: 4" in me.said


def test_raising_keeps_comments_and_repeating_takes_a_boards_grid_along(draft):
    me = draft(GAME)
    me.choose("pawn", "Bring to front")
    assert "  # The infantry.\n  pawn: {size: 30, at: a1..c1}  # three of them\ngrids:" in me.document.text

    me.outline("pieces", "board")
    me.key("Ctrl+G")
    assert not me.document.faults
    assert {"squares:1", "squares:2"} < me.desk.stage.grids.keys()


def test_the_private_area_is_shown_and_edited_once_for_all_seats(draft):
    me = draft(GAME)
    me.click((0, 200))
    me.key("H")
    me.add("Token")
    me.drag("token", (100, 0))

    starts = [start for start in me.document.game.starts if start.place.startswith("hand")]
    assert [[start.x, start.y] for start in starts] == [near(100, 0)] * 2
    me.outline("pieces", "king")
    assert me.easel.area.area.name == "table"


def picture(stage):
    def spots(thing):
        return (
            thing.spots().values() if thing.grid else thing.box.corners() if thing.board else [thing.pose[:2]]
        )

    return {(each.path, each.seat, each.spot): sorted(spots(each), key=sum) for each in stage.things}


@pytest.mark.parametrize(("name", "seats"), [("holdem", 2), ("hearts", 5), ("xiangqi", 2)])
def test_whatever_is_shown_during_a_move_is_what_the_text_then_builds(qapp, name, seats):
    document, chance = Document.untitled(own_files(load(name))), random.Random(name)
    desk, text = Desk(document), document.text
    document.settle()
    document.show(seats, {})
    for _ in range(4):
        desk.pick(chance.sample(desk.things, 2))
        step = chance.randint(-60, 60), chance.randint(-60, 60)
        desk.arrange("Move", lambda move, step=step: move.by(*step))
        shown = picture(desk.stage)
        document.settle()

        built = picture(Stage(document.package, seats, {}))
        assert not document.faults
        assert built.keys() == shown.keys()
        for key, spots in built.items():
            assert all(min(dist(spot, each) for each in shown[key]) < 0.05 for spot in spots), key
    assert document.undo_stack.count() == 4
    document.undo_stack.setIndex(0)
    assert document.text == text
    document.close()


@pytest.mark.parametrize("face", ["{shape: rect, fill: white}", "{name: Map, shape: rect, fill: white}"])
def test_a_grid_is_drawn_on_its_board_and_drawn_again_in_its_place(draft, face):
    me = draft(
        "format: 1\nname: T\npieces:\n"
        f"  map: {{size: 100, board: true, at: [30, 0], angle: 90, face: {face}}}\n"
        "grids:\n  cells: {on: map, columns: 2, rows: 1, step: 40, at: [10, 0]}\n"
    )
    me.click(me.point("a1"))
    me.key("L")
    assert b"M-30.00 -20.00L10.00 -20.00L10.00 20.00L-30.00 20.00Z" in me.document.read(LINES)

    me.fill("Columns", "1..3")
    me.choose(None, "Arrange", "Draw the grid on its board")
    game = me.document.game
    assert not me.document.faults
    assert len(game.faces[game.kinds[0].faces[0]].layers) == 2
    assert me.document.package.files[LINES].count(b"Z") == 2 * 3


def test_a_new_token_has_each_seats_colour_for_as_long_as_it_is_repeated(draft):
    me = draft("format: 1\nname: T\nplayers: 2\npieces: {}\n")
    me.add("Token")
    me.key("Ctrl+G")
    game = me.document.game
    fills = [game.faces[kind.faces[0]].layers[0].fill for kind in game.kinds]
    assert fills == [seat.colour for seat in game.seats]

    boxes = me.window.properties.findChildren(QCheckBox)
    [box] = [each for each in boxes if each.isVisible() and each.text() == "Repeat for every seat"]
    for fill in "red", "{seat-colour}":
        box.click()
        me.rest()
        assert (me.get("pieces", "token", "face", 0, "fill"), me.document.faults) == (fill, ())


def test_keys_act_on_what_a_click_in_the_palette_has_just_added(draft):
    me = draft("format: 1\nname: T\npieces: {}\n")
    me.add("Die")
    me.key("R", "E", "Q")

    assert me.get("pieces", "die", "angle") == "90"
