"""The score sheet: a column for each seat, a row for each round, and the totals on top."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QFrame,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from pot.model import requests
from pot.model.game import MAX_MARK
from pot.model.notes import Score
from pot.model.view import Update
from pot.table.channel import Channel

_NARROWEST, _WIDEST = 36, 140
"""Between these, a column is as wide as the longest name needs."""
_ENTER = QAbstractItemDelegate.EndEditHint.SubmitModelCache


class Scores(QTableWidget):
    def __init__(self, channel: Channel) -> None:
        super().__init__(0, len(channel.game.seats))
        self._channel = channel
        self._mistyped = False
        self.setAccessibleName("The score sheet")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setHighlightSections(False)  # In bold, a heading would no longer fit.
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 4px 0; }")
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)  # Qt takes two lines for one.
        self.itemChanged.connect(self._typed)
        channel.renewed.connect(self._refresh)
        channel.noted.connect(self._updated)
        channel.people_changed.connect(self._refresh)
        self._refresh()
        self.setCurrentCell(1, 0)

    @property
    def whole_width(self) -> int:
        """What it takes to show every seat."""
        columns = self.columnCount() * self.horizontalHeader().minimumSectionSize()
        return (
            self.verticalHeader().sizeHint().width() + columns + self.verticalScrollBar().sizeHint().width()
        )

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter and Tab go on to the next seat, unless the score has to be typed again."""
        mistyped, self._mistyped = self._mistyped, False
        super().closeEditor(editor, _ENTER if mistyped else hint)
        if hint == _ENTER and not mistyped:
            self.setCurrentIndex(self.moveCursor(self.CursorAction.MoveNext, Qt.KeyboardModifier.NoModifier))

    def _updated(self, update: Update) -> None:
        if any(
            key.startswith("score:") for key in (*(note.key for note in update.notes), *update.notes_gone)
        ):
            self._refresh()

    def _refresh(self, _accepted: bool = True) -> None:
        channel = self._channel
        scores = {
            (note.row, note.seat): note.points
            for note in channel.view.notes.values()
            if isinstance(note, Score)
        }
        rounds = min(max((row + 2 for row, _ in scores), default=0) + 3, requests.MAX_SCORE_ROWS)
        self.blockSignals(True)
        self.setHorizontalHeaderLabels([self._heading(seat) for seat in channel.seats])
        header = self.horizontalHeader()
        header.setMinimumSectionSize(_NARROWEST)
        header.setMinimumSectionSize(max(map(header.sectionSizeHint, range(header.count()))))
        self.setRowCount(rounds + 1)
        self.setVerticalHeaderLabels(["Total", *(str(row + 1) for row in range(rounds))])
        for seat in channel.seats:
            self._write(0, seat, sum(points for (_, whose), points in scores.items() if whose == seat))
            for row in range(rounds):
                self._write(row + 1, seat, scores.get((row, seat)))
        self.blockSignals(False)

    def _heading(self, seat: int) -> str:
        lines = self._channel.seat_name(seat).replace(" (", "\n(", 1).splitlines()
        return "\n".join(
            self.fontMetrics().elidedText(each, Qt.TextElideMode.ElideRight, _WIDEST) for each in lines
        )

    def _write(self, row: int, seat: int, points: int | None) -> None:
        if not (item := self.item(row, seat - 1)):
            item = QTableWidgetItem()
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            font = QFont()
            font.setBold(row == 0)
            item.setFont(font)
            self.setItem(row, seat - 1, item)
        item.setText("" if points is None else str(points))
        editable = Qt.ItemFlag.ItemIsEditable
        item.setFlags(item.flags() | editable if row and self._channel.seat else item.flags() & ~editable)

    def _typed(self, item: QTableWidgetItem) -> None:
        text = item.text().strip().replace("−", "-")
        try:
            points = int(text) if text else None
        except ValueError:
            points = MAX_MARK + 1
        if points and abs(points) > MAX_MARK:
            self._mistyped = True
            self._channel.refused.emit(
                f"A score is a whole number up to {MAX_MARK:,}, which “{text[:20]}” is not."
            )
            self._refresh()
        else:
            self._channel.ask(requests.WriteScore(item.row() - 1, item.column() + 1, points), self._refresh)
