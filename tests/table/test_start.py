from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QScrollBar

from pot import package
from pot.client import join
from pot.protocol.invite import Invite
from pot.table.cover import _laid
from pot.table.settings import remember
from pot.table.tickets import tickets
from tests.serving import write_game
from tests.table.sitter import LEFT, PLAIN, Sitter, press, until
from tests.table.test_keyboard import nameless


def started(app):
    app.show_start()
    until(lambda: not app.start.gallery.loading)
    return app.start


def pick(start, name):
    [item] = start.gallery.findItems(name, Qt.MatchFlag.MatchExactly)
    start.gallery.scrollToItem(item)
    QTest.mouseClick(start.gallery.viewport(), LEFT, PLAIN, start.gallery.visualItemRect(item).center())


def test_all_that_takes_the_keyboard_has_a_name(app):
    assert nameless(started(app)) == []


def test_three_clicks_copy_an_invite_and_only_then_may_others_come(app):
    start = started(app)
    assert start.gallery.count() == len(package.bundled())
    start.resize(1260, 670)  # As on a screen of 1280 by 720.
    for row in range(start.gallery.count()):
        start.gallery.setCurrentRow(row)
        until(lambda: not any(bar.maximum() and bar.isVisible() for bar in start.findChildren(QScrollBar)))
    assert start.tables.height() > 300

    pick(start, "Chess")
    press(start, "Play")
    host = Sitter(app.visits[0])
    assert not host.visit.home.others
    press(host.window, "Invite")

    until(lambda: host.visit.inviter.notes["copy"] == "A player's invite is copied.")
    assert host.visit.home.others
    assert Invite.parse(QApplication.clipboard().text()).table == Invite.parse(host.visit.ticket.invite).table
    assert host.channel.game.name == "Chess"
    assert not start.isVisible()


def test_the_options_that_are_chosen_reach_the_table(app):
    start = started(app)
    pick(start, "Go")
    start.choices.boxes["size"].setCurrentText("9")
    press(start, "Play")

    host = Sitter(app.visits[0])

    assert host.channel.game is host.channel.mirror.package.game(2, {"size": "9"})


def test_a_bad_position_is_refused_in_place_and_a_game_can_start_free(app):
    start = started(app)
    pick(start, "Chess")
    QTest.keyClicks(start.choices.boxes["fen"], "<b>nonsense")
    press(start, "Play")
    assert not app.visits and "FEN cannot be read" in start.choices.note.text()

    start.choices.boxes["rules"].click()
    press(start, "Play")

    assert Sitter(app.visits[0]).channel.mirror.standing is None


def test_play_stays_put_while_an_option_is_explained_and_enter_presses_it(app):
    start = started(app)
    pick(start, "Chess")
    QApplication.processEvents()
    top, fen = start.play.y(), start.choices.boxes["fen"]
    QTest.keyClicks(fen, "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    QApplication.processEvents()
    assert start.choices.note.isVisible() and start.play.y() == top

    QTest.keyClick(fen, Qt.Key.Key_Return)

    assert Sitter(app.visits[0]).channel.mirror.options["fen"].startswith("4k3/")


def test_rare_options_are_folded_away_unless_they_have_been_changed(app):
    start = started(app)
    pick(start, "Go")
    choices = start.choices

    def hidden():
        QApplication.processEvents()
        return {name for name, box in choices.boxes.items() if box.isHidden()}

    assert {"ko", "black"} <= hidden() and not {"size", "handicap", "clock"} & hidden()
    choices.more.click()
    assert not hidden()
    start.resize(1180, 500)
    choices.refuse("That cannot be played. " * 6)
    until(lambda: choices.note.height() >= 3 * choices.note.fontMetrics().height())  # Layouts take turns.
    choices.boxes["black"].setText("D4")
    choices.more.click()
    assert "ko" in hidden() and "black" not in hidden()
    pick(start, "Chess")
    assert not hidden() and choices.more.isHidden()


def test_the_number_of_players_that_is_chosen_reaches_the_table(app):
    start = started(app)
    pick(start, "Hearts")
    start.choices.players.setCurrentText("3")
    press(start, "Play")

    host = Sitter(app.visits[0])

    assert len(host.hand) == 17


def test_a_table_is_resumed_with_the_same_hand_and_can_be_removed(app):
    host = Sitter(app.play(package.load("hearts"), 4, {"rules": "off"}, False))
    host.drag(host.hand[0], (0, 80))
    hand = [card.face for card in host.hand]
    host.window.close()

    start = started(app)
    press(start, "Resume")
    again = Sitter(app.visits[0])
    assert [card.face for card in again.hand] == hand
    assert len(again.table) == 1

    again.window.close()
    app.show_start()
    press(start, "Remove")
    press(start.findChild(QDialog), "Remove")
    assert tickets() == []
    assert not again.visit.ticket.home.exists()


def test_pasting_an_invite_again_gives_the_same_seat_back(app, server):
    invite = server.open("hearts")
    start = started(app)
    start.invite.setText(f"Come and play! {invite} See you")
    with join(invite):
        press(start, "Join")
        guest = Sitter(app.visits[0])
        guest.window.close()
        app.show_start()
        press(start, "Join")
        assert Sitter(app.visits[0]).channel.seat == guest.channel.seat == 2


def test_one_can_watch_from_the_start_window_and_the_list_names_the_players(app, server):
    invite = server.open("chess")
    start = started(app)
    start.invite.setText(invite)
    with join(invite, "Bea"):
        press(start, "Watch")
        watcher = Sitter(app.visits[0])
    assert watcher.channel.seat == 0
    press(watcher.window, "Invite")
    assert "only on this computer" in watcher.window.toast.text()
    app.show_start()
    assert start.tables.item(0).text().startswith("Chess with Bea")


def test_faults_are_told_in_the_start_window_and_leave_no_table_behind(app, server, tmp_path):
    start = started(app)
    invite = server.open("dice")
    start.invite.setText("hello")
    press(start, "Join")
    assert start.invite_fault.isVisible() and "not an invite" in start.invite_fault.text()
    start.invite.setText(invite[:-1] + ("0" if invite[-1] != "0" else "1"))
    press(start, "Join")
    until(lambda: "does not know that invite" in start.message.toPlainText())
    assert start.join.isEnabled() and not start.invite_fault.isVisible()
    start.list_tables()
    assert start.tables.count() == 0

    (tmp_path / "package.yaml").write_text("format: 1\nname: Broken\npeices: {}\n")
    start.source.setText(str(tmp_path))
    press(start, "Open")
    until(lambda: "package.yaml:3" in start.message.toPlainText())


def test_a_folder_can_be_opened_and_played(app, tmp_path):
    start = started(app)
    start.source.setText(f'"{write_game(tmp_path / "my game")}"')
    press(start, "Open")
    until(lambda: start.package.name == "Trial")
    press(start, "Play")
    assert Sitter(app.visits[0]).channel.game.name == "Trial"


def test_a_host_is_asked_before_leaving_friends_without_a_table(app):
    host = Sitter(app.play(package.load("chess"), 2, {}, False))
    with join(host.visit.ticket.invite):
        until(lambda: len(host.channel.mirror.people.present) == 2)
        host.window.close()
        assert host.window.isVisible()
        press(host.dialog(), "Close")
    assert host.visit.home.process.poll() == 0


def test_a_card_game_with_a_board_shows_its_cards_in_the_gallery():
    game = package.load("duel").game()
    kinds = [game.kinds[start.kind] for _, start in _laid(game)]

    assert kinds[0].board and all("cost" in kind.fields for kind in kinds[-5:])


def test_a_game_is_opened_from_the_home_folder_and_a_dropped_one_is_never_moved(app, tmp_path, monkeypatch):
    start = started(app)
    (tmp_path / "package.yaml").write_text(
        "format: 1\nname: Mine\nplayers: 2\npieces: {dice: {set: dice, only: d6}}"
    )
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    start.source.setText("~/package.yaml")
    press(start, "Open")
    until(lambda: start.package.name == "Mine")

    (data := QMimeData()).setUrls([QUrl.fromLocalFile(tmp_path)])
    copy, move = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction
    drop = QDropEvent(QPointF(), copy | move, data, LEFT, PLAIN)
    drop.setDropAction(move)
    start.dropEvent(drop)
    assert drop.isAccepted() and drop.dropAction() == copy
    until(lambda: start.gallery.count() == len(package.bundled()) + 2)


def test_the_gallery_leaves_no_column_empty(app):
    start = started(app)
    start.resize(1346, 718)
    gallery = start.gallery
    until(lambda: start.width() == 1346 and gallery.viewport().width() % gallery.gridSize().width() < 30)
    boxes = [gallery.visualItemRect(gallery.item(row)) for row in range(gallery.count())]
    assert max(box.right() for box in boxes) > gallery.width() - 70


def test_the_theme_is_chosen_again_when_the_systems_changes(app, qapp):
    for theme, light in ("light", True), ("dark", False):
        remember("theme", theme)
        qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Unknown)
        assert (qapp.palette().window().color().lightness() > 128) == light
