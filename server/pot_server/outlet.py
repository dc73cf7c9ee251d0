"""The way out to one client: quick while it keeps up, and of bounded size when it does not."""

from collections.abc import Callable
from typing import Any

MAX_BACKLOG = 16 << 20
"""Bytes. It is above the whole view of the largest table."""


class Outlet:
    """Sends straight to the socket, which spares the two `epoll_ctl` calls of a `transport.write`.

    That is right only while Twisted holds nothing back, so once it does, all goes through Twisted until
    it says, by `resumeProducing`, that its buffer is empty. It is given what TLS has already sealed.
    """

    __slots__ = ("_send", "_transport", "backlog", "drained")

    def __init__(self, transport: Any) -> None:
        transport.setTcpNoDelay(True)
        self._transport = transport
        self._send = transport.getHandle().send
        self.backlog = 0
        """Bytes given to Twisted since its buffer was last empty."""
        self.drained: Callable[[], None] | None = None
        """Called when a backlog has gone."""

    def write(self, data: bytes) -> None:
        if not self.backlog:
            try:
                sent = self._send(data)
            except OSError:
                sent = 0  # The socket is full or broken; Twisted deals with both.
            if sent == len(data):
                return
            data = data[sent:]
            self._transport.registerProducer(self, streaming=False)
        self.backlog += len(data)
        if self.backlog > MAX_BACKLOG:
            self._transport.abortConnection()
        else:
            self._transport.write(data)

    def resumeProducing(self) -> None:
        # Registering calls this too, before there is a backlog.
        if self.backlog:
            self.backlog = 0
            self._transport.unregisterProducer()
            if self.drained:
                self.drained()

    def stopProducing(self) -> None:
        pass
