"""Asks how a sprite sheet is cut."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QDialog, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from pot.table.theme import ACCENT, button, label, named
from pot_designer.editing.adding.guessing import MAX_CELLS, filled, guess, pixels_of
from pot_designer.editing.forms.art import Art
from pot_designer.labels import button_box


class Cut(NamedTuple):
    columns: int
    rows: int
    cells: list[int]
    """Those that make pieces, from 1."""
    back: int | None = None


class _Preview(QWidget):
    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image, self.cut = image, Cut(1, 1, [1])
        self.setMinimumSize(QSize(480, 320))

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._image.size().scaled(self.size() - QSize(2, 2), Qt.AspectRatioMode.KeepAspectRatio)
        whole = QRectF(0, 0, size.width(), size.height())
        whole.moveCenter(QRectF(self.rect()).center())
        columns, rows, cells, back = self.cut
        width, height, kept = whole.width() / columns, whole.height() / rows, {*cells, back}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(whole, self._image)
            painter.setPen(QPen(QColor(ACCENT), 2))
            for index in range(columns * rows):
                cell = QRectF(
                    whole.x() + index % columns * width, whole.y() + index // columns * height, width, height
                )
                if index + 1 not in kept:
                    painter.fillRect(cell, QColor(128, 128, 128, 170))
                    painter.drawLine(cell.topLeft(), cell.bottomRight())
                painter.drawRect(cell)


class SheetDialog(QDialog):
    """Once it is accepted, `cut` says how; one column and one row stand for a single piece."""

    def __init__(self, parent: QWidget, art: Art, image: QImage, cells: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Cut up a sheet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._art, self._pixels = art, pixels_of(image)
        self._preview = named(_Preview(image), "The sheet, with its cells marked")
        self.columns, self.rows = (
            named(QSpinBox(minimum=1, maximum=MAX_CELLS), name) for name in ("Columns", "Rows")
        )
        self.back = QCheckBox("The last picture is the back")
        self.summary, self.add = label("", "dim"), button("Add", primary=True)
        self.whole, cancel = button("Keep it in one piece"), button("Cancel")
        self.add.setDefault(True)
        numbers = QHBoxLayout()
        for box, number in zip((self.columns, self.rows), cells, strict=True):
            box.setValue(number)
            box.valueChanged.connect(self._recut)
            numbers.addWidget(label(box.accessibleName()))
            numbers.addWidget(box)
        numbers.addStretch()
        numbers.addWidget(self.back)
        column = QVBoxLayout(self)
        column.addWidget(self._preview, 1)
        column.addLayout(numbers)
        column.addWidget(self.summary)
        column.addWidget(button_box(self.add, cancel, self.whole))
        self.back.toggled.connect(self._recut)
        self.add.clicked.connect(self.accept)
        self.whole.clicked.connect(self._keep_whole)
        cancel.clicked.connect(self.reject)
        self._recut()

    @property
    def cut(self) -> Cut:
        return self._preview.cut

    def _recut(self) -> None:
        columns, rows = self.columns.value(), self.rows.value()
        cells = filled(self._pixels, columns, rows)
        blank = columns * rows - len(cells)
        back = cells.pop() if self.back.isChecked() and len(cells) > 1 else None
        self._preview.cut = Cut(columns, rows, cells, back)
        self._preview.update()
        sort, (width, height) = guess(self._art, columns, rows)
        self.summary.setText(
            f"{len(cells)} {sort}{'s' * (len(cells) != 1)} of {width:g} × {height:g} mm."
            + (f" {blank} blank {'cell is' if blank == 1 else 'cells are'} left out." if blank else "")
        )
        self.add.setEnabled(bool(cells))

    def _keep_whole(self) -> None:
        self._preview.cut = Cut(1, 1, [1])
        self.accept()
