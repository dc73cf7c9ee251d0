"""What a client sends in chunks, each when it is asked: a package, a patch or a saved table."""

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThreadPool

from pot.errors import PotError
from pot.protocol.messages import CHUNK, Fetch, Goodbye
from pot_server.buffers import Buffers
from pot_server.channel import RATE, Channel

MAX_UPLOADS = 512 << 20
"""Bytes that have come of all the uploads that are under way."""
_REST = 0.02
"""Seconds between chunks on a crowded server, so that a quick upload leaves the reactor to the moves."""

_uploads = Buffers(MAX_UPLOADS)


class Upload:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._chunks: list[bytes] = []
        self._next: Deferred[bytes] | None = None

    @property
    def buffered(self) -> int:
        return len(self._chunks) * CHUNK

    async def fetch(self, size: int, saved: bool, crowding: float) -> bytes:
        """It never returns if the link ends first."""
        channel, reactor = self._channel, self._channel.reactor
        for offset in range(0, size, CHUNK):
            self._next = Deferred()
            channel.send(Fetch(offset, saved))
            chunk = await self._next
            if len(chunk) != min(CHUNK, size - offset):
                what = "saved table" if saved else "package"
                raise PotError(f"That chunk of the {what} has the wrong size.")
            self._chunks.append(chunk)
            channel.allowance = RATE  # We asked for it.
            if offset + CHUNK < size:
                _uploads.grow(self, CHUNK)
                await deferLater(reactor, _REST * crowding)
        chunks, self._chunks = self._chunks, []
        if len(chunks) < 4:
            return b"".join(chunks)
        # Copying megabytes takes milliseconds, and `join` does that without the interpreter.
        return await deferToThreadPool(reactor, reactor.getThreadPool(), b"".join, chunks)

    def take(self, chunk: bytes) -> bool:
        """Whether it was asked for."""
        wanted, self._next = self._next, None
        if wanted:
            wanted.callback(chunk)
        return bool(wanted)

    def abandon(self) -> None:
        self._chunks.clear()

    def shed(self) -> None:
        self._channel.dismiss(Goodbye.RETRY, "The server has too many uploads just now. Try again later.")
