"""What a club's processes tell each other."""

from typing import Literal

from msgspec import Struct

from pot.protocol.lobby import Invited, Topic

Throttled = Literal["chatter", "newcomers"]


class _Item(Struct, frozen=True, tag=True, array_like=True):
    pass


class Stale(_Item, frozen=True):
    """A list has changed: for these members, or else for everyone."""

    topic: Topic
    members: tuple[int, ...] = ()


class Invitation(_Item, frozen=True):
    friend: int
    message: Invited


class Doubt(_Item, frozen=True):
    """An account or its sessions have changed."""

    member: int


class EffectDue(_Item, frozen=True):
    """An effect waits for a table's owner."""


class Spent(_Item, frozen=True):
    throttle: Throttled
    key: int | str


class Wrong(_Item, frozen=True):
    """A guess at a password."""

    source: str
    name: str


Item = Stale | Invitation | Doubt | EffectDue | Spent | Wrong
