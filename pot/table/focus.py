"""How finely a scene's sprites are drawn: sharp in and near sight, and small elsewhere, to bound memory."""

from collections.abc import Callable, Iterator
from math import hypot

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QGraphicsScene
from shiboken6 import isValid

from pot.table.levels import exact_level, level_for, scale_of
from pot.table.looks import Look
from pot.table.sprites import Sprite, Sprites

_SMALL = 96
"""Pixels along a piece that is out of sight."""
_MARGIN = 0.25
"""Of the view, on each side: a short pan finds what is there already sharp."""
_MOST_PIXELS = 50_000_000
"""For all that is sharp. Only a deep heap of different pieces comes to more, and its lowest go without."""
_AT_A_TIME = 500


class Focus:
    def __init__(self, scene: QGraphicsScene, sprites: Sprites, outgrown: Callable[[], object]) -> None:
        """`outgrown` is called when a sprite needs `sharpen` before it is sharp."""
        self._scene = scene
        self._sprites = sprites
        self._outgrown = outgrown
        self.level = 0.0
        self.reach: QRectF | None = None
        """What is in or near sight. Nothing is drawn until that is known, as it would be drawn twice."""
        self._scale = 1.0
        self._uniform = True
        """Whether every sprite was dressed for the present level, as it is until the first zoom."""
        self._sight = QRectF()
        self._large: set[Sprite] = set()
        self._undressed: dict[Sprite, Look] = {}
        self.take_faces()

    def take_faces(self) -> None:
        """The faces have been numbered anew."""
        self._small = [level_for(_SMALL / max(face.width, face.height)) for face in self._sprites.faces]
        self._undressed = {sprite: sprite.look for sprite in self._undressed if sprite.look.face >= 0}
        self._large = {sprite for sprite in self._large if sprite.look.face >= 0}

    def aim(self, sight: QRectF, scale: float) -> None:
        """`scale` is in the device's pixels to the millimetre."""
        dx, dy = sight.width() * _MARGIN, sight.height() * _MARGIN
        level = exact_level(scale)
        self._uniform = self.reach is None or (self._uniform and level == self.level)
        self._sight, self.reach = sight, sight.adjusted(-dx, -dy, dx, dy)
        self._scale, self.level = scale, level
        for sprite, look in self._undressed.items():
            self._wear(sprite, look, self._level_at(look, sprite.x(), sprite.y()))
        self._undressed.clear()

    def lags(self, sight: QRectF) -> bool:
        """Whether a pan has used up half of the margin."""
        dx, dy = sight.width() * _MARGIN / 2, sight.height() * _MARGIN / 2
        return self.reach is not None and not self.reach.contains(sight.adjusted(-dx, -dy, dx, dy))

    def dress(self, sprite: Sprite, look: Look, x: float, y: float) -> None:
        """Have a sprite that belongs at this spot wear a look."""
        if self.reach is None:
            sprite.look = self._undressed[sprite] = look
            return
        was = sprite.look
        self._wear(sprite, look, level := self._level_at(look, x, y))
        if sprite.level < level and (was, sprite.x(), sprite.y()) != (look, x, y):
            self._outgrown()

    def even(self, look: Look) -> bool:
        """Whether a look is drawn alike in sight and out of it, so that a move changes nothing."""
        return self.level <= self._small[look.face]

    def forget(self, sprite: Sprite) -> None:
        self._large.discard(sprite)
        self._undressed.pop(sprite, None)

    def sharpen(self, count: int) -> Iterator[None]:
        """Bring about `count` sprites up to date with `aim`, in short steps."""
        if self._uniform and self.level <= min(self._small):
            return
        sharp: set[Sprite] = set()
        pixels, paid = 0.0, set()
        for sprite in self._within_reach(count // _AT_A_TIME + 1):
            if sprite.look not in paid:
                if pixels > _MOST_PIXELS:
                    continue
                face, top = self._sprites.faces[sprite.look.face], self._sprites.top_level(sprite.look.face)
                pixels += face.width * face.height * scale_of(min(top, self.level)) ** 2
                paid.add(sprite.look)
            sharp.add(sprite)
            self._wear(sprite, sprite.look, self.level)
            if sprite.level < self.level:
                unscaled = QTransform.fromScale(sprite.scale(), sprite.scale())
                part = unscaled.mapRect(sprite.mapRectFromScene(self._sight))
                self._sprites.sharpen(sprite, part, self._scale)
            elif sprite.close_up:
                sprite.drop_close_up()
            yield
        for sprite in self._large - sharp:
            if sprite in self._large:
                sprite.drop_close_up()
                level = self._level_at(sprite.look, sprite.x(), sprite.y())
                self._wear(
                    sprite, sprite.look, level if pixels <= _MOST_PIXELS else self._small[sprite.look.face]
                )
            yield

    def _within_reach(self, bands: int) -> Iterator[Sprite]:
        """A band at a time, since listing ten thousand at once would drop a frame."""
        assert self.reach
        band, seen = QRectF(self.reach), set()
        band.setHeight(band.height() / bands)
        for _ in range(bands):
            for item in self._scene.items(band, Qt.ItemSelectionMode.IntersectsItemBoundingRect):
                if isinstance(item, Sprite) and item not in seen and item.look.face >= 0:
                    seen.add(item)
                    # It may have left since the list was made.
                    if isValid(item) and item.scene():
                        yield item
            band.translate(0, band.height())

    def _level_at(self, look: Look, x: float, y: float) -> float:
        if self.even(look) or self.reach is None:
            return self.level
        face = self._sprites.faces[look.face]
        radius = hypot(face.width, face.height) / 2
        near = self.reach.adjusted(-radius, -radius, radius, radius).contains(x, y)
        return self.level if near else self._small[look.face]

    def _wear(self, sprite: Sprite, look: Look, level: float) -> None:
        self._sprites.dress(sprite, look, level)
        if sprite.level > self._small[look.face] and sprite.key != "":
            self._large.add(sprite)
        else:
            self._large.discard(sprite)
