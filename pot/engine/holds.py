"""Pieces in mid-drag. Each has one holder at a time. Holds pass, and are never stored."""

from msgspec import Struct

from pot.model.game import COMMON, hand
from pot.model.sight import summary
from pot.model.state import Changes
from pot.model.table import Table

# Of a handful of cards on its way from a hand, the others see this many backs.
_BACKS = 10


class Held(Struct, frozen=True, omit_defaults=True, tag_field="is", tag="held"):
    """What a player has picked up, and where. With nothing in it, the player has let go."""

    player: int
    x: float = 0
    y: float = 0
    pieces: tuple[int, ...] = ()
    pile: str = ""
    faces: tuple[int, ...] = ()
    """What shows of pieces that are on their way out of a hand or a container."""


class Holds:
    def __init__(self) -> None:
        self.by_player: dict[int, Held] = {}
        self._holders: dict[int | str, int] = {}

    def grab(self, table: Table, seat: int, wanted: Held, source: str) -> Held:
        """Give the player those of the wanted pieces that are free, in place of any earlier hold."""
        self.release(wanted.player)
        pieces = [table.pieces[table.handles[each]] for each in set(wanted.pieces) if each in table.handles]
        taken = sorted(
            piece.handle
            for piece in pieces
            if piece.place == COMMON and not (piece.locked or piece.sealed or piece.handle in self._holders)
        )
        pile = wanted.pile if wanted.pile in table.piles and wanted.pile not in self._holders else ""
        faces = [table.game.kinds[piece.kind].back_face for piece in pieces if piece.place == hand(seat)]
        if source in table.piles or (source in table.game.containers and source not in table.game.private):
            faces.append(summary(table, source).top)
        shown = sorted(face for face in faces if face is not None)[:_BACKS]
        held = self.by_player[wanted.player] = Held(
            wanted.player, wanted.x, wanted.y, tuple(taken), pile, tuple(shown)
        )
        self._holders.update(dict.fromkeys([*taken, pile] if pile else taken, wanted.player))
        return held

    def release(self, player: int) -> bool:
        """Whether the player held anything."""
        if held := self.by_player.pop(player, None):
            self._holders.pop(held.pile, None)
            for handle in held.pieces:
                del self._holders[handle]
        return held is not None

    def blocker(self, player: int, changes: Changes) -> int | None:
        """Another player who holds something that these changes touch."""
        if not self._holders:
            return None
        keys: list[int | str] = [old.name for old, _ in changes.piles if old]
        for before, after in changes.pieces:
            keys += [before.handle, before.place] if before else []
            keys += [after.place] if after else []
        # Not the first that is found, since the order of changes can rest on what is hidden.
        return min({self._holders.get(key, player) for key in keys} - {player}, default=None)
