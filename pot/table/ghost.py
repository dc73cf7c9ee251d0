"""Pieces in the air. They hang from a pointer, and can pass from one surface to another."""

from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from pot.model.geometry import Point, turned
from pot.table.looks import Look
from pot.table.scene import FLYING_Z, Scene
from pot.table.sprites import Sprite


class Hanging(NamedTuple):
    """One piece, measured from the pointer in millimetres along the screen's own axes."""

    look: Look
    x: float
    y: float
    angle: float

    @classmethod
    def of(cls, sprite: Sprite, scene: Scene, pointer: QPointF) -> "Hanging":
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
            scene.addItem(self.root)

    def hide(self) -> None:
        if self.scene:
            self.scene.removeItem(self.root)
            self.scene = None
