"""What a room needs of someone who is connected to it."""

from typing import Protocol

from pot.model.state import SPECTATOR, Viewer
from pot.protocol.messages import Goodbye


class Client(Protocol):
    player: int
    viewer: Viewer
    window: str
    """The one that its greeting named."""

    @property
    def heard(self) -> float: ...
    @property
    def lagging(self) -> bool: ...
    def write(self, data: bytes) -> None: ...
    def dismiss(self, code: Goodbye, reason: str) -> None: ...
    def stand_down(self) -> None: ...


class ServerActor:
    """The server as the one who acts, so that a room follows an entry up as it does a request. It is deaf."""

    player, viewer, window, heard, lagging = 0, SPECTATOR, "", 0.0, False

    def write(self, data: bytes) -> None: ...
    def dismiss(self, code: Goodbye, reason: str) -> None: ...
    def stand_down(self) -> None: ...
