"""A container on the felt: its place, the top of what it holds, and a tag with its name and count."""

from math import ceil, log2

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem

from pot.model.game import Container
from pot.model.geometry import turned
from pot.model.view import Summary, View
from pot.table.focus import Focus
from pot.table.looks import Look, blank
from pot.table.outlines import Outline
from pot.table.sprites import Sprite

HOLDERS_Z = -5e12
"""Containers lie beneath all pieces but boards. A pile has a z of its own."""


def right_way_up(angle: float) -> float:
    """Half a turn leaves a card on the same ground."""
    return (angle + 90) % 180 - 90


def depth_of(count: int | None) -> int:
    """How many edges show beneath a stack's top."""
    return 0 if count is None else min(6, ceil(log2(count))) if count else 0


def tag(
    text: str, ratio: float, colour: str = "#c8101418", ink: str = "#f4f5f7", large: bool = False
) -> QPixmap:
    """A small pill of text, in screen pixels."""
    font = QFont()
    font.setPixelSize(13 if large else 11)
    font.setBold(large)
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, 150)
    box = QRectF(0, 0, max(18, ceil(metrics.horizontalAdvance(text)) + 10), 19 if large else 17)
    image = blank(ceil(box.width() * ratio), ceil(box.height() * ratio))
    image.setDevicePixelRatio(ratio)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setPen(QColor(ink))
    painter.setFont(font)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.end()
    return QPixmap.fromImage(image)


class Holder:
    def __init__(self, name: str) -> None:
        self._name = name
        self.slot = Outline()
        self.background = Sprite()
        self.top = Sprite()
        self.tag = QGraphicsPixmapItem()
        self.background.key = self.top.key = name
        self.tag.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.items: list[QGraphicsItem] = [self.slot, self.background, self.top, self.tag]
        self.x = self.y = self.angle = self.width = self.height = 0.0
        self._labelled: object = None

    def covers(self, x: float, y: float) -> bool:
        x, y = turned(x - self.x, y - self.y, -self.angle)
        return abs(x) <= self.width / 2 and abs(y) <= self.height / 2

    def show(
        self, view: View, pose: tuple[float, float, float], halo: str, lifted: bool, focus: Focus
    ) -> None:
        container, summary, pile = (
            view.container(self._name),
            view.summaries[self._name],
            view.piles.get(self._name),
        )
        size = view.game.faces[summary.top] if pile and summary.top is not None else container
        self.width, self.height = size.width, size.height
        self._lay_out(container, pose, pile.z - 0.25 if pile else HOLDERS_Z, halo)
        self.tag.setVisible(not lifted)
        self.top.setVisible(summary.top is not None and not lifted)
        self.background.setVisible(container.background is not None)
        if container.background is not None:
            focus.dress(self.background, Look(container.background, halo=halo), self.x, self.y)
        if summary.top is not None:
            depth = depth_of(summary.count) if pile or view.game.traits[summary.top].card else 0
            look = Look(summary.top, tuple((summary.marks or {}).items()), halo if pile else "", depth=depth)
            focus.dress(self.top, look, self.x, self.y)

    def keep_upright(self, view: View, view_angle: float) -> None:
        """A card keeps to the lie of its container, but is never upside down."""
        if (top := view.summaries[self._name].top) is not None:
            lie = right_way_up(self.angle + view_angle) if view.game.traits[top].card else 0
            self.top.setRotation((self.angle if self._name in view.piles else lie) - view_angle)

    def _lay_out(self, container: Container, pose: tuple[float, float, float], z: float, halo: str) -> None:
        self.x, self.y, self.angle = pose
        for height, item in enumerate(self.items[:3]):
            item.setPos(self.x, self.y)
            item.setRotation(self.angle)
            item.setZValue(z + height / 8)
        path = QPainterPath()
        corner = min(self.width, self.height) / 12
        path.addRoundedRect(-self.width / 2, -self.height / 2, self.width, self.height, corner, corner)
        pen = QPen(QColor(halo) if halo else QColor(255, 255, 255, 60), 2.5 if halo else 1.2)
        pen.setCosmetic(True)
        self.slot.setPath(path)
        self.slot.setPen(pen)
        self.slot.setBrush(QColor(0, 0, 0, 30))
        self.slot.setVisible(container.background is None and not container.name.startswith("pile:"))

    def label(
        self, container: Container, summary: Summary, view_angle: float, scale: float, ratio: float
    ) -> None:
        """An empty container has its name written in it. Any other has a tag just over its lowest edge."""
        box = QRectF(-self.width / 2, -self.height / 2, self.width, self.height)
        box = QTransform().rotate(self.angle + view_angle).mapRect(box)
        name = "" if container.name.startswith("pile:") else container.label
        wanted = (
            name,
            summary.count,
            round(box.width() * scale),
            round(min(self.width, self.height) * scale),
            ratio,
        )
        if wanted != self._labelled:
            self._labelled = wanted
            self.tag.setPixmap(_label(*wanted))
            size = self.tag.pixmap().deviceIndependentSize()
            self.tag.setOffset(-round(size.width() / 2), -round(size.height() / 2))
        # Small ones stand in rows along the table's edge, where a tag below would cover the next.
        small = (
            summary.count is not None and box.width() * scale < 60 and self.tag.pixmap().width() < 40 * ratio
        )
        way = self.angle + 180 if small else -view_angle
        across, down = turned(0, 1, way - self.angle)
        reach = min(self.width / 2 / max(abs(across), 1e-9), self.height / 2 / max(abs(down), 1e-9))
        reach = min(self.width, self.height) / 2 + 4 / scale if small else reach + 5 / scale
        dx, dy = turned(0, reach if summary.count != 0 else 0, way)
        self.tag.setPos(self.x + dx, self.y + dy)
        self.tag.setZValue(self.top.zValue() + 1 / 16)


def _label(name: str, count: int | None, room: int, side: int, ratio: float) -> QPixmap:
    if count == 0:
        return _written(name, room, max(10, min(14, side // 6)), ratio)
    large = room >= 30  # Or the counts of a row of far-off decks would run together.
    whole = tag(
        " · ".join(part for part in (name, str(count or "")) if part), ratio, large=large and not name
    )
    if whole.deviceIndependentSize().width() <= room + 16:
        return whole
    return tag(str(count), ratio, large=large) if count else QPixmap()


def _written(text: str, room: int, pixels: int, ratio: float) -> QPixmap:
    font = QFont()
    font.setPixelSize(pixels)
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    box = QFontMetricsF(font).boundingRect(QRectF(0, 0, min(room, 300) - 4, 0), flags, text)
    if box.width() > room + 12:
        return QPixmap()
    image = blank(ceil((box.width() + 2) * ratio), ceil(box.height() * ratio))
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(QColor(255, 255, 255, 175))
        painter.drawText(QRectF(0, 0, box.width() + 2, box.height()), flags, text)
    return QPixmap.fromImage(image)
