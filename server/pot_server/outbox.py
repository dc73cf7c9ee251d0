"""What a room has to say. Nothing leaves before the entries that it rests on are stored."""

from collections import defaultdict, deque
from typing import NamedTuple

from pot.engine.sitting import Sitting
from pot.protocol.messages import Goodbye
from pot_server.client import Client

_CLOGGED = 2000


class Farewell(NamedTuple):
    """It waits among the messages, so that nobody is put out by an entry that is not stored."""

    client: Client
    reason: str

    def write(self, data: bytes) -> None:
        self.client.dismiss(Goodbye.FINAL, self.reason)


class Outbox:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self.on_disk = sitting.index
        """The last entry that is stored."""
        self._waiting: deque[tuple[int, Client | Farewell, bytes]] = deque()
        self.queue = self._waiting.append
        """Takes the number of an entry that is not yet stored, a client, and what to send it once it is."""

    @property
    def clogged(self) -> bool:
        """So much waits for the disk that pointers are better dropped."""
        return len(self._waiting) > _CLOGGED

    def send(self, client: Client | Farewell, data: bytes) -> None:
        if self.on_disk == self._sitting.index:
            client.write(data)
        else:
            self.queue((self._sitting.index, client, data))

    def stored(self, index: int) -> None:
        several, self.on_disk = index > self.on_disk + 1, index
        waiting = self._waiting
        if several:
            # A write costs more than a move, so each client gets one for them all.
            parts: defaultdict[Client | Farewell, list[bytes]] = defaultdict(list)
            while waiting and waiting[0][0] <= index:
                _, client, data = waiting.popleft()
                parts[client].append(data)
            for client, messages in parts.items():
                client.write(b"".join(messages))
        while waiting and waiting[0][0] <= index:
            _, client, data = waiting.popleft()
            client.write(data)

    def discard(self) -> list[Client]:
        """Forget all that waits. Gives those who were about to be put out."""
        leaving = [each.client for _, each, _ in self._waiting if isinstance(each, Farewell)]
        self._waiting.clear()
        return leaving
