"""What a player changes only for themselves."""

from time import monotonic

import pytest
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QKeySequenceEdit

from pot.model import requests
from pot.table.commands import COMMANDS
from pot.table.hints import HINTS
from pot.table.keys import KeysWindow
from tests.table.sitter import Sitter, press, until


def test_the_default_keys_are_those_that_players_know():
    known = {"flip": "F", "rotate_left": "Q", "rotate_right": "E", "shuffle": "R", "roll": "R", "group": "G"}
    known |= {"lock": "L", "draw_7": "7", "pan_up": "W", "pan_left": "A", "fit": "0", "list_keys": "?"}
    assert {name: COMMANDS[name].key for name in known} == known


def test_a_key_is_remapped_from_the_list_and_menus_show_it(sit):
    red = sit("cards")
    red.key("?")
    window = red.window.findChild(KeysWindow)
    [row] = window.list.findItems("Shuffle", Qt.MatchFlag.MatchRecursive)
    window.list.setCurrentItem(row)
    QTest.keyClick(window.list, Qt.Key.Key_Return)
    field = until(lambda: window.findChild(QKeySequenceEdit))
    QTest.keyClick(field, Qt.Key.Key_C)
    until(lambda: row.text(1) == "C")
    until(lambda: not window.findChild(QKeySequenceEdit))
    assert "Cut" in window.note.text()
    press(window, "Close")

    red.hover("deck")
    red.key("R", "C")
    assert red.log[1:] == ["You shuffled Deck"]
    menu = red.menu("deck")
    assert {"Shuffle\tC", "Cut"} <= {action.text() for action in menu.actions()}
    menu.close()


def test_keys_and_a_pinch_move_the_camera_and_a_view_can_be_saved(sit):
    white = sit("chess")
    common = white.tabletop.common
    fitted = common.camera
    at = QPointF(200, 200)
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(common.viewport(), pinch)
    assert common.camera.scale == pytest.approx(1.5 * fitted.scale)
    x = common.camera.x
    white.key("D", "Shift+E", "Shift+F2")
    saved = common.camera
    assert saved.x > x

    white.key("Home")
    assert common.camera == fitted
    white.key("F2")
    assert common.camera == saved


def test_the_ruler_measures_in_millimetres(sit):
    white = sit("chess")
    white.hover("a3")
    white.key("M")
    white.hover("e6")
    assert float(white.window.ruler.reading.split()[0]) == pytest.approx(250, abs=2)


def test_hovering_shows_a_large_picture_with_its_name(sit):
    south = sit("hearts")
    south.drag(south.hand[0], (0, 80))
    south.hover(south.table[0])
    preview = until(lambda: south.window.preview.isVisible() and south.window.preview)
    assert preview.caption.text().startswith(south.name(south.table[0]))
    assert preview.height() > 2.5 * 88 * south.tabletop.common.camera.scale
    south.hover((0, 0))
    assert not preview.isVisible()


def test_the_four_colour_deck_is_one_players_choice(sit):
    red, blue = sit("cards", 2, seats=2)
    red.choose("deck", "Look inside…")
    red.dialog().filter.setText("7♣")
    red.dialog().pieces.setCurrentRow(0)
    press(red.dialog(), "Put on the table")
    press(red.dialog(), "Close")
    until(lambda: blue.table)

    def green(sitter):
        sitter.rest()
        image = sitter.tabletop.common.area.pieces[sitter.table[0].handle].pixmap().toImage()
        pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(0, image.height(), 2))
        return sum(pixel.green() > pixel.red() + 50 for pixel in pixels)

    red.choose(None, "View", "Cards and pieces", red.channel.mirror.package.skins[0])
    assert green(red) > 50
    assert green(blue) == 0


def test_the_theme_can_be_light_or_dark(sit):
    white = sit("chess")
    for theme, light in ("Light", True), ("Dark", False):
        white.choose(None, "View", "Theme", theme)
        assert (white.window.grab().toImage().pixelColor(700, 3).lightness() > 128) == light


def test_private_notes_come_back_with_the_table(app, sit):
    white = sit("chess")
    white.key("F7")
    QTest.keyClicks(QApplication.focusWidget(), "watch f7")
    white.window.close()
    assert Sitter(app.resume(white.visit.ticket)).window.panel.notepad.toPlainText() == "watch f7"


def test_a_hint_is_given_once(app, sit):
    white = sit("chess")
    until(lambda: white.window.hints.text() == HINTS["invite"])
    white.window.close()
    again = Sitter(app.resume(white.visit.ticket))
    again.hover("e2")
    until(again.window.hints.isVisible)
    assert again.window.hints.text() == HINTS["piece"]


def test_moves_glide_unless_motion_is_reduced(sit):
    white, black = sit("chess", 2)
    seen = []
    black.channel.heard.connect(lambda _: seen.append(black.tabletop.motion.busy))
    white.drag("e2", "e4")
    until(lambda: black.on("e4"))
    assert not any(seen)

    black.choose(None, "View", "Animations")
    white.channel.ask(requests.Move([(white.table[-1].handle, *white.point("e5"))]))
    until(lambda: black.on("e5"))
    assert any(seen)


def test_an_idle_table_draws_nothing(sit):
    south = sit("hearts")
    until(lambda: south.window.hints.isVisible())
    south.rest()
    painted = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            ours = isinstance(watched, QTimer) and event.type() == QEvent.Type.Timer
            if ours or event.type() == QEvent.Type.Paint:
                painted.append(watched)
            return False

    settled = monotonic() + 0.3
    until(lambda: monotonic() > settled)
    watch = Watch()
    QApplication.instance().installEventFilter(watch)
    until(lambda: monotonic() > settled + 1)
    QApplication.instance().removeEventFilter(watch)
    assert painted == []


def test_the_list_of_keys_is_this_tables_and_a_menu_ticks_what_is_chosen(sit):
    white = sit("chess", rules="on")
    white.key("?")
    window = white.window.findChild(KeysWindow)
    listed = [bool(window.list.findItems(text, Qt.MatchFlag.MatchRecursive)) for text in ("Hint", "Shuffle")]
    assert listed == [True, False]
    press(window, "Close")

    white.choose(None, "View", "Rotate pieces by", "45°")
    view = white.window.bar.menus.actions()[-1].menu()
    view.aboutToShow.emit()
    [steps] = [each.menu() for each in view.actions() if each.text() == "Rotate pieces by"]
    assert [each.text() for each in steps.actions() if each.isChecked()] == ["45°"]
