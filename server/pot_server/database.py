"""A database that migrates itself, and the threads that use it. Other processes may use it too."""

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
from pot_server.sql import Migration, OnlyReading, Sql, SqlError

T = TypeVar("T")


class Database:
    """An SQLite file or, with a `url`, the same tables in PostgreSQL.

    Its schema's version is the number of migrations that it has had. What gives a Deferred needs the reactor.
    One that is `much_read` has a second session in PostgreSQL, so that no `read` waits behind a `run`.
    """

    sql: Sql

    def __init__(
        self,
        path: Path,
        migrations: Sequence[Migration],
        reactor: Any = None,
        page_size: int = 4096,
        url: str = "",
        much_read: bool = False,
    ) -> None:
        self.path = path
        self.url = url
        self.place = shown(url) if url else str(path)
        """For messages."""
        self.reactor = reactor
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
                self._main = self._side = _Lane(self.sql, path.stem, self)
                if url and much_read:
                    self._side = _Lane(postgres.Session(url), f"{path.stem} reads", self)
                stack.pop_all()
        except SqlError as error:
            if not url:
                raise sqlite.unusable(path, error) from error
            raise PotError(f"Cannot use {self.place}: {error}.") from error
        except OSError as error:
            raise PotError(f"Cannot use {path.parent}: {error.strerror}.") from error

    def now(self, job: Callable[[Sql], T], alone: bool = True) -> T:
        """Run a job on this thread, as one transaction. Not for use while jobs of `run` are under way.

        Jobs take turns with those of all other processes. One that locks its own rows need not be `alone`.
        """
        return self._main.transact("BEGIN" if self.url and not alone else self._begin, job)

    def run(self, job: Callable[[Sql], T]) -> "Deferred[T]":
        """Run a job as one transaction, off the reactor, after those that were given before it."""
        return self.call(partial(self.now, job))

    def read(self, job: Callable[[Sql], T]) -> "Deferred[T]":
        """Run a job on a snapshot, with no lock. If it tries to write, it fails.

        It sees all that is committed, but may overtake a `run`. Reads are answered in order, so whoever
        acts on one at once has done so before any later snapshot is seen.
        """
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if self.url else "BEGIN"
        return self._side.call(partial(self._side.transact, begin, lambda sql: job(OnlyReading(sql))))

    def aside(self, job: Callable[[Sql], T]) -> "Deferred[T]":
        """In order with the reads, and with no turn to wait for: write rows that are this process's own."""
        return self._side.call(partial(self._side.transact, "BEGIN" if self.url else self._begin, job))

    def after_reads(self) -> "Deferred[None]":
        """Fires when the reads that are under way have been answered."""
        return self._side.call(lambda: None)

    def call(self, job: Callable[[], T]) -> "Deferred[T]":
        """As `run`, for a job that sees to its own transactions."""
        return self._main.call(job)

    def queue(self, job: Callable[[], T], succeed: Callable[[T], None], fail: Callable[[Any], None]) -> None:
        self._main.queue(job, succeed, fail)

    def finish(self) -> None:
        """Wait for the jobs that are queued."""
        for lane in {self._main, self._side}:
            lane.finish()

    def close(self) -> None:
        self.finish()
        for lane in {self._main, self._side}:
            lane.sql.close()


class _Lane:
    """A connection, and the thread that does its jobs in order."""

    def __init__(self, sql: Sql, name: str, db: Database) -> None:
        self.sql = sql
        self._name = name
        self._db = db
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Callable[[Any], None], Callable[[Any], None]] | None]
        self._jobs = SimpleQueue()
        self._thread: Thread | None = None

    def transact(self, begin: str, job: Callable[[Sql], T]) -> T:
        with self.sql as sql:
            sql.execute(begin)
            return job(sql)

    def call(self, job: Callable[[], T]) -> "Deferred[T]":
        result: Deferred[T] = Deferred()
        self.queue(job, result.callback, result.errback)
        return result

    def queue(self, job: Callable[[], T], succeed: Callable[[T], None], fail: Callable[[Any], None]) -> None:
        if not self._thread:
            assert self._db.reactor, "a database needs a reactor to answer on"
            self._thread = Thread(target=self._work, name=self._name, daemon=True)
            self._thread.start()
        self._jobs.put((job, succeed, fail))

    def finish(self) -> None:
        if self._thread:
            self._jobs.put(None)
            self._thread.join()

    def _work(self) -> None:
        while task := self._jobs.get():
            job, succeed, fail = task
            try:
                self._db.reactor.callFromThread(succeed, job())
            except Exception as error:
                self._db.reactor.callFromThread(fail, error)
            del task, job, succeed, fail  # They may hold a whole package.
