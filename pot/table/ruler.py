"""A ruler from one spot to the pointer. Only its user sees it."""

from PySide6.QtCore import QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem

from pot.table.holder import tag
from pot.table.outlines import Line
from pot.table.scene import FLYING_Z
from pot.table.tabletop import Tabletop
from pot.table.theme import HIGHLIGHT


class Ruler(QObject):
    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(tabletop)
        self._tabletop = tabletop
        self.reading = ""
        self._line = Line()
        pen = QPen(QColor(HIGHLIGHT), 3, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
        pen.setCosmetic(True)
        self._line.setPen(pen)
        self._line.setZValue(FLYING_Z * 2)
        self._line.hide()
        self._tag = QGraphicsPixmapItem(self._line)
        self._tag.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self._tag.setOffset(12, -24)
        tabletop.common.area.addItem(self._line)
        tabletop.pointed.connect(self._follow)

    @property
    def out(self) -> bool:
        return self._line.isVisible()

    def start(self, at: QPointF) -> None:
        self._line.setLine(QLineF(at, at))
        self._line.show()
        self._follow()

    def put_away(self) -> None:
        self._line.hide()

    def _follow(self) -> None:
        if self.out and (end := self._tabletop.pointer) is not None:
            line = QLineF(self._line.line().p1(), end)
            self._line.setLine(line)
            self.reading = f"{line.length():.0f} mm · {line.length() / 25.4:.1f} in"
            self._tag.setPixmap(tag(self.reading, self._tabletop.devicePixelRatioF()))
            self._tag.setPos(end)
