"""Bots, hints and ratings in the windows."""

from pot import package
from pot.engine.bots import AddBot
from pot.engine.players import Say
from pot.engine.refereeing import Act, Resign
from pot.protocol.invite import Invite
from pot.table.commands import COMMANDS
from pot.table.lobby.profile import ProfileForm
from pot.table.lobby.window import LobbyWindow
from pot.table.plate import Plate
from tests.club.clubhouse import Clubhouse
from tests.club.test_ratings import Party
from tests.table.sitter import Sitter, press, until


def test_a_player_who_is_alone_fills_the_seats_and_is_given_a_hint(sit):
    ann = sit("tic-tac-toe", rules="on")
    offers = ann.window.bots
    assert offers.add.isVisible()
    offers.menu.aboutToShow.emit()
    offers.menu.actions()[0].trigger()
    until(lambda: not offers.add.isVisible())
    assert ("Bot 1", "O · easy") in [each.lines() for each in ann.window.findChildren(Plate)]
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


def test_enter_makes_a_hinted_call_and_tichus_buttons_name_the_seats(sit):
    ann = sit("tichu", rules="on")
    ann.channel.ask(AddBot(0, "easy"))
    until(lambda: ann.window.play.awaited)
    assert ann.window.windowTitle().startswith("Your turn"), "though all four are waited for"
    ann.key("H")
    until(ann.window.bots.hint.isVisible)
    ann.key("Return")
    until(lambda: len(ann.hand) == 14 and ann.window.play.legal.held)
    assert ann.window.holding.verb == "Give"
    ann.click(ann.hand[0])
    buttons = [each.text() for each in ann.window.calls.buttons]
    assert buttons[:3] == ["Give to West", "Give to North", "Give to East"]


def test_the_log_gives_a_persons_seat_and_tells_only_the_last_deal_for_a_newcomer(sit):
    ann, bob, cy = sit("hearts", 3, seats=3, rules="on")
    until(lambda: ann.window.play.awaited and "set up again" in ann.log[-1])
    bob.channel.ask(Say("Back soon"))
    until(lambda: "Back soon" in ann.log[-1])
    bob.window.leave()
    until(lambda: len(ann.channel.mirror.people.present) == 2)
    assert ann.window.sheet.status.text().startswith("Bob is away")
    ann.channel.ask(AddBot(2, "easy"))
    until(lambda: any("stands in" in line for line in ann.log))
    seat = ann.channel.seat_name(2)
    assert ann.log[3:6] == [
        "The game was set up again, with a share of luck from each player",
        f"{seat}: Back soon",
        f"A bot (easy) stands in for {seat}",
    ]
    assert sum("set up again" in line for line in cy.log) == 1


def test_no_stand_in_is_offered_for_a_host_who_took_the_table_along(app):
    ann = Sitter(app.play(package.load("tic-tac-toe"), 2, {}, False))
    app.name = "Bob"
    bob = Sitter(app.join(Invite.parse(ann.visit.ticket.invite)))
    ann.window.leave()
    until(lambda: bob.channel.mirror.status.state == "lost")
    assert not bob.window.bots.add.isVisible()


def test_a_friend_is_made_ones_partner_by_a_swap_with_a_bot(sit):
    ann, bob = sit("tichu", 2, rules="on")
    ann.choose(None, "Game", "Fill the free seats with bots", "Easy")
    until(lambda: bob.channel.mirror.in_seat(3) and bob.channel.mirror.in_seat(4))
    assert [text for text, _ in COMMANDS["swap_seats"].choices(bob.window)] == [
        "South (Ann), to partner Bot 1",
        "North (Bot 1), to partner Ann",
        "West (Bot 2), to partner Bot 2",
    ]
    bob.choose(None, "Game", "Swap seats with", "North (Bot 1), to partner Ann")
    until(lambda: ann.channel.mirror.may_agree)
    press(ann.window, "Agree")
    until(lambda: bob.channel.seat == 3)
    assert ann.channel.mirror.in_seat(2).is_bot and len(bob.hand) == 8
