"""Which process has each table. On SQLite there is one process, and it has them all."""

from collections.abc import Callable, Mapping

from pot.protocol.invite import Endpoint


class Unavailable(Exception):
    """It cannot be done here just now. This is no PotError, since a client is to try again."""


class Elsewhere(Unavailable):
    def __init__(self) -> None:
        super().__init__("Another of the server's processes has just taken over.")


class Owners:
    """As a process that is alone sees them. `Peers` is for one of many."""

    def __init__(self, now: float) -> None:
        self.id = 0
        """This process's, among many. It is 0 while the database is away, and a new one afterwards."""
        self.since = now
        """From when it has been able to serve without a break."""
        self.trouble = ""
        """Why it can own nothing just now."""
        self.on_loss: list[Callable[[], None]] = []
        """Called when all that it owned may have gone to others."""

    async def alive(self) -> set[int]:
        """The ids of the processes that can own tables."""
        return {self.id}

    async def differing(self, terms: Mapping[str, object]) -> list[str]:
        """Make this process's terms known. Gives the names of those in which a living peer differs."""
        return []

    async def claim(self, table: str) -> bool:
        """Own the table. Gives whether its last owner was cut off in play. Raises Unavailable."""
        return False

    def release(self, table: str) -> None:
        """After the commit that is under way."""

    def confirm(self, id: int) -> None:
        """Raises Unavailable unless what was claimed under that id is still this process's."""

    async def way_to(self, table: str) -> Endpoint | None:
        """Where its owner is, if that is another process."""
        return None

    async def way_to_relay(self) -> Endpoint | None:
        """Hosts and their guests must meet in one process, which is the first to be asked."""
        return None

    def stop(self) -> None:
        """Give up every table."""
