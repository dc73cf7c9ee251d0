"""One club, served by two processes on a real PostgreSQL."""

import signal
import subprocess
from concurrent.futures import wait
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from pot import package as packages
from pot.client import RefusedError
from pot.client.club import Lobby, log_in, upload
from pot.engine.refereeing import Resign
from pot.errors import PotError
from pot.protocol import lobby
from pot.protocol.lobby import Changed, Chat, CreateTable, Invited, ListPeople, Said
from pot_server.club import chat, moderation
from pot_server.club.throttles import Guesses
from tests.club.clubhouse import PASSWORD, Clubhouse, listed
from tests.club.test_club import ended
from tests.postgres import sql
from tests.serving import eventually, serve_command, write_game

QUOTAS = "--member-tables", "2"


@pytest.fixture(scope="module")
def shared(postgres):
    url = postgres.create()
    yield url
    postgres.drop(url)


@pytest.fixture(scope="module")
def houses(shared, tmp_path_factory):
    with ExitStack() as stack:
        yield [
            stack.enter_context(Clubhouse(tmp_path_factory.mktemp(name), *QUOTAS, database=shared))
            for name in ("east", "west")
        ]


@pytest.fixture
def both(houses):
    """The two processes, with nobody left over from another test."""
    east, west = houses
    with ExitStack() as east.guests, ExitStack() as west.guests:
        yield east, west
    assert "Traceback" not in east.served.log + west.served.log


def enter(house, login=None):
    login = replace(login or house.login(), invite=house.invite)
    return house.guests.enter_context(Lobby(login))


def online(viewer, member):
    shown = [each.id for each in viewer.ask(ListPeople(starting=member.me.display))]
    return shown == [member.me.id] and viewer.ask(lobby.GetProfile(member.me.id)).online


def hear_of(member, topic):
    while member.wait_for(Changed).topic != topic:
        pass


def test_members_see_each_other_come_and_go_and_hear_one_chat(both):
    east, west = both
    ada = enter(east)
    ada.ask(ListPeople())
    bob = enter(west)
    hear_of(ada, "people")
    eventually(lambda: online(ada, bob) and online(bob, ada))
    wait([each.link.ask(Chat(f"{each.me.id} {number}")) for number in range(8) for each in (ada, bob)])
    east.office(lambda sql: [chat.say(sql, ada.me.id, "Ada", "More") for _ in range(2 * lobby.PAGE)])
    for each in ada, bob:
        while len(each.chat) < 16 + 2 * lobby.PAGE:
            each.wait_for(Said)
    assert ada.chat == bob.chat
    assert [each.text for each in ada.chat if each.author == bob.me.id] == [
        f"{bob.me.id} {n}" for n in range(8)
    ]
    bob.close()
    eventually(lambda: not ada.ask(lobby.GetProfile(bob.me.id)).online)


def test_a_friend_is_invited_to_an_uploaded_game_and_leaves_and_closes_it_from_elsewhere(
    both, shared, tmp_path
):
    east, west = both
    ada, bob = enter(east), enter(west)
    east.befriend(ada.me.id, bob.me.id)
    ada.ask(lobby.ListShelf())
    package = packages.load(write_game(tmp_path))
    game = upload(bob.login, package).result().game
    hear_of(ada, "shelf")
    table = ada.ask(CreateTable(game, privacy="private")).table
    with ada.join(table) as host:
        ada.ask(lobby.InviteFriend(table, bob.me.id))
        assert bob.wait_for(Invited).listing.table == table
        with bob.join(table) as friend:
            eventually(lambda: listed(bob, table).present == 2)
            enter(west, ada.login).ask(lobby.LeaveTable(table))
            assert listed(bob, table).host == bob.me.id
            ended(host, "left this table")
            friend.wait_until(lambda: friend.mirror.me.host)
            assert sum("left for good" in line for line in friend.log) == 1
            bob.ask(lobby.Unshelve(game))
            bob.ask(lobby.CloseTable(table))
            ended(friend, "closed")
    eventually(lambda: not sql(shared, "SELECT 1 FROM packages WHERE hash = %s", package.hash))
    eventually(lambda: not sql(shared, "SELECT 1 FROM effects"))


def test_a_ban_a_logout_and_a_new_password_end_links_everywhere(both):
    east, west = both
    ada, bob, eve = enter(east), enter(east), enter(east)
    table = ada.ask(CreateTable("tic-tac-toe")).table
    twins = [enter(west, each.login) for each in (ada, bob)]
    with ada.join(table) as host, bob.join(table) as other:
        enter(west, west.login("admin")).ask(lobby.Ban(ada.me.name, "Spam"))
        for link in ada, twins[0], host:
            ended(link, "banned")
        other.wait_until(lambda: other.mirror.me.host)
        twins[1].ask(lobby.LogOut())
        for link in bob, other:
            ended(link, "session has ended")
    enter(west, log_in(west.invite, eve.me.name, PASSWORD).result()).ask(
        lobby.ChangePassword(PASSWORD, "x" * 12)
    )
    ended(eve, "session has ended")


def test_a_process_that_would_let_others_in_than_its_peers_is_refused(both, shared, tmp_path):
    command = serve_command(tmp_path, "--database", shared, "--access", "open", "--relay", "--name", "New")
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stdout) == (1, "") and "in: access, relay. Give it the same" in done.stderr


def test_quotas_and_rations_do_not_multiply(both):
    east, west = both
    ada = enter(east)
    twins = [ada, enter(west, ada.login)]
    ada.ask(CreateTable("tic-tac-toe"))
    racing = [each.link.ask(CreateTable("tic-tac-toe")) for each in twins]
    assert sum("2 tables open at most" in str(each.exception()) for each in racing) == 1
    for _ in range(Guesses.TRIES):
        with pytest.raises(PotError, match="is wrong"):
            log_in(east.invite, ada.me.name, "a guess").result()
    ada.ask(ListPeople())
    with pytest.raises(PotError, match="Too many wrong"):
        log_in(west.invite, ada.me.name, PASSWORD).result()


def test_a_loser_cannot_close_the_table_from_elsewhere_before_the_game_is_rated(both):
    east, west = both
    ada, bob = enter(east), enter(west)
    twin, table = enter(west, ada.login), ada.ask(CreateTable("tic-tac-toe")).table
    with ada.join(table) as host, bob.join(table):
        with pytest.raises(RefusedError, match="Only its host"):
            bob.ask(lobby.CloseTable(table))
        host.ask(Resign())
        twin.ask(lobby.CloseTable(table))
    assert [each.outcome for each in bob.ask(lobby.ListResults(ada.me.id))] == ["lost"]


def test_joins_and_lists_pass_a_held_lock_and_a_ban_that_they_overtook_still_ends_them(both, shared):
    east, west = both
    ada, login = enter(east), west.login()
    table = ada.ask(CreateTable("tic-tac-toe")).table
    sql(shared, "UPDATE tokens SET expires = expires - 200000 WHERE account = %s", west.id_of(login))
    queued = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"

    def ban_slowly(held):
        held.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        moderation.ban(held, login.name)
        bob = enter(west, login)
        east.guests.enter_context(ada.join(table))
        eventually(lambda: len(sql(shared, queued)) >= 2)  # Each process has a write that waits.
        seated = west.guests.enter_context(bob.join(table))
        for each in ada, bob:
            assert listed(each, table) and each.ask(lobby.ListShelf()).games
        assert online(bob, bob)
        return bob, seated

    for link in east.office(ban_slowly):
        ended(link, "banned")


def test_using_a_session_makes_it_last(both, shared):
    east, _ = both
    member = east.id_of(login := east.login())
    sql(shared, "UPDATE tokens SET expires = expires - 200000 WHERE account = %s", member)
    sql(shared, "UPDATE accounts SET seen = 0 WHERE id = %s", member)
    enter(east, login)
    renewed = "SELECT 1 FROM tokens JOIN accounts ON id = account WHERE id = %s AND expires - seen < 7776001"
    eventually(lambda: sql(shared, f"{renewed} AND expires - seen > 7775999", member))


def test_a_process_that_missed_the_news_catches_up(both, shared):
    east, west = both
    ada, bob = enter(west), enter(west)
    west.served.process.send_signal(signal.SIGSTOP)
    try:
        sql(shared, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query ~ '^LISTEN'")
        east.office(lambda sql: (moderation.ban(sql, ada.me.name), moderation.announce(sql, "Meanwhile")))
        eventually(lambda: not sql(shared, "SELECT 1 FROM effects"))
    finally:
        west.served.process.send_signal(signal.SIGCONT)
    ended(ada, "banned")
    while "Meanwhile" not in [each.text for each in bob.chat]:
        bob.wait_for(object)


def test_a_dead_process_has_its_members_struck_out_and_its_last_game_rated_once(both, shared, tmp_path):
    east, _ = both
    with Clubhouse(tmp_path, database=shared) as doomed:
        ada, bob, eve = doomed.member(), doomed.member(), enter(east)
        table = ada.ask(CreateTable("tic-tac-toe")).table
        with ada.join(table) as host, bob.join(table):
            eventually(lambda: listed(eve, table).present == 2 and online(eve, ada))
            # The club's jobs wait for this one, so the move is stored and the result is not.
            east.office(lambda _: (host.ask(Resign()), doomed.served.kill()))
    eventually(lambda: eve.ask(lobby.ListResults(ada.me.id)))
    assert not online(eve, ada) and listed(eve, table).present == 0
    enter(east, bob.login).ask(lobby.LeaveTable(table))
    [rating] = eve.ask(lobby.ListRatings(member=bob.me.id))
    assert (rating.played, rating.won, rating.rated) == (1, 1, 1)


def test_a_process_that_wakes_leaves_alone_the_listing_of_a_table_that_has_moved_on(both, shared):
    east, west = both
    ada, bob = enter(east), enter(west)
    table = ada.ask(CreateTable("tic-tac-toe")).table

    def owner():
        return sql(shared, "SELECT owner FROM tables WHERE id = %s", table)[0][0]

    with ExitStack() as frozen:
        with ada.join(table):
            eventually(lambda: listed(bob, table).present == 1)
            # Within a job, so that it is not frozen with the club's lock.
            west.office(lambda _: east.served.process.send_signal(signal.SIGSTOP))
            frozen.callback(east.served.process.send_signal, signal.SIGCONT)
        sql(shared, "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE objid = %s", owner())
        with bob.join(table):
            eventually(lambda: listed(bob, table).free == 0)
        eventually(lambda: not owner())
    eve = enter(east)
    eventually(lambda: online(bob, eve))
    assert (listed(bob, table).free, listed(bob, table).place) == (0, "seated")


def test_a_table_is_not_listed_unless_its_hosts_seat_is_stored(both, shared):
    ada = enter(both[0])
    sql(shared, "ALTER TABLE entries ADD CONSTRAINT broken CHECK (false) NOT VALID")
    try:
        with pytest.raises(RefusedError, match="could not store"):
            ada.ask(CreateTable("tic-tac-toe"))
    finally:
        sql(shared, "ALTER TABLE entries DROP CONSTRAINT broken")
    assert ada.me.id not in [each.host for each in ada.ask(lobby.ListTables())]
