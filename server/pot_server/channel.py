"""The server's end of a WebSocket, as bytes: its TLS, the pace at which it is read, and its end."""

import ssl
from collections.abc import Callable
from math import inf
from typing import Any

from msgspec import Struct
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import CONNECTING, OPEN
from websockets.server import ServerProtocol

from pot.protocol import messages
from pot.protocol.link import Link
from pot.protocol.messages import Goodbye
from pot.protocol.tls import Cipher
from pot_server.buffers import Buffers
from pot_server.frames import count_frames, first_frame, framed, is_utf8
from pot_server.output import Output
from pot_server.rations import TIME_PRICE, Ration

RATE = 1000
"""What a client may spend in a second, and at once: 1 for a frame, and more for one that is large or slow."""
MAX_WAITING = 500
"""A client that has overspent waits; one that has more frames than this lined up by then is dropped."""
MAX_UNREAD = 128 << 20
"""Bytes of messages that are unfinished or must wait, on all the links of a process together."""
PING_SECONDS = 20
SILENT_SECONDS = 60
CLOSING_SECONDS = 5
_PER_SECOND = RATE * TIME_PRICE
_DEAR = 2
"""A frame that costs more than this counts against the link's `ration` too."""
_ONLY_TLS = (
    b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\nThis is a POT server. It speaks only TLS.\n"
)

_unread = Buffers(MAX_UNREAD)


class Channel(Link):
    socket: ServerProtocol

    def __init__(self, reactor: Any, hear: Callable[[bytes | bytearray, bool], None]) -> None:
        super().__init__(ServerProtocol(max_size=messages.MAX_MESSAGE))
        self.reactor = reactor
        self.hear = hear
        """Takes each message, and whether it is binary."""
        self.onward: Callable[[bytes], None] | None = None
        """Takes all that the client sends, unread, once another process answers the link."""
        self.heard: float = reactor.seconds()
        self.allowance = float(RATE)
        self.ration: Ration | None = None
        """One that it shares with other links, so that together they take no more than one could."""
        self.known = False
        """Whether it has shown a secret."""
        self.closed = False
        self.deadline = inf
        """When the link is cut, if the client is still to greet or has been told to go."""
        self._unread = bytearray()
        self._cipher: Cipher | None = None
        self._held = False

    def stranger_sent(self, data: bytes) -> None:
        """It takes the place of `take` until the client is `known`."""
        raise NotImplementedError

    def connectionMade(self) -> None:
        self.output = Output(self.transport)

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

    def dismiss(self, code: Goodbye | CloseCode, reason: str) -> None:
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
        self.output.end()
        self.deadline = self.reactor.seconds() + CLOSING_SECONDS
        self.hold(False)
        self.ended()

    def ended(self) -> None:
        """Nothing more is read or sent."""
        self.closed, self._unread, self.parts = True, bytearray(), bytearray()

    def check(self, now: float) -> None:
        """Called now and then, to be rid of links that died without a close."""
        if now - self.heard > SILENT_SECONDS or now > self.deadline:
            self.transport.abortConnection()
        elif now - self.heard > PING_SECONDS and self.socket.state is OPEN and not self.onward:
            self.socket.send_ping(b"")
            self.flush()

    @property
    def buffered(self) -> int:
        return len(self._unread) + len(self.parts)

    def shed(self) -> None:
        self.dismiss(Goodbye.RETRY, "The server has too much to read just now.")

    def hold(self, held: bool) -> None:
        """Stop reading, or go on."""
        if held:
            self._held = True
            self.transport.pauseProducing()
        elif self._held:
            self._held = False
            self.transport.resumeProducing()

    def dataReceived(self, data: bytes) -> None:
        now = self.reactor.seconds()
        earned = (now - self.heard) * RATE if now > self.heard else 0
        allowance = self.allowance + earned
        self.allowance = (allowance if allowance < RATE else RATE) - len(data) / 2000
        if self._unread and int(now) != int(self.heard) and self.known and self.socket.state is OPEN:
            # On a slow link its pings wait behind a long message, and it would take us for dead.
            self.socket.send_pong(b"")
            self.flush()
        self.heard = now
        try:
            if self.known:
                self._read(self._cipher.open(data) if self._cipher else data)
            elif not self.closed:
                self.stranger_sent(data)
        except ssl.SSLError as error:
            if error.reason == "HTTP_REQUEST":
                self.output.write(_ONLY_TLS)
            self.finish()
        if self.allowance < 0:
            self._pause()

    def take(self, data: bytes) -> None:
        """Read bytes that may still be of the handshakes. Raises SSLError."""
        if self._cipher:
            data = self._cipher.open(data)
            if reply := self._cipher.reply():
                self.output.write(reply)
        # Line by line, so that `websockets` keeps no part of a frame that came behind the request.
        while data and self.socket.state is CONNECTING and not self.closed:
            line, end, data = data.partition(b"\n")
            super().dataReceived(line + end)
        self._read(data)

    def message_received(self, data: bytes | bytearray, binary: bool) -> None:
        if binary or is_utf8(data):
            self.hear(data, binary)
        else:
            self.dismiss(CloseCode.INVALID_DATA, "A text message must be UTF-8.")

    def _pause(self) -> None:
        if count_frames(self._unread) > MAX_WAITING:
            self.dismiss(Goodbye.RETRY, "Too many messages at once.")
        self.transport.pauseProducing()
        self.allowance = max(self.allowance, -2 * RATE)
        self.reactor.callLater(0.02 - self.allowance / RATE, self._resume)

    def _resume(self) -> None:
        if not self._held:
            self.transport.resumeProducing()
        self.dataReceived(b"")

    def _read(self, data: bytes | bytearray) -> None:
        """Take the whole frames that the client can pay for. `websockets` sees only the unusual ones."""
        fresh = len(data)
        if self._unread:
            self._unread += data
            data = self._unread
        start, size, now, ration = 0, len(data), self.heard, self.ration
        if self.onward and data and not self.closed:
            self.onward(bytes(data))
            start, self.allowance = size, RATE
        while start < size and (had := self.allowance) >= 0 and not self.closed:
            end, text = first_frame(data, start)
            if not end:
                break
            if ration and ration.overdrawn and (wait := ration.wait):
                self.allowance = -wait * RATE
                break
            if text is None or self.in_parts:
                super().dataReceived(bytes(data[start:end]))
            else:
                self.hear(text, False)
            start, before, now = end, now, self.reactor.seconds()
            # By the clock, since a request may be dear to decide and then be refused.
            cost = (now - before) * _PER_SECOND
            self.allowance = left = self.allowance - (cost if cost > 1 else 1)
            if had - left > _DEAR and ration:
                ration.charge((had - left) / RATE)
        if (start < size or self.in_parts or data is self._unread) and not self.closed:
            if data is self._unread:
                del self._unread[:start]
            else:
                self._unread += data[start:]
            _unread.grow(self, fresh)
