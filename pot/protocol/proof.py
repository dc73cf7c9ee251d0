"""What the players get once a game is over, to check its luck by."""

from msgspec import Struct

MAX_JOURNAL = 256 << 20


class Journal(Struct, frozen=True):
    """It travels as MessagePack. The set-up and the entries are as they were stored, but for tokens."""

    package: str
    seats: int
    options: dict[str, str]
    shares: list[bytes]
    """The server's, by round."""
    set_up: bytes
    entries: list[bytes]
