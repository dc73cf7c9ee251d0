"""A row of one of the lobby's lists, and how it is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPalette, QPen

from pot.table.lobby.pictures import paint_picture

GAME, FACE = QSize(96, 64), QSize(32, 32)
"""The sizes of a row's picture."""
MORE = "•••"

_ONLINE, _PRIMARY = QColor("#35b46a"), QColor("#2368b5")
_MOST_DOTS = 8


class Deed(NamedTuple):
    text: str
    run: Callable[[], object]
    button: bool = False
    """Whether it has a button on its row. All are in the row's menu."""


@dataclass(frozen=True)
class Card:
    key: str
    title: str
    lines: Sequence[str]
    picture: Callable[[], QImage | None]
    deeds: Sequence[Deed] = ()
    tags: Sequence[str] = ()
    seats: tuple[int, int] | None = None
    """How many are taken, and how many there are."""
    online: bool = False

    @property
    def words(self) -> str:
        return ". ".join(filter(None, [self.title, *self.tags, *self.lines]))

    def buttons(self, row: QRect, metrics: QFontMetrics) -> dict[str, QRect]:
        """From the right, and so the first deed's is the last."""
        texts = [deed.text for deed in self.deeds if deed.button]
        more = QRect(row.right() - 36, row.center().y() - 14, 30, 30)
        boxes, right = {MORE: more} if len(texts) < len(self.deeds) else {}, more.left() - 4
        for text in texts:
            width = max(74, metrics.horizontalAdvance(text) + 26)
            boxes[text] = QRect(right - width, more.top(), width, more.height())
            right -= width + 6
        return boxes


def paint_card(
    painter: QPainter, card: Card, row: QRect, picture: QSize, palette: QPalette, chosen: bool, under: str
) -> None:
    """`under` is the button that the pointer is over."""
    font = painter.font()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    edge = palette.highlight().color() if chosen else QColor(128, 128, 128, 50 if picture == GAME else 0)
    painter.setPen(QPen(edge, 1))
    painter.setBrush(palette.base() if picture == GAME or chosen else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(row).adjusted(0.5, 2.5, -2.5, -2.5), 9, 9)
    box = QRectF(row.left() + 8, row.top() + (row.height() - picture.height()) / 2, *picture.toTuple())
    paint_picture(painter, box, card.picture(), card.title)
    if card.online:
        painter.setPen(QPen(palette.window().color(), 2))
        painter.setBrush(_ONLINE)
        painter.drawEllipse(QRectF(box.right() - 10, box.bottom() - 10, 12, 12))
    buttons = card.buttons(row, painter.fontMetrics())
    for text, place in buttons.items():
        _paint_button(painter, text, place, palette, text == card.deeds[0].text, text == under)
    left, right = (
        round(box.right()) + 12,
        min((each.left() for each in buttons.values()), default=row.right()),
    )
    lines = [line for line in card.lines if line]
    step = painter.fontMetrics().height() + (4 if picture == GAME else 0)
    line = QRect(left, row.center().y() + 1 - step * (len(lines) + 1) // 2, right - left - 8, step)
    _paint_title(painter, card, line, palette)
    painter.setFont(font)
    for number, text in enumerate(lines, 1):
        place = line.translated(0, number * step)
        if card.seats and number == len(lines):
            place.setLeft(_paint_seats(painter, *card.seats, place, palette))
        _write(painter, text, place, palette.placeholderText().color())


def _write(painter: QPainter, text: str, place: QRect, colour: QColor) -> int:
    """Gives where it ends."""
    text = painter.fontMetrics().elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideRight, place.width()
    )
    painter.setPen(colour)
    painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)
    return place.left() + painter.fontMetrics().horizontalAdvance(text)


def _paint_title(painter: QPainter, card: Card, place: QRect, palette: QPalette) -> None:
    bold, small = QFont(painter.font()), QFont(painter.font())
    bold.setWeight(QFont.Weight.DemiBold)
    small.setPointSizeF(small.pointSizeF() * 0.88)
    widths = [QFontMetrics(small).horizontalAdvance(tag) + 14 for tag in card.tags]
    painter.setFont(bold)
    room = place.adjusted(0, 0, -sum(widths) - 6 * len(widths), 0)
    left = _write(painter, card.title, room, palette.text().color())
    painter.setFont(small)
    for tag, width in zip(card.tags, widths, strict=True):
        pill = QRectF(left + 6, place.center().y() - 7, width, 16)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(47, 127, 216, 55))
        painter.drawRoundedRect(pill, 8, 8)
        painter.setPen(palette.text().color())
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, tag)
        left += width + 6


def _paint_seats(painter: QPainter, taken: int, seats: int, place: QRect, palette: QPalette) -> int:
    """A dot for each, hollow if it is free. Gives where they end."""
    if not 0 < seats <= _MOST_DOTS:
        return place.left()
    for seat in range(seats):
        painter.setPen(QPen(palette.highlight().color() if seat < taken else _ONLINE, 1.5))
        painter.setBrush(palette.highlight() if seat < taken else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QRectF(place.left() + 1 + 13 * seat, place.center().y() - 3, 8, 8))
    return place.left() + 13 * seats + 4


def _paint_button(
    painter: QPainter, text: str, place: QRect, palette: QPalette, first: bool, under: bool
) -> None:
    if text != MORE or under:
        painter.setPen(palette.highlight().color() if under else QColor(128, 128, 128, 0 if first else 110))
        fill = (palette.highlight().color() if under else _PRIMARY) if first else palette.button().color()
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    painter.setPen(QColor("white") if first else palette.text().color())
    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)
