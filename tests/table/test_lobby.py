"""The club in the app, with a real server and real windows."""

import secrets
import struct
from contextlib import closing, suppress
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from pot import cli
from pot import package as packages
from pot.client.club import Lobby, log_in, logins, register, upload
from pot.errors import PotError
from pot.package.faults import BadFile
from pot.protocol import lobby as asks
from pot.table.app import App
from pot.table.lobby import pages, pictures
from pot.table.lobby.profile import ProfileForm
from pot.table.tickets import tickets
from pot_server import operator_invites
from pot_server.club import moderation
from tests.serving import Served, write_game
from tests.table.clubber import PASSWORD, choose, click, dialog, entered, fill, find, sign_in, strip, tab
from tests.table.sitter import LEFT, PLAIN, Sitter, press, until
from tests.table.sweep import sweep, typed
from tests.table.test_keyboard import nameless

MARKUP = typed("Bold")


class Club(Served):
    def handout(self, kind="club"):
        with closing(moderation.open_database(self.folder)) as database:
            return database.now(lambda sql: operator_invites.invite(sql, self.folder, kind))

    def member(self, name, kind="club"):
        return register(str(self.handout(kind)), name, PASSWORD).result()


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("club") / "server") as served:
        yield served


@pytest.fixture(autouse=True)
def tidy(app, monkeypatch):
    monkeypatch.setattr(pages, "_FRESH_MS", 20)
    # The gallery has its own tests, and drawing every bundled game would double the cost of these.
    monkeypatch.setattr("pot.table.gallery.Gallery._load_bundled", lambda self: None)
    yield
    leave(app)


def leave(app):
    for visit in list(app.visits):
        visit.window.leave()
    for lobby in list(app.lobbies.windows):
        until(lambda lobby=lobby: not lobby.pictures.pending)
        lobby.close()
    if app.lobbies.sign_in:
        app.lobbies.sign_in.close()


def come_in(app, club, name, kind="club"):
    app.lobbies.show(club.member(name, kind))
    return entered(app, name)


def paste(app, invite):
    app.show_start()
    app.start.invite.setText(f"Come along! {invite}")
    press(app.start, "Join")


def sitter(app):
    return Sitter(until(lambda: app.visits)[-1])


def test_a_games_options_are_offered_and_a_bad_one_is_refused_in_the_form(app, club):
    lobby = come_in(app, club, "Opal")
    press(lobby, "New table")
    form = dialog(lobby)
    form.games.search.setText("chess")
    form.choices.boxes["clock"].setCurrentText("3+2")
    until(form.choices.boxes["fen"].isVisible)
    fill(form, "Open the table", Start_from_FEN="nonsense")
    until(lambda: any("FEN cannot be read" in each.text() for each in form.findChildren(QLabel)))

    fill(form, "Open the table", Start_from_FEN="")

    assert [each.text() for each in sitter(app).window.sheet.clocks] == ["3:00", "3:00"]


def test_a_game_is_found_by_its_letters_and_none_is_opened_if_none_is_found(app, club):
    lobby = come_in(app, club, "Pia")
    press(lobby, "New table")
    form = dialog(lobby)
    for sought, name in ("tic tac", "Tic-tac-toe"), ("HOLDEM", "Texas hold'em"), ("Othéllo", "Othello"):
        form.games.search.setText(sought)
        assert form.games.chosen.name == name

    QTest.keyClicks(form.games.search, " and more\r")

    assert form.fault.text() == "Choose a game first."
    assert not form.choices.isVisible()


def test_typing_replaces_the_name_that_a_newcomer_is_offered(app, club):
    paste(app, club.handout())
    form = until(lambda: app.lobbies.sign_in)
    assert form.name.text()

    QTest.keyClicks(form.name, "Quin")

    assert form.name.text() == "Quin"


def test_a_member_is_told_of_becoming_an_admin_and_of_ceasing_to_be_one(app, club):
    ray = come_in(app, club, "Ray")
    with Lobby(club.member("Sue", "admin")) as sue:
        sue.ask(asks.SetRole("Ray", "admin"))
        until(lambda: "now an admin" in ray.toast.text())
        sue.ask(asks.SetRole("Ray", "member"))
        until(lambda: "no longer an admin" in ray.toast.text())


def test_two_members_go_from_the_invite_to_one_table_and_one_resumes_it_elsewhere(
    app, club, monkeypatch, tmp_path
):
    def register_on(computer, name):
        monkeypatch.setenv("POT_HOME", str(tmp_path / computer))
        paste(app, club.handout())
        sign_in(app, "New account", "Register", Name=name, Password=PASSWORD, Password_again=PASSWORD)
        return entered(app, name)

    ann = register_on("ann", "Ann")
    assert not app.start.isVisible()
    press(ann, "New table")
    form = dialog(ann)
    form.games.search.setText("hearts")
    form.choices.players.setCurrentText("3")
    form.choices.boxes["rules"].setChecked(False)
    fill(form, "Open the table", Title=MARKUP)
    host = sitter(app)
    host.drag(host.hand[0], (0, 80))
    hand = [card.face for card in host.hand]
    leave(app)

    bob = register_on("bob", "Bob")
    assert "Hosted by Ann" in find(bob.tables.rows, MARKUP).words
    click(bob.tables.rows, MARKUP, "Join")
    guest = sitter(app)
    assert (guest.channel.seat, len(guest.hand), len(guest.table)) == (2, 17, 1)
    find(bob.tables.rows, "1 seat free · Ann and Bob")
    bob.close()

    monkeypatch.setenv("POT_HOME", str(tmp_path / "laptop"))
    laptop = App("Someone")
    laptop.follow(club.handout())
    form = sign_in(laptop, "Log in", "Log in", Name="ann", Password="not the password")
    until(lambda: "wrong" in form.fault.text())
    form.secret.clear()
    QTest.keyClicks(form.secret, f"{PASSWORD}\r")
    again = entered(laptop, "Ann")
    tab(again.tabs.tabBar(), "My tables")
    click(again.mine.rows, MARKUP, "Resume")
    assert [card.face for card in sitter(laptop).hand] == hand
    until(lambda: len(guest.channel.mirror.people.present) == 2)
    leave(laptop)


def test_friends_chat_and_an_offer_to_play(app, club):
    cy = come_in(app, club, "Cy")
    with Lobby(club.member("Di")) as di:
        click(cy.people.rows, "@Di", "Add as a friend")
        find(cy.people.rows, "Request sent")
        di.ask(asks.Befriend(cy.club.me.id))
        di.ask(asks.Chat(MARKUP))
        until(lambda: f"Di {MARKUP}" in cy.chat.said.toPlainText())
        QTest.keyClicks(cy.chat.line, "Hello\r")
        until(lambda: "Cy Hello" in cy.chat.said.toPlainText())

        table = di.ask(asks.CreateTable("tic-tac-toe", privacy="private", title=MARKUP))
        di.ask(asks.InviteFriend(table.table, cy.club.me.id))
        press(strip(cy, f"Di invites you to play Tic-tac-toe: {MARKUP}"), "Join")
        assert sitter(app).channel.seat == 2
        rows = cy.tables.rows
        find(rows, "Full · Di and Cy")
        click(rows, "Di and Cy", "Leave…")
        press(dialog(cy), "Leave")
        until(lambda: di.ask(asks.ListTables(mine=True))[0].free == 1)
        until(lambda: not (app.visits or tickets()))

        press(cy, "New table")
        dialog(cy).games.search.setText("tic-tac")
        dialog(cy).who.setCurrentText("Only those I invite")
        fill(dialog(cy), "Open the table", Title="Just us")
        sitter(app)
        assert "Just us" not in [each.title for each in di.ask(asks.ListTables())]
        click(cy.tables.rows, "Just us", "Invite a friend…")
        friends = dialog(cy).findChild(type(cy.tables.rows))
        find(friends, "Di")
        QTest.keyClick(friends, Qt.Key.Key_Return)
        assert until(lambda: [each for each in di.ask(asks.ListTables()) if each.place == "invited"])


def test_a_game_is_uploaded_played_from_the_command_line_and_removed(app, club, tmp_path, monkeypatch):
    eve = come_in(app, club, "Eve")
    tab(eve.tabs.tabBar(), "Shelf")
    rows, folder = eve.shelf.games.rows, write_game(tmp_path / "trial")
    eve.shelf.games.search.setText("eve")
    eve.shelf.upload(str(tmp_path))
    until(lambda: "package.yaml" in dialog(eve).fault.text())
    press(dialog(eve), "Close")
    eve.shelf.upload(str(write_game(tmp_path / "large", ballast=600_000)))
    press(dialog(eve), "Cancel")
    eve.shelf.upload(str(folder))
    until(lambda: find(rows, "Trial. Version 1").picture())

    monkeypatch.setattr("pot.table.app.App", lambda name: app)
    monkeypatch.setattr("pot.cli.play.need_display", lambda: None)
    monkeypatch.setattr(app, "run", lambda: 0)
    assert cli.main(["play", str(folder), "--server", str(club.handout())]) == 0
    assert sitter(app).channel.game.name == "Trial"

    click(rows, "Trial. Version 1", "Remove…")
    press(dialog(eve), "Remove")
    until(lambda: not rows.cards)


def test_playing_at_a_club_from_the_command_line_needs_a_login(club, capsys):
    assert cli.main(["play", "tic-tac-toe", "--server", str(club.handout())]) == 1
    assert "not logged in" in capsys.readouterr().err


def test_an_admin_resets_a_password_and_a_tables_invite_asks_for_the_login(app, club):
    boss = come_in(app, club, "Boss", "admin")
    with Lobby(club.member("Fay")) as fay, fay.join(fay.ask(asks.CreateTable("tic-tac-toe")).table) as seat:
        invite = seat.invite
        click(boss.people.rows, "@Fay", "Reset the password…")
        press(dialog(boss), "Make a code")
        press(dialog(boss), "Copy")
    code = QApplication.clipboard().text()
    choose(boss.manage.menu(), "Send a notice…")
    fill(dialog(boss), "Send", Notice=MARKUP)
    strip(boss, f"Notice: {MARKUP}")
    choose(boss.manage.menu(), "Withdraw the club's invite…")
    press(dialog(boss), "Withdraw")
    until(lambda: QApplication.clipboard().text() == str(club.handout()))
    with Lobby(club.member("Gus")) as gus:
        click(boss.people.rows, "@Gus", "Ban…")
        assert "are deleted" in dialog(boss).about.text()
        fill(dialog(boss), "Ban", Reason="Spam")
        with pytest.raises(PotError, match="Spam"):
            gus.wait_for(asks.Invited)
    until(lambda: not boss.pictures.pending)
    choose(boss.account.menu(), "Log out")
    until(lambda: not app.lobbies.windows)
    assert [each.session for each in logins()] == [""]

    paste(app, invite)
    new = "another password"
    sign_in(app, "Forgot", "Set the password", Name="Fay", Reset_code=code, Password=new, Password_again=new)
    assert sitter(app).channel.seat == 1


def test_a_profile_a_lost_link_and_the_end_of_an_account(app, club, tmp_path):
    hal = come_in(app, club, "Hal")
    assert not hal.manage.isVisible()
    photo = QImage(900, 300, QImage.Format.Format_RGB32)
    photo.fill(QColor("red"))
    for x in range(290, 610):
        for y in range(145, 155):
            photo.setPixelColor(x, y, QColor("blue"))
    photo.save(str(tmp_path / "me.jpg"))
    choose(hal.account.menu(), "Profile…")
    form = hal.findChild(ProfileForm)
    form.choose(str(tmp_path / "me.jpg"))
    until(form.yes.isEnabled)
    fill(form, "Save", About_you=MARKUP)
    avatar = until(lambda: find(hal.people.rows, MARKUP).picture())
    assert avatar.size().toTuple() == (192, 192)
    assert avatar.pixelColor(2, 96).blue() > 200

    club.kill()
    strip(hal, "The link to the club is lost. No server is running")
    club.start()
    until(hal.new.isEnabled)
    leave(app)
    app.show_start()
    clubs = app.start.clubs.list
    QTest.mouseClick(clubs.viewport(), LEFT, PLAIN, clubs.visualItemRect(clubs.item(0)).center())
    hal = entered(app, "Hal")
    until(lambda: not hal.pictures.pending)
    choose(hal.account.menu(), "Delete the account…")
    dialog(hal).findChild(QLineEdit).setText(PASSWORD)
    press(dialog(hal), "Delete it")
    until(lambda: not app.lobbies.windows)
    assert logins() == []
    assert not app.start.clubs.isVisible()


def test_a_session_that_was_ended_elsewhere_leads_to_the_login_even_after_a_cancel(app, club):
    old, new = come_in(app, club, "Max"), "another password"
    with Lobby(log_in(str(club.handout()), "Max", PASSWORD).result()) as elsewhere:
        elsewhere.ask(asks.ChangePassword(PASSWORD, new))
    press(strip(old, "Your session has ended"), "Log in again")
    press(until(lambda: app.lobbies.sign_in), "Cancel")
    for rows in old.tables.rows, old.people.rows, old.leaderboard.rows:
        assert (rows.cards, rows.empty) == ([], "You are not logged in.")
    assert [each.text() for each in old.account.menu().actions() if each.isVisible()] == ["", "Log out"]
    assert not (old.chat.isEnabled() or old.people.isEnabled())

    press(strip(old, "Your session has ended"), "Log in again")
    form = until(lambda: app.lobbies.sign_in)
    assert {each.text() for each in form.buttons.buttons()} == {"Log in", "Cancel"}
    fill(form, "Log in", Password=new)

    until(lambda: [each.club.online for each in app.lobbies.windows] == [True])


def test_tables_come_in_pages_and_can_be_filtered_and_joined_by_keyboard(app, club):
    for name in "Ivy", "Jo", "Kit":
        with Lobby(club.member(name)) as member:
            for number in range(17):
                member.ask(asks.CreateTable("tic-tac-toe", title=f"{name} {number}."))
            dice = member.ask(asks.CreateTable("dice"))
    lee = come_in(app, club, "Lee")
    rows = lee.tables.rows
    until(lambda: len(rows.cards) == asks.PAGE)
    assert nameless(lee) == []
    press(lee.tables, "Next")
    find(rows, "Ivy 0.")
    assert len(rows.cards) < asks.PAGE

    lee.tables.game.setCurrentIndex(lee.tables.game.findData("dice"))
    until(lambda: len(rows.cards) == 3)
    for key in Qt.Key.Key_Home, Qt.Key.Key_Return:
        QTest.keyClick(rows, key)
    assert dice.table in sitter(app).visit.ticket.invite


def test_markup_shows_as_typed_all_over_the_lobby(app, tmp_path):
    game = write_game(tmp_path / "game") / "package.yaml"
    game.write_text(game.read_text().replace("name: Trial", f"name: '{MARKUP}'\nabout: '{MARKUP}'"))
    with Club(tmp_path / "server", "--name", MARKUP) as club:
        boss = come_in(app, club, "Boss", "admin")
        shelved = upload(boss.club.login, packages.load(game)).result()
        for request in (
            asks.CreateTable(shelved.game, title=MARKUP),
            asks.EditProfile(about=MARKUP),
            asks.Announce(MARKUP),
        ):
            boss.club.link.ask(request).result()
        strip(boss, MARKUP)
        find(boss.people.rows, MARKUP)
        boss.shelf.games.search.setText("Bold")
        tables, shelf = (0, boss.tables.rows), (2, boss.shelf.games.rows)
        for (page, rows), deed in (
            (tables, "Leave…"),
            (tables, "Close the table…"),
            (shelf, "Play"),
            (shelf, "Versions…"),
            (shelf, "Remove…"),
        ):
            boss.tabs.setCurrentIndex(page)
            click(rows, MARKUP, deed)
            assert sweep(dialog(boss)) and sweep(boss)
            dialog(boss).reject()
        assert boss.title.text() == MARKUP and MARKUP in boss.chat.said.toPlainText()
        leave(app)
    app.show_start()
    assert sweep(app.start.clubs)


def test_a_strangers_picture_is_drawn_only_if_it_is_a_small_png_or_jpeg(qapp):
    noise = QImage(secrets.token_bytes(352 * 236 * 4), 352, 236, QImage.Format.Format_RGB32)
    assert len(pictures.encoded(noise)) <= asks.MAX_PICTURE
    good, most = pictures.encoded(noise.copy(0, 0, 16, 16)), asks.PICTURE_PIXELS**2
    huge = good[:16] + struct.pack(">II", 8000, 8000) + good[24:]
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    for data, words in (huge, "too large"), (svg, "not a PNG"), (good[:40], "damaged"), (b"", "not a PNG"):
        with pytest.raises(BadFile, match=words):
            pictures.decoded(data, most)
    assert pictures.decoded(good, most).size().toTuple() == (16, 16)

    chance = Random(5)
    for _ in range(200):
        damaged = bytearray(good)
        damaged[chance.randrange(40)] = chance.randrange(256)
        with suppress(BadFile):
            image = pictures.decoded(bytes(damaged), most)
            assert 0 < image.width() * image.height() <= most
