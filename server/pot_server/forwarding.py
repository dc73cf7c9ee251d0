"""Passes a link on to the process that has its table, so that a client may come to any of them."""

import logging
import ssl
from collections.abc import Awaitable, Callable
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.internet.error import ConnectError, ConnectingCancelledError, DNSLookupError
from twisted.internet.task import deferLater
from twisted.python.failure import Failure
from websockets.client import ClientProtocol
from websockets.http11 import Request, Response
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from pot.protocol.invite import Endpoint
from pot.protocol.link import Link
from pot.protocol.tls import Cipher
from pot_server.line import Desk, Line
from pot_server.output import Output
from pot_server.owners import Elsewhere, Unavailable

DIAL_SECONDS = 2
"""An owner that takes longer may be frozen. The client tries again, and so finds out."""
DESERTED = HTTPStatus.CONFLICT
"""An owner's answer when it gives the table up instead."""
_RELEASE_SECONDS = 0.05
_TRIES = 3
_CLOSE = 0x88
"""The first byte of a closing frame. That of a ping or a pong is higher, and that of a message lower."""

_log = logging.getLogger(__name__)


class ForwardingDesk:
    """Stands before a desk, which hears nothing of a link that is another process's to answer."""

    def __init__(
        self, line: Line, desk: Desk, find: Callable[[], Awaitable[Endpoint | None]], path: str | None
    ) -> None:
        """With no `path` to ask for there, the link has been passed on once, and goes no further."""
        self._line = line
        self._desk = desk
        self._find = find
        self._path = path
        self._bridge: Bridge | None = None

    async def greet(self, data: bytes | bytearray) -> None:
        line = self._line
        for _ in range(_TRIES):
            owner = await self._find()
            if line.closed:
                return
            if not owner:
                await self._desk.greet(data)
                return
            if not self._path:
                break
            self._bridge = Bridge(line, owner, self._path, data)
            if await self._bridge.open():
                return
            await deferLater(line.reactor, _RELEASE_SECONDS)
        raise Elsewhere

    def leave(self) -> None:
        if self._bridge:
            self._bridge.close()
        self._desk.leave()


class Bridge(Link):
    """After the greeting it carries bytes unread, pings too. All limits but a stranger's are the owner's."""

    socket: ClientProtocol

    def __init__(self, line: Line, owner: Endpoint, path: str, greeting: bytes | bytearray) -> None:
        super().__init__(ClientProtocol(parse_uri(f"wss://{owner}{path}")))
        self._line = line
        self._owner = owner
        self._greeting = greeting
        self._cipher = Cipher.to(owner)
        self._opened: Deferred[bool] = Deferred()
        self._joined = False

    async def open(self) -> bool:
        """Whether the owner took the link. Raises Unavailable."""
        reactor, owner = self._line.reactor, self._owner
        dialling: Deferred[Any] = connectProtocol(HostnameEndpoint(reactor, *owner.address), self)  # type: ignore[no-untyped-call]
        try:
            dialling.addCallback(lambda _: self._opened)
            return bool(await dialling.addTimeout(DIAL_SECONDS, reactor, _too_slow))
        except (ConnectError, ConnectingCancelledError, DNSLookupError, CancelledError) as error:
            if not self._line.closed:
                _warn(owner, str(error), reactor.seconds() // 60)
            raise Unavailable("Another of the server's processes does not answer.") from error

    def close(self) -> None:
        if self.transport:
            # What the client said last must still arrive.
            self.transport.resumeProducing()
            self.transport.loseConnection()

    def connectionMade(self) -> None:
        self._output = Output(self.transport)
        if self._line.closed:
            self.close()
        else:
            self.dataReceived(b"")

    def connectionLost(self, reason: Failure | None = None) -> None:
        if not self._opened.called:
            self._opened.errback(ConnectError("it hung up, or is no process of this server"))  # type: ignore[no-untyped-call]
        elif self._joined and not self._line.closed:
            self._line.finish()

    def write(self, data: bytes) -> None:
        self._output.write(self._cipher.seal(data))

    def dataReceived(self, data: bytes) -> None:
        cipher = self._cipher
        proved = cipher.ready
        try:
            text = cipher.open(data)
        except ssl.SSLError:
            self.transport.abortConnection()
            return
        if self._joined:
            if text:
                self._to_client(text)
        elif proved:
            super().dataReceived(text)
        elif cipher.ready and cipher.peer_key != self._owner.key:
            self.transport.abortConnection()  # The path holds the peers' secret.
        else:
            self._output.write(cipher.reply())
            if cipher.ready:
                self.socket.send_request(self.socket.connect())
                self.flush()

    def handshake_received(self, event: Request | Response) -> None:
        line = self._line
        if self.socket.state is not OPEN or line.closed:
            self.transport.abortConnection()
            if isinstance(event, Response) and event.status_code == DESERTED:
                self._opened.callback(False)
            return
        self.socket.send_text(self._greeting)
        self.flush()
        self._joined = True
        self._output.drained = lambda: line.hold(False)
        line.output.drained = self.transport.resumeProducing
        line.onward = self._to_owner
        self._opened.callback(True)

    def _to_owner(self, data: bytes) -> None:
        self.write(data)
        if self._output.backlog:
            self._line.hold(True)

    def _to_client(self, data: bytes) -> None:
        line = self._line
        if not line.known and data[0] < _CLOSE:
            line.trust()  # The owner sends a stranger only pongs and a close.
        line.write(data)
        if line.lagging and not line.closed:
            self.transport.pauseProducing()


@lru_cache
def _warn(owner: Endpoint, cause: str, minute: float) -> None:
    """Once a minute, and not for each of a crowd."""
    _log.warning("Cannot reach the process whose --peer is %s. %s", owner, cause)


def _too_slow(result: object, seconds: float) -> None:
    raise ConnectError(f"no answer in {seconds} seconds")  # type: ignore[no-untyped-call]
