"""Bots, hints and ratings in the windows."""

from pot.engine.bots import AddBot
from pot.engine.refereeing import Act, Resign
from pot.table.lobby.profile import ProfileForm
from pot.table.lobby.window import LobbyWindow
from pot.table.plate import Plate
from tests.club.clubhouse import Clubhouse
from tests.club.test_ratings import Party
from tests.table.sitter import until


def test_a_player_who_is_alone_fills_the_seats_and_is_given_a_hint(sit):
    ann = sit("tic-tac-toe", rules="on")
    offers = ann.window.bots
    assert offers.add.isVisible()
    offers.menu.aboutToShow.emit()
    offers.menu.actions()[0].trigger()
    until(lambda: not offers.add.isVisible())
    assert ("Easy bot", "O · bot") in [each.lines() for each in ann.window.findChildren(Plate)]
    ann.key("H")
    until(offers.hint.isVisible)
    assert offers.hint.text().removeprefix("Hint: ") in ann.channel.game.grids[0].points
    assert "You asked for a hint" in ann.log


def test_a_hint_goes_when_a_move_is_taken_back(sit):
    ann = sit("tic-tac-toe", rules="on")
    offers, mirror = ann.window.bots, ann.channel.mirror
    ann.channel.ask(AddBot(0, "easy"))
    until(lambda: not offers.add.isVisible())
    ann.channel.ask(Act(mirror.moves[1][0]))
    until(lambda: len(mirror.moves.get(1, ())) == 7)
    ann.key("H")
    until(offers.hint.isVisible)
    ann.window.menus.run("take_back")
    until(lambda: len(mirror.moves.get(1, ())) == 9)
    assert not offers.hint.isVisible()


def test_the_lobby_has_the_leaderboard_and_the_profile_the_history(app, tmp_path):
    with Clubhouse(tmp_path, "--access", "guests") as club, Party(club, "tic-tac-toe") as party:
        window = LobbyWindow(party.logins[0])
        window.show()
        window.tabs.setCurrentWidget(window.leaderboard)
        until(lambda: window.club.online)
        party.players[1].ask(Resign())
        cards = until(lambda: window.leaderboard.rows.cards)
        assert [each.title for each in cards] == [each.name for each in party.logins]
        form = ProfileForm(window, window.club, window.pictures)
        [game] = until(lambda: form.record.history.cards)
        assert game.words.startswith("Tic-tac-toe. Won. Rated 11")
        form.reject()
        window.close()
