"""A file of records on the table. It needs no server, and stands apart from the window that opened it."""

from concurrent.futures import Future
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QSlider, QVBoxLayout, QWidget

from pot.errors import PotError
from pot.package import printable
from pot.rules.records import Record
from pot.runner.film import Film
from pot.runner.records import RecordFile, in_words, title
from pot.table.records.listing import Listing
from pot.table.records.reel import Reel
from pot.table.theme import button, label, named, tip
from pot.table.toast import announce
from pot.table.work import Courier

_FAR = 2**24


class RecordWindow(QWidget):
    open: ClassVar[list["RecordWindow"]] = []
    """Having no parent, they would be collected without it."""

    def __init__(self, file: RecordFile) -> None:
        super().__init__(windowTitle=f"{file.path.name} – {file.package.name} – POT")
        self.open.append(self)
        self.reel: Reel | None = None
        self.listing = Listing(file, self)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Move")
        self.heading = label("Reading the record…", "heading", wrap=True)
        self.fault = label(wrap=True)
        self.count = label()
        self.turn = button("Turn the table")
        self._package = file.package
        self._wanted: Record | None = None
        self._shooting = False
        self._courier = Courier(self)
        self._column = QVBoxLayout()
        self._lay_out()
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - QSize(20, 50)))
        for key, by in (
            ("Left", -1),
            ("Right", 1),
            ("PgUp", -10),
            ("PgDown", 10),
            ("Home", -_FAR),
            ("End", _FAR),
        ):
            QShortcut(QKeySequence(key), self).activated.connect(partial(self.step, by))
        QShortcut(QKeySequence("Ctrl+F"), self).activated.connect(self.listing.filter.setFocus)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.close)
        self.turn.setShortcut(QKeySequence("Ctrl+T"))
        self.turn.clicked.connect(lambda: self.reel and self.reel.turn())
        self.slider.valueChanged.connect(self._seek)
        self.listing.picked.connect(self._pick)
        self.listing.failed.connect(self._fail)

    def step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.listing.stop()
        self._clear()
        if self in self.open:
            self.open.remove(self)
        self.deleteLater()

    def _lay_out(self) -> None:
        controls = QHBoxLayout()
        for text, words, key, by in ("‹", "Previous move", "Left", -1), ("›", "Next move", "Right", 1):
            controls.addWidget(made := named(button(text), words))
            made.setToolTip(tip(f"{words} ({key})"))
            made.clicked.connect(lambda _=False, by=by: self.step(by))
        controls.addWidget(self.slider, 1)
        controls.addWidget(self.count)
        controls.addWidget(self.turn)
        self.turn.setToolTip(tip("See it from the next seat (Ctrl+T)"))
        self.count.setMinimumWidth(self.fontMetrics().horizontalAdvance("Move 0,000 of 0,000"))
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.fault.setStyleSheet("border: 1px solid #e0524d; border-radius: 6px; padding: 4px")
        self.fault.hide()
        self.slider.setMaximum(0)
        below = QVBoxLayout()
        below.setContentsMargins(12, 0, 12, 8)
        below.addWidget(self.heading)
        below.addWidget(self.fault)
        below.addLayout(controls)
        self._column.addLayout(below)
        layout = QHBoxLayout(self)
        layout.setSpacing(0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.listing)
        layout.addLayout(self._column, 1)
        self._column.setSpacing(6)
        self.slider.setFocus()

    def _pick(self, record: Record) -> None:
        """One film is made at a time, however fast the list is run through."""
        self._wanted = record
        if not self._shooting:
            self._shooting = True
            self._courier.later(partial(Film, record, self._package), partial(self._show, record))

    def _show(self, record: Record, outcome: "Future[Film]") -> None:
        self._shooting = False
        if self not in self.open:
            return
        if self._wanted and self._wanted is not record:
            self._pick(self._wanted)
            return
        result = f" · {in_words(record.scores)}" if record.scores else ""
        self.heading.setText(title(record, self._package) + result)
        announce(self.heading, self.heading.text())
        try:
            film = outcome.result()
        except PotError as error:
            self._clear()
            self._fail(record.fault or str(error))
            return
        # With no move made, the fault may be in the set-up.
        stop = f"Move {record.moves + 1} cannot be played: " if record.moves else ""
        self._fail(record.fault and stop + record.fault)
        if self.reel and self.reel.film.game is film.game:
            self.reel.show_film(film)
        else:
            self._clear()
            self.reel = Reel(film)
            self.reel.wanted.connect(self.slider.setValue)
            self._column.insertWidget(0, self.reel, 1)
        self.slider.setValue(0)
        self.slider.setMaximum(len(film.frames))
        self.slider.setValue(len(film.frames) if record.fault else 0)
        self._seek(self.slider.value())

    def _seek(self, position: int) -> None:
        if self.reel:
            self.reel.go_to(position)
            self.count.setText(f"Move {self.reel.film.moves:,} of {len(self.reel.film.plies):,}")

    def _fail(self, words: str) -> None:
        self.fault.setText(printable(words[:500]))
        self.fault.setVisible(bool(words))
        if not self.listing.records:
            self.heading.clear()

    def _clear(self) -> None:
        reel, self.reel = self.reel, None
        self.slider.setMaximum(0)
        self.count.clear()
        if reel:
            reel.tabletop.sprites.close()
            reel.hide()
            reel.deleteLater()
