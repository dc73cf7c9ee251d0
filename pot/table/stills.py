"""Pictures of a view that stand in for it while its camera moves."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap, QTransform


class Still(NamedTuple):
    picture: QPixmap
    to_screen: QTransform
    to_area: QTransform
    whole: bool
    """Whether there is only bare ground beyond its edges."""

    @classmethod
    def of(cls, picture: QPixmap, to_screen: QTransform, extent: QRectF) -> "Still":
        whole = _box(picture).adjusted(-1, -1, 1, 1).contains(to_screen.mapRect(extent))
        return cls(picture, to_screen, to_screen.inverted()[0], whole)

    def fills(self, rect: QRect, to_screen: QTransform) -> bool:
        seen = (self.to_area * to_screen).inverted()[0].mapRect(QRectF(rect))
        return _box(self.picture).adjusted(-0.01, -0.01, 0.01, 0.01).contains(seen)

    def suffices(self, rect: QRect, to_screen: QTransform) -> bool:
        return self.whole or self.fills(rect, to_screen)


def show(
    painter: QPainter, rect: QRect, stills: Sequence[Still], to_screen: QTransform, ground: QColor
) -> None:
    """Paint part of the screen from stills, of which the first is the sharpest and lies on top."""
    last = next((rank for rank, still in enumerate(stills) if still.suffices(rect, to_screen)), len(stills))
    needed = stills[: last + 1]
    painter.save()
    painter.resetTransform()
    # Smoothing would take three times as long, for a picture that is seen only in passing.
    painter.setRenderHints(painter.renderHints(), False)
    if not (needed and needed[-1].fills(rect, to_screen)):
        painter.fillRect(rect, ground)
    for still in reversed(needed):
        painter.setTransform(still.to_area * to_screen)
        painter.drawPixmap(0, 0, still.picture)
    painter.restore()


def _box(picture: QPixmap) -> QRectF:
    return QRectF(QPointF(), picture.deviceIndependentSize())
