"""Who may come in to a table."""

from typing import Literal

from msgspec import Struct

Role = Literal["host", "player", "spectator"]
"""What an invite lets a newcomer be. A table that has its host takes the host's invite for a player's."""

KICKED = "The host has removed you from this table."
BARRED = "The host does not allow spectators at this table."
LOCKED = "The host has locked this table."
WITHDRAWN = "That invite has been withdrawn. Ask the host for a new one."


class Doors(Struct, frozen=True, omit_defaults=True):
    locked: bool = False
    """Only those who have been here before come in."""
    spectators: bool = True
    generation: int = 0
    """How often the invites were withdrawn. Only those of this generation admit a newcomer."""
