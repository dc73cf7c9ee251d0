"""The way out to one client: quick while it keeps up, and of bounded size when it does not."""

from collections.abc import Callable
from typing import Any
from weakref import WeakSet

MAX_BACKLOG = 16 << 20
"""Bytes. It is above the whole view of the largest table."""
MAX_BACKLOGS = 512 << 20
"""Of all the links of a process together."""


class _Backlogs:
    """When they are too much together, the longest are cut off. They are added up only now and then."""

    def __init__(self) -> None:
        self._outputs: WeakSet[Output] = WeakSet()
        self._uncounted = 0

    def grow(self, output: "Output", size: int) -> None:
        self._outputs.add(output)
        self._uncounted += size
        if self._uncounted > MAX_BACKLOGS / 64:
            lagging = sorted((each for each in self._outputs if each.backlog), key=lambda each: each.backlog)
            total = sum(each.backlog for each in lagging)
            while total > MAX_BACKLOGS:
                total -= (longest := lagging.pop()).backlog
                longest.cut()
            self._outputs, self._uncounted = WeakSet(lagging), 0

    def forget(self, output: "Output") -> None:
        self._outputs.discard(output)


_backlogs = _Backlogs()


class Output:
    """Sends straight to the socket, which spares the two `epoll_ctl` calls of a `transport.write`.

    That is right only while Twisted holds nothing back, so once it does, all goes through Twisted until
    it says, by `resumeProducing`, that its buffer is empty. It is given what TLS has already sealed.
    """

    __slots__ = ("__weakref__", "_send", "_transport", "backlog", "drained")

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
            self.cut()
        else:
            self._transport.write(data)
            _backlogs.grow(self, len(data))

    def cut(self) -> None:
        self._transport.abortConnection()

    def resumeProducing(self) -> None:
        # Registering calls this too, before there is a backlog.
        if self.backlog:
            self.backlog = 0
            self._transport.unregisterProducer()
            if self.drained:
                self.drained()

    def stopProducing(self) -> None:
        """The link has ended. Twisted would keep what is unsent until the garbage is next collected."""
        self._transport.dataBuffer, self._transport._tempDataBuffer = b"", []
        _backlogs.forget(self)
