"""A client's end of one WebSocket. However it ends, the cause is put in words within ten seconds."""

from typing import Any

from msgspec import DecodeError, Struct
from twisted.internet import error as errors
from twisted.internet.defer import Deferred, DeferredQueue, FailureGroup, race
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure
from websockets.client import ClientProtocol
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.protocol import CONNECTING, OPEN
from websockets.uri import parse_uri

from pot.errors import PotError
from pot.package import printable
from pot.protocol import messages
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.link import Link
from pot.protocol.messages import Goodbye, ToClient

BEAT_SECONDS = 2
SILENT_BEATS = 4
DIAL_SECONDS = 8
_MAX_MESSAGE = 64 << 20


class Lost(PotError):
    """The link ended. If `final`, trying again will not help."""

    def __init__(self, reason: str, final: bool = False) -> None:
        super().__init__(reason)
        self.final = final


class Wire(Link):
    socket: ClientProtocol

    def __init__(self, reactor: Any, endpoint: Endpoint, path: str) -> None:
        super().__init__(ClientProtocol(parse_uri(f"ws://{endpoint}{path}"), max_size=_MAX_MESSAGE))
        self.opened: Deferred[None] = Deferred(lambda _: self.drop("Another way to the server was quicker."))
        self._endpoint = endpoint
        self._inbox: DeferredQueue[ToClient | bytes | Lost] = DeferredQueue()
        self._lost: Lost | None = None
        self._silent = 0
        self._spoke = False
        self._heart = LoopingCall(self._beat)
        self._heart.clock = reactor

    async def receive(self) -> ToClient | bytes:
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

    def close(self) -> None:
        """Leave, after all that was sent."""
        if self.socket.state is OPEN:
            self.socket.send_close(CloseCode.NORMAL_CLOSURE)
            self.flush()
        self.transport.loseConnection()

    def drop(self, reason: str, final: bool = False) -> None:
        self._lost = self._lost or Lost(reason, final)
        self.transport.abortConnection()

    def write(self, data: bytes) -> None:
        self._spoke = True
        self.transport.write(data)

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.socket.send_request(self.socket.connect())
        self.flush()
        self._heart.start(BEAT_SECONDS, now=False)

    def dataReceived(self, data: bytes) -> None:
        self._silent = 0
        super().dataReceived(data)
        if self.socket.handshake_exc:
            self.drop(f"What answers at {self._endpoint} is not a POT server.")
        elif close := self.socket.close_rcvd:
            self.drop(printable(close.reason) or "The server closed the link.", close.code == Goodbye.FINAL)

    def connectionLost(self, reason: Failure | None = None) -> None:
        if self._heart.running:
            self._heart.stop()
        if self.socket.state is CONNECTING and not self._lost:
            self._lost = Lost(
                f"What answers at {self._endpoint} hung up: it is not a POT server, or has stopped."
            )
        lost = self._lost or Lost(f"The link to {self._endpoint} was cut.")
        if not self.opened.called:
            self.opened.errback(lost)
        self._inbox.put(lost)

    def handshake_received(self, event: Request | Response) -> None:
        if self.socket.state is OPEN:
            self.opened.callback(None)

    def message_received(self, data: bytes | bytearray, binary: bool) -> None:
        try:
            message = bytes(data) if binary else messages.from_server.decode(data)
        except (DecodeError, UnicodeError, RecursionError) as error:
            self.drop(f"The server said something that this POT does not understand: {error}", final=True)
        else:
            self._inbox.put(message)

    def _beat(self) -> None:
        self._silent += 1
        if self._silent >= SILENT_BEATS:
            self.drop(f"The server at {self._endpoint} does not answer.")
        elif self.socket.state is OPEN and (self._silent > 1 or not self._spoke):
            self.socket.send_ping(b"")
            self.flush()
        self._spoke = False


async def dial(reactor: Any, invite: Invite) -> Wire:
    """Try all of an invite's endpoints at once, and keep the first that answers."""
    path = f"/tables/{invite.table}".rstrip("/")
    attempts = [Deferred.fromCoroutine(_dial(reactor, endpoint, path)) for endpoint in invite.endpoints]
    try:
        return (await race(attempts).addTimeout(DIAL_SECONDS, reactor, _timed_out(invite)))[1]
    except FailureGroup as group:
        raise Lost(" ".join(dict.fromkeys(str(failure.value) for failure in group.failures))) from None


def _timed_out(invite: Invite) -> Any:
    def explain(result: object, seconds: float) -> None:
        places = " or ".join(map(str, invite.endpoints))
        raise Lost(f"Nothing answers at {places}. The host may be away, or behind a firewall or a router.")

    return explain


async def _dial(reactor: Any, endpoint: Endpoint, path: str) -> Wire:
    wire = Wire(reactor, endpoint, path)
    try:
        await connectProtocol(HostnameEndpoint(reactor, endpoint.host, endpoint.port), wire)  # type: ignore[no-untyped-call]
    except errors.ConnectionRefusedError:
        raise Lost(f"No server is running at {endpoint}. Its host must start or resume it.") from None
    except errors.DNSLookupError:
        raise Lost(f"There is no machine named {endpoint.host}.") from None
    except (errors.ConnectError, ValueError) as error:
        raise Lost(f"Cannot reach {endpoint}: {error}") from None
    await wire.opened
    return wire
