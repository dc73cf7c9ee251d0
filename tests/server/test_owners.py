"""Two servers on one real PostgreSQL, in this process: a table has one owner, and either leads to it."""

import random
import socket
from contextlib import ExitStack
from dataclasses import replace

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from pot import package
from pot.client import background, join
from pot.errors import PotError
from pot.model.notes import clocks_in
from pot.protocol.messages import Goodbye
from pot.protocol.tls import PINNED_NAME, pinning
from pot_server import channel, lease, postgres
from pot_server.owners import Elsewhere
from pot_server.packages import Shelved
from pot_server.relay import Quotas
from pot_server.relay_client import RelayClient
from pot_server.server import Server
from tests.client.test_links import closed_port
from tests.postgres import sql
from tests.server.inside import on_reactor, running, table_at
from tests.serving import Bare, ask, eventually, frame, write_game


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def one(tmp_path, database, stack):
    return stack.enter_context(running(tmp_path, database=database))


@pytest.fixture
def other(tmp_path, database, stack):
    return stack.enter_context(running(tmp_path, database=database))


def at(server, invite):
    return str(replace(invite, endpoints=server.endpoints))


def cut_off(server, database):
    """As PostgreSQL does to a process that is silent."""
    holder = "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory' AND objid = %s"
    assert sql(database, holder, server.tables.owners.id) == [(True,)]


def test_a_client_at_another_process_is_passed_on_to_the_owner(one, other, tmp_path):
    invite = table_at(one, write_game(tmp_path / "game", ballast=300_000))
    with join(at(one, invite)) as south, join(at(other, invite)) as north:
        north.draw("deck", 3)
        south.wait_until(lambda: south.view.summaries["deck"].count == 5)
        assert not other.tables.rooms and [each.known for each in other.lines] == [True]
        for work in other.tables.room, other.tables.delete:
            with pytest.raises(Elsewhere):
                on_reactor(work, invite.table)
        with pytest.raises(PotError, match="does not know that invite"):
            join(at(other, replace(invite, secret="0" * 32)))
        on_reactor(one.tables.delete, invite.table)
        with pytest.raises(PotError, match="has been closed"):
            north.wait_until(lambda: False)
    eventually(lambda: not one.lines and not other.lines)


def test_the_owner_learns_the_clients_address_from_a_peer_and_from_nobody_else(one, other, game):
    invite = table_at(one, game)
    other.buildProtocol = lambda _: other.line("192.0.2.7", other.key.context)
    with join(at(one, invite)), join(at(other, invite)):
        assert {each.address for each in one.lines} == {"127.0.0.1", "192.0.2.7"}
    peer = one._peering.address
    for path in f"/tables/{invite.table}", f"/{'0' * 32}/192.0.2.7/tables/{invite.table}":
        with pytest.raises(InvalidStatus, match="404"):
            connect(f"wss://{peer}{path}", ssl=pinning(), server_hostname=PINNED_NAME, proxy=None)
    with socket.create_connection(peer.address) as plain:
        plain.sendall(b"GET /awake HTTP/1.1\r\n\r\n")
        assert b"only TLS" in plain.recv(200)


def test_a_link_is_passed_on_only_once(one, other, game):
    invite = table_at(one, game)

    async def to_one(table):
        return one._peering.address

    one.tables.owners.way_to = other.tables.owners.way_to = to_one
    with Bare(at(other, invite)) as client:
        client.send({"is": "hello"})
        assert client.closed().code == Goodbye.RETRY
    assert one.lines_made == 1


def test_a_client_that_does_not_read_is_the_owners_laggard_and_fills_no_other_process(one, other, game):
    invite = table_at(one, game)
    with join(at(one, invite)), Bare(at(other, invite), small_buffer=True) as client:
        client.hello()
        [near], far = other.lines, one.tables.rooms[invite.table].clients[2]
        rng, sent = random.Random(1), []
        while not (near.lagging and far.lagging):
            sent.append(rng.randbytes(rng.randrange(1 << 18)))
            on_reactor(far.write, Frame(Opcode.BINARY, sent[-1]).serialize(mask=False))
        for _ in range(8):
            sent.append(rng.randbytes(1 << 18))
            on_reactor(far.write, Frame(Opcode.BINARY, sent[-1]).serialize(mask=False))
        assert near.output.backlog < 1 << 18
        for data in sent:
            while isinstance(received := client.receive(), dict):
                pass
            assert received == data


def test_a_client_that_floods_is_held_to_the_owners_limits(one, other, game):
    invite = table_at(one, game)
    with join(at(one, invite)), Bare(at(other, invite)) as client:
        client.hello()
        client.send(*[{"is": "release"}] * 20 * channel.MAX_WAITING)
        assert client.closed().reason == "Too many messages at once."


def test_a_deserted_table_goes_to_the_process_that_its_next_client_reaches(one, other, game, database):
    invite = table_at(one, game)
    on_reactor(one._sweeper.reset)
    on_reactor(one.tables.room, invite.table)
    with Bare(at(other, invite)) as client:
        client.hello()
        assert (list(one.tables.rooms), list(other.tables.rooms)) == ([], [invite.table])
    eventually(lambda: not other.lines)
    on_reactor(other.sweep)
    eventually(lambda: sql(database, "SELECT owner FROM tables") == [(0,)])


def test_a_stale_owner_acknowledges_nothing_and_then_serves_again(one, other, game, database):
    invite, owners = table_at(one, game), one.tables.owners
    with Bare(at(one, invite)) as stale:
        stale.hello()
        on_reactor(owners._heart.stop)
        cut_off(one, database)
        with join(at(other, invite), seat="watch") as watcher:
            stale.send(ask(1, 1, "draw", source="deck"))
            with pytest.raises(Exception, match=f"{Goodbye.RETRY:d}.*taken over"):
                stale.until("done")
            old = owners.id
            on_reactor(lambda: bool(owners._heart.start(0.05)))
            eventually(lambda: owners.id not in (0, old))
            assert on_reactor(owners.alive) == {owners.id, other.tables.owners.id}
            with join(at(one, invite)) as north:
                north.draw("deck", 2)
            watcher.wait_until(lambda: watcher.view.summaries["deck"].count == 6)


def test_a_clock_runs_on_at_a_deserted_table_but_not_while_its_owner_is_gone(one, other, database):
    chess = package.load("chess")
    table = on_reactor(one.tables.open, Shelved(chess, chess.zipped()), 2, {"clock": "3+2"})
    invite = one.invite(table)

    def since(server):
        return clocks_in(on_reactor(server.tables.room, table).sitting.table.notes).since

    with join(str(invite), seat="all") as player:
        for player.seat in 1, 2:
            player.play(player.moves[0])
        started = since(one)
    eventually(lambda: not one.lines)
    on_reactor(one.sweep)
    eventually(lambda: sql(database, "SELECT owner FROM tables") == [(0,)])
    with join(at(other, invite), seat="watch"):
        assert since(other) == started
        cut_off(other, database)
        assert since(one) > started


def test_a_package_that_is_dropped_while_a_table_is_opened_with_it_is_stored_again(one, other, game):
    store, drops = one.writer.store, [other.writer.store.zips.drop]
    create = store.create

    def late(table, header, first):
        if drops:
            drops.pop()(header.package)
        create(table, header, first)

    store.create = late
    with join(at(other, table_at(one, game))) as player:
        assert player.draw("deck") and not drops


def test_a_host_and_a_guest_meet_at_the_relay_through_different_processes(one, other, game, tmp_path, stack):
    one.relay.quotas = other.relay.quotas = Quotas(9, 9, 10**6, 999, 999)
    home, states = stack.enter_context(running(tmp_path / "home")), []
    client = on_reactor(RelayClient, background.reactor(), home, one.relay.invite(), states.append)
    stack.callback(on_reactor, client.leave)
    eventually(lambda: states)
    invite = table_at(home, game)
    shut = stack.enter_context(closed_port())._replace(key=invite.key)
    with join(str(replace(invite, endpoints=(shut,), relay=other.endpoints))) as guest:
        assert guest.draw("deck")
        assert one.relay.carried and not other.relay.carried
        on_reactor(one.relay.close)
        eventually(lambda: len(states) == 3)
    assert [each.state for each in states] == ["connected", "lost", "connected"]


def test_the_relay_moves_when_its_process_is_cut_off(one, other, database):
    assert on_reactor(one.tables.owners.way_to_relay) is None
    assert on_reactor(other.tables.owners.way_to_relay) == one._peering.address
    cut_off(one, database)
    assert on_reactor(other.tables.owners.way_to_relay) is None


def test_the_database_itself_ends_a_lease_that_is_not_renewed(database, monkeypatch):
    monkeypatch.setattr(lease, "SECONDS", 0.2)
    silent = lease.Lease(background.reactor(), database, "127.0.0.1:1", lambda *_: None)
    held = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = %s"
    eventually(lambda: not sql(database, held, silent.id))
    assert silent.lapsed
    silent.end()


def test_a_peer_address_that_is_taken_is_refused(one, tmp_path, database):
    with pytest.raises(PotError, match=r"--peer: Cannot listen on 127\.0\.0\.1"):
        on_reactor(Server, background.reactor(), tmp_path, database, str(one._peering.address))


def test_a_lease_does_not_lapse_because_a_crowd_has_queued_its_questions(database, monkeypatch):
    now = [0]
    monkeypatch.setattr(lease, "monotonic", lambda: now[0])
    busy = lease.Lease(background.reactor(), database, "127.0.0.1:1", lambda *_: None)
    with postgres.connect(database) as obstacle:
        obstacle.execute("SELECT pg_advisory_lock(1)")
        _, last = on_reactor(lambda: [busy.ask("SELECT pg_advisory_lock(1)"), busy.ask("SELECT")])
        now[0] = 2 * lease.SECONDS
    on_reactor(lambda: last)
    assert not busy.lapsed
    on_reactor(busy.end)


def test_the_database_probes_each_session_so_that_a_lost_machine_keeps_no_lock(database):
    with postgres.connect(database) as session:
        assert session.execute("SHOW tcp_keepalives_idle").fetchall() == [("2",)]


@pytest.mark.parametrize("passed_on", [False, True])
def test_a_client_hears_from_the_owner_while_its_long_message_trickles_in(one, other, game, passed_on):
    """Its own pings wait behind the message, so it would take the silence for a dead link."""
    invite = table_at(one, game)
    with join(at(one, invite)), Bare(at(other if passed_on else one, invite)) as client:
        client.hello()
        far = one.tables.rooms[invite.table].clients[2]._line
        message = frame(ask(1, 2, "draw", source="deck"))
        client.socket.sendall(message[:10])
        eventually(lambda: far._unread)
        far.heard -= 1
        client.socket.sendall(message[10:20])
        while not any(each.opcode is Opcode.PONG for each in client._protocol.events_received()):
            client._read()
        client.socket.sendall(message[20:])
        assert client.until("done", "refused") == {"is": "done", "seq": 1}
