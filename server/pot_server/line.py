"""One connection, whatever it is for: from a stranger's handshake and greeting to the desk that answers."""

import logging
import ssl
from collections.abc import Callable, Coroutine
from http import HTTPStatus
from math import inf
from typing import Any, Protocol

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure
from websockets.http11 import Request, Response
from websockets.protocol import OPEN

from pot.errors import PotError
from pot.protocol.messages import CHUNK, Goodbye
from pot.protocol.tls import Cipher
from pot_server.addresses import tidy
from pot_server.channel import Channel
from pot_server.owners import Unavailable
from pot_server.sql import Away, public_cause
from pot_server.strangers import Strangers
from pot_server.uploads import Upload

GREETING_BYTES = 1 << 16
"""All that is taken from someone who has yet to show a secret."""
GREETING_SECONDS = 20

_log = logging.getLogger(__name__)


class NotLoggedIn(PotError):
    """It ends a link with a code of its own, so that the client can offer a login."""


class Desk(Protocol):
    """What answers at a path. A PotError from `greet` ends the link, with its words."""

    async def greet(self, data: bytes | bytearray) -> None:
        """The first message. Until this sets the line's `hear`, only chunks that it fetches may follow."""

    def leave(self) -> None:
        """The link has ended. It is called once."""


Router = Callable[["Line", str], Desk | tuple[HTTPStatus, str]]
"""Finds the desk for a path, or else gives the plain page that answers it."""


def crowding(lines: set["Line"]) -> float:
    """From 0 for an empty server, where slow work is in nobody's way, to 1 for a thousand links or more."""
    return min(1, len(lines) / 1000)


class Line(Channel):
    def __init__(
        self,
        reactor: Any,
        route: Router,
        lines: set["Line"],
        strangers: Strangers,
        address: str,
        tls: ssl.SSLContext | None,
    ) -> None:
        """With no `tls` it is behind a proxy, whose word is taken for the client's address."""
        super().__init__(reactor, self._greet)
        self.address = address
        """The client's."""
        self.desk: Desk | None = None
        self.deadline = self.heard + GREETING_SECONDS
        self._credit = GREETING_BYTES
        self._route = route
        self._lines = lines
        self._strangers = strangers
        self._tls = tls
        self._greeted = False
        self._upload: Upload | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self._lines.add(self)
        self.come_from(self.address)

    def connectionLost(self, reason: Failure | None = None) -> None:
        self._lines.discard(self)
        self._strangers.discard(self)
        self.ended()

    def ended(self) -> None:
        super().ended()
        self.hear = self._greet
        if self._upload:
            self._upload.abandon()
        desk, self.desk = self.desk, None
        if desk:
            desk.leave()

    def come_from(self, address: str) -> None:
        """The client's address, which may be by the word of a proxy or a peer."""
        self.address = address or self.address
        self._strangers.add(self, self.address, self.transport.abortConnection)

    def trust(self) -> None:
        """It has shown a secret."""
        self.known = True
        self._strangers.admit(self)

    def expect_goodbye(self) -> None:
        """The client has had its answer, and is cut off if it lingers."""
        self.deadline = self.reactor.seconds() + GREETING_SECONDS

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        """Start work whose failure ends the link."""
        Deferred.fromCoroutine(self._guarded(work))

    def send_chunk(self, data: bytes, offset: int) -> None:
        self.send_binary(data[offset : offset + CHUNK])

    async def fetch(self, size: int, saved: bool = False) -> bytes:
        """Have the client send a package, or a saved table."""
        self.trust()
        self._upload = Upload(self)
        return await self._upload.fetch(size, saved, crowding(self._lines))

    def stranger_sent(self, data: bytes) -> None:
        if self._tls and not self._cipher:
            self._unread += data
            self._strangers.queue(self, self._shake_hands)
        else:
            self.take(data)
        self._credit -= len(data)
        if self._credit < 0 and not self.known:
            self.dismiss(Goodbye.FINAL, "The greeting is too long.")

    def _shake_hands(self) -> None:
        assert self._tls
        # Made only now, so that someone who says nothing costs next to nothing.
        self._cipher = Cipher(self._tls)
        hello, self._unread = bytes(self._unread), bytearray()
        self._credit += len(hello)
        self.dataReceived(hello)

    def handshake_received(self, event: Request | Response) -> None:
        assert isinstance(event, Request)
        socket = self.socket
        if not self._tls and (forwarded := event.headers.get_all("X-Forwarded-For")):
            # The proxy's entry is the last. Those before it are the client's own word.
            self.come_from(tidy(forwarded[-1].rpartition(",")[2]))
        if isinstance(found := self._route(self, event.path), tuple):
            socket.send_response(socket.reject(*found))
        else:
            self.desk = found
            socket.send_response(socket.accept(event))
        self.flush()

    def _greet(self, data: bytes | bytearray, binary: bool) -> None:
        if not self.desk or self.socket.state is not OPEN:
            return
        if self._greeted:
            if not (binary and self._upload and self._upload.take(bytes(data))):
                self.dismiss(Goodbye.FINAL, "Wait for the answer to the greeting.")
        elif self._strangers.full:
            self.dismiss(Goodbye.RETRY, "The server is full: its system allows it no more links.")
        else:
            self._greeted, self.deadline = True, inf
            self.run(self._admit(self.desk, data))

    async def _admit(self, desk: Desk, greeting: bytes | bytearray) -> None:
        await desk.greet(greeting)
        if self.hear != self._greet:  # A desk listens on only to those who have shown a secret.
            self.trust()

    async def _guarded(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except PotError as error:
            self.dismiss(Goodbye.LOG_IN if isinstance(error, NotLoggedIn) else Goodbye.FINAL, str(error))
        except Unavailable as error:
            self.dismiss(Goodbye.RETRY, str(error))
        except Away as error:
            self.dismiss(Goodbye.RETRY, f"The server must wait: {error}.")
        except Exception as error:
            _log.exception("Could not serve a client")
            self.dismiss(Goodbye.RETRY, f"The server could not do that. {public_cause(error)}")
