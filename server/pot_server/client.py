"""What a room needs of someone who is connected to it."""

from typing import Protocol

from pot.model.state import Viewer
from pot.protocol.messages import Goodbye


class Client(Protocol):
    player: int
    viewer: Viewer

    @property
    def heard(self) -> float: ...
    @property
    def lagging(self) -> bool: ...
    def write(self, data: bytes) -> None: ...
    def dismiss(self, code: Goodbye, reason: str) -> None: ...
    def stand_down(self) -> None: ...
