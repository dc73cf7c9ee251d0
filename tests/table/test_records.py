"""Opening records, and exporting a game, through the real windows."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from pot.client.playing import spot_of
from pot.engine.players import Person
from pot.engine.refereeing import Act, Resign
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.package import load
from pot.rules import Gesture
from pot.runner.records import RecordFile
from pot.table.channel import Channel
from pot.table.picture import seated_at
from pot.table.records import RecordWindow
from tests.runner.conftest import high_card  # noqa: F401
from tests.runner.test_records import CLUB, HIGH
from tests.table.sitter import LEFT, PLAIN, choose_file, until


def opened():
    window = until(lambda: RecordWindow.open and RecordWindow.open[-1])
    until(lambda: window.reel and not window.listing.reading)
    return window


def test_a_dropped_file_lists_its_games_and_shows_each_move_by_move(app, tmp_path):
    (path := tmp_path / "club.pgn").write_text(CLUB)
    app.show_start()
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(str(path))])
    app.start.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    window = opened()
    listing, moves = window.listing, window.reel.sheet.moves
    assert not app.visits and listing.count.text() == "3 games"
    assert [ply.text for ply in moves.plies] == ["f3", "e5", "g4", "Qh4#"]
    window.step(99)
    assert (window.count.text(), window.reel.sheet.status.text()) == (
        "Move 4 of 4",
        "Black wins by checkmate",
    )
    window.step(-1)
    assert (len(moves.plies), moves.currentIndex().data()) == (4, "g4")
    QTest.mouseClick(moves.viewport(), LEFT, pos=moves.visualRect(moves.model().index(0, 0)).center())
    assert window.count.text() == "Move 1 of 4"

    QTest.keyClicks(listing.filter, "<B>di cy")
    assert listing.count.text() == "1 of 3 games"
    QTest.keyClick(listing.filter, Qt.Key.Key_Return)
    until(lambda: window.heading.text() == "Cy – <b>Di")
    assert window.fault.text().startswith("Move 3 cannot be played: 2. Ke3")
    assert (window.count.text(), len(moves.plies)) == ("Move 2 of 2", 2)
    assert window.focusWidget() is listing.games
    window.close()


def test_the_latest_move_is_marked_however_it_is_reached_and_from_either_side(app, tmp_path):
    (path := tmp_path / "club.pgn").write_text(CLUB)
    RecordWindow(RecordFile(path)).show()
    window = opened()
    reel = window.reel

    def marked():
        view = reel.channel.view
        return [spot_of(view, view.pieces[key]).removeprefix("squares/") for key in reel.marks.marked]

    for by, squares in (1, ["f3"]), (3, ["h4"]), (-1, ["g4"]), (-3, []), (2, ["e5"]):
        window.step(by)
        until(lambda squares=squares: marked() == squares)
    for angle in 180, 0:
        window.turn.click()
        until(lambda angle=angle: reel.tabletop.common.camera.angle == angle and marked() == ["e5"])
        assert (window.count.text(), reel.sheet.moves.currentIndex().data()) == ("Move 2 of 4", "e5")
    window.close()


def test_a_card_games_record_shows_every_hand(app, high_card, tmp_path):  # noqa: F811
    (path := tmp_path / "one.high").write_text(HIGH)
    RecordWindow(RecordFile(path)).show()
    window = opened()
    assert window.listing.isHidden()
    assert window.reel.hands.accessibleName() == "North (Bob) card 2 and card 8"
    window.turn.click()
    assert "Bob" not in window.reel.hands.accessibleName()
    window.close()


def test_an_exported_game_opens_again(sit, tmp_path):
    ann = sit("go", all_seats=True, rules="on", size="9", komi="0.5")
    ann.channel.ask(Act(Gesture("black-bowl", "points/C3")), seat=1)
    ann.channel.ask(Resign(), seat=2)
    ann.rest()
    ann.window.menus.run("export_record")
    choose_file(ann.window, tmp_path / "no" / "game.sgf")
    until(lambda: "Cannot write" in ann.window.toast.text())
    ann.window.menus.run("export_record")
    choose_file(ann.window, path := tmp_path / "game.sgf")
    until(path.exists)
    ann.window.menus.run("open_record")
    choose_file(ann.window, path)
    window = opened()
    film = window.reel.film
    assert (film.options["size"], film.options["komi"], [ply.text for ply in film.plies]) == (
        "9",
        "0.5",
        ["C3"],
    )
    assert window.heading.text().startswith("Ann – Ann") and window.heading.text().endswith("1 : 0")
    window.close()


def test_a_player_who_goes_by_the_name_of_the_seat_is_not_named_twice(qapp):
    package = load("tic-tac-toe")
    seated = seated_at(set_up(package.game(2), Chance(b"", 0)), package, {}, 1)
    assert Channel(seated, None).seat_name(1) == "X (Player)"
    seated.welcome.people.people[:] = [Person(1, "X", (1,), True)]
    assert Channel(seated, None).seat_name(1) == "X"
