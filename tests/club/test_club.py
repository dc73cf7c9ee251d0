"""A club as its members meet it, through a real server."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from pot import package as packages
from pot.client import RefusedError, join
from pot.client import club as clubs
from pot.client.club import Lobby
from pot.engine.hosting import AllowSpectators, Kick, LockTable
from pot.errors import PotError
from pot.protocol import lobby
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.lobby import CreateTable
from pot.protocol.messages import CHUNK, Goodbye
from pot_server.club import moderation
from tests.client.test_links import closed_port
from tests.club.clubhouse import PASSWORD, Clubhouse, listed, png
from tests.server.inside import on_reactor
from tests.server.test_journal import linux_only
from tests.serving import Bare, Closed, eventually, write_game


def ended(client, reason):
    with pytest.raises(PotError, match=reason):
        client.wait_for(int) if isinstance(client, Lobby) else client.wait_until(lambda: False)


def test_an_account_from_registering_to_deleting(small_club):
    invite = small_club.invite
    with pytest.raises(PotError, match="at least 8"):
        clubs.register(invite, "Ada", "short").result()
    first = clubs.register(invite, "Ada", PASSWORD, "Countess").result()
    for name in "ADA", "Аdа", "c0untess":
        with pytest.raises(PotError, match="taken"):
            clubs.register(invite, name, PASSWORD).result()
    second = clubs.log_in(invite, "ada", PASSWORD).result()
    with Lobby(first) as here, Lobby(second) as there:
        here.ask(lobby.EditProfile("Lady L", "Likes chess", png()))
        me = there.wait_for(lobby.Entered).me
        assert (me.display, there.ask(lobby.GetPicture(me.avatar))) == ("Lady L", png())
        for picture in b"<svg/>", png(5000), png() + bytes(lobby.MAX_PICTURE):
            with pytest.raises(RefusedError, match="A picture"):
                here.ask(lobby.EditProfile(avatar=picture))
        with pytest.raises(RefusedError, match="wrong"):
            here.ask(lobby.ChangePassword("a bad guess", "another password"))
        here.ask(lobby.ChangePassword(PASSWORD, "another password"))
        ended(there, "session has ended")
        stored = b"".join(each.read_bytes() for each in small_club.served.folder.glob("club.sqlite*wal"))
        assert b"Likes chess" in stored and b"$argon2id$" in stored
        for secret in first.session, first.device, PASSWORD:
            assert secret.encode() not in stored and secret not in small_club.served.log
        here.ask(lobby.Chat("Goodbye"))
        here.ask(lobby.DeleteAccount("another password"))
        ended(here, "session has ended")
    dump = small_club.office(lambda sql: "\n".join(sql.iterdump()))
    assert not any(each in dump for each in ("Lady L", "Goodbye", me.avatar))


def test_the_admins_invite_works_once_and_the_clubs_until_it_is_withdrawn(small_club):
    invite = small_club.invite_with(small_club.office(moderation.admin_secret))
    with Lobby(clubs.register(invite, "Admin", PASSWORD).result()) as admin:
        assert admin.me.role == "admin"
        earlier = small_club.invite
        assert admin.ask(lobby.ClubInvite(renew=True)) == small_club.invite != earlier
        for each in invite, earlier:
            with pytest.raises(PotError, match="does not know that invite"):
                clubs.register(each, "Second", PASSWORD).result()
        with pytest.raises(RefusedError, match="no admin"):
            admin.ask(lobby.SetRole("admin", "member"))
        forgetful = small_club.member()
        name = forgetful.me.name
        code = admin.ask(lobby.ResetPassword(name))
        clubs.reset(earlier, name, code, "a new password").result()
        ended(forgetful, "session has ended")
        with pytest.raises(PotError, match="reset code"):
            clubs.reset(earlier, name, code, "a third password").result()


def test_guessing_shuts_out_neither_the_address_nor_the_members_own_computer(club, monkeypatch, tmp_path):
    monkeypatch.setenv("POT_HOME", str(tmp_path / "own"))
    victim, neighbour = club.login().name, club.login().name
    clubs.log_in(club.invite, victim, PASSWORD).result().save()
    monkeypatch.setenv("POT_HOME", str(tmp_path / "other"))
    guesses = [clubs.log_in(club.invite, victim, f"guess {n}") for n in range(8)]
    assert sum("Too many wrong" in str(each.exception()) for each in guesses) == 3
    assert clubs.log_in(club.invite, neighbour, PASSWORD).result().session
    assert "name or the password" in str(clubs.log_in(club.invite, f"x{victim}", PASSWORD).exception())
    monkeypatch.setenv("POT_HOME", str(tmp_path / "own"))
    login = clubs.log_in(club.invite, victim, PASSWORD).result()
    table = login.table("0" * 16)
    assert clubs.login_for(table).name == victim
    assert not clubs.login_for(Invite((Endpoint(*table.endpoints[0].address, "a" * 26),), "0" * 16, "0" * 32))


def test_friends_find_and_invite_each_other_and_chat(club):
    ada, bob = club.member(), club.member()
    ada.ask(lobby.Befriend(bob.me.id))
    table = ada.ask(CreateTable("tic-tac-toe", privacy="friends")).table
    assert [(each.id, each.friend, each.online) for each in bob.ask(lobby.ListPeople("friends"))] == [
        (ada.me.id, "asking", True)
    ]
    assert not listed(bob, table)
    bob.ask(lobby.Befriend(ada.me.id))
    assert listed(bob, table, game="tic-tac-toe", free=True).free == 1
    assert not listed(bob, table, game="chess") and not listed(bob, table, mine=True)
    private = ada.ask(CreateTable("tic-tac-toe", privacy="private")).table
    ada.ask(lobby.InviteFriend(private, bob.me.id))
    assert bob.wait_for(lobby.Invited).listing == listed(bob, private, mine=True)
    bob.ask(lobby.LeaveTable(private))
    assert not listed(bob, private)
    club.office(lambda sql: moderation.announce(sql, "We close at ten"))
    ada.ask(lobby.Chat("Hello\x1b"))
    while len([each for each in bob.chat if each.author == ada.me.id]) < 1:
        bob.wait_for(lobby.Said)
    assert {"We close at ten", "Hello\ufffd"} <= {each.text for each in club.member().chat}
    ada.close()
    eventually(lambda: not bob.ask(lobby.ListPeople(starting=ada.me.name)))


def test_a_guest_cannot_take_a_members_name_in_the_lobby_or_at_a_table(club):
    host = club.member(name="William")
    with pytest.raises(PotError, match="taken"):
        clubs.visit(club.invite, "WiIIiam").result()
    with Lobby(clubs.visit(club.invite, "Gus").result()) as guest:
        assert guest.me.display.startswith("Gus (guest ")
    with host.join(host.ask(CreateTable("tic-tac-toe")).table) as player:
        with pytest.raises(PotError, match="taken"):
            join(player.invite, "william")
        with join(player.invite, "Gus") as gus:
            assert gus.mirror.me.name.startswith("Gus (guest ")


def test_a_tables_doors_hold_for_members(club):
    ada, bob = club.member(), club.member()
    table = ada.ask(CreateTable("tic-tac-toe")).table
    with ada.join(table) as host:
        host.ask(AllowSpectators(False))
        with pytest.raises(PotError, match="spectators"):
            bob.join(table, "watch")
        host.ask(LockTable())
        with pytest.raises(PotError, match="locked"):
            bob.join(table)
        eventually(lambda: listed(bob, table).locked)
        host.ask(LockTable(False))
        with bob.join(table) as guest:
            host.ask(Kick(guest.mirror.me.number))
        with pytest.raises(PotError, match="removed you"):
            bob.join(table)


def test_a_ban_ends_every_link_and_the_table_gets_another_host(club):
    ada, bob, eve = club.member(), club.member(), club.member()
    table, lonely = (ada.ask(CreateTable("cards", 2)).table for _ in range(2))
    with ada.join(table) as host, bob.join(table) as other:
        host.draw("deck")
        club.office(lambda sql: moderation.ban(sql, ada.me.name, "Spam"))
        ended(ada, "banned.*Spam")
        ended(host, "banned")
        other.wait_until(lambda: other.mirror.me.host)
        with eve.join(table) as late:
            assert not late.seat, "a hand is not left for anyone to pick up"
    eventually(lambda: not listed(bob, lonely) and listed(bob, table).host == bob.me.id)
    bob.ask(lobby.LeaveTable(table))
    assert not listed(eve, table)


def test_one_who_is_banned_cannot_come_back_under_another_name_by_the_invite_that_they_have(club):
    eve, ada = club.login(), club.login()
    club.office(lambda sql: moderation.ban(sql, eve.name))
    for way in clubs.register(eve.invite, "Eve II", PASSWORD), clubs.visit(eve.invite, "Eve II"):
        assert "does not know that invite" in str(way.exception())
    assert clubs.log_in(ada.invite, ada.name, PASSWORD).result().session


def test_a_game_resumes_after_a_restart_with_the_version_that_it_started_with(small_club, tmp_path):
    ada, bob = small_club.member(), small_club.member()
    first, second = (packages.load(write_game(tmp_path / name, 400_000)) for name in "ab")
    game = clubs.upload(ada.login, first, png()).result()
    table = ada.ask(CreateTable(game.game, privacy="public")).table
    with bob.join(table) as player:
        [card] = player.draw("deck")
        name = player.name_of(card)
    eventually(lambda: listed(bob, table, mine=True))
    assert clubs.upload(ada.login, second).result().version == 2
    ada.ask(lobby.Unshelve(game.game, 1))
    assert [each.version for each in bob.ask(lobby.ListShelf(game.game)).games] == [2]
    with pytest.raises(PotError, match="1 MB on the shelf"):
        clubs.upload(ada.login, first).result()
    ada.ask(CreateTable(game.game))
    with pytest.raises(RefusedError, match="2 tables"):
        ada.ask(CreateTable(game.game))

    small_club.served.restart()
    with Lobby(clubs.log_in(small_club.invite, bob.me.name, PASSWORD).result()) as elsewhere:
        [mine] = elsewhere.ask(lobby.ListTables(mine=True))
        with elsewhere.join(mine.table) as player:
            assert (player.mirror.package.hash, player.name_of(player.hand[0])) == (first.hash, name)
            ada.wait_for(lobby.Entered)
            ada.ask(lobby.CloseTable(table))
            ended(player, "closed")
    eventually(lambda: ada.ask(lobby.ListShelf(game.game)).used < 600_000)


def test_without_guests_a_tables_invite_needs_an_account(small_club):
    ada = small_club.member()
    with pytest.raises(PotError, match="no guests"):
        clubs.visit(small_club.invite, "Gus").result()
    table = ada.ask(CreateTable("tic-tac-toe", privacy="private")).table
    with ada.join(table) as host:
        with pytest.raises(PotError, match="Log in"):
            join(host.invite)
        with join(host.invite, session=small_club.login().session) as friend:
            assert friend.seat == 2


@linux_only
def test_a_new_club_says_so_and_gets_ready_while_its_first_visitor_types(tmp_path):
    with Clubhouse(tmp_path) as club:
        server = club.served.process
        threads = Path(f"/proc/{server.pid}/task")
        clubs.knock(club.invite).result()
        eventually(lambda: any(each.read_text() for each in threads.glob("*/children")))
        server.terminate()
        assert club.url or "This club is new" in server.stdout.read()


def test_an_open_club_takes_anyone_up_to_its_quotas(tmp_path):
    quotas = "--members", "1", "--club-tables", "1", "--shelf-mb", "0"
    with Clubhouse(tmp_path, "--access", "open", *quotas) as club:
        address = club.invite_with("0" * 32)
        with Lobby(clubs.register(address, "Ada", PASSWORD).result()) as ada:
            assert "no room" in str(clubs.register(address, "Bob", PASSWORD).exception())
            assert "full" in str(clubs.upload(ada.login, packages.load("tic-tac-toe")).exception())
            ada.ask(CreateTable("tic-tac-toe"))
            with pytest.raises(RefusedError, match="no room"):
                ada.ask(CreateTable("tic-tac-toe"))
            with pytest.raises(RefusedError, match="Not so fast"):
                for _ in range(100):
                    ada.ask(lobby.Chat("Spam"))
        assert (club.served.stop(), club.served.log) == (0, "")


@pytest.mark.parametrize("asks_while_away", [False, True])
def test_a_window_that_comes_back_after_play_on_another_computer_loses_no_move(club, asks_while_away):
    ada = club.member()
    table = ada.ask(CreateTable("cards", 2)).table
    with ada.join(table) as laptop, ThreadPoolExecutor(1) as pool:
        laptop.draw("deck")
        link = laptop._connection
        awake = link._invite
        with closed_port() as nowhere:
            link._invite = replace(awake, endpoints=(nowhere,))
            on_reactor(link._hang_up)
            laptop.wait_until(lambda: laptop.mirror.status.state == "lost")
            late = pool.submit(laptop.draw, "deck") if asks_while_away else None
            with ada.join(table) as desktop:
                for _ in range(3):
                    desktop.draw("deck")
            link._invite = awake
        if late:
            assert isinstance(late.exception(), RefusedError)
        laptop.wait_until(lambda: len(laptop.hand) == 4)
        assert laptop.draw("deck")


def test_a_kick_holds_against_a_members_other_computer_and_old_invite_until_readmitted(club):
    ada, bob, eve = club.member(), club.member(), club.member()
    club.befriend(ada.me.id, bob.me.id)
    table = ada.ask(CreateTable("cards", 2, privacy="private")).table
    ada.ask(lobby.InviteFriend(table, bob.me.id))
    with ada.join(table) as host, bob.join(table) as guest:
        invite, hand = host.invite, guest.draw("deck")
        host.wait_until(lambda: len(host.mirror.people.people) == 2)
        host.kick(bob.me.display)
        ended(guest, "removed you")
        eventually(lambda: not listed(bob, table))
        for way, session, reason in (
            (str(bob.login.table(table)), bob.login.session, "no such table"),
            (invite, bob.login.session, "removed you"),
            (host.invite, bob.login.session, "removed you"),
            (invite, eve.login.session, "no such table"),
            (invite, "", "withdrawn"),
        ):
            with pytest.raises(PotError, match=reason):
                join(way, "Zed", session=session)
        host.readmit(bob.me.display)
        eventually(lambda: listed(bob, table))
        with bob.join(table) as back:
            assert back.hand == hand


def test_a_table_that_wants_a_login_says_so_by_a_code(small_club):
    ada = small_club.member()
    with ada.join(ada.ask(CreateTable("cards", 2)).table) as host:
        for session in "", "stale":
            with Bare(host.invite) as bare, pytest.raises(Closed) as end:
                bare.hello(session=session)
            assert end.value.code == Goodbye.LOG_IN


def test_an_upload_tells_its_progress_can_be_stopped_and_is_shelved_once(club, tmp_path):
    ada, package, told = club.member(), packages.load(write_game(tmp_path, ballast=400_000)), []

    def stop(sent, size):
        raise PotError("Stopped")

    assert str(clubs.upload(ada.login, package, progress=stop).exception()) == "Stopped"
    assert ada.ask(lobby.ListShelf()).used == 0
    game = clubs.upload(ada.login, package, progress=lambda *both: told.append(both)).result()
    assert told == [(sent, game.size) for sent in (0, CHUNK, game.size)]
    assert clubs.upload(ada.login, package).result() == game
