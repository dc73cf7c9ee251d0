"""Cards that other players are showing to this one, out of their hands."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pot.client.words import listed
from pot.model.game import hand
from pot.model.view import Appearance, Update
from pot.table.looks import Look
from pot.table.tabletop import Tabletop
from pot.table.theme import tip

_WIDTH, _CARD, _TITLE, _EDGE = 250, 100, 24, 8
_PER_ROW = 13
_MOST = 39


class Shown(QWidget):
    """A tray in the table's corner, there only while something is shown. A click folds it away."""

    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(tabletop.common)
        self.setObjectName("shown")
        self._tabletop = tabletop
        self._channel = tabletop.channel
        self._cards: dict[int, list[Appearance]] = {}
        self._folded = False
        self._channel.updated.connect(self._updated)
        self._channel.renewed.connect(self._refresh)
        tabletop.common.moved.connect(self._place)
        self.hide()
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._folded = not self._folded
        self._place()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(QColor(255, 255, 255, 50))
            painter.setBrush(QColor(20, 23, 27, 240))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
            painter.setPen(QColor("#f4f5f7"))
            top, room = 0, _WIDTH - 2 * _EDGE
            for seat, cards in self._cards.items():
                title = painter.fontMetrics().elidedText(self._title(seat), Qt.TextElideMode.ElideLeft, room)
                painter.drawText(QRectF(_EDGE, top, room, _TITLE), Qt.AlignmentFlag.AlignVCenter, title)
                top += _TITLE
                for row in self._rows(cards):
                    self._paint_row(painter, row, top, room)
                    top += _CARD + _EDGE

    def _paint_row(self, painter: QPainter, cards: list[Appearance], top: float, room: float) -> None:
        for rank, card in enumerate(cards):
            look = Look(card.face, tuple((card.details.marks or {}).items()), lift=0)
            pixmap = self._tabletop.sprites.pixmap(
                look, _CARD * self.devicePixelRatioF(), lambda _: self.update()
            )
            size = pixmap.size().toSizeF().scaled(_CARD, _CARD, Qt.AspectRatioMode.KeepAspectRatio)
            step = min(size.width() + 2, (room - size.width()) / max(1, len(cards) - 1))
            painter.drawPixmap(QRectF(QPointF(_EDGE + rank * step, top), size), pixmap, QRectF(pixmap.rect()))

    def _rows(self, cards: list[Appearance]) -> list[list[Appearance]]:
        starts = () if self._folded else range(0, min(len(cards), _MOST), _PER_ROW)
        return [cards[start : start + _PER_ROW] for start in starts]

    def _title(self, seat: int) -> str:
        return f"{self._channel.seat_name(seat)} shows you"

    def _updated(self, update: Update) -> None:
        private = self._channel.game.private
        if (update.gone and self._cards) or any(piece.place in private for piece in update.pieces):
            self._refresh()

    def _refresh(self) -> None:
        channel, traits = self._channel, self._channel.game.traits
        hands = {
            seat: channel.view.contents(hand(seat))
            for seat in channel.seats
            if seat not in channel.mirror.me.seats
        }
        cards = {seat: sorted(each, key=lambda card: card.face) for seat, each in hands.items() if each}
        if cards != self._cards:
            self._cards, self._folded = cards, False
            names = {seat: listed([traits[card.face].label for card in each]) for seat, each in cards.items()}
            self.setAccessibleName(". ".join(f"{self._title(seat)} {each}" for seat, each in names.items()))
            self.setToolTip(tip(self.accessibleName()))
            self.setVisible(bool(cards))
            self._place()

    def _place(self) -> None:
        if self._cards:
            rows = sum(len(self._rows(cards)) for cards in self._cards.values())
            height = len(self._cards) * _TITLE + rows * (_CARD + _EDGE)
            self.setGeometry(self._tabletop.common.width() - _WIDTH - _EDGE, _EDGE, _WIDTH, height)
            self.update()
