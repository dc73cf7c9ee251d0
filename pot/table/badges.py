"""The small signs on a piece's corner. Each has its own shape, so none rests on colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

_INK, _PAPER = QColor("#ffffff"), QColor("#1b1f24")


def paint_badge(painter: QPainter, badge: str, centre: QPointF, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.scale(radius / 20, radius / 20)
    painter.setPen(QPen(_INK, 2))
    painter.setBrush(QColor("#b3261e") if badge == "seal" else _PAPER)
    painter.drawEllipse(QPointF(), 19, 19)
    painter.setPen(QPen(_INK, 3, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if badge == "lock":
        painter.drawArc(QRectF(-5.5, -11, 11, 18), 0, 180 * 16)
        painter.fillRect(QRectF(-9, -2, 18, 13), _INK)
    elif badge == "eye":
        lids = QPainterPath(QPointF(-13, 0))
        lids.quadTo(0, -15, 13, 0)
        lids.quadTo(0, 15, -13, 0)
        painter.drawPath(lids)
        painter.drawEllipse(QPointF(), 2, 2)
    elif badge == "seal":
        painter.drawRect(QRectF(-11, -8, 22, 16))
        painter.drawPolyline([QPointF(-11, -8), QPointF(0, 2), QPointF(11, -8)])
    else:
        font = QFont()
        font.setPixelSize(26 if len(badge) == 1 else 20)
        font.setBold(True)
        font.setUnderline(badge in ("6", "9"))  # As on a die: a badge turns with its piece.
        painter.setFont(font)
        painter.drawText(QRectF(-20, -20, 40, 40), Qt.AlignmentFlag.AlignCenter, badge)
