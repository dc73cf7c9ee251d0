"""A session at PostgreSQL that lasts only while the reactor turns, with the locks that it holds."""

import secrets
import socket
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any

import psycopg
from twisted.internet.defer import Deferred, fail

from pot.errors import PotError
from pot_server import postgres
from pot_server.owners import Unavailable
from pot_server.settings import shown

SECONDS = 4
"""Of silence, after which PostgreSQL ends it. That is before a client gives up its link and comes back."""
AWAY = "The server's database is away."
PROCESS, RELAY = 0x504F5410, 0x504F5411
"""The first key of each kind of advisory lock."""
TERMS = 0x504F5420
"""That of the first of a process's terms. The others follow."""

Rows = list[tuple[Any, ...]]


class Lease:
    """Making one blocks, or raises PotError. Its id is its lock, and its address is its name."""

    def __init__(self, reactor: Any, url: str, address: str, ended: Callable[["Lease", str], None]) -> None:
        self._reactor = reactor
        self._ended = ended
        self._jobs: SimpleQueue[str | None] = SimpleQueue()
        self._waiting: deque[Deferred[Rows]] = deque()
        self._over = False
        with _connected(url) as session:
            session.execute(f"SET idle_session_timeout = '{SECONDS}s'")
            session.execute("SELECT set_config('application_name', %s, false)", [address])
            self.id = 0
            while not self.id:
                self._heard, wish = monotonic(), secrets.randbits(31)
                if session.execute(f"SELECT pg_try_advisory_lock({PROCESS}, {wish})").fetchall()[0][0]:
                    self.id = wish
        Thread(target=self._work, args=[session], name="lease", daemon=True).start()

    @property
    def lapsed(self) -> bool:
        """Whether PostgreSQL may have ended it. It counts from the sending, and so is never late."""
        return self._over or monotonic() - self._heard > SECONDS

    def ask(self, query: str) -> Deferred[Rows]:
        """Every query renews it. Fails with Unavailable."""
        if self._over:
            return fail(Unavailable(AWAY))
        answer: Deferred[Rows] = Deferred()
        self._waiting.append(answer)
        self._jobs.put(query)
        return answer

    def beat(self) -> None:
        if self.lapsed:
            self.end(f"it was not renewed for {SECONDS} seconds")
        elif not self._waiting:
            self.ask("SELECT").addErrback(lambda _: None)

    def end(self, cause: str = "") -> None:
        if not self._over:
            self._over = True
            self._jobs.put(None)
            self._ended(self, cause)
            while self._waiting:
                self._waiting.popleft().errback(Unavailable(AWAY))

    def _work(self, session: postgres.Connection) -> None:
        try:
            while query := self._jobs.get():
                sent = monotonic()  # Not when it was asked: a crowd's questions may queue for long.
                self._reactor.callFromThread(self._answered, sent, session.execute(query).fetchall())
        except psycopg.Error as error:
            self._reactor.callFromThread(self.end, postgres.cause(error))
        finally:
            session.close()

    def _answered(self, sent: float, rows: Rows) -> None:
        if not self._over:
            self._heard = sent
            self._waiting.popleft().callback(rows)


@contextmanager
def _connected(url: str) -> Iterator[postgres.Connection]:
    """It stays open, unless there is an error. Raises PotError."""
    try:
        with ExitStack() as on_failure:
            yield on_failure.enter_context(closing(postgres.connect(url)))
            on_failure.pop_all()
    except psycopg.Error as error:
        raise PotError(f"Cannot use {shown(url)}: {postgres.cause(error)}.") from None


def own_host(url: str) -> str:
    """The address by which this machine reaches the database, and so presumably its peers."""
    with _connected(url) as session, session, socket.socket(fileno=socket.dup(session.fileno())) as link:
        return link.getsockname()[0] if link.family in (socket.AF_INET, socket.AF_INET6) else "127.0.0.1"
