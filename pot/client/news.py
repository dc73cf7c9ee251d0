"""What a connection tells its listener, besides the server's own messages."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pot.model.game import Game
from pot.package import Package
from pot.protocol.messages import (
    Past,
    ToClient,
    Welcome,
)


@dataclass(frozen=True)
class Seated:
    """A welcome, with the package that it names."""

    welcome: Welcome
    package: Package
    first: Package | None = None
    """The one that the table was opened with."""


@dataclass(frozen=True)
class Status:
    """The state of the link. While it is `lost`, requests wait; `closed` is for good."""

    state: Literal["connecting", "connected", "lost", "closed"]
    reason: str = ""
    wants_login: bool = False
    """The table is a club's, and may let the player in after that."""


class Recalled(Past, frozen=True, kw_only=True):
    """A step of the replay, with the package and the game of its time."""

    package: Package
    game: Game


@dataclass(frozen=True)
class Proved:
    """A game has ended, and its proof is kept in this file; or else, why not."""

    path: Path | None
    trouble: str = ""


News = Seated | Status | Proved | ToClient
