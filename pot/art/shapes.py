"""Outlines and colours, as Qt wants them."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from pot.model.face import Face, Outline

_HEXAGON = ((0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1))


def outline(face: Face) -> QPainterPath:
    """In millimetres from the face's top left corner."""
    return path(face.outline, QRectF(0, 0, face.width, face.height), face.corner)


def path(shape: Outline, frame: QRectF, corner: float = 0) -> QPainterPath:
    """The shape that fills a frame. A hexagon points along the longer side."""
    result = QPainterPath()
    width, height = frame.width(), frame.height()
    if shape == "round":
        result.addEllipse(frame)
    elif shape == "hex":
        corners = [(y, x) if height > width else (x, y) for x, y in _HEXAGON]
        result.addPolygon(QPolygonF([frame.topLeft() + QPointF(x * width, y * height) for x, y in corners]))
        result.closeSubpath()
    else:
        radius = min(corner, width / 2, height / 2)
        result.addRoundedRect(frame, radius, radius)
    return result


def colour(text: str) -> QColor:
    """From `#rrggbb` or `#rrggbbaa`. Qt itself would take the first pair for the alpha."""
    return QColor(*bytes.fromhex(text[1:]))
