"""The window that shows what an import will make, makes it, and reports what it could not show."""

import os
import re
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from pot.errors import PotError
from pot.package.sources import MANIFEST
from pot.table.theme import button, label, named, row, title_text
from pot.table.work import Courier
from pot_designer.editing.document import Document
from pot_designer.editing.waiting import complain, wait_for
from pot_designer.importing import spreadsheet
from pot_designer.importing.adding import add_deck, deck_key
from pot_designer.importing.cards.art import art_beside
from pot_designer.importing.choosing import ChoiceForm, FolderField
from pot_designer.importing.imported import Choices
from pot_designer.importing.preview import OPTION, Preview, Sample, sample
from pot_designer.importing.readers import READERS, import_file, reading
from pot_designer.labels import button_box, line_up
from pot_designer.progress import Cancelled, Progress

T = TypeVar("T")
_FOLLOWS = "Save the spreadsheet while the game is open in the designer, and the cards follow."


def _spaced(lines: list[str]) -> str:
    """With an empty line before and after each list."""
    return "\n".join(
        f"\n{line}" if above and (line.endswith(":") or above[0] == " " != line[:1]) else line
        for above, line in pairwise(["", *lines])
    )


def can_import(path: Path) -> bool:
    """By its name alone. Of files with no extension, only VASSAL's."""
    return path.is_file() and path.suffix.lower() in READERS and bool(path.suffix or path.name == "buildFile")


class ImportDialog(QDialog):
    imported = Signal(Path)
    """The package's folder, once any report has been read."""

    def __init__(self, parent: QWidget | None, file: Path, document: Document | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title_text(f"Import {file.name}"))
        self._file = file = file.absolute()
        reader = READERS.get(file.suffix.lower(), "")
        is_sheet = reader == "spreadsheet"
        self._document = document if is_sheet else None
        self._fields = {
            "--art": "Picture cache" if reader == "tts" else "Art folder",
            "--download": "Download",
        }
        """What the window has for the options that a report may advise."""
        self._made: Path | None = None
        self._asked = 0
        self._previewed = self._seen = False
        """Whether the preview shows the present choices, and whether it did when Import was pressed."""
        self._courier = Courier(self)
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._look)
        self.form = ChoiceForm(file, reader, art_beside(file) if is_sheet or reader == "rftg" else None)
        self.preview = Preview()
        self.output = FolderField("Game's folder", file.parent, self._within)
        writable = os.access(file.parent, os.W_OK)
        self.output.line.setText(str(self._within(file.parent if writable else Path.home())))
        self.report = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "The report")
        self.title = label(
            f"Add a deck from {file.name}" if self._document else file.name, "title", wrap=True
        )
        self.status = label(wrap=True)
        self.notes = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Notes")
        self.notes.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.notes.setStyleSheet("QPlainTextEdit { background: transparent }")
        self.cancel = button("Cancel")
        self.go = button("Add the deck" if self._document else "Import", primary=True)
        self.cancel.clicked.connect(self.reject)
        self.go.clicked.connect(self._go)
        self._lay_out(is_sheet)
        self.go.setDefault(True)
        self.go.setFocus()
        if is_sheet:
            self.form.changed.connect(self._pause.start)
            self._look()

    def done(self, result: int) -> None:
        self._asked += 1
        self._pause.stop()
        super().done(result)
        made, self._made = self._made, None
        if made:
            self.imported.emit(made)

    def _lay_out(self, is_sheet: bool) -> None:
        self._page = QWidget()
        page, sides, below = QVBoxLayout(self._page), QHBoxLayout(), QFormLayout()
        page.setContentsMargins(0, 0, 0, 0)
        page.addLayout(sides, 1)
        page.addLayout(below)
        sides.setSpacing(16)
        sides.addLayout(left := QVBoxLayout())
        left.addWidget(self.form)
        left.addWidget(self.notes, 1)
        self.notes.setVisible(is_sheet)
        sides.addWidget(self.preview, 1 if is_sheet else 0)
        self.preview.setVisible(is_sheet)
        below.addRow("Sa&ve the game in", self.output)
        line_up(below, *self.form.findChildren(QFormLayout))
        below.setRowVisible(self.output, not self._document)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addWidget(self.title)
        layout.addWidget(self._page, 1)
        layout.addWidget(self.report, 1)
        layout.addLayout(row(self.status, button_box(self.go, self.cancel)))
        self.report.hide()
        self.setTabOrder(self.preview.cards, self.output.line)
        if is_sheet:
            for part in self.form, self.notes:
                part.setFixedWidth(380)
        self.resize(*((1080, 630) if is_sheet else (620, 0)))

    def _within(self, folder: Path) -> Path:
        """The folder itself if it is empty or a game's, and otherwise a new one in it."""
        if folder != self._file.parent and ((folder / MANIFEST).exists() or not any(folder.iterdir())):
            return folder
        stem = self._file.stem.removesuffix("-game")
        names = (f"{stem}-game{f'-{number}' if number > 1 else ''}" for number in count(1))
        return next(folder / name for name in names if not (folder / name).exists())

    def _look(self) -> None:
        self._asked += 1
        asked = self._asked

        def progress(done: int, total: int, what: str) -> None:
            if asked != self._asked:
                raise Cancelled

        def show(outcome: Future[Sample]) -> None:
            if asked == self._asked and not self._pause.isActive():
                found = outcome.result()
                self.form.show_sheets(found.sheets, found.sheet)
                if found.table:
                    self.form.show_guess(found.table)
                self.preview.show_sample(found)
                self.status.setText(found.summary)
                self.notes.setPlainText("\n\n".join([*found.notes, _FOLLOWS]))
                self._previewed = bool(found.cards)

        self.status.setText("Reading the sheet…")
        self._previewed = False
        choices, ratio = replace(self.form.choices(), progress=progress), self.devicePixelRatioF()
        self._courier.later(lambda: sample(self._file, choices, ratio), show)

    def _go(self) -> None:
        choices, folder = self.form.choices(), self.output.folder
        self._seen = self._previewed and not self._pause.isActive()
        if not self.report.isHidden():
            self.accept()
        elif self._document:
            self._add(self._document, choices)
        elif folder:
            self._import(folder, choices)
        else:
            complain(self, "Name a folder to save the game in.")

    def _import(self, folder: Path, choices: Choices) -> None:
        def job(progress: Progress) -> list[str]:
            return import_file(self._file, folder, replace(choices, progress=progress), find_art=False)

        # What an import into an existing game changes, no preview shows.
        self._seen &= not (folder / MANIFEST).exists()

        def then(lines: list[str]) -> None:
            self._made = folder
            self._tell(lines, "Open the game")

        self._wait(job, then)

    def _add(self, document: Document, choices: Choices) -> None:
        key = deck_key(document, self._file)

        def job(progress: Progress) -> spreadsheet.ImportedSheet:
            with reading(self._file):
                return spreadsheet.read(self._file, replace(choices, progress=progress), key, document.read)

        def then(made: spreadsheet.ImportedSheet) -> None:
            try:
                add_deck(document, made, self._file, choices)
            except PotError as error:
                complain(self, str(error))
            else:
                self._tell(made.report(), "Close")

        self._wait(job, then)

    def _wait(self, job: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        """Until the progress bar shows, a second press must not start a second import."""
        self.go.setEnabled(False)
        self.cancel.setEnabled(False)
        wait_for(self, "Importing", job, then).destroyed.connect(self._waited)

    def _waited(self) -> None:
        self.go.setEnabled(True)
        self.cancel.setEnabled(True)
        self.go.setFocus()

    def _tell(self, lines: list[str], next_step: str) -> None:
        if self._seen:
            self.accept()
            return
        self._asked += 1
        self.title.setText(f"Imported {self._file.name}")
        text = OPTION.sub("", _spaced(lines))
        for option, field in self._fields.items():
            text = re.sub(rf"(?<= ){option}\b", f"“{field}”", text)
        self.report.setPlainText(text)
        self.status.setText(_FOLLOWS if not self.preview.isHidden() else "")
        self.go.setText(next_step)
        for widget in self._page, self.cancel:
            widget.hide()
        self.report.show()
        self.resize(self.width(), max(self.height(), 460))
