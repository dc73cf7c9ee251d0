"""Plain text, wrapped and shrunk to fit a frame."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from pot.art.shapes import colour
from pot.model.face import Text

# Laid out at one large size and then scaled, so that lines break in the same places at every zoom.
_EM = 64
_ALIGN = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


def write(painter: QPainter, layer: Text, text: str) -> None:
    """`drawText` knows no markup, so a package cannot smuggle in links or images."""
    font = QFont()
    font.setPixelSize(_EM)
    font.setBold(layer.bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    flags = _ALIGN[layer.align].value | Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value
    left, top, width, height = layer.frame
    scale = _fitted(QFontMetricsF(font), flags, text, width, height, layer.size / _EM)
    painter.save()
    painter.translate(left, top)
    painter.scale(scale, scale)
    painter.setFont(font)
    painter.setPen(colour(layer.colour))
    painter.drawText(QRectF(0, 0, width / scale, height / scale), flags, text)
    painter.restore()


def _fitted(metrics: QFontMetricsF, flags: int, text: str, width: float, height: float, most: float) -> float:
    """The largest scale at which the text fits, to within a few percent."""

    def fits(scale: float) -> bool:
        room = QRectF(0, 0, width / scale, height / scale)
        needed = metrics.boundingRect(room, flags, text)
        return needed.width() <= room.width() and needed.height() <= room.height()

    if fits(most):
        return most
    low, high = most / 1000, most
    for _ in range(8):
        middle = (low * high) ** 0.5
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low
