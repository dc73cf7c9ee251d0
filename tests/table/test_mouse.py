import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel

from pot.model import requests
from pot.protocol.invite import Invite
from tests.serving import write_game
from tests.table.sitter import ALT, MIDDLE, PLAIN, SHIFT, Sitter, press, texts, until


def test_a_drop_snaps_to_the_nearest_square_unless_a_modifier_is_held(sit):
    white = sit("chess")
    x, y = white.point("e4")
    white.drag("e2", (x + 15, y - 12))
    assert white.on("e4") == ["white pawn"]

    white.drag("e4", (x + 15, y - 12), modifiers=ALT)
    assert (white.table[-1].x, white.table[-1].y) == pytest.approx((x + 15, y - 12), abs=2)


def test_cards_go_from_the_deck_to_the_hand_to_the_table_and_to_a_seat(sit):
    south, north = sit("cards", 2, seats=2)
    for _ in range(3):
        south.drag("deck", south.tabletop.private)
    first, second, third = south.hand

    south.drag(first, (0, 90))
    south.drag(second, (90, 90), modifiers=SHIFT)
    south.drag(third, south.tabletop.plates[2])

    until(lambda: north.hand)
    assert [north.name(piece) for piece in north.table] == [south.name(first), "face-down piece"]
    assert [piece.face for piece in north.hand] == [third.face]
    assert south.hand == []


def test_a_hand_is_put_in_order_by_dragging(sit):
    south = sit("hearts")
    before = [card.face for card in south.hand]
    south.drag(south.hand[0], south.at(south.hand[-1]) + QPoint(70, 0))
    assert [card.face for card in south.hand] == [*before[1:], before[0]]


def test_a_double_click_turns_to_the_next_face_or_draws(sit):
    south = sit("cards")
    south.drag("deck", (0, 90))
    assert south.name(south.table[0]) == "face-down piece"
    south.double_click(south.table[0])
    assert south.name(south.table[0]) != "face-down piece"
    south.double_click("deck")
    assert len(south.hand) == 1


def test_the_right_click_menu_sets_the_z_order(sit):
    white = sit("chess")
    white.drag("d1", "e1")
    scene = white.tabletop.common.area

    def top():
        return white.name(white.view.pieces[next(scene.things_at(QPointF(*white.point("e1"))))])

    assert top() == "white queen"
    white.choose("e1", "Send to back")
    assert top() == "white king"
    white.choose("e1", "Set the height (z)…")
    white.agree(number=-50)
    assert top() == "white queen"


def test_a_menu_offers_only_what_can_be_done(sit):
    south = sit("hearts")
    south.drag(south.hand[0], "tricks:2")
    assert "Look inside…" not in texts(south.menu("tricks:2"))
    south.drag(south.hand[0], "tricks:1")
    assert "Look inside…" in texts(south.menu("tricks:1"))


def test_the_wheel_zooms_at_the_pointer_and_the_middle_button_pans(sit):
    black = sit("chess", 2)[1]
    common = black.tabletop.common
    at = common.to_screen(QPointF(*black.point("b2")))
    scale = common.camera.scale
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(common.viewport(), wheel)
    assert common.camera.scale > 2 * scale
    assert common.to_screen(QPointF(*black.point("b2"))).toTuple() == pytest.approx(at.toTuple(), abs=1.5)

    start = black.at("b2")
    black.drag(start, start + QPoint(-80, 40), MIDDLE)
    assert (black.at("b2") - start).toTuple() == pytest.approx((-80, 40), abs=1)
    black.key("0")
    assert common.camera.scale == scale


def test_each_player_looks_from_their_own_seat_and_can_turn_the_table(sit):
    white, black = sit("chess", 2)
    assert white.at("e1").y() > white.at("e8").y()
    assert black.at("e1").y() < black.at("e8").y()

    def on_screen(sitter):
        common = sitter.tabletop.common
        return (common.area.pieces[sitter.table[-1].handle].rotation() + common.camera.angle) % 360

    black.choose(None, "View", "Turn the table to…")
    black.agree(number=37)
    assert (black.tabletop.common.camera.angle, on_screen(black)) == (37, 0)
    black.key("U")
    assert on_screen(black) == 37
    black.drag("e7", "e5")
    until(lambda: white.on("e5") == ["black pawn"])


def test_a_refused_move_goes_back_with_the_reason(sit, tmp_path):
    south = sit(write_game(tmp_path))
    shown = []
    south.channel.predicted.connect(lambda _: shown.append(south.on("a1")))
    south.drag("a1", "chips")
    assert shown == [[], ["man"]]
    assert "does not go in" in south.window.toast.text()


def test_a_piece_has_one_holder_until_the_holder_leaves(sit):
    white, black = sit("chess", 2)
    white.pick_up("e2")
    until(lambda: black.channel.mirror.held)
    pawn = next(iter(black.channel.mirror.held.values())).pieces[0]
    black.channel.ask(requests.Move([(pawn, 0, 0)]))
    black.answered()
    assert black.window.toast.text() == "Ann is holding that."

    white.window.leave()
    until(lambda: not black.channel.mirror.held)
    black.drop("e5")  # The two windows share one mouse, whose button is still down.
    black.drag("e2", "e3")
    assert black.on("e3") == ["white pawn"]


def test_escape_calls_a_drag_off(sit):
    white = sit("chess")
    white.pick_up("e2")
    white.carry("e4")
    white.key("Esc")
    white.drop("e4")
    assert (white.on("e2"), white.on("e4")) == (["white pawn"], [])
    assert all(sprite.isVisible() for sprite in white.tabletop.common.area.pieces.values())


def test_a_board_takes_its_men_and_its_grid_along(sit, tmp_path):
    south = sit(write_game(tmp_path))
    south.drag((50, -50), (150, 50))
    board = south.view.boards[0]
    x, y = south.point("a1")
    assert any((piece.x, piece.y) == pytest.approx((board.x + x, board.y + y)) for piece in south.table)
    assert (board.x, board.y) == pytest.approx((100, 100), abs=3)


def test_one_person_can_play_all_the_seats(sit):
    one = sit("hearts", all_seats=True)
    south = {card.face for card in one.hand}
    press(one.window, "West")
    one.rest()
    shown = {sprite.look.face for sprite in one.tabletop.private.area.pieces.values()}
    assert len(shown) == 13
    assert not shown & south
    one.drag(one.hand[0], (-80, 0))
    assert one.log[-1].startswith("West played")


def test_a_spectator_sees_no_hand_moves_nothing_and_can_take_a_free_seat(app, sit):
    white = sit("chess")
    watcher = Sitter(app.join(Invite.parse(white.visit.ticket.invite), watch=True))
    assert not watcher.tabletop.private.isVisible()
    watcher.drag("e2", "e4")
    assert watcher.on("e2") == ["white pawn"]

    watcher.choose(None, "Table", "Take a free seat", "Black")
    watcher.rest()
    watcher.drag("e7", "e5")
    until(lambda: white.on("e5"))


def test_a_piece_goes_into_the_box_and_comes_out_again(sit):
    white = sit("chess")
    white.hover("d1")
    white.key("Del")
    assert white.on("d1") == []

    white.choose(None, "Table", "Open the box…")
    box = white.dialog()
    box.pieces.setCurrentRow(0)
    assert box.pieces.currentItem().text() == "white queen"
    press(box, "Put on the table")
    white.answered()
    assert white.name(white.table[-1]) == "white queen"


def test_markup_in_a_name_shows_as_typed(app, sit):
    white = sit("chess")
    app.name = "<b>Bob</b> & <img src=x>"
    Sitter(app.join(Invite.parse(white.visit.ticket.invite)))
    until(lambda: f"{app.name} sat down as Black" in white.log)
    assert "&lt;b&gt;Bob" in white.tabletop.plates[2].toolTip()
    assert {label.textFormat() for label in white.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
