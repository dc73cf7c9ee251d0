"""Words that players have written on the felt."""

from textwrap import wrap

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsSimpleTextItem

from pot.model import requests
from pot.model.geometry import bounded
from pot.model.notes import Label
from pot.model.view import Update
from pot.table.holder import HOLDERS_Z
from pot.table.outlines import Outline
from pot.table.surface import Surface

_PIXELS = 40


class Labels(QObject):
    def __init__(self, surface: Surface) -> None:
        super().__init__(surface)
        self._surface = surface
        self._channel = surface.area.channel
        self.items: dict[str, QGraphicsPathItem] = {}
        self._channel.noted.connect(self._updated)
        self._channel.renewed.connect(self.redraw)
        surface.moved.connect(self._keep_upright)
        self.redraw()

    def at(self, point: QPointF) -> Label | None:
        keys = (key for key, item in reversed(self.items.items()) if item.contains(item.mapFromScene(point)))
        note = self._channel.view.notes.get(next(keys, ""))
        return note if isinstance(note, Label) else None

    def carry(self, key: str, to: QPointF) -> None:
        """Show a label elsewhere, until it is dropped or they are redrawn."""
        if item := self.items.get(key):
            item.setPos(to)

    def drop(self, key: str, at: QPointF) -> None:
        # With the words that it has now: another player may have changed them meanwhile.
        if isinstance(note := self._channel.view.notes.get(key), Label):
            request = requests.WriteLabel(note.text, bounded(at.x()), bounded(at.y()), key)
            self._channel.ask(request, lambda _: self.redraw())

    def redraw(self) -> None:
        scene = self._surface.area
        for item in self.items.values():
            scene.removeItem(item)
        notes = self._channel.view.notes.values()
        self.items = {note.key: _sign(note) for note in notes if isinstance(note, Label)}
        for item in self.items.values():
            item.setScale(min(scene.area.width, scene.area.height) / 36 / _PIXELS)
            scene.addItem(item)
        self._keep_upright()

    def _updated(self, update: Update) -> None:
        if any(isinstance(note, Label) for note in update.notes) or self.items.keys() & update.notes_gone:
            self.redraw()

    def _keep_upright(self) -> None:
        for item in self.items.values():
            item.setRotation(-self._surface.camera.angle)


def _sign(label: Label) -> QGraphicsPathItem:
    font = QFont()
    font.setPixelSize(_PIXELS)
    text = "\n".join(wrap(label.text, 30))
    size = QFontMetricsF(font).size(0, text)
    box = QRectF(QPointF(-size.width() / 2, -size.height() / 2), size)
    path = QPainterPath()
    path.addRoundedRect(box.adjusted(-18, -10, 18, 10), 10, 10)
    sign = Outline(path)
    sign.setPen(QPen(Qt.PenStyle.NoPen))
    sign.setBrush(QColor("#f6eecb"))
    sign.setPos(label.x, label.y)
    sign.setZValue(HOLDERS_Z / 2)
    words = QGraphicsSimpleTextItem(text, sign)
    words.setFont(font)
    words.setBrush(QColor("#26221a"))
    words.setPos(box.topLeft())
    return sign
