"""One client's connection: its greeting, its messages, and the limits on them."""

import logging
import re
from collections.abc import Coroutine
from http import HTTPStatus
from typing import Any

from msgspec import DecodeError, json
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure
from websockets.frames import BINARY, Frame
from websockets.http11 import Request, Response
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from pot.errors import PotError
from pot.model.state import SPECTATOR
from pot.package import MAX_BYTES
from pot.protocol import messages
from pot.protocol.link import Link
from pot.protocol.messages import (
    Ask,
    Asked,
    Fetch,
    Goodbye,
    Grab,
    Greeting,
    Hello,
    Open,
    Opened,
    Refused,
    Release,
)
from pot_server.outlet import Outlet
from pot_server.room import Room, framed
from pot_server.tables import Tables

RATE = 1000
"""What a client may spend in a second, and at once: 1 for a message, and more for one that is large."""
MAX_DEBT = 1000
"""A client that has overspent waits; one that goes on sending this far past its allowance is dropped."""
GREETING_SECONDS = 20
PING_SECONDS = 20
SILENT_SECONDS = 60

_log = logging.getLogger(__name__)
_PATH = re.compile(r"/tables(?:/([0-9a-f]{16}))?")


class Guest(Link):
    socket: ServerProtocol

    def __init__(self, reactor: Any, tables: Tables, guests: set["Guest"]) -> None:
        super().__init__(ServerProtocol(max_size=messages.MAX_MESSAGE))
        self.player = 0
        self.viewer = SPECTATOR
        self.heard: float = reactor.seconds()
        self._came = self.heard
        self._reactor = reactor
        self._tables = tables
        self._guests = guests
        self._table = ""
        self._room: Room | None = None
        self._greeted = False
        self._closed = False
        self._allowance = float(RATE)
        self._chunk: Deferred[bytes] | None = None

    def connectionMade(self) -> None:
        self._guests.add(self)
        self.outlet = Outlet(self.transport)

    def connectionLost(self, reason: Failure | None = None) -> None:
        self._guests.discard(self)
        self._leave()

    def write(self, data: bytes) -> None:
        if not self._closed:
            self.outlet.write(data)

    def dismiss(self, code: Goodbye, reason: str) -> None:
        if self.socket.state is OPEN and not self._closed:
            # A close frame holds 123 bytes of text.
            self.socket.fail(code, reason.encode()[:123].decode(errors="ignore"))
            self.flush()
        self._leave()

    def check(self, now: float) -> None:
        """Called now and then, to be rid of links that died without a close."""
        if now - self.heard > SILENT_SECONDS or (not self._greeted and now - self._came > GREETING_SECONDS):
            self.transport.abortConnection()
        elif now - self.heard > PING_SECONDS and self.socket.state is OPEN:
            self.socket.send_ping(b"")
            self.flush()

    def dataReceived(self, data: bytes) -> None:
        now = self._reactor.seconds()
        self._allowance = min(RATE, self._allowance + max(0, now - self.heard) * RATE) - len(data) / 2000
        self.heard = now
        super().dataReceived(data)
        if self._allowance < 0 and not self._closed:
            self.transport.pauseProducing()
            self._allowance = max(self._allowance, -2 * RATE)
            self._reactor.callLater(-self._allowance / RATE, self.transport.resumeProducing)

    def flush(self) -> None:
        self._allowance -= len(self.socket.writes)  # Pings are not free.
        super().flush()

    def handshake_received(self, event: Request | Response) -> None:
        assert isinstance(event, Request)
        if path := _PATH.fullmatch(event.path):
            self._table = path[1] or ""
            self.socket.send_response(self.socket.accept(event))
        else:
            self.socket.send_response(self.socket.reject(HTTPStatus.NOT_FOUND, "This is a POT server.\n"))

    def message_received(self, data: bytes | bytearray, binary: bool) -> None:
        if self._closed:
            return
        if self._allowance < -MAX_DEBT:
            self.dismiss(Goodbye.RETRY, "Too many messages at once.")
        elif room := self._room:
            self._allowance -= 1
            self._play(room, data)
        elif not self._greeted:
            self._greeted = True
            Deferred.fromCoroutine(self._guarded(self._greet(data)))
        elif binary and self._chunk:
            chunk, self._chunk = self._chunk, None
            chunk.callback(bytes(data))
        else:
            self.dismiss(Goodbye.FINAL, "Wait for the answer to the greeting.")

    def _play(self, room: Room, data: bytes | bytearray) -> None:
        try:
            message = messages.from_client.decode(data)
        except (DecodeError, UnicodeError, RecursionError) as error:
            try:
                room.tell(
                    self, Refused(json.decode(data, type=Asked).seq, f"Malformed request: {error}"[:300])
                )
            except (DecodeError, UnicodeError, RecursionError):
                self.dismiss(Goodbye.FINAL, f"Malformed message: {error}")
            return
        match message:
            case Ask():
                self._allowance -= room.ask(self, message) / 10
            case Grab():
                room.grab(self, message)
            case Release():
                room.release(self)
            case Fetch():
                self._allowance -= 10
                chunk = room.zipped[message.offset : message.offset + messages.CHUNK]
                room.send(self, Frame(BINARY, chunk).serialize(mask=False))
            case _:
                self.dismiss(Goodbye.FINAL, "A connection has one greeting.")

    async def _guarded(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except PotError as error:
            self.dismiss(Goodbye.FINAL, str(error))
        except Exception as error:
            _log.exception("Could not open a table")
            self.dismiss(Goodbye.RETRY, f"The server could not open the table: {error}")

    async def _greet(self, data: bytes | bytearray) -> None:
        try:
            version = json.decode(data, type=Greeting).version
            if version != messages.VERSION:
                older = "your POT" if version < messages.VERSION else "the server"
                raise PotError(
                    f"The server speaks protocol {messages.VERSION}, not {version}: update {older}."
                )
            greeting = messages.from_client.decode(data)
        except (DecodeError, UnicodeError, RecursionError) as error:
            raise PotError(f"Malformed greeting: {error}") from error
        if not isinstance(greeting, Hello | Open) or isinstance(greeting, Hello) != bool(self._table):
            raise PotError("Greet /tables/ID with hello, and /tables with open.")
        if not self._tables.admits(self._table, greeting.secret):
            raise PotError("This server does not know that invite. Ask the host for a new one.")
        if isinstance(greeting, Open):
            await self._open(greeting)
            return
        room = await self._tables.room(self._table)
        if not self._closed:
            room.enter(self, greeting)
            self._room = room

    async def _open(self, request: Open) -> None:
        shelved = await self._tables.package(request.package)
        if not shelved:
            if request.size > MAX_BYTES:
                raise PotError(f"A package may have {MAX_BYTES >> 20} MB at most.")
            zipped = bytearray()
            while len(zipped) < request.size:
                self._chunk = Deferred()
                self.write(framed(Fetch(len(zipped))))
                zipped += await self._chunk
                self._allowance = RATE  # We asked for it.
            shelved = await self._tables.unzip(bytes(zipped))
        table = await self._tables.open(shelved, request.seats, request.options)
        self.write(framed(Opened(table, self._tables.secret(table))))

    def _leave(self) -> None:
        self._closed = True
        room, self._room = self._room, None
        if room:
            room.leave(self)
