"""A list of cards, each with its buttons and its menu."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QListWidget, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pot.table.lobby.cards import GAME, MORE, Card, paint_card
from pot.table.lobby.pictures import Pictures
from pot.table.theme import menu_text, tip


class Rows(QListWidget):
    """Enter or a double click presses a row's first button. Space or a right click opens its menu."""

    def __init__(self, name: str, pictures: Pictures, picture: QSize = GAME) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setUniformItemSizes(True)
        self.cards: Sequence[Card] = ()
        self.empty = ""
        """What to say while there are none."""
        self.picture = picture
        self.pointer = QPoint()
        self._pressed = ("", "")
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QListWidget { background: transparent; outline: none; }")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_Delegate(self))
        pictures.came.connect(self._redraw)

    @property
    def chosen(self) -> Card | None:
        return self.cards[self.currentRow()] if 0 <= self.currentRow() < len(self.cards) else None

    def fill(self, cards: Sequence[Card], empty: str) -> None:
        """The chosen row and the scrolling stay as they are."""
        key, scrolled = self.chosen and self.chosen.key, self.verticalScrollBar().value()
        self.cards, self.empty = cards, empty
        self.blockSignals(True)
        while self.count() > len(cards):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(cards) - self.count()))
        for number, card in enumerate(cards):
            self.item(number).setText(card.words)
            self.item(number).setToolTip(tip(card.words))
        self.setCurrentRow(next((number for number, card in enumerate(cards) if card.key == key), -1))
        self.blockSignals(False)
        self.verticalScrollBar().setValue(scrolled)
        self.setAccessibleDescription("" if cards else empty)
        self._redraw()

    def buttons(self, number: int) -> dict[str, QRect]:
        return self.cards[number].buttons(self.visualItemRect(self.item(number)), self.fontMetrics())

    def button_at(self, point: QPoint) -> tuple[str, str]:
        """The card's key, and the button's text."""
        if (number := self.indexAt(point).row()) < 0:
            return "", ""
        under = (text for text, box in self.buttons(number).items() if box.contains(point))
        return self.cards[number].key, next(under, "")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.cards:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(24, 0, -24, 0), flags, self.empty)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self.pointer = self.button_at(self.pointer), event.position().toPoint()
        if before != self.button_at(self.pointer):
            self._redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed = self.button_at(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, ("", "")
        # The list may have changed under the pointer since the press.
        same = pressed == self.button_at(event.position().toPoint())
        if same and pressed[1] and event.button() == Qt.MouseButton.LeftButton:
            self._press(pressed[1])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        key, button = self.button_at(event.position().toPoint())
        if self.chosen and key == self.chosen.key and not button:
            self._press()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.chosen and self.chosen.deeds):
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._press()
        elif event.key() == Qt.Key.Key_Space:
            self._press(MORE)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._press(MORE, event.globalPos())

    def _press(self, text: str = "", at: QPoint | None = None) -> None:
        if not (self.chosen and (deeds := self.chosen.deeds)):
            return
        if deed := next((each for each in deeds if each.button and text in ("", each.text)), None):
            deed.run()
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for deed in deeds:
            menu.addAction(menu_text(deed.text)).triggered.connect(lambda _=False, run=deed.run: run())
        row = self.visualItemRect(self.currentItem())
        corner = QPoint(row.right() - menu.sizeHint().width(), row.center().y() + 16)
        menu.popup(at or self.viewport().mapToGlobal(corner))

    def _redraw(self) -> None:
        self.viewport().update()


class _Delegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        rows = self._rows()
        text = rows.fontMetrics().height() * (4 if rows.picture == GAME else 2)
        return QSize(100, max(text, rows.picture.height()) + (20 if rows.picture == GAME else 12))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        rows = self._rows()
        card = rows.cards[index.row()]
        chosen = bool(option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus))
        key, under = rows.button_at(rows.pointer) if rows.underMouse() else ("", "")
        painter.save()
        painter.setClipRect(option.rect)
        painter.setFont(rows.font())
        painter.setOpacity(1 if rows.isEnabled() else 0.5)
        palette = rows.window().palette()
        paint_card(painter, card, option.rect, rows.picture, palette, chosen, under * (key == card.key))
        painter.restore()

    def _rows(self) -> Rows:
        rows = self.parent()
        assert isinstance(rows, Rows)
        return rows
