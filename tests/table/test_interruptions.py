"""The table, the link or the player does something else in the middle of a gesture, a menu or a search."""

from dataclasses import astuple

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QRubberBand

from pot.client.news import Status
from pot.model import requests
from pot.model.game import COMMON
from pot.protocol.messages import Grab
from pot.table.search import SearchWindow
from pot.table.sprites import Sprite
from tests.table.sitter import LEFT, PLAIN, Sitter, until
from tests.table.test_monkey import assert_true_to_its_view, workshop


def do(sitter, request):
    sitter.channel.ask(request)
    sitter.answered()


def ghosts(sitter):
    return [item for item in sitter.tabletop.common.area.items() if isinstance(item, Sprite) and not item.key]


def test_a_link_that_closes_for_good_puts_back_what_it_never_sent(sit, monkeypatch):
    red, blue = sit("cards", 2, seats=2)
    do(red, requests.Draw("deck", 2, COMMON, (150, 100)))
    until(lambda: blue.table)
    blue.channel.mention(Grab(2, 150, 100, (blue.table[-1].handle,)))
    until(lambda: red.window.presence.drags)
    monkeypatch.setattr(red.channel.connection, "_send", lambda message: None)
    red.channel.ask(requests.Move([(red.table[0].handle, 0, 150)]))
    red.pick_up("deck")
    red.drop((-150, 100))
    assert red.channel.unanswered == 2

    red.channel.hear(Status("closed", "The table is gone."))
    red.rest()
    assert_true_to_its_view(red)
    assert "before your last move was confirmed" in red.window.toast.text()


def test_a_drag_ends_when_its_pile_is_taken(sit):
    red, blue = sit("cards", 2, seats=2)
    do(red, requests.MovePile("deck", 0, -100))
    [pile] = red.view.piles
    red.pick_up(pile)
    assert red.window.gestures.drag
    do(blue, requests.Pour(pile, blue.channel.hand))
    until(lambda: not red.window.gestures.drag)
    red.drop((0, 100))
    assert not ghosts(red)
    assert not red.channel.unanswered


def test_a_drag_ends_when_another_seat_acts(sit):
    one = sit("hearts", all_seats=True)
    one.pick_up(one.hand[0])
    one.carry((0, 0))
    one.key("N")
    assert not ghosts(one)
    one.drop((0, 0))
    assert not one.channel.unanswered


@pytest.mark.parametrize("start", ["e2", (-230, -100)])
def test_a_gesture_whose_release_went_elsewhere_ends_at_the_next_move(sit, start):
    white = sit("chess")
    white.pick_up(start)
    assert white.window.gestures.drag or white.window.findChildren(QRubberBand)
    at, none = QPointF(300, 300), Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, PLAIN)
    QApplication.sendEvent(white.tabletop.common.viewport(), move)
    assert not any(band.isVisible() for band in white.window.findChildren(QRubberBand))
    assert not white.window.gestures.drag
    white.drop("e4")
    assert white.on("e2") == ["white pawn"]


def test_the_mouse_puts_back_what_the_keys_carry(sit):
    white = sit("chess")
    white.key("Up", "Return")
    assert white.window.keyboard.drag
    white.drag("a2", "a4")
    white.rest()
    assert white.on("a4") == ["white pawn"]
    assert_true_to_its_view(white)


def test_a_menu_does_not_pass_to_the_card_that_takes_its_cards_place(sit):
    south = sit("hearts")
    south.key("Right", "Shift+F10")
    menu = until(QApplication.activePopupWidget)
    do(south, requests.Put([south.hand[0].handle], "hand:2"))
    [play] = [action for action in menu.actions() if action.text().startswith("Play face up")]
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(play).center())
    south.answered()
    assert south.table == []
    assert "nothing was done" in south.window.toast.text()


def test_anothers_move_does_not_pull_the_camera_back_to_the_cursor(sit):
    white, black = sit("chess", 2)
    white.key("Up", *"W" * 12)
    camera = astuple(white.tabletop.common.camera)
    do(black, requests.Move([(black.table[-1].handle, 0, 0)]))
    until(lambda: "moved" in white.log[-1])
    assert astuple(white.tabletop.common.camera) == camera


def test_keys_act_on_what_is_under_a_resting_mouse_by_now(sit):
    white = sit("chess")
    white.hover("e2")
    pawn, queen = white.tabletop.hovered, next(each for each in white.table if "queen" in white.name(each))
    do(white, requests.Move([(pawn, *white.point("e4")), (queen.handle, *white.point("e2"))]))
    until(lambda: white.tabletop.hovered == queen.handle)
    white.key("W", "W")
    until(lambda: white.tabletop.hovered != queen.handle)


def test_a_drop_into_another_area_is_not_taken_for_an_interruption(sit):
    south = sit("hearts")
    south.drag(south.hand[0], (0, 0))
    assert len(south.table) == 1
    assert not south.window.toast.isVisible()


def test_a_fanned_stack_closes_when_one_of_it_is_moved(sit):
    white = sit("chess")
    white.drag("d1", "d7")
    queen = white.table[-1].handle
    white.hover("d7")
    until(lambda: len(white.on("d7")) == 1)
    do(white, requests.Move([(queen, *white.point("a4"))]))
    assert (white.on("a4"), white.on("d7")) == (["white queen"], ["black pawn"])


def test_a_search_ends_even_if_it_is_closed_before_its_answer(sit):
    red = sit("cards", seats=2)
    red.hover("deck")
    red.window.menus.run("search")
    red.dialog().close()
    red.answered()
    assert red.view.contents("deck") == []


def test_a_container_has_one_search_window_even_if_the_seat_sees_inside_already(sit):
    red = sit("cards", seats=2)
    do(red, requests.Search("deck"))
    red.hover("deck")
    for _ in range(2):
        red.window.menus.run("search")
    red.answered()
    [window] = red.window.findChildren(SearchWindow)
    assert window.pieces.count() == red.view.summaries["deck"].count


def test_a_card_turned_up_from_a_private_deck_stays_private(sit, tmp_path):
    south = sit(workshop(tmp_path))
    before, held = south.table, len(south.hand)
    south.hover("stash:1")
    south.key("F")
    assert (south.table, len(south.hand)) == (before, held + 1)


def test_keys_zoom_a_free_private_area_that_has_the_cursor(sit, tmp_path):
    south = sit(workshop(tmp_path))
    table, own = (each.camera.scale for each in south.tabletop.surfaces)
    south.key("Right", "=")
    assert [each.camera.scale for each in south.tabletop.surfaces] == [table, own * 1.25]


def test_a_window_that_closes_in_the_middle_of_everything_lets_go(app, sit):
    red, blue = sit("cards", 2, seats=2)
    red.hover("deck")
    red.window.menus.run("search")
    red.answered()
    red.window.menus.run("ping")
    red.window.keyboard.go_to("deck")
    red.window.menus.run("carry")
    red.window.menus.run("set_clocks")
    until(lambda: blue.window.presence.drags)
    red.window.leave()
    until(lambda: not blue.window.presence.drags)
    blue.window.leave()

    again = Sitter(app.resume(red.visit.ticket))
    assert (again.channel.seat, again.view.contents("deck")) == (1, [])


def test_a_key_that_is_held_draws_once_but_pans_on(sit):
    red = sit("cards", seats=2)
    repeating = {each.key().toString() for each in red.window.findChildren(QShortcut) if each.autoRepeat()}
    assert {"W", "Left", "]"} <= repeating
    assert not {"1", "F", "R", ".", "Return", "Del"} & repeating


def test_a_label_is_moved_by_keys(sit):
    red = sit("cards", seats=2)
    do(red, requests.WriteLabel("Trumps", 0, 150))
    red.key("Down", "Down")
    assert red.window.keyboard.words == "Label: Trumps"
    red.key("Return", "Shift+Right", "Shift+Right", "Return")
    [label] = red.view.notes.values()
    assert (label.x > 5, round(label.y)) == (True, 150)


def test_a_board_is_reached_and_moved_by_keys(sit, tmp_path):
    south = sit(workshop(tmp_path))
    south.window.keyboard.go_to("deck")
    for _ in range(4):
        if south.window.keyboard.words != "board":
            south.key("Right")
    south.key("Return", "Shift+Right", "Return")
    assert south.view.boards[0].x > 5


def test_a_face_down_card_has_no_preview_or_name_for_another_seat(sit):
    south, west = sit("hearts", 2)
    do(south, requests.Move([(south.hand[0].handle, 0, 0)], COMMON, "down"))
    [card] = until(lambda: west.table)
    west.window.keyboard.go_to(card.handle)
    west.window.preview.rest()
    assert not west.window.preview.isVisible()
    assert west.window.keyboard.words.startswith("face-down piece")
