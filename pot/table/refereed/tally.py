"""The rules' score sheet, and the card that brings its newest line forward."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFont, QMouseEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from pot.client.mirror import Mirror
from pot.client.news import News
from pot.model.notes import Standing, Tally
from pot.model.view import Update
from pot.table.channel import Channel
from pot.table.refereed.floating import Floating, clear
from pot.table.tabletop import Tabletop
from pot.table.theme import label, named, tip
from pot.table.toast import announce

_SHOWN_MS = 8000
_WIDTH = 200
_ABREAST = 4
"""The names of more sides than this do not fit across the panel, so each gets a row."""


def _names(mirror: Mirror, between: str) -> list[str]:
    return [between.join(mirror.game.seats[seat - 1].name for seat in side) for side in mirror.sides]


def _totals(mirror: Mirror) -> list[int]:
    lines = mirror.tallies
    return [sum(line.points[side] for line in lines) for side in range(len(mirror.sides))]


class ScoreSheet(QWidget):
    """The totals come first, with the newest line next. The line that is chosen is explained beneath."""

    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel
        self._lines: list[Tally] = []
        self.table = named(QTableWidget(), "The score sheet")
        self.table.setShowGrid(False)
        self.table.setCornerButtonEnabled(False)
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.setTabKeyNavigation(False)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setStyleSheet(
            "QTableView { border: none; outline: none; } QHeaderView::section { padding: 3px 2px; }"
            "QHeaderView, QTableCornerButton::section { background: palette(window); border: none; }"
        )
        across, down = self.table.horizontalHeader(), self.table.verticalHeader()
        down.setDefaultSectionSize(self.fontMetrics().height() + 8)
        down.setMaximumWidth(120)
        for header in across, down:
            header.setHighlightSections(False)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.why = label("", "dim", wrap=True)
        self.table.itemSelectionChanged.connect(self._explain)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.why)
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        mirror, table = self._channel.mirror, self.table
        self._lines = mirror.tallies[::-1]
        rows = [Tally(0, "Total", tuple(_totals(mirror)), ""), *self._lines]
        table.clear()
        names, titles, turned = _names(mirror, "–"), [line.title for line in rows], self._turned
        down, across = (names, titles) if turned else (titles, names)
        table.setRowCount(len(down))
        table.setColumnCount(len(across))
        table.setVerticalHeaderLabels(down)
        table.setHorizontalHeaderLabels(across)
        for side, name in enumerate(_names(mirror, " and ")):
            if heading := (table.verticalHeaderItem if turned else table.horizontalHeaderItem)(side):
                heading.setToolTip(tip(name))  # A long one is cut short.
        bold = QFont()
        bold.setBold(True)
        for row, line in enumerate(rows):
            for side, points in enumerate(line.points):
                item = QTableWidgetItem(f"{points:,}")
                table.setItem(*((side, row) if turned else (row, side)), item)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setToolTip(tip(line.why))
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, line.why)
                item.setFont(QFont() if row else bold)
        widest = max(map(table.sizeHintForColumn, range(table.columnCount())), default=0)
        header, modes, selects = table.horizontalHeader(), QHeaderView.ResizeMode, table.SelectionBehavior
        header.setMinimumSectionSize(max(34, widest))
        header.setSectionResizeMode(modes.ResizeToContents if turned else modes.Stretch)
        table.setSelectionBehavior(selects.SelectColumns if turned else selects.SelectRows)
        (table.selectColumn if turned else table.selectRow)(1)
        self._explain()

    @property
    def _turned(self) -> bool:
        return len(self._channel.mirror.sides) > _ABREAST

    def _explain(self) -> None:
        row = self.table.currentColumn() if self._turned else self.table.currentRow()
        line = self._lines[row - 1] if 0 < row <= len(self._lines) else None
        self.why.setText(f"{line.title}: {line.why}" if line and line.why else "")


class Result(Floating):
    """It stays for a while, or until it is clicked; after the last deal, for good."""

    def __init__(self, window: QWidget, tabletop: Tabletop) -> None:
        super().__init__(window, tabletop, "The deal's score")
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.channel.refereed.connect(self._hear)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def _hear(self, news: News) -> None:
        if not isinstance(news, Update):
            return
        if lines := [note for note in news.notes if isinstance(note, Tally)]:
            self._show(max(lines, key=lambda line: line.number))
        elif news.notes_gone:
            self.hide()
        if any(isinstance(note, Standing) and note.scores for note in news.notes):
            self._timer.stop()

    def _show(self, line: Tally) -> None:
        mirror, grid = self.channel.mirror, QGridLayout()
        clear(self.column)
        self.column.addLayout(grid)
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(0, 1)
        grid.setHorizontalSpacing(14)
        scores = zip(_names(mirror, " and "), line.points, _totals(mirror), strict=True)
        rows = [(name, f"{points:+,}" if points else "0", f"{total:,}") for name, points, total in scores]
        for row, cells in enumerate([(line.title, "", "Total"), *rows]):
            for column, text in enumerate(cells):
                cell = label(text, "heading" if column == 2 or not row else "")
                grid.addWidget(
                    cell, row, column, Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                )
                cell.show()
        self.column.addWidget(why := label(line.why, "dim", wrap=True))
        why.ensurePolished()
        why.setFixedSize(_WIDTH, why.heightForWidth(_WIDTH))
        why.show()
        self.present(True)
        self._timer.start()
        announce(
            self,
            ". ".join([line.title, *(f"{name} {points}, total {total}" for name, points, total in rows)]),
        )
