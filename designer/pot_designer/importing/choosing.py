"""The fields in which an import's guesses are shown and changed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from pot.table.theme import button, label, named, row
from pot_designer.importing.command import LARGEST, SIZES, SMALLEST
from pot_designer.importing.imported import Choices
from pot_designer.importing.rftg.designs import LEVELS
from pot_designer.importing.spreadsheet.table import ROLES, Table


class FolderField(QWidget):
    def __init__(self, name: str, start: Path, chosen: Callable[[Path], Path] = lambda path: path) -> None:
        """A typed path counts from `start`. One that is browsed to passes through `chosen`."""
        super().__init__()
        self._start, self._chosen = start, chosen
        self.line = named(QLineEdit(), name)
        browse = named(button("Browse…"), f"Browse for the {name.lower()}")
        browse.clicked.connect(self._browse)
        layout = row(self.line, browse)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setFocusProxy(self.line)

    @property
    def folder(self) -> Path | None:
        text = self.line.text().strip()
        return self._start / (Path.home() / text[2:] if text.startswith("~/") else text) if text else None

    def _browse(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, self.line.accessibleName(), str(self._start)):
            self.line.setText(str(self._chosen(Path(path))))


class ChoiceForm(QWidget):
    changed = Signal()

    def __init__(self, file: Path, reader: str, art: Path | None) -> None:
        super().__init__()
        self._columns: dict[str, str] = {}
        self._sheet: str | None = None
        self._heading_row: int | None = None
        self._size: tuple[float, float] | None = None
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if reader == "spreadsheet":
            self._add_sheet_fields()
        self.expansion = _combo("Expansion")
        self.expansion.addItems(["The base game", *(f"Expansion {n}" for n in range(1, len(LEVELS)))])
        self.download = QCheckBox("&Download the pictures that the file links to")
        self.art = FolderField("Art folder", file.parent)
        self.art.line.setText(str(art or ""))
        self.art.line.setPlaceholderText("The Mods folder, if you have one" if reader == "tts" else "None")
        self.art.line.textChanged.connect(self.changed)
        if reader == "rftg":
            self._form.addRow("&Expansion", self.expansion)
        self._form.addRow("Picture c&ache" if reader == "tts" else "&Art folder", self.art)
        if reader in ("tts", "pcio", "vtt"):
            self._form.addRow(self.download)

    def choices(self) -> Choices:
        """Only what the user changed: the rest is guessed, or remembered from an earlier import."""
        return Choices(
            self.art.folder,
            self.download.isChecked(),
            self.expansion.currentIndex(),
            dict(self._columns),
            sheet=self._sheet,
            heading_row=self._heading_row,
            size=self._size,
        )

    def show_sheets(self, sheets: list[str], sheet: str) -> None:
        self.sheet.clear()
        self.sheet.addItems(sheets)
        self.sheet.setCurrentText(sheet)
        self._form.setRowVisible(self.sheet, len(sheets) > 1)

    def show_guess(self, table: Table) -> None:
        self.heading_row.blockSignals(True)
        self.heading_row.setValue(table.heading_row)
        self.heading_row.blockSignals(False)
        for role, box in self.columns.items():
            box.clear()
            box.addItem("None: go by the card's name" if role == "image" else "None", "")
            for column in table.columns:
                box.addItem(column.heading, column.heading)
                if table.roles.get(role) is column:
                    box.setCurrentIndex(box.count() - 1)

    def _add_sheet_fields(self) -> None:
        self.sheet = _combo("Sheet")
        self.sheet.textActivated.connect(lambda name: self._look_at(name, None))
        self._form.addRow("&Sheet", self.sheet)
        self._form.setRowVisible(self.sheet, False)
        self.heading_row = named(QSpinBox(maximum=999), "Heading row")
        self.heading_row.setSpecialValueText("None")
        self.heading_row.valueChanged.connect(lambda number: self._look_at(self._sheet, number))
        self._form.addRow("&Heading row", self.heading_row)
        self.columns = {role: _combo(f"{role.capitalize()} column") for role in ROLES}
        for (role, box), words in zip(
            self.columns.items(), ("&Name", "&Count", "I&mage", "&Text"), strict=True
        ):
            box.activated.connect(lambda _, role=role: self._choose_column(role))
            self._form.addRow(f"{words} column", box)
        self.shape = _combo("Card size")
        self.shape.addItems([*map(str.capitalize, SIZES), "Other"])
        self.shape.activated.connect(self._choose_shape)
        self._form.addRow("Card si&ze", self.shape)
        self.sides = [
            named(QDoubleSpinBox(decimals=1, suffix=" mm"), f"Card {side}") for side in ("width", "height")
        ]
        for side, length in zip(self.sides, SIZES["poker"], strict=True):
            side.setRange(SMALLEST, LARGEST)
            side.setValue(length)
            side.valueChanged.connect(self._choose_size)
        both = row(self.sides[0], label("×"), self.sides[1])
        both.setStretch(2, 1)
        self._form.addRow("", both)

    def _look_at(self, sheet: str | None, heading_row: int | None) -> None:
        self._sheet, self._heading_row, self._columns = sheet, heading_row, {}
        self.changed.emit()

    def _choose_column(self, role: str) -> None:
        self._columns[role] = self.columns[role].currentData()
        self.changed.emit()

    def _choose_shape(self) -> None:
        for side, length in zip(self.sides, SIZES.get(self.shape.currentText().lower(), ()), strict=False):
            side.setValue(length)

    def _choose_size(self) -> None:
        self._size = self.sides[0].value(), self.sides[1].value()
        usual = next((name for name, size in SIZES.items() if size == self._size), "other")
        self.shape.setCurrentText(usual.capitalize())
        self.changed.emit()


def _combo(name: str) -> QComboBox:
    """A long heading does not widen it."""
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return named(box, name)
