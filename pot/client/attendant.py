"""A connection for a script: it keeps a mirror, and waits for what it has asked."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Self

from pot import package as packages
from pot.client import background
from pot.client.connection import Connection, RefusedError
from pot.client.hosting import HomeServer
from pot.client.mirror import Mirror
from pot.client.news import News, Seated, Status
from pot.engine.answering import AnyRequest
from pot.engine.players import Wish
from pot.engine.saving import SavedTable
from pot.errors import PotError
from pot.model.game import MAX_SEATS
from pot.protocol.invite import Invite
from pot.protocol.messages import Done, Refused, Saved

TIMEOUT = 30.0


class Attendant:
    def __init__(
        self,
        invite: Invite,
        name: str,
        seat: Wish,
        token: str | None,
        package: packages.Package | None = None,
        session: str = "",
    ) -> None:
        if seat not in ("any", "all", "watch", *range(1, MAX_SEATS + 1)):
            raise PotError(
                f'A seat is a number from 1 to {MAX_SEATS}, "any", "all" or "watch", not {seat!r}.'
            )
        self.reached_by = invite
        """The invite that this player came with, with the addresses that others are to use."""
        self.token = token or secrets.token_hex(16)
        """What holds the seat. Give it to `join` to come back."""
        self.server: HomeServer | None = None
        """The child process, if this player hosts in one."""
        self.seat = 0
        """The seat that acts: 0 for a spectator. One who holds several seats may set it."""
        self._news: SimpleQueue[News] = SimpleQueue()
        self._mirror: Mirror | None = None
        self._left = False
        self._saved: SavedTable | None = None
        self.closing = ExitStack()
        """What is closed with the player."""
        self._connection = Connection(
            background.reactor(), invite, self.token, name, seat, self._news.put, package, session
        )
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            # With no limit: a large package takes its time, and a dead link reports itself.
            self.wait_until(lambda: self._mirror is not None, inf)
            on_failure.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Leave the table. A host's child server stops."""
        self._connection.close()
        self._left = True
        self.closing.close()

    @property
    def mirror(self) -> Mirror:
        """All that this player has been told: the view, the people, the log and the link's state."""
        self._catch_up()
        assert self._mirror
        return self._mirror

    def ask(self, request: AnyRequest, timeout: float = TIMEOUT) -> None:
        """Make any request. On return it is stored, and the view shows it.

        Raises RefusedError with the table's reason. After a TimeoutError the request may yet apply, once.
        """
        if self._left:
            raise PotError("This player has left the table.")
        self._catch_up()  # The acting seat may have changed.
        seq = self._connection.ask(self.seat, request)
        deadline = monotonic() + timeout
        while True:
            news = self._wait(deadline)
            if isinstance(news, Refused) and news.seq == seq:
                raise RefusedError(news.reason)
            if isinstance(news, Done) and news.seq == seq:
                return

    def wait_until(self, condition: Callable[[], object], timeout: float = TIMEOUT) -> None:
        """Take in news until the condition holds, or raise TimeoutError."""
        deadline = monotonic() + timeout
        while not condition():
            self._wait(deadline)

    def _catch_up(self) -> None:
        while not self._news.empty():
            self._hear(self._news.get())

    def _wait(self, deadline: float) -> News | None:
        """The next news, if soon: a condition that asks another player may turn true with none."""
        status = self._mirror.status if self._mirror else Status("connecting")
        if status.state == "closed":
            raise PotError(status.reason)
        if monotonic() > deadline:
            raise TimeoutError(f"Timed out waiting for the table. {status.reason}".strip())
        try:
            return self._hear(self._news.get(timeout=0.02))
        except Empty:
            return None

    def _hear(self, news: News) -> News:
        if self._mirror:
            self._mirror.hear(news)
        elif isinstance(news, Seated):
            self._mirror = Mirror(news)
        if isinstance(news, Seated) and self._mirror and self.seat not in (seats := self._mirror.me.seats):
            self.seat = seats[0] if seats else 0
        if isinstance(news, Saved):
            self._saved = news.table
        if isinstance(news, Status) and news.state == "closed":
            raise PotError(news.reason)
        return news
