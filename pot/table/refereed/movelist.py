"""The moves so far, in the game's notation, with a column for each seat if they are short enough."""

from collections.abc import Sequence
from heapq import nlargest

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from pot.model.notes import Ply
from pot.table.theme import ACCENT, tip

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_PADDING = 8
_MOST_LINES = 3
_NARROWEST = 200
"""Less than this is a size from before it has been laid out."""


class _Rounds(QAbstractTableModel):
    """A row ends where the turn comes round again."""

    def __init__(self, seats: Sequence[str]) -> None:
        super().__init__()
        self.seats = seats
        self.first = 1
        self.single = False
        """Whether each move has a row to itself instead."""
        self.cells: dict[tuple[int, int], Ply] = {}
        """By row and column, in the order of play."""

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return next(reversed(self.cells))[0] + 1 if self.cells else 0

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 1 if self.single else len(self.seats)

    def words(self, ply: Ply) -> str:
        return f"{self.seats[ply.seat - 1]}: {ply.text}" if self.single else ply.text

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> str | None:
        if not (ply := self.cells.get((index.row(), index.column()))):
            return None
        words = self.words(ply)
        return tip(words) if role == _ROLE.ToolTipRole else words if role == _ROLE.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != _ROLE.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return "Move" if self.single else self.seats[section]
        return str(section + (1 if self.single else self.first))

    def take(self, plies: Sequence[Ply], keep: bool) -> None:
        self.beginResetModel()
        self.cells = self.cells if keep else {}
        row, column = next(reversed(self.cells), (-1, len(self.seats)))
        for ply in plies:
            wanted = 0 if self.single else ply.seat - 1
            row, column = row + (wanted <= column), wanted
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
        super().__init__(showGrid=False, cornerButtonEnabled=False)
        self.setAccessibleName("The moves")
        self.setTabKeyNavigation(False)
        self._rounds = _Rounds(seats)
        self._rounds.setParent(self)
        self._longest: list[Ply] = []
        """The move that needs most room, once there is one."""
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
        rivals = [*self._longest, *plies] if after else plies
        self._longest = nlargest(1, rivals, key=lambda ply: self.fontMetrics().horizontalAdvance(ply.text))
        self._fit()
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
        self._fit()
        self.scrollTo(self.currentIndex())

    def _fit(self) -> None:
        """Where columns would cut a move or a name short, give each move a row, as tall as need be."""
        rounds, metrics, down = self._rounds, self.fontMetrics(), self.verticalHeader()
        room = (
            max(self.width(), _NARROWEST) - down.minimumWidth() - self.verticalScrollBar().sizeHint().width()
        )
        widest = max(map(metrics.horizontalAdvance, [*rounds.seats, *(ply.text for ply in self._longest)]))
        if (single := (widest + _PADDING) * len(rounds.seats) > room) != rounds.single:
            marked = rounds.cells.get((self.currentIndex().row(), self.currentIndex().column()))
            rounds.single = single
            rounds.take(self.plies, keep=False)
            self.mark(marked.number if marked else 0)
        words = rounds.words(self._longest[0]) if self._longest else ""
        box = metrics.boundingRect(0, 0, max(1, room - _PADDING), 0, Qt.TextFlag.TextWordWrap, words)
        lines = min(_MOST_LINES, max(1, round(box.height() / metrics.lineSpacing())))
        down.setDefaultSectionSize(lines * metrics.lineSpacing() + 7)
