"""Asks what to print and how, beside a preview."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import QRect, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from pot.art import Painter
from pot.errors import PotError
from pot.model.game import Game
from pot.package import Package
from pot.table.theme import button, label, named
from pot.table.work import Courier
from pot_designer.decks import counts_in, decks
from pot_designer.editing.browsing import new_file, suggested
from pot_designer.editing.waiting import wait_for
from pot_designer.labels import button_box, line_up
from pot_designer.printing.cutouts import MAX_SUPPLY
from pot_designer.printing.layout import MAX_BLEED, PAPERS
from pot_designer.printing.printout import ContactSheet, Printout, Settings, Sheets

_FILES = {".pdf": "PDF files (*.pdf)", ".png": "PNG pictures (*.png)"}


class PrintDialog(QDialog):
    def __init__(self, parent: QWidget | None, package: Package, game: Game | None = None) -> None:
        """`game` is the variant to print, if not the package's default."""
        super().__init__(parent)
        self.setWindowTitle("Print")
        self._name, self._game, self._art = package.name, game or package.game(), Painter(package)
        self._courier = Courier(self)
        self._drawing = self._stale = False
        self._saved = Path()

        self.form, self.what, self.paper = QComboBox(), QComboBox(), QComboBox()
        self.form.addItem("Sheets to cut out (PDF)", ".pdf")
        self.form.addItem("Contact sheet (PNG)", ".png")
        self.what.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name, text in decks(self._game).items():
            self.what.addItem(text, name)
        for paper in PAPERS:
            self.paper.addItem(paper.title(), paper)
        self.bleed = QDoubleSpinBox(suffix=" mm", decimals=1, maximum=MAX_BLEED, singleStep=0.5, value=2)
        self.supply = QSpinBox(maximum=MAX_SUPPLY, value=10)
        self.backs, self.cut_marks = QCheckBox("Bac&ks, for printing on both sides"), QCheckBox("Cut &marks")
        self.preview = named(_Preview(), "Preview")
        self.caption, self.summary = label(style="dim", wrap=True), label(wrap=True)
        self.save, self.view = button("Save…", primary=True), button("Open")
        self._lay_out()

        for box in self.backs, self.cut_marks:
            box.setChecked(True)
            box.toggled.connect(self._refresh)
        for choice in self.form, self.what, self.paper:
            choice.currentIndexChanged.connect(self._refresh)
        for number in self.bleed, self.supply:
            number.valueChanged.connect(self._refresh)
        self.save.clicked.connect(self._ask_where)
        self.view.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(self._saved)))
        self._refresh()

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("M&ake", named(self.form, "Make"))
        form.addRow("&Of", named(self.what, "What to print"))
        form.addRow("&Paper", named(self.paper, "Paper"))
        form.addRow("&Bleed", named(self.bleed, "Bleed"))
        form.addRow("From each &supply", named(self.supply, "Copies from each supply"))
        form.setRowVisible(
            self.supply, any(each.supply is not None for each in self._game.containers.values())
        )
        line_up(form)
        form.addRow(self.backs)
        form.addRow(self.cut_marks)
        close = button("Close")
        close.clicked.connect(self.reject)
        side = QVBoxLayout()
        side.setSpacing(14)
        side.addLayout(form)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        side.addWidget(self.summary, 1)
        shown = QVBoxLayout()
        shown.addWidget(self.preview, 1)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        shown.addWidget(self.caption)
        whole = QGridLayout(self)
        whole.setHorizontalSpacing(18)
        for column, (part, stretch) in enumerate(((side, 2), (shown, 3))):
            whole.addLayout(part, 0, column)
            whole.setColumnStretch(column, stretch)
        whole.addWidget(button_box(self.save, close, self.view), 1, 0, 1, 2)
        self.save.setDefault(True)
        self.resize(800, 580)

    def _chosen(self) -> Callable[[], Printout]:
        """The present choices, as a job for another thread."""
        name, game, art, suffix = self._name, self._game, self._art, self.form.currentData()
        deck = self.what.currentData()
        ticked = self.backs.isChecked(), self.cut_marks.isChecked()
        settings = Settings(self.paper.currentData(), self.bleed.value(), *ticked, self.supply.value())

        def printout() -> Printout:
            counts = counts_in(game, deck)
            return (
                ContactSheet(game, counts, art)
                if suffix == ".png"
                else Sheets(name, game, counts, art, settings)
            )

        return printout

    def _refresh(self) -> None:
        for widget in self.paper, self.bleed, self.supply, self.backs, self.cut_marks:
            widget.setEnabled(self.form.currentData() == ".pdf")
        self.view.hide()
        self.caption.setText("Drawing…")
        # One drawing at a time, however quickly the choices change.
        self._stale = self._drawing
        if not self._drawing:
            self._drawing = True
            chosen = self._chosen()
            self._courier.later(lambda: ((made := chosen()).summary, *made.preview()), self._show)

    def _show(self, outcome: Future[tuple[str, QImage, str]]) -> None:
        self._drawing = False
        if self._stale:
            self._refresh()
            return
        try:
            summary, image, caption = outcome.result()
        except PotError as error:
            summary, image, caption = str(error), QImage(), ""
        self.summary.setText(summary)
        self.caption.setText(caption)
        self.preview.show_image(image)
        self.save.setEnabled(not image.isNull())

    def _ask_where(self) -> None:
        suffix = self.form.currentData()
        start = suggested(self, f"{self._name} {self.what.currentData()}", suffix)
        new_file(self, "Save as", start, _FILES[suffix], self.save_as)

    def save_as(self, path: Path) -> None:
        def saved(_: None) -> None:
            self._saved = path
            self.caption.setText(f"Saved as {path.name}")
            self.view.show()

        chosen = self._chosen()
        wait_for(self, "Printing", lambda progress: chosen().save(path, progress), saved)


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumSize(260, 300)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        frame = QRect()
        frame.setSize(self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        frame.moveCenter(self.rect().center())
        # Scaled beforehand, as a painter's own scaling skips the thin cut marks.
        smooth = Qt.TransformationMode.SmoothTransformation
        with QPainter(self) as painter:
            painter.drawImage(frame, self.image.scaled(frame.size() * self.devicePixelRatio(), mode=smooth))
            painter.setPen(self.palette().placeholderText().color())
            painter.drawRect(frame.adjusted(0, 0, -1, -1))
