"""Many processes on PostgreSQL, behind nginx: what each thing costs, and how soon play resumes."""

import gc
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from time import clock_gettime, monotonic, sleep
from typing import NamedTuple
from unittest.mock import patch

import psutil
import psycopg
import pytest

from pot.client.club import ClubLink, ClubNews, log_in, register, visit
from pot.package import Package
from pot.protocol.lobby import Chat, CreateTable, Entered, ListTables, Said
from pot_server.postgres import begin_alone
from tests.bench import CannotMeasure, Case
from tests.bench.server import in_memory, on_disk, peers_game
from tests.many.crowd import PATIENCE, Crowd
from tests.many.service import Service
from tests.postgres import Postgres, sql
from tests.serving import eventually

_LIMIT = 10
_MOVES = 200
"""In a second: those of 4,000 players, at tables of four that each move every five seconds."""
_MOVES_IN_FAILURES = 500
_PASSWORD = "a long password"
_DISK = Path("/var/tmp")
"""Unlike the user's cache, it is open to the database's user."""
_STORED = """
    SELECT pg_total_relation_size('entries') + pg_total_relation_size('snapshots'),
        pg_current_wal_lsn() - '0/0', (SELECT count(*) FROM entries)
"""
_CONNECTIONS = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"


def run(quick: bool) -> Iterator[Case]:
    tables, seconds = (40, 2) if quick else (200, 6)
    if in_memory(_DISK):
        raise CannotMeasure(f"{_DISK} is in memory.")
    try:
        with on_disk() as folder, patch.dict("os.environ", POT_HOME=str(folder)), ExitStack() as stack:
            stack.callback(gc.enable)
            gc.disable()  # A full collection would stall all the clients at once.
            postgres = stack.enter_context(Postgres(_DISK, shared_buffers="128MB"))
            options = "--access", "guests", "--member-tables", "100"
            service = stack.enter_context(Service(folder, postgres.create(), 3, *options))
            game, meter = peers_game(folder / "game", 52), _Meter(service, postgres)
            yield from _at_tables(service, meter, game, tables, seconds)
            yield from _in_the_lobby(service, meter, 2 * tables)
            yield from _failures(service, postgres, game, tables // 2)
    except pytest.skip.Exception as missing:
        raise CannotMeasure(f"{missing}.") from None


class _Use(NamedTuple):
    """Seconds: of CPU, and by the clock."""

    server: float
    database: float
    nginx: float
    clock: float

    def cases(self, name: str, count: float, *parts: str) -> Iterator[Case]:
        for part in parts or self._fields[:3]:
            yield Case(f"{name}: {part}", "µs", round(getattr(self, part) / count * 1e6))


class _Meter:
    def __init__(self, service: Service, postgres: Postgres) -> None:
        self._service, self._postgres = service, postgres

    def during(self, action: Callable[[], object]) -> _Use:
        before = self._used()
        action()
        return _Use(*(after - earlier for after, earlier in zip(self._used(), before, strict=True)))

    def memory(self) -> tuple[float, float]:
        """The KiB of the server's processes, and of nginx's."""
        servers, _, nginx = self._families()
        return tuple(sum(each.memory_info().rss for each in family) / 1024 for family in (servers, nginx))

    def _used(self) -> _Use:
        return _Use(*map(_cpu, self._families()), monotonic())

    def _families(self) -> list[list[psutil.Process]]:
        servers = [each.running for each in self._service.processes]
        heads = servers, [self._postgres.process], [self._service.nginx.process]
        roots = ([psutil.Process(each.pid) for each in some] for some in heads)
        return [[each for root in some for each in (root, *root.children())] for some in roots]


def _cpu(processes: Iterable[psutil.Process]) -> float:
    """With that of the children that have ended."""
    seconds = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess, OSError):
            # Linux's clock for that process, since psutil counts only in hundredths of a second.
            seconds += clock_gettime(~process.pid << 3 | 2) + sum(process.cpu_times()[2:4])
    return seconds


def _at_tables(service: Service, meter: _Meter, game: Package, tables: int, seconds: int) -> Iterator[Case]:
    """One process has every table, so that its commits are as large as in a real service."""

    def moves(name: str) -> Iterator[Case]:
        crowd.play(len(crowd.movers) / _MOVES)
        sleep(1)
        [before] = sql(service.database, _STORED)
        use = meter.during(lambda: sleep(seconds))
        [after] = sql(service.database, _STORED)
        crowd.rest()
        stored, logged, count = (int(late - early) for late, early in zip(after, before, strict=True))
        yield Case(f"{name}: in a second", "", round(count / use.clock))
        yield from use.cases(name, count)
        yield Case(f"{name}: stored", "B", round(stored / count))
        yield Case(f"{name}: write-ahead log", "B", round(logged / count))

    def waiting(name: str) -> Iterator[Case]:
        use = meter.during(lambda: sleep(4))
        extra = _Use(*(full - empty for full, empty in zip(use, idle, strict=True)))
        yield from extra.cases(name, 4 * len(crowd.movers), "server", "nginx")

    owner, other, _ = service.processes
    service.route(owner)
    with Crowd(service.invite, game) as crowd:
        crowd.seat(crowd.open(2), 1, 2, 3, 4)  # What is loaded only once is then loaded.
        idle = meter.during(lambda: sleep(4))
        invites = crowd.open(tables)
        empty = meter.memory()
        crowd.seat(invites, 1)
        one = meter.memory()
        crowd.seat(invites, 2, 3, 4)
        client, link = (
            (late - early) / (3 * tables) for late, early in zip(meter.memory(), one, strict=True)
        )
        yield Case("memory: a process at rest", "MiB", round(empty[0] / len(service.processes) / 1024))
        [(connections,)] = sql(service.database, _CONNECTIONS)
        yield Case("a process's connections to the database", "", connections / len(service.processes))
        yield Case("memory: a table", "KiB", round((one[0] - empty[0]) / tables - client))
        yield Case("memory: a client", "KiB", round(client))
        yield Case("memory: a link at nginx", "KiB", round(link))
        yield from meter.during(crowd.relink).cases("coming back", len(crowd.movers))
        yield from waiting("an idle link's second")
        yield from moves("a move")

        service.route(other)
        direct = meter.memory()
        crowd.relink()
        if owner.links():
            raise CannotMeasure("some links were not passed on.")
        yield Case("memory: passing a link on", "KiB", round((meter.memory()[0] - direct[0]) / (4 * tables)))
        yield from waiting("an idle link's second, passed on")
        yield from moves("a move, passed on")
        crowd.resume()  # By chance, some have yet to move.
        crowd.audit(service.database)


def _in_the_lobby(service: Service, meter: _Meter, members: int) -> Iterator[Case]:
    """At the process that has had no links, and so has no freed memory to use again."""

    def hear(news: ClubNews) -> None:
        if isinstance(news, Entered):
            entered.append(news)
        elif isinstance(news, Said):
            heard.extend(news.remarks)

    def enter() -> None:
        links.extend(stack.enter_context(closing(ClubLink(login, hear))) for login in guests)
        eventually(lambda: len(entered) >= members, PATIENCE)

    def chat() -> None:
        _all([links[0].ask(Chat("Who is for a game?"))])
        eventually(lambda: len(heard) >= members, PATIENCE)

    invite, links, entered, heard = service.club_invite, [], [], []
    [founder] = _all([register(invite, "founder", _PASSWORD)])
    guests = _all([visit(invite, "Guest") for _ in range(members)])
    service.route(service.processes[-1])
    with ExitStack() as stack:
        ada = stack.enter_context(closing(ClubLink(founder, lambda news: None)))
        before = meter.memory()[0]
        yield from meter.during(enter).cases("entering the lobby", members)
        yield Case("memory: a member in the lobby", "KiB", round((meter.memory()[0] - before) / members))
        yield from meter.during(chat).cases("a line of chat, for each", members, "server")
        _all([ada.ask(CreateTable("tic-tac-toe"))])
        held = _lock_held(service.database, lambda: ada.ask(CreateTable("tic-tac-toe")), 45)
        yield Case("opening a table: the club's lock", "µs", round(held * 1e6))
        for name, count, work in [
            ("opening a table", 50, lambda _: ada.ask(CreateTable("tic-tac-toe"))),
            ("listing 50 tables", members, lambda number: links[number].ask(ListTables())),
            ("logging in", 4, lambda _: log_in(invite, "founder", _PASSWORD)),
        ]:
            use = meter.during(lambda count=count, work=work: _all(list(map(work, range(count)))))
            yield from use.cases(name, count, "server", "database")


def _lock_held(database: str, ask: Callable[[], Future], count: int) -> float:
    """The seconds for which each request keeps others' changes to the club waiting, found by sampling."""
    turn = begin_alone("club").partition("; ")[2].replace("pg_advisory", "pg_try_advisory")
    with psycopg.connect(database, autocommit=True) as watcher:
        began, asked, free = monotonic(), [ask() for _ in range(count)], []
        while not asked[-1].done():
            free += watcher.execute(turn).fetchone()
            sleep(0.001)
    _all(asked)
    return (monotonic() - began) * free.count(False) / len(free) / count


def _all(futures: list[Future]) -> list:
    return [each.result(PATIENCE) for each in futures]


def _failures(service: Service, postgres: Postgres, game: Package, tables: int) -> Iterator[Case]:
    def resumed(name: str, failure: Callable[[], object]) -> Case:
        sleep(1)
        began = monotonic()
        failure()
        return Case(f"resuming after {name}", "s", round(crowd.resume() - began, 1), _LIMIT, "the limit", 1)

    def restart(immediate: bool, away: list[float]) -> None:
        began = monotonic()
        postgres.restart(immediate)
        away.append(monotonic() - began)

    service.route(*service.processes)
    with Crowd(service.invite, game) as crowd:
        crowd.seat(crowd.open(tables), 1, 2, 3, 4)
        crowd.play(len(crowd.movers) / _MOVES_IN_FAILURES)
        victim = service.busiest()
        yield resumed("a freeze", victim.freeze)
        yield resumed("it wakes", victim.wake)
        victim = service.busiest()
        yield resumed("kill -9", victim.kill)
        victim.start()
        victim = service.busiest()
        yield resumed("SIGTERM", victim.stop)
        victim.start()
        for name, immediate in ("restart", False), ("crash", True):
            away = []
            yield resumed(f"the database's {name}", partial(restart, immediate, away))
            yield Case("of which it was away", "s", round(away[0], 1))
        yield Case("moves meanwhile, each stored once", "", crowd.audit(service.database))
