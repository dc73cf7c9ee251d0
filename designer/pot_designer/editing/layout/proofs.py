"""Small pictures of all the entry's cards. Only those in sight are drawn."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    QSizeF,
    Qt,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from pot.rules.words import counted
from pot.table.theme import named, tip
from pot_designer.editing.layout.bench import Bench
from pot_designer.editing.layout.cards import Card
from pot_designer.editing.layout.drawings import Art, Drawings
from pot_designer.editing.layout.legibility import READABLE, Legibility

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ACROSS, _PAD = 104, 5
"""Pixels."""
_WARNING = "#ffb020"


class _Cards(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.cards: list[Card] = []
        self.cramped: dict[str, float] = {}

    def show(self, cards: list[Card]) -> None:
        """The view keeps its place if it can."""
        if len(cards) == len(self.cards):
            self.cards = cards
        else:
            self.beginResetModel()
            self.cards = cards
            self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.cards[index.row()]
        size = self.cramped.get(card.key)
        words = f"{card.name}: text shrunk to {size:.1f} mm" if size else card.name
        roles = Qt.ItemDataRole
        return {
            roles.DisplayRole: card.name,
            roles.AccessibleTextRole: words,
            roles.ToolTipRole: tip(words),
        }.get(role)  # type: ignore[call-overload]


class _Proof(QStyledItemDelegate):
    def __init__(self, view: QListView, model: _Cards, bench: Bench, drawings: Drawings) -> None:
        super().__init__(view)
        self._view, self._model, self._bench, self._drawings = view, model, bench, drawings

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        card, side = self._model.cards[index.row()], self._bench.side.number
        face, cell, palette, metrics = card.face(side), option.rect, option.palette, option.fontMetrics
        room = cell.adjusted(_PAD, _PAD, -_PAD, -_PAD - metrics.height())
        scale = min(room.width() / face.width, room.height() / face.height)
        box = QRect(room.topLeft(), (QSizeF(face.width, face.height) * scale).toSize())
        box.moveCenter(room.center())
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if chosen:
            painter.fillRect(cell, palette.highlight())
        sharp = scale * self._view.devicePixelRatioF()
        if face.layers and (picture := self._drawings.picture((card.key, side), face, sharp, card.marks)):
            painter.drawPixmap(box, picture)
        else:
            painter.fillRect(box, QColor(128, 128, 128, 50))
        painter.setPen((palette.highlightedText() if chosen else palette.text()).color())
        name = metrics.elidedText(card.name, Qt.TextElideMode.ElideRight, room.width())
        caption = QRect(room.left(), room.bottom() + 3, room.width(), metrics.height())
        painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, name)
        if card.key in self._model.cramped:
            banner = QRect(room.left(), box.bottom() + 1 - metrics.height(), room.width(), metrics.height())
            painter.fillRect(banner, QColor(_WARNING))
            painter.setPen(QColor("#000000"))
            painter.drawText(banner, Qt.AlignmentFlag.AlignCenter, "Text too small")
        painter.restore()


class Proofs(QWidget):
    def __init__(self, bench: Bench, art: Art, legibility: Legibility) -> None:
        super().__init__()
        self._bench, self._legibility = bench, legibility
        self._checked: tuple[list[Card], int] = [], 0
        self._following = False
        self.drawings, self.model = Drawings(art, self), _Cards(self)
        self.search = named(QLineEdit(clearButtonEnabled=True), "Find cards")
        self.only_cramped = QCheckBox()
        self.only_cramped.setToolTip(tip(f"Show only the cards whose text had to shrink below {READABLE} mm"))
        view = self.view = named(QListView(uniformItemSizes=True, isWrapping=True), "All the cards")
        view.setFlow(QListView.Flow.LeftToRight)
        view.setResizeMode(QListView.ResizeMode.Adjust)
        view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setModel(self.model)
        view.setItemDelegate(_Proof(view, self.model, bench, self.drawings))
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 6, 6, 6)
        for widget in self.search, self.only_cramped, view:
            column.addWidget(widget)
        self.setMinimumWidth(_ACROSS + 2 * _PAD + 60)
        view.selectionModel().currentChanged.connect(self._picked)
        self.search.textChanged.connect(self._list)
        self.only_cramped.toggled.connect(self._list)
        self.drawings.drawn.connect(view.viewport().update)
        legibility.measured.connect(self._measured)
        bench.loaded.connect(self._list)
        bench.changed.connect(self._follow)
        self._measured()

    def step(self, way: int) -> None:
        """Show the next card, or the one before."""
        if count := len(self.model.cards):
            self.view.setCurrentIndex(self.model.index((self.view.currentIndex().row() + way) % count))

    def _list(self) -> None:
        cards, word = self._bench.cards, self.search.text().strip().casefold()
        self.search.setPlaceholderText(f"Find among {len(cards):,}" if len(cards) > 1 else "Find")
        if cards:
            face = cards[0].fronts[0]
            down = round(_ACROSS * min(max(face.height / face.width, 0.6), 1.6))
            self.view.setGridSize(QSize(_ACROSS + 2 * _PAD, down + 2 * _PAD + self.fontMetrics().height()))
        if self.only_cramped.isChecked():
            cards = [card for card in cards if card.key in self.model.cramped]
        if word:
            cards = [card for card in cards if word in "\n".join(card.scope.values()).casefold()]
        self.model.show(cards)
        self._follow()

    def _picked(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._bench.pick(self.model.cards[index.row()])

    def _follow(self) -> None:
        bench, cards, view = self._bench, self.model.cards, self.view
        if self._checked[0] is not bench.cards or self._checked[1] != bench.side.number:
            self._checked = bench.cards, bench.side.number
            self._legibility.check(card.face(bench.side.number) for card in bench.cards)
        row = view.currentIndex().row()
        if row < 0 or cards[row] is not bench.card:
            self._following = True
            view.setCurrentIndex(
                self.model.index(next((at for at, card in enumerate(cards) if card is bench.card), -1))
            )
            self._following = False
        view.viewport().update()

    def _measured(self) -> None:
        cards = self._checked[0]
        cramped = self.model.cramped = {
            cards[place].key: size for place, size in self._legibility.cramped.items()
        }
        count = counted(len(cramped), "card")
        self.only_cramped.setText(f"⚠ Text too small on {count}")
        self.only_cramped.setVisible(bool(cramped))
        if self.only_cramped.isChecked():
            self.only_cramped.setChecked(bool(cramped))
            self._list()
        self.view.viewport().update()
