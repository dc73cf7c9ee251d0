"""The games to choose from, each with its picture."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from pot import package as packages
from pot.errors import PotError
from pot.package import Package
from pot.table import cover
from pot.table.theme import tip
from pot.table.work import Courier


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
        self.setIconSize(QSize(cover.WIDTH, cover.HEIGHT))
        self.setGridSize(QSize(cover.WIDTH + 16, cover.HEIGHT + 40))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setStyleSheet(
            "QListWidget { background: transparent; outline: none; }"
            "QListWidget::item { border: 2px solid transparent; border-radius: 10px; padding: 3px; }"
            "QListWidget::item:hover, QListWidget::item:selected { background: rgba(128, 128, 128, 40); }"
            "QListWidget::item:selected { border-color: palette(highlight); color: palette(text); }"
        )
        self.loading = True
        self._packages: list[Package] = []
        self._courier = Courier(self)
        self._ratio = self.devicePixelRatioF()
        self.currentRowChanged.connect(lambda row: self.chosen.emit(self._packages[row]))
        self._courier.later(self._load_bundled, self._loaded)

    def open(self, source: str) -> None:
        """Add a folder, a file or a URL, and choose it."""
        self._courier.later(partial(self._load, source), self._opened)

    def _load(self, source: str) -> tuple[Package, QImage]:
        package = packages.load(source)
        _ = package.module  # Its import is slow, and may fail.
        return package, cover.cover(package, self._ratio)

    def _load_bundled(self) -> None:
        for name in packages.bundled():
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
        if self.currentRow() < 0:
            self.setCurrentItem(item)
        return item
