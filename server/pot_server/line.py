"""One connection, whatever it is for: its handshake, its greeting, and the limits on what it sends."""

import logging
import ssl
from collections.abc import Callable, Coroutine
from http import HTTPStatus
from math import inf
from typing import Any, Protocol

from msgspec import Struct
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import CONNECTING, OPEN
from websockets.server import ServerProtocol

from pot.errors import PotError
from pot.protocol import messages
from pot.protocol.link import Link
from pot.protocol.messages import Fetch, Goodbye
from pot.protocol.tls import Cipher
from pot_server.addresses import tidy
from pot_server.frames import count_frames, first_frame, framed
from pot_server.output import Output
from pot_server.owners import Unavailable
from pot_server.rations import TIME_PRICE
from pot_server.sql import Away, public_cause
from pot_server.strangers import Strangers

RATE = 1000
"""What a client may spend in a second, and at once: 1 for a frame, and more for one that is large or slow."""
MAX_WAITING = 500
"""A client that has overspent waits; one that has more frames than this lined up by then is dropped."""
_PER_SECOND = RATE * TIME_PRICE
GREETING_BYTES = 1 << 16
"""All that is taken from someone who has yet to show a secret."""
GREETING_SECONDS = 20
PING_SECONDS = 20
SILENT_SECONDS = 60
CLOSING_SECONDS = 5
_CHUNK_REST = 0.02
"""Seconds between chunks on a crowded server, so that a quick upload leaves the reactor to the moves."""
_ONLY_TLS = (
    b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\nThis is a POT server. It speaks only TLS.\n"
)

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


class Line(Link):
    socket: ServerProtocol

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
        super().__init__(ServerProtocol(max_size=messages.MAX_MESSAGE))
        self.reactor = reactor
        self.address = address
        """The client's."""
        self.desk: Desk | None = None
        self.hear: Callable[[bytes | bytearray, bool], None] = self._greet
        """Takes each message, and whether it is binary."""
        self.onward: Callable[[bytes], None] | None = None
        """Takes all that the client sends, unread, once another process answers the link."""
        self.heard: float = reactor.seconds()
        self.allowance = float(RATE)
        self.closed = False
        self._deadline = self.heard + GREETING_SECONDS
        """When the link is cut, if the client is still to greet or has been told to go."""
        self._unread = bytearray()
        self._credit = GREETING_BYTES
        self._route = route
        self._lines = lines
        self._strangers = strangers
        self._tls = tls
        self._cipher: Cipher | None = None
        self._held = False
        self._greeted = False
        self.known = False
        """Whether it has shown a secret."""
        self._chunk: Deferred[bytes] | None = None

    def connectionMade(self) -> None:
        self._lines.add(self)
        self.output = Output(self.transport)
        self._strangers.add(self, self.address, self.transport.abortConnection)

    def connectionLost(self, reason: Failure | None = None) -> None:
        self._lines.discard(self)
        self._strangers.discard(self)
        self._leave()

    @property
    def lagging(self) -> bool:
        return bool(self.output.backlog)

    def write(self, data: bytes) -> None:
        if not self.closed:
            self.output.write(self._cipher.seal(data) if self._cipher else data)

    def send(self, message: Struct) -> None:
        self.write(framed(message))

    def send_binary(self, data: bytes | bytearray) -> None:
        self.write(Frame(Opcode.BINARY, data).serialize(mask=False))

    def send_chunk(self, data: bytes, offset: int) -> None:
        self.send_binary(data[offset : offset + messages.CHUNK])

    async def fetch(self, size: int, saved: bool = False) -> bytes:
        """Have the client send a package, or a saved table, chunk by chunk."""
        self.trust()
        chunks = []
        for offset in range(0, size, messages.CHUNK):
            self._chunk = Deferred()
            self.send(Fetch(offset, saved))
            chunk = await self._chunk
            if len(chunk) != min(messages.CHUNK, size - offset):
                raise PotError(
                    f"That chunk of the {'saved table' if saved else 'package'} has the wrong size."
                )
            chunks.append(chunk)
            self.allowance = RATE  # We asked for it.
            if len(chunk) == messages.CHUNK:
                await deferLater(self.reactor, _CHUNK_REST * crowding(self._lines))
        if len(chunks) < 4:
            return b"".join(chunks)
        # Copying megabytes takes milliseconds, and `join` does that without the interpreter.
        return await deferToThreadPool(self.reactor, self.reactor.getThreadPool(), b"".join, chunks)

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        """Start work whose failure ends the link."""
        Deferred.fromCoroutine(self._guarded(work))

    def expect_goodbye(self) -> None:
        """The client has had its answer, and is cut off if it lingers."""
        self._deadline = self.reactor.seconds() + GREETING_SECONDS

    def come_from(self, address: str) -> None:
        """The client's address, by the word of a proxy or a peer."""
        self.address = address or self.address
        self._strangers.add(self, self.address, self.transport.abortConnection)

    def hold(self, held: bool) -> None:
        """Stop reading, or go on."""
        if held:
            self._held = True
            self.transport.pauseProducing()
        elif self._held:
            self._held = False
            self.transport.resumeProducing()

    def dismiss(self, code: Goodbye, reason: str) -> None:
        if self.closed:
            return
        if self.onward:
            self.finish()  # A close might land in the middle of one of the owner's frames.
        else:
            # A close frame holds 123 bytes of text.
            self.socket.fail(code, reason.encode()[:123].decode(errors="ignore"))
            self.flush()

    def finish(self) -> None:
        if self._cipher:
            self.output.write(self._cipher.close())
        # Closing with input unread resets the link, and the client may then never learn the reason.
        self.transport.loseWriteConnection()
        self._deadline = self.reactor.seconds() + CLOSING_SECONDS
        self.hold(False)
        self._leave()

    def check(self, now: float) -> None:
        """Called now and then, to be rid of links that died without a close."""
        if now - self.heard > SILENT_SECONDS or now > self._deadline:
            self.transport.abortConnection()
        elif now - self.heard > PING_SECONDS and self.socket.state is OPEN and not self.onward:
            self.socket.send_ping(b"")
            self.flush()

    def dataReceived(self, data: bytes) -> None:
        now = self.reactor.seconds()
        earned = (now - self.heard) * RATE if now > self.heard else 0
        self.allowance = min(RATE, self.allowance + earned) - len(data) / 2000
        if self._unread and int(now) != int(self.heard) and self.known and self.socket.state is OPEN:
            # On a slow link its pings wait behind a long message, and it would take us for dead.
            self.socket.send_pong(b"")
            self.flush()
        self.heard = now
        try:
            if self.known:
                self._read(self._cipher.open(data) if self._cipher else data)
            else:
                self._read_stranger(data)
        except ssl.SSLError as error:
            if error.reason == "HTTP_REQUEST":
                self.output.write(_ONLY_TLS)
            self.finish()
        if self.allowance < 0:
            self._pause()

    def _pause(self) -> None:
        if not self.closed and count_frames(self._unread) > MAX_WAITING:
            self.dismiss(Goodbye.RETRY, "Too many messages at once.")
        self.transport.pauseProducing()
        self.allowance = max(self.allowance, -2 * RATE)
        self.reactor.callLater(0.02 - self.allowance / RATE, self._resume)

    def _resume(self) -> None:
        if not self._held:
            self.transport.resumeProducing()
        self.dataReceived(b"")

    def _read_stranger(self, data: bytes) -> None:
        if self.closed:
            return
        if self._tls and not self._cipher:
            self._unread += data
            self._strangers.queue(self, self._shake_hands)
        else:
            text = self._cipher.open(data) if self._cipher else data
            if self._cipher and (reply := self._cipher.reply()):
                self.output.write(reply)
            if self.socket.state is not CONNECTING:
                self._read(text)
            elif text:
                super().dataReceived(text)
        self._credit -= len(data)
        if self._credit < 0 and not self.known:
            self.dismiss(Goodbye.FINAL, "The greeting is too long.")

    def _shake_hands(self) -> None:
        assert self._tls
        # Made only now, so that someone who says nothing costs next to nothing.
        self._cipher = Cipher(self._tls)
        hello, self._unread = bytes(self._unread), bytearray()
        self.dataReceived(hello)

    def _read(self, data: bytes | bytearray) -> None:
        """Take the whole frames that the client can pay for. `websockets` sees only the unusual ones."""
        if self._unread:
            self._unread += data
            data = self._unread
        start, now = 0, self.heard
        if self.onward and data and not self.closed:
            self.onward(bytes(data))
            start, self.allowance = len(data), RATE
        while start < len(data) and self.allowance >= 0 and not self.closed:
            end, text = first_frame(data, start)
            if not end:
                break
            if text is None or self.in_parts:
                super().dataReceived(bytes(data[start:end]))
            else:
                self.hear(text, False)
            start, before, now = end, now, self.reactor.seconds()
            # By the clock, since a request may be dear to decide and then be refused.
            cost = (now - before) * _PER_SECOND
            self.allowance -= cost if cost > 1 else 1
        if self.closed:
            self._unread.clear()
        elif data is self._unread:
            del self._unread[:start]
        elif start < len(data):
            self._unread += data[start:]

    def handshake_received(self, event: Request | Response) -> None:
        assert isinstance(event, Request)
        socket = self.socket
        if socket.eof_sent:
            return  # What came behind the request was no WebSocket.
        if not self._tls and (forwarded := event.headers.get_all("X-Forwarded-For")):
            # The proxy's entry is the last. Those before it are the client's own word.
            self.come_from(tidy(forwarded[-1].rpartition(",")[2]))
        if isinstance(found := self._route(self, event.path), tuple):
            socket.send_response(socket.reject(*found))
        else:
            self.desk = found
            socket.send_response(socket.accept(event))
        self.flush()

    def message_received(self, data: bytes | bytearray, binary: bool) -> None:
        self.hear(data, binary)

    def _greet(self, data: bytes | bytearray, binary: bool) -> None:
        if not self.desk or self.closed or self.socket.state is not OPEN:
            return
        if not self._greeted:
            self._greeted = True
            self._deadline = inf
            self.run(self._admit(self.desk, data))
        elif binary and self._chunk:
            chunk, self._chunk = self._chunk, None
            chunk.callback(bytes(data))
        else:
            self.dismiss(Goodbye.FINAL, "Wait for the answer to the greeting.")

    async def _admit(self, desk: Desk, greeting: bytes | bytearray) -> None:
        await desk.greet(greeting)
        if self.hear != self._greet:  # A desk listens on only to those who have shown a secret.
            self.trust()

    def trust(self) -> None:
        """It has shown a secret."""
        self.known = True
        self._strangers.discard(self)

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

    def _leave(self) -> None:
        self.closed, self.hear = True, self._greet
        desk, self.desk = self.desk, None
        if desk:
            desk.leave()
