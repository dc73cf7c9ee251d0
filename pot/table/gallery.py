"""The games to choose from, each with its picture."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from pot import package as packages
from pot.errors import PotError
from pot.package import Package
from pot.table import cover
from pot.table.theme import tip
from pot.table.work import Courier

_AROUND = QSize(16, 36)
"""A picture's frame and its name."""
_SMALLEST = 96
"""The width below which it is better to scroll."""


def players_of(package: Package) -> str:
    least, most = package.seats[0], package.seats[-1]
    return f"{least}–{most} players" if least != most else "1 player" if most == 1 else f"{most} players"


class Gallery(QListWidget):
    chosen = Signal(object)
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setAccessibleName("Games")
        self.setMovement(QListWidget.Movement.Static)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setStyleSheet(
            "QListWidget { background: transparent; outline: none; }"
            "QListWidget::item { border: 2px solid transparent; border-radius: 10px; padding: 3px; }"
            "QListWidget::item:hover, QListWidget::item:selected { background: rgba(128, 128, 128, 40); }"
            "QListWidget::item:selected { border-color: palette(highlight); color: palette(text); }"
        )
        self.loading = True
        self._packages: list[Package] = []
        self._expected = 0
        self._courier = Courier(self)
        self._ratio = self.devicePixelRatioF()
        self.currentRowChanged.connect(lambda row: self.chosen.emit(self._packages[row]))
        self._courier.later(self._load_bundled, self._loaded)

    def open(self, source: str) -> None:
        """Add a folder, a file or a URL, and choose it."""
        self._courier.later(partial(self._load, source), self._opened)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self, expected: int = 0) -> None:
        """Shrink the pictures until all are in sight, counting those to come so that none jumps."""
        self._expected = max(self._expected, expected, self.count())
        across = self.width() - self.verticalScrollBar().sizeHint().width() - 2  # Qt keeps room for it.
        for width in range(cover.WIDTH, _SMALLEST - 1, -2):
            picture = QSize(width, round(width * cover.HEIGHT / cover.WIDTH))
            cell = picture + _AROUND
            if (across // cell.width()) * (self.height() // cell.height()) >= self._expected:
                break
        self.setIconSize(picture)
        self.setGridSize(QSize(max(cell.width(), across // max(1, across // cell.width())), cell.height()))

    def _load(self, source: str) -> tuple[Package, QImage]:
        package = packages.load(source)
        _ = package.module  # Its import is slow, and may fail.
        return package, cover.cover(package, self._ratio)

    def _load_bundled(self) -> None:
        names = packages.bundled()
        self._courier.call(self._fit, len(names))
        for name in names:
            try:
                self._courier.call(self._add, *self._load(name))
            except PotError as error:
                self._courier.call(self.failed.emit, str(error))

    def _loaded(self, outcome: "Future[None]") -> None:
        self.loading = False
        outcome.result()

    def _opened(self, outcome: "Future[tuple[Package, QImage]]") -> None:
        try:
            self.setCurrentItem(self._add(*outcome.result()))
        except PotError as error:
            self.failed.emit(str(error))

    def _add(self, package: Package, picture: QImage) -> QListWidgetItem:
        self._packages.append(package)
        icon = QIcon(QPixmap.fromImage(picture))
        icon.addPixmap(QPixmap.fromImage(picture), QIcon.Mode.Selected)
        item = QListWidgetItem(icon, package.name, self)
        item.setToolTip(tip(f"{package.about} ({players_of(package)})"))
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, package.about)
        self._fit()
        if self.currentRow() < 0:
            self.setCurrentItem(item)
        return item
