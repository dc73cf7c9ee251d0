"""One client's connection: its greeting, its messages, and the limits on them."""

import logging
import re
from collections.abc import Coroutine
from functools import partial
from http import HTTPStatus
from math import inf
from typing import Any

from msgspec import DecodeError, json
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import CONNECTING, OPEN
from websockets.server import ServerProtocol

from pot.errors import PotError
from pot.model.state import SPECTATOR
from pot.package import MAX_BYTES
from pot.protocol import messages
from pot.protocol.link import Link
from pot.protocol.messages import (
    Ask,
    Asked,
    Done,
    Fetch,
    Goodbye,
    Grab,
    Greeting,
    Hello,
    Open,
    Opened,
    Point,
    Refused,
    Release,
    Revise,
    Seek,
)
from pot_server.door import TIME_PRICE
from pot_server.frames import count_frames, first_frame, framed
from pot_server.outlet import Outlet
from pot_server.pointing import Pointing
from pot_server.room import Room
from pot_server.tables import Tables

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

_log = logging.getLogger(__name__)
_PATH = re.compile(r"/tables(?:/([0-9a-f]{16}))?")


class Guest(Link):
    socket: ServerProtocol

    def __init__(self, reactor: Any, tables: Tables, guests: set["Guest"]) -> None:
        super().__init__(ServerProtocol(max_size=messages.MAX_MESSAGE))
        self.player = 0
        self.viewer = SPECTATOR
        self.heard: float = reactor.seconds()
        self._deadline = self.heard + GREETING_SECONDS
        """When the link is cut, if the client is still to greet or has been told to go."""
        self._unread = bytearray()
        self._credit = GREETING_BYTES
        self._reactor = reactor
        self._tables = tables
        self._guests = guests
        self._table = ""
        self._room: Room | None = None
        self._pointing: Pointing | None = None
        self._greeted = False
        self._closed = False
        self._patching = False
        self._allowance = float(RATE)
        self._chunk: Deferred[bytes] | None = None

    def connectionMade(self) -> None:
        self._guests.add(self)
        self.outlet = Outlet(self.transport)

    def connectionLost(self, reason: Failure | None = None) -> None:
        self._guests.discard(self)
        self._leave()

    @property
    def lagging(self) -> bool:
        return bool(self.outlet.backlog)

    def write(self, data: bytes) -> None:
        if not self._closed:
            self.outlet.write(data)

    def dismiss(self, code: Goodbye, reason: str) -> None:
        if not self._closed:
            # A close frame holds 123 bytes of text.
            self.socket.fail(code, reason.encode()[:123].decode(errors="ignore"))
            self.flush()

    def finish(self) -> None:
        # Closing with input unread resets the link, and the client may then never learn the reason.
        self.transport.loseWriteConnection()
        self._deadline = self._reactor.seconds() + CLOSING_SECONDS
        self._leave()

    def check(self, now: float) -> None:
        """Called now and then, to be rid of links that died without a close."""
        if now - self.heard > SILENT_SECONDS or now > self._deadline:
            self.transport.abortConnection()
        elif now - self.heard > PING_SECONDS and self.socket.state is OPEN:
            self.socket.send_ping(b"")
            self.flush()

    def dataReceived(self, data: bytes) -> None:
        now = self._reactor.seconds()
        earned = (now - self.heard) * RATE if now > self.heard else 0
        self._allowance = min(RATE, self._allowance + earned) - len(data) / 2000
        self.heard = now
        if self._greeted:
            self._read(data)
        else:
            self._read_greeting(data)
        if self._allowance < 0:
            self._pause()

    def _pause(self) -> None:
        if not self._closed and count_frames(self._unread) > MAX_WAITING:
            self.dismiss(Goodbye.RETRY, "Too many messages at once.")
        self.transport.pauseProducing()
        self._allowance = max(self._allowance, -2 * RATE)
        self._reactor.callLater(0.02 - self._allowance / RATE, self._resume)

    def _resume(self) -> None:
        self.transport.resumeProducing()
        self.dataReceived(b"")

    def _read_greeting(self, data: bytes) -> None:
        if self.socket.state is not CONNECTING:
            self._read(data)
        elif not self._closed:
            super().dataReceived(data)
        self._credit -= len(data)
        if self._credit < 0 and not self._greeted:
            self.dismiss(Goodbye.FINAL, "The greeting is too long.")

    def _read(self, data: bytes | bytearray) -> None:
        """Take the whole frames that the client can pay for. `websockets` sees only the unusual ones."""
        if self._unread:
            self._unread += data
            data = self._unread
        start, now = 0, self.heard
        while start < len(data) and self._allowance >= 0 and not self._closed:
            end, text = first_frame(data, start)
            if not end:
                break
            if text is None or self.in_parts:
                super().dataReceived(bytes(data[start:end]))
            else:
                self.message_received(text, False)
            start, before, now = end, now, self._reactor.seconds()
            # By the clock, since a request may be dear to decide and then be refused.
            cost = (now - before) * _PER_SECOND
            self._allowance -= cost if cost > 1 else 1
        if self._closed:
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
        if path := _PATH.fullmatch(event.path):
            self._table = path[1] or ""
            socket.send_response(socket.accept(event))
        else:
            socket.send_response(socket.reject(HTTPStatus.NOT_FOUND, "This is a POT server.\n"))
        self.flush()

    def message_received(self, data: bytes | bytearray, binary: bool) -> None:
        if room := self._room:
            self._play(room, data)
        elif self._closed or self.socket.state is not OPEN:
            return
        elif not self._greeted:
            self._greeted = True
            self._deadline = inf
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
        if type(message) is Ask:
            self._allowance -= room.ask(self, message) / 10
            return
        match message:
            case Grab():
                room.grab(self, message)
            case Release():
                room.release(self)
            case Point():
                self._pointing = self._pointing or Pointing(self._reactor, partial(room.point, self))
                self._pointing.point(message)
            case Seek():
                self._tables.replays.seek(room, self, message.step)
            case Fetch():
                self._allowance -= 10
                if message.patch:
                    Deferred.fromCoroutine(
                        self._guarded(self._send_patch(room, *message.patch, message.offset))
                    )
                else:
                    self._send_chunk(room.zipped, message.offset)
            case _:
                self.dismiss(Goodbye.FINAL, "A connection has one greeting.")

    def _send_chunk(self, data: bytes, offset: int) -> None:
        # It rests on no entry that is not stored, so it need not pile up behind a commit.
        self.write(Frame(Opcode.BINARY, data[offset : offset + messages.CHUNK]).serialize(mask=False))

    async def _send_patch(self, room: Room, base: str, package: str, offset: int) -> None:
        if self._patching:
            raise PotError("Wait for one chunk of a patch before asking for the next.")
        self._patching = True
        self._send_chunk(await self._tables.editions.patch(room, base, package), offset)
        self._patching = False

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
        if not isinstance(greeting, Hello | Open | Revise) or isinstance(greeting, Open) == bool(self._table):
            raise PotError("Greet /tables/ID with hello, and /tables with open.")
        if not self._tables.admits(self._table, greeting.secret):
            raise PotError("This server does not know that invite. Ask the host for a new one.")
        if isinstance(greeting, Open):
            await self._open(greeting)
            return
        room = await self._tables.room(self._table)
        seconds = self._reactor.seconds
        if not room.door.is_open(started := seconds()):
            self.dismiss(Goodbye.RETRY, "Too many are joining this table at once.")
        elif isinstance(greeting, Revise):
            await self._revise(room, greeting)
        elif not self._closed:
            room.enter(self, greeting)
            self._room = room
            room.door.charge((seconds() - started) * TIME_PRICE, seconds())

    async def _open(self, request: Open) -> None:
        shelved = await self._tables.package(request.package)
        if not shelved:
            if request.size > MAX_BYTES:
                raise PotError(f"A package may have {MAX_BYTES >> 20} MB at most.")
            shelved = await self._tables.unzip(await self._fetch(request.size, saved=False))
            if shelved.package.hash != request.package:
                raise PotError("That package does not have the hash that was named.")
        saved = await self._fetch(request.saved, saved=True)
        table = await self._tables.open(
            shelved, request.seats, request.options, saved=saved, playtest=request.playtest
        )
        self.write(framed(Opened(table, self._tables.secret(table))))
        self._deadline = self._reactor.seconds() + GREETING_SECONDS

    async def _revise(self, room: Room, request: Revise) -> None:
        editions = self._tables.editions
        try:
            editions.admit(room, request)
            room = await editions.revise(self._table, request, await self._fetch(request.size, saved=False))
            room.tell(self, Done(0))
        except PotError as error:
            self.write(framed(Refused(0, str(error))))
        self._deadline = self._reactor.seconds() + GREETING_SECONDS

    async def _fetch(self, size: int, saved: bool) -> bytes:
        data = bytearray()
        while len(data) < size:
            self._chunk = Deferred()
            self.write(framed(Fetch(len(data), saved)))
            chunk = await self._chunk
            if len(chunk) != min(messages.CHUNK, size - len(data)):
                raise PotError(
                    f"That chunk of the {'saved table' if saved else 'package'} has the wrong size."
                )
            data += chunk
            self._allowance = RATE  # We asked for it.
        return bytes(data)

    def _leave(self) -> None:
        self._closed = True
        room, self._room = self._room, None
        if room:
            if self._pointing:
                self._pointing.stop()
            room.leave(self)
            # Else a client that has overspent would come straight back for more.
            now = self._reactor.seconds()
            room.door.charge(1 - self._allowance / RATE - (now - self.heard), now)
