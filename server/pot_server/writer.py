"""Has moves stored on the journals' thread, so that the reactor never waits for the disk."""

import logging
import os
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from functools import partial
from math import inf
from threading import Thread
from time import perf_counter
from typing import Any, Protocol, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall

from pot_server.sql import SqlError
from pot_server.sqlite import connect
from pot_server.store import Row, Store

T = TypeVar("T")

_CHECKPOINT_PAGES = 20_000
_PATIENCE = 15
"""Seconds that a commit may take, and for which one that failed counts against health."""
_PULSE = 1
"""Seconds between looks at a shared database. It is away once it has missed a few."""

_log = logging.getLogger(__name__)


class Journalled(Protocol):
    """A table that is waiting for its entries to be stored."""

    dropped: bool

    def stored(self, index: int) -> None: ...
    def failed(self, error: Exception) -> None: ...


class Writer:
    """Commits whatever has queued, for all tables at once. One commit is under way at a time."""

    def __init__(self, reactor: Any, store: Store) -> None:
        self.store = store
        self.sizes: dict[int, int] = defaultdict(int)
        """The bytes of each table in memory, by its number."""
        self.cramped = False
        """While the disk is nearly full, every commit fails."""
        self.entries = self.commits = self.failures = 0
        self.seconds = 0.0
        """For which commits were under way."""
        self._reactor = store.db.reactor = store.zips.db.reactor = reactor
        self._queued: list[tuple[Journalled, Row, Row | None]] = []
        self._busy = self._stopped = False
        self._began = self._ended = self._failed_at = -inf
        self._pages = 0
        """About how many have gone into the write-ahead log since the last checkpoint."""
        self._checkpoint: Thread | None = None
        self._heard = perf_counter()
        self._pulse = LoopingCall(self._listen)
        if store.shared:
            self._pulse.clock = reactor
            self._pulse.start(_PULSE, now=False)
        else:
            # Opening a file as text, Windows would cut off a last byte that happened to be Ctrl+Z.
            self._file = os.open(store.path, os.O_RDWR | getattr(os, "O_BINARY", 0))
            store.db.sql.execute("PRAGMA wal_autocheckpoint = 0")

    @property
    def adrift(self) -> bool:
        """The journals' file was deleted or replaced, so whatever is written to it would be lost."""
        if self.store.shared or self._stopped:
            return False
        try:
            return not os.path.samestat(os.fstat(self._file), self.store.path.stat())
        except OSError:
            return True

    @property
    def trouble(self) -> str:
        """Why moves cannot be stored, or nothing."""
        if self.store.shared:
            if perf_counter() - self._heard > 4 * _PULSE:
                return "the database cannot be reached"
            return "a commit has failed" if perf_counter() - self._failed_at < 4 * _PULSE else ""
        if self.cramped:
            return "the data folder has gone" if self.adrift else "the disk is nearly full"
        if self._began > self._ended and perf_counter() - self._began > _PATIENCE:
            return "the disk does not answer"
        return "a commit has failed" if perf_counter() - self._failed_at < _PATIENCE else ""

    def call(self, job: Callable[[], T]) -> "Deferred[T]":
        """Run a job on the store, after any commit that is under way."""
        return self.store.db.call(job)

    def wrote(self, pages: int) -> None:
        self._pages += pages
        if self._pages > _CHECKPOINT_PAGES and not (self._checkpoint or self._stopped or self.store.shared):
            self._pages = 0
            self._checkpoint = Thread(target=self._copy_log, name="checkpoint", daemon=True)
            self._checkpoint.start()

    def append(self, table: Journalled, entry: Row, snapshot: Row | None) -> None:
        self._queued.append((table, entry, snapshot))
        self.sizes[entry[0]] += len(entry[2])
        if not self._busy:
            self._busy = True
            # Not at once: the other sockets that are ready in this turn share the commit.
            self._reactor.callLater(0, self._commit)

    def stop(self) -> None:
        """Store what is queued, and close the store."""
        self._stopped = True
        if self._pulse.running:
            self._pulse.stop()
        if self._checkpoint:
            self._checkpoint.join()
        self.store.db.finish()
        batch, self._queued = [each for each in self._queued if not each[0].dropped], []
        try:
            # The commit that was under way may have failed, and a journal must have no gap.
            firsts = {number: index for _, (number, index, _), _ in reversed(batch)}
            sound = {number for number, index in firsts.items() if self.store.last_index(number) == index - 1}
            if batch := [each for each in batch if each[1][0] in sound]:
                self._job(batch)()
        except SqlError as error:
            _log.error("Could not store the last moves: %s", error)
        self.store.close()
        if not self.store.shared:
            os.close(self._file)  # Not before: that would drop SQLite's locks.

    def _listen(self) -> "Deferred[None]":
        def note(answered: bool) -> None:
            self._heard = perf_counter() if answered else -inf

        asked = self.call(lambda: self.store.db.sql.execute("SELECT 1").fetchall())
        return asked.addCallbacks(lambda _: note(True), lambda _: note(False))

    def _commit(self) -> None:
        batch = [each for each in self._queued if not each[0].dropped]
        self._queued = []
        self._busy = bool(batch)
        if batch:
            reached = {table: entry[1] for table, entry, _ in batch}
            self._began = perf_counter()
            self.store.db.queue(
                _refuse if self.cramped else self._job(batch),
                partial(self._stored, reached, len(batch)),
                partial(self._failed, reached),
            )

    def _job(self, batch: list[tuple[Journalled, Row, Row | None]]) -> Callable[[], None]:
        entries = [entry for _, entry, _ in batch]
        snapshots = [snapshot for _, _, snapshot in batch if snapshot]
        return partial(
            self.store.append, entries, snapshots, self._weigh(snapshots, entries) if snapshots else ()
        )

    def _weigh(self, snapshots: list[Row], entries: list[Row]) -> list[tuple[int, int]]:
        """The size of each table up to its snapshot. Loading adds the entries that follow."""
        sizes = []
        for number, index, snapshot in snapshots:
            self.sizes[number] += len(snapshot)
            self._pages += len(snapshot) >> 10
            later = sum(len(entry) for tab, at, entry in entries if tab == number and at > index)
            sizes.append((self.sizes[number] - later, number))
        return sizes

    def _stored(self, reached: dict[Journalled, int], count: int, _: None) -> None:
        self._ended = perf_counter()
        self.seconds += self._ended - self._began
        self.commits += 1
        self.entries += count
        self.wrote(len(reached) + 2)
        self._commit()
        for table, index in reached.items():
            table.stored(index)

    def _failed(self, reached: dict[Journalled, int], error: Exception) -> None:
        self.failures += 1
        self._ended = self._failed_at = perf_counter()
        for table in reached:
            table.failed(error)
        self._commit()

    def _copy_log(self) -> None:
        """Do the bulk of a checkpoint beside the commits, which then wait only for the last few pages."""
        try:
            with closing(connect(self.store.path)) as sql, closing(connect(self.store.path)) as reader:
                for _ in range(2):
                    # Before 3.51.3, SQLite damages the file if a commit starts the log afresh just as a
                    # checkpoint begins (its "WAL-reset bug"). A reader keeps one or the other from acting.
                    with reader:
                        reader.execute("BEGIN").execute("SELECT 1 FROM server").fetchall()
                        sql.execute("PRAGMA wal_checkpoint").fetchall()
                    os.fsync(self._file)  # SQLite syncs only after a checkpoint that no commit overtook.
        except (SqlError, OSError) as error:
            _log.error("Could not move the journals' log into their file: %s", error)
        # The log starts again from its beginning only after a checkpoint with no commit behind it.
        last = partial(self.store.db.sql.execute, "PRAGMA wal_checkpoint")
        self.store.db.queue(lambda: last().fetchall(), self._copied, self._copied)

    def _copied(self, _: object) -> None:
        self._checkpoint = None


def _refuse() -> None:
    raise OSError("its disk is nearly full")
