"""A private area shown as a hand of cards: in a row, overlapping as much as they must to fit."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, radians, sin

from pot.model.game import COMMON
from pot.model.geometry import Point
from pot.model.view import Appearance
from pot.table.scene import Scene
from pot.table.sprites import Key, Sprite

_GAP = 2.5
RISE = 0.09
"""How much of its height a chosen card stands out by."""


class Fan(Scene):
    room = 400.0
    """The width in sight, in millimetres."""
    raised: frozenset[Key] = frozenset()
    _opening: int | None = None
    _across: dict[int, float] = {}  # noqa: RUF012 - replaced, never changed

    def order(self) -> list[Appearance]:
        """From the left, without what is being dragged."""
        pieces = (self._here(handle) for handle in self.pieces if handle not in self.lifted)
        return sorted(filter(None, pieces), key=lambda piece: (piece.x, piece.z))

    def index_at(self, x: float) -> int:
        """How many cards stay to the left of one that is dropped here."""
        return sum(spot < x for spot in self._spread(self.order()))

    def gaps(self) -> list[float]:
        """An x for each place in the row that a card could be dropped at."""
        spots = self._spread(self.order())
        return (
            [(left + right) / 2 for left, right in pairwise([spots[0] - 20, *spots, spots[-1] + 20])]
            if spots
            else [0]
        )

    def part_at(self, opening: int | None) -> None:
        """Make way after this many cards for one that is being dragged, or close up again."""
        if opening != self._opening:
            self._opening = opening
            self.refresh([])

    def refresh(self, keys: Iterable[Key], animate: bool = True) -> None:
        before = set(self.pieces)
        super().refresh(keys, animate)
        order = self.order()
        self._across = {}
        for rank, (piece, x) in enumerate(zip(order, self._spread(order), strict=True)):
            part = 0 if self._opening is None else 9 if rank >= self._opening else -9
            self._across[piece.handle] = x + part
            super()._place(self.pieces[piece.handle], piece, animate and piece.handle in before)
            self.pieces[piece.handle].setZValue(rank)

    def pose_of(self, piece: Appearance) -> tuple[float, float, float]:
        rise = RISE * self.sprites.faces[piece.face].height if piece.handle in self.raised else 0
        return self._across.get(piece.handle, 0), -rise, piece.angle

    def spot_of(self, place: str) -> Point | None:
        return (0, -120) if place and place != COMMON else None

    def _place(self, sprite: Sprite, piece: Appearance, animate: bool) -> None:
        """A card's place depends on all the others', so `refresh` places them together."""

    def _width(self, piece: Appearance) -> float:
        """As it is turned."""
        face, angle = self.sprites.faces[piece.face], radians(piece.angle)
        return abs(face.width * cos(angle)) + abs(face.height * sin(angle))

    def _spread(self, pieces: list[Appearance]) -> list[float]:
        widths = [self._width(piece) for piece in pieces]
        if not widths:
            return []
        gap = min(_GAP, widths[0] / 25)
        wanted = sum(widths[:-1]) + gap * (len(widths) - 1)
        squeeze = min(1, max(0, self.room - widths[-1]) / wanted) if wanted else 1
        left, spots = -(wanted * squeeze + widths[-1]) / 2, []
        for width in widths:
            spots.append(left + width / 2)
            left += (width + gap) * squeeze
        return spots
