"""Cards that other players are showing to this one, out of their hands."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from pot.client.words import listed
from pot.model.game import hand
from pot.model.view import Appearance, Update
from pot.table.looks import Look
from pot.table.tabletop import Tabletop
from pot.table.theme import label, named, tip

_PIXELS = 96


class Shown(QFrame):
    """A strip above the table, there only while something is shown."""

    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__()
        self._tabletop = tabletop
        self._channel = tabletop.channel
        self._cards: dict[int, list[Appearance]] = {}
        self._row = QWidget()
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._channel.updated.connect(self._updated)
        self._channel.renewed.connect(self._refresh)
        self.hide()
        self._refresh()

    def _updated(self, update: Update) -> None:
        if (update.gone and self._cards) or any(
            piece.place in self._channel.game.private for piece in update.pieces
        ):
            self._refresh()

    def _refresh(self) -> None:
        channel = self._channel
        others = (seat for seat in channel.seats if seat not in channel.mirror.me.seats)
        cards = {
            seat: sorted(found, key=lambda card: card.face)
            for seat in others
            if (found := channel.view.contents(hand(seat)))
        }
        if cards == self._cards:
            return
        self._cards = cards
        self._row.deleteLater()
        self._row.hide()
        self._row = QWidget()
        row = QHBoxLayout(self._row)
        row.setContentsMargins(12, 2, 12, 2)
        row.setSpacing(2)
        names = {
            seat: [channel.game.traits[card.face].label for card in each] for seat, each in cards.items()
        }
        for seat, each in cards.items():
            row.addWidget(label(f" {channel.seat_name(seat)} shows you ", "heading"))
            for card, name in zip(each[:40], names[seat], strict=False):
                row.addWidget(self._picture(card, name))
        row.addStretch()
        self._layout.addWidget(self._row)
        self.setAccessibleName(
            ". ".join(f"{channel.seat_name(seat)} shows you {listed(each)}" for seat, each in names.items())
        )
        self.setVisible(bool(cards))

    def _picture(self, card: Appearance, name: str) -> QLabel:
        ratio = self.devicePixelRatioF()
        look = Look(card.face, tuple((card.details.marks or {}).items()), lift=0)
        pixmap = QPixmap(self._tabletop.sprites.pixmap(look, _PIXELS * ratio))
        pixmap.setDevicePixelRatio(ratio)
        picture = named(QLabel(textFormat=Qt.TextFormat.PlainText, pixmap=pixmap), name)
        picture.setToolTip(tip(name))
        picture.setMinimumWidth(16)  # Where there is little room, each keeps its left edge and its index.
        return picture
