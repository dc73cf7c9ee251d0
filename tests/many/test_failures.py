"""What docs/many-servers.md promises of each failure, while players keep moving."""

import signal
from contextlib import suppress
from time import monotonic, sleep
from urllib.request import urlopen

import psycopg
import pytest

from pot.client.club import Lobby, knock, register
from pot.errors import PotError
from pot.protocol.lobby import Chat, Entered, ListTables, Said
from pot_server.postgres import begin_alone
from tests.bench.server import peers_game
from tests.many.crowd import PATIENCE, Crowd
from tests.many.service import Service
from tests.postgres import sql
from tests.serving import eventually


@pytest.fixture(scope="module")
def service(postgres, tmp_path_factory):
    with Service(tmp_path_factory.mktemp("many"), postgres.create(), 3) as service:
        service.game = peers_game(tmp_path_factory.mktemp("game") / "game", 8)
        service.login = register(service.club_invite, "ada", "a long password").result(PATIENCE)
        yield service


@pytest.fixture
def crowd(service, postgres):
    postgres.start()
    for process in service.processes:
        if process.running:
            process.wake()
        else:
            process.start()
    with Crowd(service.invite, service.game) as crowd, Lobby(service.login) as ada:
        crowd.seat(crowd.open(5), 1, 2)
        crowd.play(0.1)
        crowd.resume()
        crowd.member = ada
        yield crowd


def all_is_well(service, crowd):
    """All play on, the journals and views agree, the lobby is back, and nothing was unexpected."""

    def chats():
        with suppress(PotError):
            return crowd.member.ask(Chat(words)) is None

    crowd.resume()
    crowd.audit(service.database)
    words = f"Back at {monotonic()}"
    eventually(chats, PATIENCE)
    while words not in [each.text for each in crowd.member.chat]:
        crowd.member.wait_for(Said | Entered)  # A process that catches up sends the chat afresh.
    for process in service.processes:
        assert not [line for line in process.log.splitlines() if '"trace":' in line]


def owners(service, crowd):
    tables = [invite.table for invite in crowd.invites]
    return dict(sql(service.database, "SELECT id, owner FROM tables WHERE id = ANY(%s)", tables))


def test_the_others_take_up_the_tables_of_a_killed_process_and_only_those(service, crowd):
    before, victim = owners(service, crowd), service.busiest()
    victim.kill()
    crowd.resume()
    after = owners(service, crowd)
    [dead] = {before[table] for table in before if after[table] != before[table]}
    assert dead not in after.values()

    victim.start()
    crowd.relink()  # nginx sends them to the one that is back, which passes them on.
    crowd.resume()
    assert victim.links() and owners(service, crowd) == after
    all_is_well(service, crowd)


def test_play_goes_on_without_a_frozen_process_which_does_no_harm_when_it_wakes(service, crowd):
    before, victim = owners(service, crowd), service.busiest()
    victim.freeze()
    crowd.resume()
    after = owners(service, crowd)
    assert after != before

    victim.wake()  # Its sockets hold moves that it has not read, for tables that it believes its own.
    crowd.resume()
    crowd.relink()
    crowd.resume()
    assert owners(service, crowd) == after
    all_is_well(service, crowd)


def test_the_processes_are_restarted_one_by_one(service, crowd):
    for process in service.processes:
        assert process.stop(signal.SIGTERM) == 0
        crowd.resume()
        process.start()
    assert all(mover.welcomes > 1 for mover in crowd.movers)
    all_is_well(service, crowd)


@pytest.mark.parametrize("immediate", [False, True], ids=["fast", "immediate"])
def test_moves_wait_while_the_database_is_away(service, crowd, postgres, immediate):
    postgres.stop(immediate)
    stopped = monotonic()
    crowd.until(lambda mover: mover.mirror.status.state == "lost")
    sleep(0.3)  # For some to come back too soon.
    with pytest.raises(OSError, match="503"):
        urlopen(f"https://localhost:{service.nginx.port}/health")
    starting = monotonic()
    postgres.start()
    crowd.resume()
    assert all(mover.resumed(stopped) > starting for mover in crowd.movers)
    all_is_well(service, crowd)


def test_coming_back_to_the_lobby_does_not_wait_for_the_clubs_lock(database, tmp_path):
    """After a failure all come back at once, and one queue for the whole club would be too slow."""
    with Service(tmp_path, database, 1) as service, psycopg.connect(database, autocommit=True) as writer:
        login = register(service.club_invite, "ada", "a long password").result(PATIENCE)
        writer.execute(begin_alone("club"))
        with Lobby(login) as ada:
            assert ada.ask(ListTables()) == []


def test_a_link_waits_when_no_process_answers_in_time(service):
    service.route(slow := service.processes[0])
    slow.freeze()
    answer = knock(service.club_invite)
    try:
        eventually(lambda: "auth request unexpected status: 504" in service.nginx.log)
    finally:
        slow.wake()
        service.route(*service.processes)
    assert answer.result(PATIENCE).name == "POT club"
