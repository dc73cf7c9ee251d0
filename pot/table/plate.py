"""A seat's name plate: who sits there, in what colour, and how much they hold."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pot.model.game import hand
from pot.table.channel import Channel
from pot.table.looks import Look
from pot.table.sprites import Sprites
from pot.table.theme import HIGHLIGHT, ink_on, tip

WIDTH, HEIGHT = 184, 42


class Plate(QWidget):
    def __init__(self, channel: Channel, sprites: Sprites, seat: int, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.seat = seat
        self.targeted = False
        """Whether a drop would go to this seat."""
        self._channel = channel
        self._sprites = sprites
        self.setFixedSize(WIDTH, HEIGHT)

    def lines(self) -> tuple[str, str]:
        mirror = self._channel.mirror
        seat = mirror.game.seats[self.seat - 1].name
        person = mirror.in_seat(self.seat)
        if not person:
            return seat, "Free seat"
        if len(person.seats) > 1:
            return seat, person.name
        state = "you" if person == mirror.me else "" if person.number in mirror.people.present else "away"
        return person.name, f"{seat} · {state}" if state else seat

    def refresh(self) -> None:
        count = self._channel.view.summaries[hand(self.seat)].count
        words = f"{', '.join(self.lines())}, holding {count}"
        self.setAccessibleName(words)
        self.setToolTip(tip(words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        seat = self._channel.game.seats[self.seat - 1]
        summary = self._channel.view.summaries[hand(self.seat)]
        colour = QColor(seat.colour)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(
                QPen(QColor(HIGHLIGHT), 2.5) if self.targeted else QPen(QColor(255, 255, 255, 50), 1)
            )
            painter.setBrush(QColor(20, 23, 27, 235))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 20, 20)
            disc = QRectF(7, 7, 28, 28)
            painter.setPen(QPen(QColor(255, 255, 255, 110), 1))
            painter.setBrush(colour)
            painter.drawEllipse(disc)
            self._write(painter, disc, seat.name[:1], 14, ink_on(colour), True, Qt.AlignmentFlag.AlignHCenter)
            right = WIDTH - (58 if summary.count else 14)
            first, second = self.lines()
            self._write(painter, QRectF(42, 4, right - 42, 18), first, 13, QColor("#f4f5f7"), True)
            self._write(painter, QRectF(42, 21, right - 42, 16), second, 11, QColor("#b3bbc5"))
            if summary.count:
                self._fan(
                    painter, [face for face, count in summary.backs[:3] for _ in range(min(3, count))][:3]
                )
                box = QRectF(WIDTH - 33, 0, 28, HEIGHT)
                count = str(summary.count) if summary.count < 1000 else "1k+"
                self._write(painter, box, count, 13, QColor("#f4f5f7"), True, Qt.AlignmentFlag.AlignHCenter)

    def _fan(self, painter: QPainter, backs: list[int]) -> None:
        for index, face in enumerate(backs):
            pixmap = self._sprites.pixmap(Look(face, lift=0), 48)
            size = pixmap.size().toSizeF().scaled(22, 22, Qt.AspectRatioMode.KeepAspectRatio)
            painter.save()
            painter.translate(WIDTH - 45, 40)
            painter.rotate((index - (len(backs) - 1) / 2) * 13)
            painter.drawPixmap(QRectF(QPointF(-size.width() / 2, -30), size), pixmap, QRectF(pixmap.rect()))
            painter.restore()

    @staticmethod
    def _write(
        painter: QPainter,
        box: QRectF,
        text: str,
        size: int,
        ink: QColor,
        bold: bool = False,
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    ) -> None:
        font = QFont()
        font.setPixelSize(size)
        font.setBold(bold)
        painter.setFont(font)
        painter.setPen(ink)
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)
