"""Plain text and its icons, wrapped and shrunk to fit a frame.

Nothing here knows markup, so a package cannot smuggle in links or images.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from pot.art.shapes import colour
from pot.model.face import ICON, Frame, Text

# Laid out at one large size and then scaled, so that lines break in the same places at every zoom.
_EM = 64
_ICON_HEIGHT = 1.05 * _EM
_ICON_GAP = 0.08 * _EM
_STAND_IN = "*"
"""Unseen beneath an icon. It has no direction of its own, and clings to a word as a letter does."""
_ALIGN = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
    "top": Qt.AlignmentFlag.AlignTop,
    "middle": Qt.AlignmentFlag.AlignVCenter,
    "bottom": Qt.AlignmentFlag.AlignBottom,
}
_DROP = {"top": 0, "middle": 0.5, "bottom": 1}


class Icon(NamedTuple):
    tallness: float
    draw: Callable[[QPainter, Frame], None]

    @property
    def width(self) -> float:
        return _ICON_HEIGHT / min(max(self.tallness, 0.25), 4)


def write(painter: QPainter, layer: Text, text: str, icons: Sequence[Icon] = ()) -> None:
    """`icons` are drawn in turn where the text has ICON."""
    words = _words(layer, text, icons)
    left, top, width, height = layer.frame
    scale = _fitted(words, layer)
    painter.save()
    painter.translate(left, top)
    painter.scale(scale, scale)
    painter.setPen(colour(layer.colour))
    words.draw(painter, QRectF(0, 0, width / scale, height / scale))
    painter.restore()


def fitted_size(layer: Text, text: str, icons: Sequence[Icon] = ()) -> float:
    return _fitted(_words(layer, text, icons), layer) * _EM


class _Plain:
    def __init__(self, layer: Text, text: str, font: QFont) -> None:
        self._text, self._font, self._metrics = text, font, QFontMetricsF(font)
        self._flags = _ALIGN[layer.align].value | _ALIGN[layer.valign].value | Qt.TextFlag.TextWordWrap.value

    def fits(self, room: QRectF) -> bool:
        needed = self._metrics.boundingRect(room, self._flags, self._text)
        return needed.width() <= room.width() and needed.height() <= room.height()

    def draw(self, painter: QPainter, room: QRectF) -> None:
        painter.setFont(self._font)
        painter.drawText(room, self._flags, self._text)


class _WithIcons:
    """Qt breaks the lines, with a letter spaced out to each icon's width."""

    def __init__(self, layer: Text, text: str, font: QFont, icons: Sequence[Icon]) -> None:
        self._drop, self._metrics = _DROP[layer.valign], QFontMetricsF(font)
        # A row of icons may break anywhere.
        text = re.sub(f"(?<={ICON})(?={ICON})", "\N{ZERO WIDTH SPACE}", text)
        parts = text.replace("\n", "\N{LINE SEPARATOR}").split(ICON, len(icons))
        self._icons: dict[int, Icon] = {}
        at = -1
        for part, icon in zip(parts[:-1], icons, strict=False):
            # Qt counts in UTF-16.
            at += 1 + len(part.encode("utf-16-le", "surrogatepass")) // 2
            self._icons[at] = icon
        self._layout = QTextLayout(_STAND_IN.join(parts), font)
        option = QTextOption(_ALIGN[layer.align] | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WordWrap)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.setFormats([self._gap(at, icon) for at, icon in self._icons.items()])

    def fits(self, room: QRectF) -> bool:
        width, height = self._break(room.width())
        return width <= room.width() and height <= room.height()

    def draw(self, painter: QPainter, room: QRectF) -> None:
        painter.translate(0, (room.height() - self._break(room.width())[1]) * self._drop)
        self._layout.draw(painter, QPointF())
        for at, icon in self._icons.items():
            line = self._layout.lineForTextPosition(at)
            before, after = (line.cursorToX(edge)[0] for edge in (at, at + 1))  # type: ignore[index]
            middle = line.y() + line.ascent() - self._metrics.capHeight() / 2
            left = (before + after - icon.width) / 2
            icon.draw(painter, (left, middle - _ICON_HEIGHT / 2, icon.width, _ICON_HEIGHT))

    def _gap(self, at: int, icon: Icon) -> QTextLayout.FormatRange:
        look = QTextCharFormat()
        look.setForeground(QColor(0, 0, 0, 0))
        look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
        look.setFontLetterSpacing(icon.width + _ICON_GAP - self._metrics.horizontalAdvance(_STAND_IN))
        gap = QTextLayout.FormatRange()
        gap.start, gap.length, gap.format = at, 1, look
        return gap

    def _break(self, room: float) -> tuple[float, float]:
        """Breaks the lines for that width, and says how wide and how high they come out."""
        width = height = 0.0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(room)
            line.setPosition(QPointF(0, height))
            width, height = max(width, line.naturalTextWidth()), height + line.height()
        self._layout.endLayout()
        return width, height


def _words(layer: Text, text: str, icons: Sequence[Icon]) -> _Plain | _WithIcons:
    font = QFont()
    font.setPixelSize(_EM)
    font.setBold(layer.bold)
    font.setItalic(layer.italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return _WithIcons(layer, text, font, icons) if icons else _Plain(layer, text, font)


def _fitted(words: _Plain | _WithIcons, layer: Text) -> float:
    """The largest scale at which the text fits, to within a few percent."""
    width, height = layer.frame[2:]

    def fits(scale: float) -> bool:
        return words.fits(QRectF(0, 0, width / scale, height / scale))

    if fits(most := layer.size / _EM):
        return most
    low, high = most / 1000, most
    for _ in range(8):
        middle = (low * high) ** 0.5
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low
