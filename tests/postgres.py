"""A real PostgreSQL of the tests' own, on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from time import monotonic, sleep
from typing import Any, Self

import pytest

SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "shared_buffers": "32MB",
    "max_connections": "100",
}


def program(name: str, *folders: Path) -> Path:
    """Where the program is. Without it a test is skipped, except in CI, which must run them all."""
    places = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    if not (found := shutil.which(name, path=places)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} is not installed")
    return Path(found)


def claim_port() -> socket.socket:
    """Bound but not listening, it keeps other tests off the port, and a server can still have it."""
    claim = socket.socket()
    claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    claim.bind(("127.0.0.1", 0))
    return claim


class Postgres:
    """A cluster in a temporary folder. After `stop`, `start` brings it back on the same port."""

    def __init__(self, parent: Path | None = None, **settings: str) -> None:
        versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = program("initdb", *versions).resolve().parent
        self._claim = claim_port()
        self.port: int = self._claim.getsockname()[1]
        self._parent = parent
        self._settings = SETTINGS | settings | {"port": str(self.port)}
        self.process: subprocess.Popen | None = None

    def __enter__(self) -> Self:
        # PostgreSQL refuses to run as root, and nobody else may enter pytest's own folders.
        self.folder = Path(tempfile.mkdtemp(prefix="pot-postgres-", dir=self._parent))
        self._as: dict[str, Any] = {"cwd": self.folder}
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self._as["user"] = "nobody"
        options = ["--username=pot", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        try:
            subprocess.run(
                [self.programs / "initdb", *options, "data"],
                check=True,
                stdout=subprocess.DEVNULL,
                **self._as,
            )
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop(immediate=True)
        self._claim.close()
        shutil.rmtree(self.folder)

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://pot@127.0.0.1:{self.port}/{name}"

    def start(self) -> None:
        """Returns once it takes connections. Does nothing if it is running."""
        if self.process:
            return
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        with (self.folder / "log").open("a") as log:
            command = [self.programs / "postgres", "-D", "data", *settings]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._as)
        deadline = monotonic() + 60
        while not self._answers():
            assert self.process.poll() is None and monotonic() < deadline, self.log
            sleep(0.02)

    def stop(self, immediate: bool = False) -> None:
        """`immediate` is as good as a crash: the next start recovers from the write-ahead log."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT if immediate else signal.SIGINT)
            self.process.wait(60)
            self.process = None

    def restart(self, immediate: bool = False) -> None:
        self.stop(immediate)
        self.start()

    def create(self) -> str:
        """Make an empty database, and give its URL."""
        name = f"club_{secrets.token_hex(4)}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def drop(self, url: str) -> None:
        sql(self.url(), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def _answers(self) -> bool:
        from psycopg import pq

        return pq.PGconn.ping(self.url().encode()) == pq.Ping.OK


def sql(url: str, query: str, *values: object) -> list[tuple]:
    """Run one statement, with `%s` for each value."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query, values or None)
        return cursor.fetchall() if cursor.description else []


@pytest.fixture(scope="session")
def postgres():
    """Each of xdist's workers has its own, so a test may stop it."""
    with Postgres() as cluster:
        yield cluster


@pytest.fixture
def database(postgres):
    """The URL of an empty database."""
    url = postgres.create()
    yield url
    postgres.start()
    postgres.drop(url)
