"""The list of words that opens beneath the cursor, each with its help."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pot.table.writing.completing import Offer, helping

_HELP = Qt.ItemDataRole.AccessibleDescriptionRole
_TAKING = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab
_WIDTH = 520


class Explained(QStyledItemDelegate):
    """Draws a row with its accessible description beneath it."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 8)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        palette, metrics = option.palette, option.fontMetrics
        inks = palette.text(), palette.placeholderText()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, palette.highlight())
            inks = palette.highlightedText(), palette.highlightedText()
        room = option.rect.adjusted(8, 4, -8, 0)
        for text, ink in zip((index.data(), index.data(_HELP)), inks, strict=True):
            painter.setPen(ink.color())
            painter.drawText(room, 0, metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width()))
            room.translate(0, metrics.height())


class Suggestions(QCompleter):
    taken = Signal(str)

    def __init__(self, box: QWidget) -> None:
        super().__init__(box)
        self.offered: Sequence[Offer] = ()
        self._rows = QStandardItemModel(self)
        self.setModel(self._rows)
        self.setWidget(box)
        self.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.activated.connect(self._take)

    def offer(self, offers: Sequence[Offer], at: QRect) -> None:
        if not (offers or self.offered):
            return
        popup = self.popup()
        assert popup
        self.offered = offers
        self._rows.clear()
        for each in offers:
            self._rows.appendRow(item := QStandardItem(each.shown))
            item.setData(helping(each.help), _HELP)
        if not offers:
            popup.hide()
            return
        if not isinstance(popup.itemDelegate(), Explained):
            popup.setItemDelegate(Explained(popup))
            popup.setAccessibleName("Suggestions")
        at.setWidth(_WIDTH)
        self.complete(at)
        popup.setCurrentIndex(self.completionModel().index(0, 0))

    def _take(self, shown: str) -> None:
        self.taken.emit(next(each.typed for each in self.offered if each.shown == shown))

    def wants(self, event: QKeyEvent) -> bool:
        """Whether the box is to leave that key to the list."""
        popup = self.popup() if self.offered else None
        wanted = bool(popup and popup.isVisible()) and event.key() in (*_TAKING, Qt.Key.Key_Escape)
        event.setAccepted(not wanted)
        return wanted
