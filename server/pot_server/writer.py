"""The one thread that touches the disk, so that the reactor never waits for it."""

from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, Protocol, TypeVar

from twisted.internet.defer import Deferred

from pot_server.store import Row, Store

T = TypeVar("T")


class Journalled(Protocol):
    """A table that is waiting for its entries to be stored."""

    dropped: bool

    def stored(self, index: int) -> None: ...
    def failed(self, error: Exception) -> None: ...


class Writer:
    """Commits whatever has queued, for all tables at once. One commit is under way at a time."""

    def __init__(self, reactor: Any, store: Store) -> None:
        self.store = store
        self._reactor = reactor
        self._queued: list[tuple[Journalled, Row, Row | None]] = []
        self._busy = False
        self._jobs: SimpleQueue[
            tuple[Callable[[], Any], Callable[[Any], None], Callable[[Exception], None]] | None
        ]
        self._jobs = SimpleQueue()
        self._thread = Thread(target=self._work, name="journal", daemon=True)
        self._thread.start()

    def call(self, job: Callable[[], T]) -> "Deferred[T]":
        """Run a job on the store, after any commit that is under way."""
        result: Deferred[T] = Deferred()
        self._jobs.put((job, result.callback, result.errback))
        return result

    def append(self, table: Journalled, entry: Row, snapshot: Row | None) -> None:
        self._queued.append((table, entry, snapshot))
        if not self._busy:
            self._busy = True
            # Not at once: the other sockets that are ready in this turn share the commit.
            self._reactor.callLater(0, self._commit)

    def stop(self) -> None:
        """Finish the commit under way, and close the store. Nobody has heard of entries still queued."""
        self._jobs.put(None)
        self._thread.join()
        self.store.close()

    def _commit(self) -> None:
        batch = [each for each in self._queued if not each[0].dropped]
        self._queued = []
        self._busy = bool(batch)
        if batch:
            reached = {table: entry[1] for table, entry, _ in batch}
            entries = [entry for _, entry, _ in batch]
            snapshots = [snapshot for _, _, snapshot in batch if snapshot]
            job = partial(self.store.append, entries, snapshots)
            self._jobs.put((job, partial(self._stored, reached), partial(self._failed, reached)))

    def _stored(self, reached: dict[Journalled, int], _: None) -> None:
        self._commit()
        for table, index in reached.items():
            table.stored(index)

    def _failed(self, reached: dict[Journalled, int], error: Exception) -> None:
        for table in reached:
            table.failed(error)
        self._commit()

    def _work(self) -> None:
        while task := self._jobs.get():
            job, succeed, fail = task
            try:
                result = job()
            except Exception as error:
                self._reactor.callFromThread(fail, error)
            else:
                self._reactor.callFromThread(succeed, result)
