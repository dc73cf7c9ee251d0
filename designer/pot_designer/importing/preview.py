"""Some rows of a sheet, and the cards that they will make."""

import re
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from pot.art import Painter
from pot.errors import PotError
from pot.package import Package
from pot.table.theme import named
from pot_designer.editing.disk import Overlay
from pot_designer.importing import spreadsheet
from pot_designer.importing.cards.rows import written
from pot_designer.importing.imported import Choices
from pot_designer.importing.readers import reading
from pot_designer.importing.spreadsheet.table import Table
from pot_designer.importing.wording import counted

OPTION = re.compile(r" \(to change it: --[a-z-]+\)")
"""Advice for the command line, where the window has a field."""
_ROWS, _CARDS = 50, 8
_CARD_SIZE = QSize(150, 210)


@dataclass
class Sample:
    table: Table | None = None
    cards: list[tuple[str, QImage]] = field(default_factory=list)
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    """What the report would say that the choices and the cards do not show."""
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""


def sample(file: Path, choices: Choices, pixel_ratio: float) -> Sample:
    """It has no cards if the sheet cannot be imported like this, and then the summary says why."""
    made, found = spreadsheet.ImportedSheet({}), Sample()
    try:
        with reading(file):
            spreadsheet.fill(made, file, choices)
        some = made.rows[:: max(len(made.rows) // _CARDS, 1)][:_CARDS]
        package = Package(Overlay(made.contents() | {"cards.csv": written(some).encode()}, None))
    except PotError as error:
        found.summary = str(error)
    else:
        game, painter = package.game(), Painter(package)
        for kind in game.kinds:
            face = game.faces[kind.faces[0]]
            scale = min(_CARD_SIZE.width() / face.width, _CARD_SIZE.height() / face.height) * pixel_ratio
            found.cards.append((f"{kind.name} × {kind.fields['count']}", painter.image(face, scale)))
        found.summary = f"{made.came['cards']:,} cards, {len(made.rows):,} different."
        if "art" in made.rows[0]:
            found.summary += f" With a picture: {sum(bool(row['art']) for row in made.rows):,}."
        found.notes = [each for each in made.guesses if not OPTION.search(each)]
        found.notes += [counted(what, count).strip() for what, count in made.left.most_common() if count]
    found.table, found.sheets, found.sheet = made.table, made.sheets, made.memory.sheet or ""
    return found


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows = named(QTableWidget(), "The sheet's first rows")
        self.rows.setWordWrap(False)
        self.rows.setTabKeyNavigation(False)
        self.rows.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.rows.horizontalHeader().setMaximumSectionSize(220)
        self.cards = named(QListWidget(), "Some of the cards")
        self.cards.setViewMode(QListWidget.ViewMode.IconMode)
        self.cards.setWrapping(False)
        self.cards.setMovement(QListWidget.Movement.Static)
        self.cards.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.cards.setIconSize(_CARD_SIZE)
        self.cards.setGridSize(_CARD_SIZE + QSize(14, 34))
        self.cards.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cards.setFixedHeight(_CARD_SIZE.height() + 54)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.rows, 1)
        layout.addWidget(self.cards)

    def show_sample(self, found: Sample) -> None:
        self.cards.clear()
        for name, image in found.cards:
            self.cards.addItem(QListWidgetItem(QIcon(QPixmap.fromImage(image)), name))
        self.rows.setRowCount(0)
        self.rows.setColumnCount(0)
        if not (table := found.table):
            return
        body = dict(islice(table.body.items(), _ROWS))
        self.rows.setColumnCount(len(table.columns))
        self.rows.setRowCount(len(body))
        self.rows.setHorizontalHeaderLabels([column.heading for column in table.columns])
        self.rows.setVerticalHeaderLabels(list(map(str, body)))
        for down, cells in enumerate(body.values()):
            for across, column in enumerate(table.columns):
                self.rows.setItem(down, across, QTableWidgetItem(" ".join(cells[column.place][:200].split())))
        self.rows.resizeColumnsToContents()
