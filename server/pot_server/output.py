"""The way out to one client: quick while it keeps up, and of bounded size when it does not."""

from collections.abc import Callable
from typing import Any

from pot_server.buffers import Buffers

MAX_BACKLOG = 16 << 20
"""Bytes. It is above the whole view of the largest table."""
MAX_BACKLOGS = 512 << 20
"""Of all the links of a process together."""
_PIECE = 1 << 17
"""The most that Twisted is given at a time, since it keeps what is unsent even after the link has ended."""

_backlogs = Buffers(MAX_BACKLOGS)


class Output:
    """Sends straight to the socket, which spares the two `epoll_ctl` calls of a `transport.write`.

    That is right only while Twisted holds nothing back, so once it does, all else waits here until it says,
    by `resumeProducing`, that its buffer is empty. It is given what TLS has already sealed.
    """

    __slots__ = ("__weakref__", "_ended", "_send", "_transport", "_waiting", "backlog", "drained")

    def __init__(self, transport: Any) -> None:
        transport.setTcpNoDelay(True)
        self._transport = transport
        self._send = transport.getHandle().send
        self._waiting = bytearray()
        self._ended = False
        self.backlog = 0
        """Bytes that wait, here or with Twisted."""
        self.drained: Callable[[], None] | None = None
        """Called when a backlog has gone."""

    @property
    def buffered(self) -> int:
        return len(self._waiting)

    def write(self, data: bytes) -> None:
        if not self.backlog:
            try:
                sent = self._send(data)
            except OSError:
                sent = 0  # The socket is full or broken; Twisted deals with both.
            if sent == len(data):
                return
            piece = data[sent : sent + _PIECE]
            self._transport.registerProducer(self, streaming=False)
            self._transport.write(piece)
            self.backlog = len(piece) + len(self._waiting)
            data = data[sent + _PIECE :]
        if not self._ended:
            self._waiting += data
            self.backlog += len(data)
            if self.backlog > MAX_BACKLOG:
                self.shed()
            else:
                _backlogs.grow(self, len(data))

    def end(self) -> None:
        """Shut this direction once all has gone. Twisted would not, while it has a producer."""
        self._ended = True
        if not self.backlog:
            self._transport.loseWriteConnection()

    def shed(self) -> None:
        self.stopProducing()
        self._transport.abortConnection()

    def resumeProducing(self) -> None:
        if not self.backlog:
            return  # Registering calls this too.
        self.backlog = 0
        self._transport.unregisterProducer()
        while self._waiting and not self.backlog:
            piece = bytes(self._waiting[:_PIECE])
            del self._waiting[:_PIECE]
            self.write(piece)
        if self._ended:
            self.end()
        elif self.drained and not self.backlog:
            self.drained()

    def stopProducing(self) -> None:
        self._ended = True
        self._waiting.clear()
