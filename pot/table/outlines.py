"""Shapes with smooth edges. Pieces are painted a fifth quicker without, and their art has its own."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QGraphicsEllipseItem,
    QGraphicsLineItem,
    QGraphicsPathItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

_SMOOTH = QPainter.RenderHint.Antialiasing


class _Smooth:
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(_SMOOTH)
        super().paint(painter, option, widget)  # type: ignore[misc]
        painter.setRenderHint(_SMOOTH, False)


class Outline(_Smooth, QGraphicsPathItem):
    pass


class Ring(_Smooth, QGraphicsEllipseItem):
    pass


class Line(_Smooth, QGraphicsLineItem):
    pass
