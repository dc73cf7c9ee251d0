"""Where a painter's drawing lands on its device."""

from math import hypot

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter


def on_device(painter: QPainter, frame: QRectF) -> tuple[int, int]:
    to_device = painter.deviceTransform()
    width = frame.width() * hypot(to_device.m11(), to_device.m12())
    height = frame.height() * hypot(to_device.m21(), to_device.m22())
    return max(round(width), 1), max(round(height), 1)


def in_sight(painter: QPainter) -> QRectF:
    seen = painter.combinedTransform().inverted()[0].mapRect(QRectF(painter.viewport()))
    return seen & painter.clipBoundingRect() if painter.hasClipping() else seen
