"""What tables ask of a club. A player's own server has none, and lets in whoever has an invite."""

from typing import NamedTuple, Protocol

from pot_server.line import Line
from pot_server.room import Room


class Member(NamedTuple):
    key: str
    """It holds the seat in place of a token's hash, and so from any computer."""
    name: str


class Membership(Protocol):
    async def admit(self, line: Line, table: str, session: str, invited: bool) -> Member | None:
        """Who this is, or None for someone with only an invite. Raises PotError if they may not come in."""

    async def renewal(self, kind: str) -> str:
        """What the present "server" or "relay" invite derives from."""

    async def secret(self) -> str:
        """That of the club's invite."""

    def follow(self, table: str, room: Room) -> None:
        """Someone has come, gone or changed seats, or the host has changed who may come in."""
