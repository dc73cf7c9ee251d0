"""The moves so far, in the game's notation, with a column for each seat."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from pot.model.notes import Ply
from pot.table.theme import ACCENT, tip

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole


class _Rounds(QAbstractTableModel):
    """A row ends where the turn comes round again."""

    def __init__(self, seats: Sequence[str]) -> None:
        super().__init__()
        self.seats = seats
        self.first = 1
        self.cells: dict[tuple[int, int], Ply] = {}
        """By row and column, in the order of play."""

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return next(reversed(self.cells))[0] + 1 if self.cells else 0

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.seats)

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> str | None:
        if not (ply := self.cells.get((index.row(), index.column()))):
            return None
        return tip(ply.text) if role == _ROLE.ToolTipRole else ply.text if role == _ROLE.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != _ROLE.DisplayRole:
            return None
        return self.seats[section] if orientation == Qt.Orientation.Horizontal else str(section + self.first)

    def take(self, plies: Sequence[Ply], keep: bool) -> None:
        self.beginResetModel()
        self.cells = self.cells if keep else {}
        row, column = next(reversed(self.cells), (-1, len(self.seats)))
        for ply in plies:
            row, column = row + (ply.seat - 1 <= column), ply.seat - 1
            self.cells[row, column] = ply
        self.endResetModel()


class _Numbers(QHeaderView):
    def sizeHint(self) -> QSize:
        """Its width is fixed. Qt would measure 200 numbers at every move."""
        return QSize(self.minimumWidth(), 0)


class MoveList(QTableView):
    picked = Signal(int)
    """The number of a move that was clicked, or chosen with Enter."""

    def __init__(self, seats: Sequence[str]) -> None:
        super().__init__(showGrid=False, wordWrap=False, cornerButtonEnabled=False)
        self.setAccessibleName("The moves")
        self.setTabKeyNavigation(False)
        self._rounds = _Rounds(seats)
        self._rounds.setParent(self)
        self.setVerticalHeader(_Numbers(Qt.Orientation.Vertical))
        self.setModel(self._rounds)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setStyleSheet(
            f"QTableView {{ border: none; outline: none; selection-background-color: {ACCENT}; }}"
            "QHeaderView, QTableCornerButton::section { background: palette(window); border: none; }"
            "QHeaderView::section { color: palette(placeholder-text); }"
            "QHeaderView::section:vertical { border: none; padding: 0 6px; }"
        )
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        across.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setDefaultSectionSize(self.fontMetrics().height() + 7)
        down.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        down.setFixedWidth(self.fontMetrics().horizontalAdvance("000") + 16)
        for header in across, down:
            header.setHighlightSections(False)
            header.setSectionsClickable(False)
        self.activated.connect(self.pick)

    @property
    def plies(self) -> list[Ply]:
        return list(self._rounds.cells.values())

    def number_from(self, first: int) -> None:
        self._rounds.first = first

    def list_plies(self, plies: Sequence[Ply], after: bool = False) -> None:
        """In place of those that are listed, or after them."""
        self._rounds.take(plies, after)
        self.mark(len(self._rounds.cells))

    def mark(self, number: int) -> None:
        """Show a move as the latest."""
        cells = self._rounds.cells
        cell = next((cell for cell in reversed(cells) if cells[cell].number == number), None)
        self.setCurrentIndex(self._rounds.index(*cell) if cell else _ROOT)
        self.scrollTo(self.currentIndex())

    def pick(self, index: QModelIndex) -> None:
        if ply := self._rounds.cells.get((index.row(), index.column())):
            self.picked.emit(ply.number)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())
