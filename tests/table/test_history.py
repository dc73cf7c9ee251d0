"""Undo, the banner, the replay and saving, in real windows."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from pot.client import join
from pot.model import requests
from pot.table.replay import ReplayWindow
from pot.table.vote import Banner
from tests.client.test_saves import FIXTURE
from tests.table.sitter import LEFT, PLAIN, Sitter, press, until


def banner(sitter):
    found = sitter.window.findChild(Banner)
    until(found.isVisible)
    return found


def key(window, name):
    window.activateWindow()
    until(window.isActiveWindow)
    QTest.keySequence(window, QKeySequence(name))


def play_a_card(sitter):
    sitter.channel.ask(requests.Move([(sitter.hand[0].handle, 0, 0)], "table"))
    sitter.answered()


def test_keys_undo_and_redo_moves_made_with_the_mouse(sit):
    ann = sit("chess")
    ann.drag("e2", "e4")
    ann.drag("g1", "f3")

    def occupied():
        ann.rest()
        return [name for name in ("e2", "e4", "g1", "f3") if ann.on(name)]

    ann.key("Ctrl+Z", "Ctrl+Z")
    assert occupied() == ["e2", "g1"]
    ann.key("Ctrl+Shift+Z")
    assert occupied() == ["e4", "g1"]
    ann.key("Ctrl+Y", "Ctrl+Y")
    assert occupied() == ["e4", "f3"]
    assert ann.window.toast.text() == "You have nothing to redo."


def test_the_banner_asks_everyone_and_is_answered_by_mouse_or_key(sit):
    ann, bob = sit("hearts", 2)
    card = ann.name(ann.hand[0])
    play_a_card(ann)

    ann.key("Ctrl+Z")
    assert banner(bob).question.text().startswith(f"Ann asks to take back “South played {card}”")
    assert banner(ann).waiting.text() == "Waiting for Bob."
    press(banner(bob), "Refuse")
    until(lambda: not ann.window.findChild(Banner).isVisible())

    ann.key("Ctrl+Z")
    press(banner(ann), "Withdraw")
    ann.key("Ctrl+Z")
    until(lambda: (proposal := bob.channel.mirror.proposal) and proposal.number == 3)
    assert len(ann.table) == 1
    bob.key("Ctrl+Shift+Y")
    until(lambda: len(ann.hand) == 13)
    assert not bob.window.findChild(Banner).isVisible()
    assert not bob.tabletop.common.area.pieces


def test_a_name_in_the_banner_is_not_markup(sit):
    ann = sit("hearts")
    with join(ann.visit.ticket.invite, "<b>Bob") as bob:
        bob.flip(bob.hand[0])
        bob.move(bob.hand[0], 0, 0, "up")
        bob.undo()
        assert banner(ann).question.text().startswith("<b>Bob asks")
        assert banner(ann).question.textFormat() == Qt.TextFormat.PlainText


def test_the_replay_steps_through_the_game_while_it_goes_on(sit):
    ann, bob = sit("hearts", 2)
    for sitter in ann, bob:
        play_a_card(sitter)
    ann.key("Ctrl+Shift+R")
    replay = ann.window.findChild(ReplayWindow)

    def shows(step):
        until(lambda: replay.past and replay.past.step == step)
        return [len(surface.area.pieces) for surface in replay.tabletop.surfaces]

    assert shows(2) == [2, 12]
    assert replay.words.text().startswith("West played")
    key(replay, "Left")
    assert shows(1) == [1, 12]
    key(replay, "Home")
    assert shows(0) == [0, 13]
    assert not replay.seats.isVisible()

    play_a_card(bob)
    until(lambda: replay.slider.maximum() == 3 and len(ann.table) == 3)
    assert shows(0) == [0, 13]
    slider = replay.slider
    QTest.mousePress(
        slider, LEFT, PLAIN, slider.rect().center() - QPointF(slider.width() / 2 - 6, 0).toPoint()
    )
    QTest.mouseMove(slider, slider.rect().topRight())
    QTest.mouseRelease(slider, LEFT, PLAIN, slider.rect().topRight())
    assert shows(3) == [3, 12]

    press(replay, "Ask to open every hand")
    press(banner(bob), "Agree")
    until(replay.seats.isVisible)
    QTest.keyClick(replay.seats, Qt.Key.Key_Down)
    assert set(replay.tabletop.private.area.pieces) == {card.handle for card in bob.hand}
    key(replay, "Esc")
    until(lambda: not ann.window.findChild(ReplayWindow))


def test_a_table_is_saved_by_consent_and_opened_from_the_start_window(app, sit, tmp_path):
    ann, bob = sit("hearts", 2)
    play_a_card(bob)
    bob.key("Ctrl+S")
    assert not bob.window.findChild(QFileDialog)
    press(banner(ann), "Agree")
    dialog = until(lambda: bob.window.findChild(QFileDialog))
    dialog.findChild(QLineEdit).setText(str(tmp_path / "evening"))
    dialog.accept()
    until(lambda: bob.window.toast.text().startswith("Saved as evening.potsave"))

    app.show_start()
    app.start.name.setText("Bob")
    app.start.source.setText(str(tmp_path / "evening.potsave"))
    press(app.start, "Open")
    again = Sitter(until(lambda: app.visits[2:])[0])
    assert again.visit.home
    assert (again.channel.seat, len(again.table)) == (2, 1)
    assert [card.face for card in again.hand] == [card.face for card in bob.hand]


def test_a_damaged_save_that_is_dropped_on_the_start_window_is_explained(app, tmp_path):
    path = tmp_path / "cut.potsave"
    path.write_bytes(FIXTURE.read_bytes()[:900])
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    app.show_start()
    app.start.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))

    until(lambda: "cut short" in app.start.message.toPlainText())
    assert app.start.join.isEnabled() and not app.visits
