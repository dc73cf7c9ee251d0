"""Pieces in the air. They hang from a pointer, one's own or another player's."""

from math import hypot
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from pot.model.carrying import riders
from pot.model.geometry import Point, turned
from pot.model.state import Pile
from pot.model.view import Appearance
from pot.table.looks import Look
from pot.table.scene import FLYING_Z, Scene
from pot.table.sprites import Key, Sprite

# Up to this many pieces cast a longer shadow.
_FEW = 12


class Hanging(NamedTuple):
    """One piece, measured from the pointer in millimetres along the screen's own axes."""

    look: Look
    x: float = 0
    y: float = 0
    angle: float = 0

    @classmethod
    def of(cls, sprite: Sprite, scene: Scene, pointer: QPointF) -> "Hanging":
        scene.motion.finish(sprite)
        x, y = turned(sprite.x() - pointer.x(), sprite.y() - pointer.y(), scene.view_angle)
        return cls(sprite.look, x, y, sprite.rotation() + scene.view_angle)

    def spot(self, scene: Scene, pointer: QPointF) -> Point:
        """Where it is in a scene when the pointer is there."""
        x, y = turned(self.x, self.y, -scene.view_angle)
        return round(pointer.x() + x, 2), round(pointer.y() + y, 2)


class Ghost:
    """The pieces share one parent item, so moving two hundred is one call."""

    def __init__(self, pieces: list[Hanging], opacity: float = 1, z: float = FLYING_Z) -> None:
        self.root = QGraphicsRectItem()
        self.root.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        # This keeps the pieces out of the scene's index, which would take each in again at every move.
        self.root.setFlag(QGraphicsItem.GraphicsItemFlag.ItemContainsChildrenInShape)
        self.root.setZValue(z)
        self.root.setOpacity(opacity)
        self.scene: Scene | None = None
        self._sprites: list[tuple[Sprite, Look]] = []
        for piece in pieces:
            sprite = Sprite()
            sprite.setParentItem(self.root)
            sprite.setPos(piece.x, piece.y)
            sprite.setRotation(piece.angle)
            self._sprites.append((sprite, piece.look))

    def show(self, scene: Scene, pointer: QPointF) -> None:
        self.root.setPos(pointer)
        self.root.setRotation(-scene.view_angle)
        if scene is not self.scene:
            self.hide()
            self.scene = scene
            for sprite, look in self._sprites:
                scene.sprites.dress(sprite, look, scene.level)
            self.root.setRect(self._box(scene))
            scene.addItem(self.root)

    def hide(self) -> None:
        if self.scene:
            self.scene.motion.stop(self.root)
            self.scene.removeItem(self.root)
            self.scene = None

    def _box(self, scene: Scene) -> QRectF:
        """Around the pieces however they are turned, with room for shadows and halos."""
        box = QRectF()
        for sprite, look in self._sprites:
            face = scene.sprites.faces[look.face]
            reach = hypot(face.width, face.height) * 0.6 + 4 / scene.scale
            box |= QRectF(sprite.x() - reach, sprite.y() - reach, 2 * reach, 2 * reach)
        return box


class Airborne(Ghost):
    """Things taken up from a scene, with what rides on them, and any that come from a hidden place."""

    def __init__(
        self, home: Scene, keys: list[Key], pointer: QPointF, newcomers: list[Hanging], halo: str = ""
    ) -> None:
        self._home = home
        sprites = {key: sprite for key in [*keys, *_riders(home, keys)] if (sprite := home.sprite(key))}
        order = sorted(sprites, key=lambda key: sprites[key].zValue())
        self.hanging = {key: Hanging.of(sprites[key], home, pointer) for key in order}
        pieces = [each for each in (*self.hanging.values(), *newcomers) if each.look.face >= 0]
        if len(pieces) <= _FEW:
            pieces = [
                each._replace(look=each.look._replace(lift=2, halo=halo or each.look.halo)) for each in pieces
            ]
        super().__init__(pieces)
        home.lift(self, set(self.hanging))

    def put_down(self) -> None:
        """The pieces glide from under the pointer to where they now belong."""
        scene = self.scene
        self.hide()
        landed = [key for key in self.hanging if scene and key in scene.pieces]
        for key in landed:
            assert scene
            scene.motion.stop(scene.pieces[int(key)])
            scene.pieces[int(key)].setPos(*self.hanging[key].spot(scene, self.root.pos()))
        self._home.lift(self, set())
        if scene and scene is not self._home:
            scene.refresh(landed)


def _riders(scene: Scene, keys: list[Key]) -> list[Key]:
    mirror = scene.channel.mirror
    pieces = [mirror.shown(key) for key in keys if isinstance(key, int) and key in scene.pieces]
    boards = [piece for piece in pieces if mirror.game.traits[piece.face].board]
    if not boards:
        return []
    others: list[Appearance | Pile] = [mirror.shown(handle) for handle in scene.pieces]
    others += [pile for pile in mirror.view.piles.values() if pile.name in scene.holders]
    return [
        each.name if isinstance(each, Pile) else each.handle
        for board in boards
        for each in riders(mirror.game, board, others, lambda it: None if isinstance(it, Pile) else it.face)
    ]
