"""An SQLite file that migrates itself, and the one thread that uses it. Other processes may use it too."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

from pot.errors import PotError

T = TypeVar("T")

Sql = sqlite3.Connection
Migration = str | Callable[[Sql], object]
"""Statements parted by semicolons, or a function. A released one never changes: add another."""

APPLICATION = 0x504F5400


class Database:
    """Its schema's version is the number of migrations that it has had. Only `run` needs the reactor."""

    def __init__(
        self, path: Path, migrations: Sequence[Migration], reactor: Any = None, page_size: int = 4096
    ) -> None:
        self.path = path
        self.reactor = reactor
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Callable[[Any], None], Callable[[Any], None]] | None]
        self._jobs = SimpleQueue()
        self._thread: Thread | None = None
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():  # Closing a file would drop this process's locks on it.
                path.touch(mode=0o600)
            self.sql = connect(path)
            try:
                self.sql.execute(f"PRAGMA page_size = {page_size}")
                self._prepare(migrations)
            except BaseException:
                self.sql.close()
                raise
        except sqlite3.Error as error:
            raise PotError(f"Cannot use {path}: {error}.") from error
        except OSError as error:
            raise PotError(f"Cannot use {path.parent}: {error.strerror}.") from error

    def now(self, job: Callable[[Sql], T]) -> T:
        """Run a job on this thread, as one transaction. Not for use while jobs of `run` are under way."""
        with self.sql as sql:
            # One that began by reading could not write once another process had.
            sql.execute("BEGIN IMMEDIATE")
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

    def _prepare(self, migrations: Sequence[Migration]) -> None:
        behind = self._version(len(migrations)) < len(migrations)
        self.sql.execute("PRAGMA journal_mode = WAL")
        if behind:
            self.now(partial(self._migrate, migrations))
        self.sql.execute("PRAGMA foreign_keys = ON")

    def _version(self, latest: int) -> int:
        sql = self.sql
        used = sql.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()
        if used and sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
            raise PotError(f"{self.path} is not a POT database.")
        version: int = sql.execute("PRAGMA user_version").fetchone()[0]
        if version > latest:
            raise PotError(f"{self.path} was written by a newer POT. Update, and try again.")
        return version

    def _migrate(self, migrations: Sequence[Migration], sql: Sql) -> None:
        # The version is read again, as another process may have been quicker.
        for step in migrations[self._version(len(migrations)) :]:
            if isinstance(step, str):
                run_script(sql, step)
            else:
                step(sql)
        sql.execute(f"PRAGMA application_id = {APPLICATION}")
        sql.execute(f"PRAGMA user_version = {len(migrations)}")


def connect(path: Path) -> Sql:
    """What it commits is on disk when the call returns."""
    sql = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
    sql.execute("PRAGMA synchronous = FULL")
    sql.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves data in the drive's cache.
    sql.execute(f"PRAGMA journal_size_limit = {64 << 20}")
    return sql


def run_script(sql: Sql, script: str) -> None:
    """Unlike `executescript`, this stays within the caller's transaction."""
    statement = ""
    for part in script.split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            sql.execute(statement)
            statement = ""


def lock_folder(folder: Path) -> Sql:
    """Keep other servers out until the result is closed or the process ends. SQLite locks on every OS."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (path := folder / "lock").exists():
            path.touch(mode=0o600)
        lock = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise PotError(f"Another server is using {folder}. Stop it, or give another --data.") from error
        raise PotError(f"Cannot use {folder}: {error}.") from error
    except OSError as error:
        raise PotError(f"Cannot use {folder}: {error.strerror}.") from error
    return lock
