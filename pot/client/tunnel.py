"""The stream between a guest and a host that a relay has joined, as a transport for the link inside it."""

from typing import TYPE_CHECKING, Any

from pot.protocol.tls import RECORD

if TYPE_CHECKING:
    from pot.client.wire import Wire


class Tunnel:
    """It has the parts of a TCP transport, and of its socket, that a `Wire` and a server's `Line` use."""

    def __init__(self, outer: "Wire", inner: Any) -> None:
        self._outer = outer
        self._valve = _Valve()
        self.abortConnection = outer.transport.abortConnection
        self.pauseProducing = outer.transport.pauseProducing
        self.resumeProducing = outer.transport.resumeProducing
        self.setTcpNoDelay = outer.transport.setTcpNoDelay
        outer.transport.registerProducer(self._valve, streaming=True)
        inner.makeConnection(self)
        outer.carry(inner)

    def write(self, data: bytes) -> None:
        for start in range(0, len(data), 2 * RECORD):
            self._outer.send(data[start : start + 2 * RECORD])

    def getHandle(self) -> "Tunnel":
        return self

    def send(self, data: bytes) -> int:
        """As a socket's: it takes nothing while it is full."""
        if self._valve.shut:
            return 0
        self.write(data)
        return len(data)

    def registerProducer(self, producer: Any, streaming: bool) -> None:
        self._valve.waiting = producer

    def unregisterProducer(self) -> None:
        self._valve.waiting = None

    def loseConnection(self) -> None:
        self._outer.transport.unregisterProducer()  # Twisted would wait for it.
        self._outer.close()

    def loseWriteConnection(self) -> None:
        self._outer.say_goodbye()


class _Valve:
    """Twisted shuts it when much waits to be sent to the relay, and opens it when all has gone."""

    def __init__(self) -> None:
        self.shut = False
        self.waiting: Any = None

    def pauseProducing(self) -> None:
        self.shut = True

    def resumeProducing(self) -> None:
        self.shut = False
        if self.waiting:
            self.waiting.resumeProducing()

    def stopProducing(self) -> None:
        pass
