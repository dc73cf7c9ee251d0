"""Passes short items to every process of a server, by PostgreSQL's LISTEN and NOTIFY.

Nothing is kept for a process that is not listening. It is told so, and catches up from the database.
"""

import logging
import secrets
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from typing import Any, Generic, TypeVar

from msgspec import DecodeError, json
from twisted.internet.defer import Deferred

from pot_server.database import Database
from pot_server.sql import Sql

T = TypeVar("T")

_CHANNEL = "pot_news"
_BEAT_SECONDS = 1
_RETRY_SECONDS = 0.25
_MOST_UNSENT = 10_000

_log = logging.getLogger(__name__)


class News(Generic[T]):
    """With SQLite there is one process, and telling is hearing. An item's JSON must stay under 7 kB."""

    def __init__(
        self, db: Database, kinds: Any, hear: Callable[[T], None], missed: Callable[[], None]
    ) -> None:
        self._db = db
        self._decode = json.Decoder(kinds).decode
        self._hear = hear
        self._missed = missed
        self._sender = secrets.token_hex(8)
        self._unsent: list[T] = []
        self._stopped = Event()
        self.stop = self._stopped.set
        if db.url:
            Thread(target=self._listen, name="news", daemon=True).start()

    def tell(self, item: T) -> None:
        """This process hears it at once, and the others as soon as the database allows."""
        self._hear(item)
        if self._db.url and len(self._unsent) < _MOST_UNSENT:
            if not self._unsent:
                self._db.reactor.callLater(0, lambda: Deferred.fromCoroutine(self.send()))
            self._unsent.append(item)

    async def send(self) -> None:
        """Wait until what has been told so far is out, or has been put by for another try."""
        items, self._unsent = self._unsent, []
        if items:
            try:
                await self._db.call(partial(self._db.now, partial(self.post, items), alone=False))
            except Exception as error:
                _log.debug("Could not pass on the news: %s", error)
                self._unsent[:0] = items
                self._db.reactor.callLater(_RETRY_SECONDS, lambda: Deferred.fromCoroutine(self.send()))

    def post(self, items: list[T], sql: Sql) -> None:
        """Within a job: the other processes hear of these if it commits, and only then."""
        if self._db.url:
            # PostgreSQL would drop all but one of equal payloads, so each has its number.
            texts = (f"{self._sender} {at} {json.encode(item).decode()}" for at, item in enumerate(items))
            sql.executemany("SELECT pg_notify(?, ?)", [(_CHANNEL, text) for text in texts])

    def _listen(self) -> None:
        import psycopg  # Slow to load, and SQLite has no use for it.

        from pot_server import postgres

        on_reactor = self._db.reactor.callFromThread
        while not self._stopped.is_set():
            try:
                with postgres.connect(self._db.url) as connection:
                    # A listener that is frozen would keep PostgreSQL's queue from ever being emptied.
                    connection.execute(f"SET idle_session_timeout = '{10 * _BEAT_SECONDS}s'")
                    connection.execute(f"LISTEN {_CHANNEL}")
                    on_reactor(self._missed)
                    while not self._stopped.is_set():
                        for notification in connection.notifies(timeout=_BEAT_SECONDS):
                            on_reactor(self._receive, notification.payload)
                        connection.execute(f"LISTEN {_CHANNEL}")  # As a sign of life.
            except psycopg.Error as error:
                _log.debug("Cannot listen for news: %s", error)
                self._stopped.wait(_RETRY_SECONDS)

    def _receive(self, payload: str) -> None:
        sender, _, text = payload.split(" ", 2)
        if sender != self._sender:
            try:
                item = self._decode(text)
            except DecodeError:  # From a newer POT, while the processes are updated one by one.
                return
            self._hear(item)
