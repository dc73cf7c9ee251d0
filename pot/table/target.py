"""What a command acts on."""

from dataclasses import dataclass, field

from pot.model.game import Container
from pot.model.view import Appearance
from pot.table.fan import Fan
from pot.table.tabletop import Tabletop


@dataclass(frozen=True)
class Target:
    pieces: list[Appearance] = field(default_factory=list)
    container: Container | None = None
    in_fan: bool = False

    @classmethod
    def of(cls, tabletop: Tabletop) -> "Target":
        """Several selected things; else what is under the pointer; else the one that is selected."""
        mirror, keys, hovered = tabletop.channel.mirror, tabletop.selection, tabletop.hovered
        if not tabletop.channel.seat:
            return cls()
        locked = (
            isinstance(hovered, int)
            and hovered in mirror.view.pieces
            and mirror.shown(hovered).details.locked
        )
        if hovered is not None and len(keys) < 2 and not (keys and locked):
            keys = [hovered]
        pieces = [mirror.shown(key) for key in keys if isinstance(key, int) and key in mirror.view.pieces]
        names = [key for key in keys if isinstance(key, str) and key in mirror.view.summaries]
        container = mirror.view.container(names[0]) if len(names) == len(keys) == 1 else None
        own = tabletop.private.area
        return cls(
            pieces, container, isinstance(own, Fan) and any(piece.handle in own.pieces for piece in pieces)
        )
