"""A player's standing connection to a table. It comes back by itself, and loses or doubles no request."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from random import uniform
from threading import Lock
from typing import Any, Literal

from msgspec import Struct
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThreadPool

from pot import folders
from pot.client.wire import Lost, Wire, dial
from pot.engine.players import Wish
from pot.engine.saving import SavedTable
from pot.engine.sitting import AnyRequest
from pot.errors import PotError
from pot.package import MAX_BYTES, Cache, Package, from_zip
from pot.protocol import messages
from pot.protocol.invite import Invite
from pot.protocol.messages import Ask, Done, Fetch, Hello, Open, Opened, Refused, ToClient, Welcome

WINDOW = 200
"""The most requests on their way at once. A server takes many more for a flood."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Seated:
    """A welcome, with the package that it names."""

    welcome: Welcome
    package: Package


@dataclass(frozen=True)
class Status:
    """The state of the link. While it is `lost`, requests wait; `closed` is for good."""

    state: Literal["connecting", "connected", "lost", "closed"]
    reason: str = ""


News = Seated | Status | ToClient


class Connection:
    """Any thread may call it. The listener is called in the reactor's thread."""

    def __init__(
        self,
        reactor: Any,
        invite: Invite,
        token: str,
        name: str,
        wish: Wish,
        listener: Callable[[News], None],
        package: Package | None = None,
    ) -> None:
        if not invite.table:
            raise PotError("That invite is for opening tables on a server, and names no table to join.")
        self._reactor = reactor
        self._invite = invite
        self._hello = Hello(
            messages.VERSION, invite.secret, token, name[: messages.MAX_NAME] or "Player", wish
        )
        self._listener = listener
        self._package = package
        self._cache = Cache(folders.cache() / "packages")
        self._numbers: count[int] | None = None
        self._numbering = Lock()
        self._unsent: deque[Ask] = deque()
        self._unanswered: dict[int, Ask] = {}
        self._wire: Wire | None = None
        self._welcomed = False
        self._closed = False
        self._failures = 0
        reactor.callFromThread(lambda: Deferred.fromCoroutine(self._stay()))

    def ask(self, seat: int, request: AnyRequest) -> int:
        """Send a request, now or once the link is back. A Done or a Refused will have the number returned."""
        assert self._numbers, "wait to be seated"
        with self._numbering:  # A request that overtook an earlier one would void it.
            ask = Ask(next(self._numbers), seat, request)
            if len(messages.encode(ask)) > messages.MAX_MESSAGE:
                raise PotError("That request is too large.")
            self._reactor.callFromThread(self._ask, ask)
        return ask.seq

    def mention(self, message: Struct) -> None:
        """Send a passing message, or drop it if the link is down."""
        self._reactor.callFromThread(self._send, message)

    def close(self) -> None:
        self._closed = True
        self._reactor.callFromThread(self._hang_up)

    def _hang_up(self) -> None:
        if self._wire:
            self._wire.close()

    def _ask(self, ask: Ask) -> None:
        self._unsent.append(ask)
        self._fill_window()

    def _fill_window(self) -> None:
        while self._unsent and len(self._unanswered) < WINDOW:
            ask = self._unsent.popleft()
            self._unanswered[ask.seq] = ask
            self._send(ask)

    def _send(self, message: Struct) -> None:
        if self._wire and self._welcomed:
            self._wire.send(message)

    async def _stay(self) -> None:
        while not self._closed:
            try:
                await self._play()
            except Exception as error:
                if not isinstance(error, PotError):
                    _log.exception("The connection failed")
                if self._closed:
                    return
                if not (self._numbers and isinstance(error, Lost) and not error.final):
                    self._listener(Status("closed", str(error)))
                    return
                self._listener(Status("lost", str(error)))
            # Spread out, so that a restarted server is not met by all its clients at once.
            await deferLater(self._reactor, min(2, 0.1 * 2 ** min(self._failures, 5)) * uniform(0.5, 1))
            self._failures += 1

    async def _play(self) -> None:
        wire = self._wire = await dial(self._reactor, self._invite)
        early: deque[ToClient] = deque()
        try:
            if not self._closed:
                wire.send(self._hello)
            while not self._closed:
                message = early.popleft() if early else await wire.receive()
                if isinstance(message, Welcome):
                    self._seat(wire, message, await self._find_package(wire, message, early))
                elif not isinstance(message, bytes):
                    if isinstance(message, Done | Refused):
                        self._unanswered.pop(message.seq, None)
                        self._fill_window()
                        self._failures = 0
                    self._listener(message)
        finally:
            self._wire, self._welcomed = None, False
            wire.close()

    def _seat(self, wire: Wire, welcome: Welcome, package: Package) -> None:
        self._numbers = self._numbers or count(welcome.seq + 1)
        if not self._welcomed:
            self._welcomed = True
            for ask in self._unanswered.values():
                wire.send(ask)
            if not self._unanswered:
                self._failures = 0
        self._listener(Seated(welcome, package))

    async def _find_package(self, wire: Wire, welcome: Welcome, early: deque[ToClient]) -> Package:
        """The table's package: the one in hand, a cached one, or else the server's."""
        if not (self._package and self._package.hash == welcome.package):
            self._package = await _in_thread(self._reactor, self._cache.get, welcome.package)
        if not self._package:
            if welcome.size > MAX_BYTES:
                raise PotError("The table's package is too large.")
            zipped = bytearray()
            while len(zipped) < welcome.size:
                self._listener(Status("connecting", f"Fetching the game: {len(zipped) / welcome.size:.0%}"))
                wire.send(Fetch(len(zipped)))
                while not isinstance(message := await wire.receive(), bytes):
                    early.append(message)
                if not message:
                    break
                zipped += message
            self._package = await _in_thread(self._reactor, self._keep, bytes(zipped), welcome.package)
        assert self._package
        return self._package

    def _keep(self, zipped: bytes, content_hash: str) -> Package:
        package = from_zip(zipped)
        if package.hash != content_hash:
            raise PotError("The server sent another package than the one that it named.")
        with suppress(OSError, PotError):  # With no cache, it is only fetched again next time.
            self._cache.put(package)
        return package


def _in_thread(reactor: Any, function: Any, *args: Any) -> "Deferred[Any]":
    return deferToThreadPool(reactor, reactor.getThreadPool(), function, *args)


async def open_table(
    reactor: Any,
    server: Invite,
    package: Package,
    seats: int,
    options: Mapping[str, str],
    saved: SavedTable | None = None,
) -> Invite:
    """Open a table on a server, set up anew or as it was saved. The package is sent if it is asked for."""
    if server.table:
        raise PotError("That is an invite to a table. Opening one needs the invite that the server printed.")
    zipped = await _in_thread(reactor, package.zipped)
    state = messages.encode(saved) if saved else b""
    wire = await dial(reactor, server)
    try:
        wire.send(
            Open(messages.VERSION, server.secret, package.hash, len(zipped), seats, dict(options), len(state))
        )
        while not isinstance(message := await wire.receive(), Opened):
            if isinstance(message, Fetch):
                wire.send(
                    (state if message.saved else zipped)[message.offset : message.offset + messages.CHUNK]
                )
        return replace(server, table=message.table, secret=message.secret)
    finally:
        wire.close()
