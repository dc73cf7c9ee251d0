"""A client's end of one WebSocket. However it ends, the cause is put in words within ten seconds."""

import ssl
from collections.abc import Callable
from random import uniform
from typing import Any, NoReturn

from msgspec import DecodeError, Struct, json
from twisted.internet import error as errors
from twisted.internet.defer import Deferred, DeferredQueue, FailureGroup, race
from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.protocol import Factory
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure
from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.protocol import CONNECTING, OPEN
from websockets.uri import parse_uri

from pot.client.tunnel import Tunnel
from pot.errors import PotError
from pot.package import printable
from pot.protocol import messages
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.link import Link
from pot.protocol.messages import Fetch, Goodbye
from pot.protocol.relay import Call, Joined, from_relay
from pot.protocol.tls import Cipher

BEAT_SECONDS = 1
QUIET_BEATS = 2
SILENT_BEATS = 6
"""By then a frozen server's tables are free, and there is time left to reach another within ten seconds."""
DIAL_SECONDS = 8
HEAD_START = 0.4
"""The seconds that the direct ways have before a relay is tried too."""
_MAX_MESSAGE = 64 << 20

Decoder = json.Decoder[Any]
Progress = Callable[[int, int], None]
"""Is told the bytes that are sent, and how many there are. It stops the sending by raising."""


class Lost(PotError):
    """The link ended. If `final`, trying again will not help."""

    def __init__(self, reason: str, final: bool = False) -> None:
        super().__init__(reason)
        self.final = final


class Wire(Link):
    socket: ClientProtocol

    def __init__(
        self, reactor: Any, endpoint: Endpoint, path: str, decoder: Decoder, relay: Endpoint | None = None
    ) -> None:
        super().__init__(ClientProtocol(parse_uri(f"wss://{endpoint}{path}"), max_size=_MAX_MESSAGE))
        self.endpoint = endpoint
        self.relay = relay
        """The relay that the link goes through, or None if it is direct."""
        self.opened: Deferred[None] = Deferred(lambda _: self.drop("Another way to the server was quicker."))
        self._place = f"the host's place at the relay {relay}" if relay else str(endpoint)
        self._cipher = Cipher.to(endpoint)
        self._proved = False
        self._decoder = decoder
        self._inner: Any = None
        self.overhear: Callable[[object], Struct | None] = lambda message: None
        """It gets each message as it comes, however many wait to be received, and may answer at once."""
        self._inbox: DeferredQueue[Any] = DeferredQueue()
        self._lost: Lost | None = None
        self._silent = self._quiet = 0
        """Beats since the server spoke, and since we did."""
        self._heart = LoopingCall(self._beat)
        self._heart.clock = reactor

    async def receive(self) -> Any:
        """The next message: bytes, or whatever the decoder gives."""
        message = await self._inbox.get()
        if isinstance(message, Lost):
            raise message
        return message

    def send(self, message: Struct | bytes) -> None:
        if self.socket.state is OPEN:
            if isinstance(message, bytes):
                self.socket.send_binary(message)
            else:
                self.socket.send_text(messages.encode(message))
            self.flush()

    async def offer(
        self, greeting: Struct, source: Callable[[Fetch], bytes], progress: Progress | None = None
    ) -> Any:
        """Greet the server, send what it fetches, and give its answer."""
        self.send(greeting)
        while isinstance(message := await self.receive(), Fetch):
            data, end = source(message), message.offset + messages.CHUNK
            if progress:
                progress(message.offset, len(data))
            self.send(data[message.offset : end])
            if progress and end >= len(data):
                progress(len(data), len(data))
        return message

    def carry(self, inner: Any) -> None:
        """Give all that comes from now on to the link inside this one, which keeps its own watch."""
        self._inner = inner
        if self._heart.running:
            self._heart.stop()
        while self._inbox.pending:
            self._deliver(self._inbox.pending.pop(0))

    def say_goodbye(self) -> None:
        if self.socket.state is OPEN:
            self.socket.send_close(CloseCode.NORMAL_CLOSURE)
            self.flush()

    def close(self) -> None:
        """Leave, after all that was sent."""
        self.say_goodbye()
        self.transport.loseConnection()

    def drop(self, reason: str, final: bool = False) -> None:
        self._lost = self._lost or Lost(reason, final)
        self.transport.abortConnection()

    def write(self, data: bytes) -> None:
        self._quiet = 0
        if not (self._lost or self._cipher.ended):
            self.transport.write(self._cipher.seal(data))

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self._heart.start(BEAT_SECONDS, now=False)
        self.dataReceived(b"")

    def dataReceived(self, data: bytes) -> None:
        self._silent = 0
        if self._lost or not (text := self._open(data)):
            return
        super().dataReceived(text)
        if isinstance(fault := self.socket.handshake_exc, InvalidStatus) and fault.response.status_code > 501:
            self.drop(f"The proxy at {self._place} answers, but the server behind it does not.")
        elif fault:
            self.drop(f"What answers at {self._place} is not a POT server, or does not offer that.")
        elif close := self.socket.close_rcvd:
            final = close.code in (Goodbye.FINAL, Goodbye.LOG_IN)
            self.drop(printable(close.reason) or "The server closed the link.", final)

    def _open(self, data: bytes) -> bytes:
        """Decrypt. Not even the path is sent until the server has proved who it is."""
        cipher, key = self._cipher, self.endpoint.key
        try:
            text = cipher.open(data)
        except ssl.SSLError as error:
            self.drop(self._explain(error))
            return b""
        if not self._proved:
            if cipher.ready and key and cipher.peer_key != key:
                self.drop(
                    f"What answers at {self._place} does not have the key that the invite names, so it was "
                    "told nothing. Ask the host for a new invite."
                )
                return b""
            self.transport.write(cipher.reply())
            if cipher.ready:
                self._proved = True
                self.socket.send_request(self.socket.connect())
                self.flush()
        return text

    def _explain(self, error: ssl.SSLError) -> str:
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = error.verify_message.rstrip(".")
            return f"The certificate of {self._place} cannot be trusted ({cause}), so it was told nothing."
        if self._proved:
            return f"The link to {self._place} was garbled on its way."
        return f"What answers at {self._place} is not a POT server, or has no TLS."

    def connectionLost(self, reason: Failure | None = None) -> None:
        if self._heart.running:
            self._heart.stop()
        if reason and isinstance(reason.value, Lost):  # The relay's own words.
            self._lost = self._lost or reason.value
        if self.socket.state is CONNECTING and not self._lost:
            self._lost = Lost(
                f"What answers at {self._place} hung up: it is not a POT server, or has stopped."
            )
        lost = self._lost = self._lost or Lost(f"The link to {self._place} was cut.")
        if not self.opened.called:
            self.opened.errback(lost)
        self._deliver(lost)

    def handshake_received(self, event: Request | Response) -> None:
        if self.socket.state is OPEN:
            self.opened.callback(None)

    def message_received(self, data: bytes | bytearray, binary: bool) -> None:
        try:
            message = bytes(data) if binary else self._decoder.decode(data)
        except (DecodeError, UnicodeError, RecursionError) as error:
            self.drop(f"The server said something that this POT does not understand: {error}", final=True)
        else:
            if answer := self.overhear(message):
                self.send(answer)
            self._deliver(message)

    def _deliver(self, message: object) -> None:
        if not self._inner:
            self._inbox.put(message)
        elif isinstance(message, bytes):
            self._inner.dataReceived(message)
        elif isinstance(message, Lost):
            # Never final: only the server inside may tell a player to give up.
            self._inner.connectionLost(Failure(Lost(str(message))))  # type: ignore[no-untyped-call]

    def _beat(self) -> None:
        self._silent += 1
        self._quiet += 1
        if self._silent >= SILENT_BEATS:
            self.drop(f"The server at {self._place} does not answer.")
        elif self.socket.state is OPEN and max(self._silent, self._quiet) >= QUIET_BEATS:
            self.socket.send_ping(b"")
            self.flush()


def pause(failures: int) -> float:
    """Seconds until the next try. They vary, so that a server's clients do not all come back at once."""
    return min(2, 0.1 * 2.0 ** min(failures, 5)) * uniform(0.5, 1)


async def dial(reactor: Any, invite: Invite, path: str | None = None, decoder: Decoder | None = None) -> Wire:
    """Try all of an invite's endpoints at once, and its relay if they fail or are slow. The first wins."""
    path, decoder = path or f"/tables/{invite.table}".rstrip("/"), decoder or messages.from_server
    reasons: dict[Endpoint | None, str] = {}
    turn: Deferred[None] = Deferred()

    def try_relay() -> None:
        if not turn.called:
            turn.callback(None)

    async def directly(endpoint: Endpoint) -> Wire:
        try:
            return await _connect(reactor, endpoint, path, decoder)
        except Lost as error:
            reasons[endpoint] = str(error)
            if reasons.keys() >= set(invite.endpoints):
                try_relay()
            raise

    async def by_relay() -> Wire:
        await turn
        try:
            outer = await call(reactor, invite.relay, invite.key)
            wire = Wire(reactor, invite.endpoints[0], path, decoder, outer.endpoint)
            Tunnel(outer, wire)
            await wire.opened
        except Lost as error:
            reasons[None] = f"Through the relay: {error}"
            raise
        return wire

    def give_up(*_: object) -> NoReturn:
        known = [reasons[way] for way in (*invite.endpoints, None) if way in reasons]
        silent = [each for each in invite.endpoints if each not in reasons]
        if silent := [*silent, *(() if None in reasons else invite.relay)]:
            places = " or ".join(map(str, silent))
            known.append(
                f"Nothing answers at {places}. The host may be away, or behind a firewall or a router."
            )
        raise Lost(" ".join(dict.fromkeys(known))) from None

    ways = [*map(directly, invite.endpoints), *([by_relay()] if invite.relay else [])]
    head_start = reactor.callLater(HEAD_START, try_relay)
    try:
        first = race([Deferred.fromCoroutine(way) for way in ways])
        return (await first.addTimeout(DIAL_SECONDS, reactor, give_up))[1]
    except FailureGroup:
        give_up()
    finally:
        if head_start.active():
            head_start.cancel()


async def call(reactor: Any, relay: tuple[Endpoint, ...], place: str, ticket: str = "") -> Wire:
    """A link that a relay has joined to the host of that place or, given a ticket, to its guest."""
    wire = await dial(reactor, Invite(relay, "", ""), f"/relay/{place}", from_relay)
    try:
        wire.send(Call(messages.VERSION, ticket))
        if not isinstance(await wire.receive(), Joined):
            raise Lost(f"What answers at {wire.endpoint} is not a relay.")
    except BaseException:
        wire.close()
        raise
    return wire


async def _connect(reactor: Any, endpoint: Endpoint, path: str, decoder: Decoder) -> Wire:
    try:
        wire = Wire(reactor, endpoint, path, decoder)
        factory: Any = Factory.forProtocol(lambda: wire)
        factory.noisy = False  # Twisted keeps what it logs, and so would keep every link and its table.
        await HostnameEndpoint(reactor, endpoint.host, endpoint.port).connect(factory)
    except errors.ConnectionRefusedError:
        raise Lost(f"No server is running at {endpoint}. Its host must start or resume it.") from None
    except errors.NoRouteError:
        raise Lost(f"{endpoint} is on a network that this computer cannot reach.") from None
    except errors.DNSLookupError:
        raise Lost(f"There is no machine named {endpoint.host}.") from None
    except (errors.ConnectError, ValueError) as error:
        raise Lost(f"Cannot reach {endpoint}: {error}") from None
    await wire.opened
    return wire
