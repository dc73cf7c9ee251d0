"""A club at full size: a crowd beside Colyseus, what disturbs it, and a long past."""

import json
import os
import secrets
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from time import monotonic, perf_counter, sleep
from types import SimpleNamespace

from msgspec.structs import replace

from pot import package
from pot.client.club import Lobby, Login, log_in, register, upload
from pot.protocol.lobby import CreateTable, ListTables
from pot_server import operator_invites
from pot_server.club import accounts, listings, moderation
from pot_server.journals import open_journals
from tests.bench import CannotMeasure, Case
from tests.bench.server import adapter_env, on_disk, peers_modules
from tests.serving import Served, write_game

_PASSWORD = "a long password"
_SETTLING_SECONDS = 2
_ROOMY = "--expose-gc", "--initial-old-space-size=2048", "--no-memory-reducer"
"""A full collection stalls the crowd itself for 100 ms or more, so it makes them between measurements."""


def run(quick: bool) -> Iterator[Case]:
    tables, stored, logins, seconds = (100, 5000, 20, 2) if quick else (1000, 100_000, 200, 15)
    modules = peers_modules()
    with on_disk() as folder, ExitStack() as stack:
        clubs = [stack.enter_context(_Club(folder / f"data{size}", size, logins)) for size in (stored, 100)]
        yield from _with_a_past(clubs, stored, 1 if quick else 5)
        club, young = clubs
        young.kill()

        env = os.environ | adapter_env(folder, 52, tls=True) | {"NODE_PATH": str(modules)}
        with _colyseus(modules, env) as port, _crowd("colyseus", port, tables, env) as during:
            theirs = during("Colyseus", lambda: sleep(seconds))
        (folder / "printed").write_text(club.invite)
        zips = [_heavy_zip(folder / f"upload{number}") for number in range(1 if quick else 3)]
        elsewhere = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), _step_aside))
        elsewhere.submit(_look_round, club.login).result()
        with _crowd("pot", club.port, tables, env) as during:
            calm = during("calm", lambda: sleep(seconds))
            yield Case(f"99th percentile, {4 * tables:,} TLS clients", "ms", calm, theirs, "colyseus", 2)
            for name, trouble in {
                f"{logins} logins": lambda: elsewhere.submit(_log_in_at_once, club.door, club.names).result(),
                "uploads": lambda: elsewhere.submit(_upload, club.login, zips).result(),
                "a backup": lambda: club.back_up(folder / "backup.zip"),
            }.items():
                yield Case(f"99th percentile during {name}", "ms", during(name, trouble), calm, "calm", 0.5)
        if club.log:
            raise CannotMeasure(f"the server logged trouble: {club.log}")


class _Club(Served):
    """A server with members, and with copies of one public table."""

    def __init__(self, folder: Path, stored: int, members: int) -> None:
        super().__init__(folder)
        self.names = [f"member{secrets.token_hex(4)}" for _ in range(members)]
        with closing(moderation.open_database(folder)) as club, closing(open_journals(folder)) as journals:
            self.door = str(club.now(lambda sql: operator_invites.invite(sql, folder, "club")))
            self.login: Login = register(self.door, "founder", _PASSWORD).result()
            with Lobby(self.login) as lobby:
                lobby.ask(CreateTable("tic-tac-toe"))
            self.stop()
            ids = {number: secrets.token_hex(8) for number in range(2, stored + 1)}
            journals.now(lambda sql: _copy_table(sql, ids))
            club.now(lambda sql: _copy_listing(sql, ids, self.names))
        self.start()

    def back_up(self, file: Path) -> None:
        command = [sys.executable, "-m", "pot", "admin", "backup", file, "--data", self.folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def _step_aside() -> None:
    """Those who log in and upload would have machines of their own, so here they take only idle time."""
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _log_in_at_once(door: str, names: list[str]) -> None:
    attempts = [log_in(door, name, _PASSWORD) for name in names]
    if refused := [error for each in wait(attempts).done if (error := each.exception())]:
        raise CannotMeasure(f"{len(refused)} logins failed: {refused[0]}")


def _upload(login: Login, files: list[Path]) -> None:
    for file in files:
        upload(login, SimpleNamespace(zipped=file.read_bytes)).result()


def _copy_table(sql, ids: dict[int, str]) -> None:
    sql.executemany(
        "INSERT INTO tables (number, id, header, package, size)"
        " SELECT ?, ?, header, package, size FROM tables WHERE number = 1",
        ids.items(),
    )
    for name, column in ("snapshots", "snapshot"), ("entries", "entry"):
        copies = f"SELECT number, idx, {column} FROM {name}, tables WHERE tab = 1 AND number > 1"
        sql.execute(f"INSERT INTO {name} {copies}")


def _copy_listing(sql, ids: dict[int, str], names: list[str]) -> None:
    password = accounts.find(sql, "founder").password
    hosts = [accounts.create(sql, name, name, password).id for name in names]
    [first], [(game,)] = moderation.tables(sql), sql.execute("SELECT package FROM listings")
    for number, table in ids.items():
        listings.add(sql, replace(first, table=table, host=hosts[number % len(hosts)]), game)


def _with_a_past(clubs: list[_Club], stored: int, rounds: int) -> Iterator[Case]:
    starts, lobbies = ([], []), ([], [])
    for _ in range(rounds):
        for club, started, entered in zip(clubs, starts, lobbies, strict=True):
            club.stop()
            started.append(_ms(club.start))
            entered += [_ms(lambda club=club: _look_round(club.login)) for _ in range(3)]
    for name, (many, few) in ("start-up", starts), ("the lobby", lobbies):
        yield Case(f"{name}, {stored:,} stored tables", "ms", median(many), median(few), "100 tables", 0.5)


def _look_round(login: Login) -> None:
    with Lobby(login) as lobby:
        pages = [
            lobby.ask(ListTables(**choice))
            for choice in ({}, {"game": "tic-tac-toe", "free": True}, {"game": "chess"}, {"mine": True})
        ]
    if [len(page) for page in pages] != [50, 50, 0, 1]:
        raise CannotMeasure("the lobby does not list the stored tables.")


def _ms(action: Callable[[], object]) -> float:
    began = perf_counter()
    action()
    return round((perf_counter() - began) * 1000, 1)


def _heavy_zip(folder: Path) -> Path:
    """About 10 MB, which unzips to 19."""
    write_game(folder)
    for picture in folder.glob("*.svg"):
        picture.write_text(picture.read_text().replace("<desc>", f"<desc>{secrets.token_hex(800_000)}"))
    (file := folder.with_suffix(".pot")).write_bytes(package.load(folder).zipped())
    return file


@contextmanager
def _node(*arguments: object, env: dict[str, str]) -> Iterator[subprocess.Popen]:
    """It has printed its first line."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        ["node", *map(str, arguments)], stdin=pipe, stdout=pipe, env=env, text=True
    ) as node:
        try:
            if not node.stdout.readline():
                raise CannotMeasure(f"node {' '.join(map(str, arguments))} failed.")
            yield node
        finally:
            node.kill()


@contextmanager
def _colyseus(modules: Path, env: dict[str, str]) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    own = {"PORT": str(port), "PIECES": "52", "NODE_ENV": "production"}
    with _node(modules.with_name("server-colyseus.js"), env=env | own):
        yield port


@contextmanager
def _crowd(peer: str, port: int, tables: int, env: dict[str, str]) -> Iterator[Callable[..., float]]:
    """Gives a function that does something, and tells the 99th percentile of the moves made meanwhile."""

    def latencies(order: str = "") -> list[float]:
        print(order, file=node.stdin, flush=True)
        if not (line := node.stdout.readline()):
            raise CannotMeasure(f"the crowd at {peer} failed.")
        return json.loads(line)

    def during(name: str, action: Callable[[], object]) -> float:
        latencies("collect")
        sleep(_SETTLING_SECONDS)
        latencies()
        began = monotonic()
        action()
        seconds, times = monotonic() - began, latencies()
        cuts = quantiles(times, n=100, method="inclusive")
        detail = {
            "seconds": seconds,
            "moves": len(times),
            "p50": cuts[49],
            "p99": cuts[98],
            "max": max(times),
        }
        print(
            json.dumps({"during": name} | {key: round(each, 2) for key, each in detail.items()}),
            file=sys.stderr,
        )
        return round(cuts[98], 2)

    started = monotonic()
    with _node(*_ROOMY, Path(__file__).with_suffix(".js"), peer, port, tables, env=env) as node:
        print(json.dumps({"seated at": peer, "seconds": round(monotonic() - started, 1)}), file=sys.stderr)
        yield during
