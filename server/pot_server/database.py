"""A database that migrates itself, and the one thread that uses it. Other processes may use it too."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

from pot.errors import PotError
from pot_server import sqlite
from pot_server.settings import shown
from pot_server.sql import Migration as Migration
from pot_server.sql import Sql as Sql
from pot_server.sql import SqlError

T = TypeVar("T")


class Database:
    """An SQLite file or, with a `url`, the same tables in PostgreSQL.

    Its schema's version is the number of migrations that it has had. Only `run` needs the reactor.
    """

    sql: Sql

    def __init__(
        self,
        path: Path,
        migrations: Sequence[Migration],
        reactor: Any = None,
        page_size: int = 4096,
        url: str = "",
    ) -> None:
        self.path = path
        self.url = url
        self.place = shown(url) if url else str(path)
        """For messages."""
        self.reactor = reactor
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Callable[[Any], None], Callable[[Any], None]] | None]
        self._jobs = SimpleQueue()
        self._thread: Thread | None = None
        try:
            with ExitStack() as stack:
                if url:
                    from pot_server import postgres  # Slow to load, and most servers have no use for it.

                    self.sql = postgres.Session(url)
                    stack.callback(self.sql.close)
                    postgres.prepare(self.sql, url, path.stem, migrations)
                    self._begin = postgres.begin_alone(path.stem)
                else:
                    sqlite.create(path)
                    self.sql = file = sqlite.connect(path)
                    stack.callback(file.close)
                    sqlite.prepare(file, path, migrations, page_size)
                    # One that began by reading could not write once another process had.
                    self._begin = "BEGIN IMMEDIATE"
                stack.pop_all()
        except SqlError as error:
            raise PotError(f"Cannot use {self.place}: {error}.") from error
        except OSError as error:
            raise PotError(f"Cannot use {path.parent}: {error.strerror}.") from error

    def now(self, job: Callable[[Sql], T], alone: bool = True) -> T:
        """Run a job on this thread, as one transaction. Not for use while jobs of `run` are under way.

        Jobs take turns with those of all other processes. One that locks its own rows need not be `alone`.
        """
        with self.sql as sql:
            sql.execute("BEGIN" if self.url and not alone else self._begin)
            return job(sql)

    def run(self, job: Callable[[Sql], T]) -> "Deferred[T]":
        """Run a job as one transaction, off the reactor, after those that were given before it."""
        return self.call(partial(self.now, job))

    def call(self, job: Callable[[], T]) -> "Deferred[T]":
        """As `run`, for a job that sees to its own transactions."""
        result: Deferred[T] = Deferred()
        self.queue(job, result.callback, result.errback)
        return result

    def queue(self, job: Callable[[], T], succeed: Callable[[T], None], fail: Callable[[Any], None]) -> None:
        if not self._thread:
            assert self.reactor, "a database needs a reactor to answer on"
            self._thread = Thread(target=self._work, name=self.path.stem, daemon=True)
            self._thread.start()
        self._jobs.put((job, succeed, fail))

    def finish(self) -> None:
        """Wait for the jobs that are queued."""
        if self._thread:
            self._jobs.put(None)
            self._thread.join()

    def close(self) -> None:
        self.finish()
        self.sql.close()

    def _work(self) -> None:
        while task := self._jobs.get():
            job, succeed, fail = task
            try:
                self.reactor.callFromThread(succeed, job())
            except Exception as error:
                self.reactor.callFromThread(fail, error)
            del task, job, succeed, fail  # They may hold a whole package.
