"""A table of names and values. Its last row is blank, for adding one."""

from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QTableWidget,
    QTableWidgetItem,
)

from pot.errors import PotError
from pot.package.limits import MAX_NAME
from pot.table.theme import tip
from pot_designer.editing.forms.editor import Editor, Shown
from pot_designer.editing.forms.words import spelt, understood

_ROWS_IN_SIGHT = 8


class _Cells(QTableWidget):
    deleted = Signal(int)

    def event(self, event: QEvent) -> bool:
        # Or else the window's Delete would take the whole piece.
        if event.type() == QEvent.Type.ShortcutOverride and _is_delete(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_delete(event):
            self.deleted.emit(self.currentRow())
        else:
            super().keyPressEvent(event)


class _Hint(QStyledItemDelegate):
    """Says what the blank row is for."""

    def initStyleOption(self, option: Any, index: Any) -> None:
        super().initStyleOption(option, index)
        if not option.text and not index.column():
            option.text = "Add…"
            option.features |= option.ViewItemFeature.HasDisplay


class Table(Editor):
    wide = True

    def __init__(self, name: str, headings: tuple[str, str], first: str, lists: bool) -> None:
        super().__init__(name)
        self._first, self._lists = first, lists
        self._names: list[str] = []
        cells = self.cells = _Cells(0, 2)
        cells.setHorizontalHeaderLabels(headings)
        cells.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        cells.horizontalHeader().setHighlightSections(False)
        cells.verticalHeader().hide()
        cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        cells.setItemDelegate(_Hint(cells))
        cells.setTabKeyNavigation(False)
        cells.setWordWrap(False)
        cells.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        cells.setEditTriggers(cells.editTriggers() | QAbstractItemView.EditTrigger.SelectedClicked)
        cells.itemChanged.connect(self._edited)
        cells.deleted.connect(self._delete)
        self.hold(cells)

    def display(self, shown: Shown) -> None:
        own, cells = _mapping(shown.own), self.cells
        rows = _mapping(shown.fallback) | own
        self._names = list(rows)
        with QSignalBlocker(cells):
            cells.setRowCount(len(rows) + 1)
            for row, (name, value) in enumerate([*rows.items(), ("", None)]):
                text = value if isinstance(value, str) and not self._lists else spelt(value)
                self._fill(row, 0, name, own=name in own, editable=name in own or not name)
                self._fill(row, 1, text, own=name in own, editable=bool(name))
        height = cells.verticalHeader().defaultSectionSize() * min(len(rows) + 1, _ROWS_IN_SIGHT)
        cells.setFixedHeight(height + cells.horizontalHeader().sizeHint().height() + 2 * cells.frameWidth())

    def finish(self) -> None:
        if self.cells.state() == QAbstractItemView.State.EditingState:
            self.cells.setCurrentCell(-1, -1)

    def _fill(self, row: int, column: int, text: str, own: bool, editable: bool) -> None:
        """A cell that stays the same is not touched, as it may be being typed into."""
        state = repr((text, own, editable))
        if (item := self.cells.item(row, column)) is None:
            self.cells.setItem(row, column, item := QTableWidgetItem())
        elif (item.text(), item.data(Qt.ItemDataRole.UserRole)) == (text, state):
            return
        font, flag = self.font(), Qt.ItemFlag.ItemIsEditable
        font.setItalic(not own)
        item.setData(Qt.ItemDataRole.UserRole, state)
        item.setText(text)
        item.setFont(font)
        item.setToolTip(tip(text))
        item.setData(Qt.ItemDataRole.ForegroundRole, None if own else self.palette().placeholderText())
        item.setFlags(item.flags() | flag if editable else item.flags() & ~flag)

    def _edited(self, item: QTableWidgetItem) -> None:
        row, text = item.row(), item.text().strip()
        name = self._names[row] if row < len(self._names) else ""
        try:
            if item.column():
                value = (understood(text) or self._first) if self._lists else text
                self._change(name, name, value)
            elif text != name and (text in self._names or len(text) > MAX_NAME):
                raise PotError(f"Give it a name that no other has, of at most {MAX_NAME} characters.")
            elif text != name:
                self._change(name, text, None)
                self.cells.setCurrentCell(row, 1 if text else 0)
        except PotError as error:
            self.refused.emit(str(error))

    def _delete(self, row: int) -> None:
        if 0 <= row < len(self._names):
            self._change(self._names[row], "", None)

    def _change(self, name: str, new: str, value: Any) -> None:
        first = understood(self._first) if self._lists else self._first

        def change(_: object, old: Shown) -> Any:
            rows = {new if key == name else key: each for key, each in _mapping(old.own).items()}
            rows[new] = rows.get(new, first) if value is None else value
            rows.pop("", None)
            numbered = isinstance(old.own, list) and list(rows) == list(_mapping(list(rows)))
            return (list(rows.values()) if numbered else rows) or None

        self.changed.emit(change)


def _mapping(value: Any) -> dict[str, Any]:
    """A list's entries are named from 1."""
    if isinstance(value, list):
        return {str(number): each for number, each in enumerate(value, 1)}
    return value if isinstance(value, dict) else {}


def _is_delete(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
