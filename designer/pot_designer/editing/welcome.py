"""The first page: every way to begin."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from pot.package import Package
from pot.table import dialogs
from pot.table.drops import accept_copy
from pot.table.gallery import Gallery
from pot.table.theme import button, label, menu_text, named, row, tip
from pot_designer.editing import recents
from pot_designer.editing.drops import dropped
from pot_designer.editing.recovery import Unsaved, unsaved
from pot_designer.editing.symbols import symbol

if TYPE_CHECKING:
    from pot_designer.editing.studio import Studio

_PATH = Qt.ItemDataRole.UserRole


class Welcome(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__(windowTitle="POT designer")
        self.setAcceptDrops(True)
        self.gallery = Gallery()
        self.recent, self.unsaved = _list("Recent games"), _list("Unsaved work")
        self._studio = studio
        self._package: Package | None = None
        self._works: list[Unsaved] = []
        self._copy = button("Start from a copy")
        self._recents, self._recovery = QWidget(), QWidget()
        layout = QHBoxLayout(self)
        layout.setSpacing(24)
        layout.setContentsMargins(22, 18, 18, 16)
        layout.addWidget(self._ways())
        layout.addLayout(self._copies(), 1)
        self.resize(QSize(1180, 760).boundedTo(self.screen().availableSize() - QSize(20, 50)))
        self.gallery.chosen.connect(self._choose)
        for signal in self.gallery.itemActivated, self._copy.clicked:
            signal.connect(lambda: self._package and studio.copy(self._package))
        for signal in self.recent.itemClicked, self.recent.itemActivated:
            signal.connect(lambda item: studio.open(item.data(_PATH), self))
        self.unsaved.itemActivated.connect(self._recover)

    def list_games(self) -> None:
        self.recent.clear()
        for folder in recents.folders():
            item = QListWidgetItem(symbol("game"), folder.name, self.recent)
            item.setData(_PATH, folder)
            item.setToolTip(tip(str(folder)))
        self._works = unsaved()
        self.unsaved.clear()
        for work in self._works:
            QListWidgetItem(f"{work.name} · {datetime.fromtimestamp(work.time):%d %b, %H:%M}", self.unsaved)
        self.unsaved.setCurrentRow(0)
        self.unsaved.setFixedHeight(min(3, len(self._works)) * self.unsaved.sizeHintForRow(0) + 4)
        self._recovery.setVisible(bool(self._works))
        self._recents.setVisible(bool(self.recent.count()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event, dropped(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        if accept_copy(event):
            self._studio.take(dropped(event.mimeData()), self)

    def _ways(self) -> QWidget:
        studio = self._studio
        new = _way("New game", "new", "Ctrl+N", primary=True)
        sheet, browse = (
            _way("Import a spreadsheet or a game…", "import", "Ctrl+I"),
            _way("Open…", "open", "Ctrl+O"),
        )
        recover, discard = button("Recover"), button("Discard")
        new.clicked.connect(lambda: studio.new())
        sheet.clicked.connect(lambda: studio.browse_imports(self))
        browse.clicked.connect(lambda: studio.browse(self))
        recover.clicked.connect(self._recover)
        discard.clicked.connect(self._discard)
        drop = label(
            "Or drop it here: a spreadsheet, card pictures, or a game from another tabletop.", "dim", True
        )
        drop.setAlignment(Qt.AlignmentFlag.AlignCenter)
        drop.setStyleSheet("border: 2px dashed rgba(128, 128, 128, 130); border-radius: 10px; padding: 20px;")
        _column(self._recovery, label("Unsaved work", "heading"), self.unsaved).addLayout(
            row(recover, discard)
        )
        _column(self._recents, label("Recent games", "heading"), self.recent)
        side = QWidget()
        side.setFixedWidth(320)
        column = _column(side, label("Design a game", "title"), new, sheet, browse, drop, self._recovery)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._recents, 100)
        column.addStretch(1)
        return side

    def _copies(self) -> QVBoxLayout:
        column = QVBoxLayout()
        column.addSpacing(8)
        column.addWidget(label("Or start from one of these", "heading"))
        column.addWidget(self.gallery, 1)
        column.addLayout(row(label("You get a copy of your own to change.", "dim"), self._copy))
        return column

    def _choose(self, package: Package) -> None:
        self._package = package
        self._copy.setText(menu_text(f"Start from {package.name}"))

    def _recover(self) -> None:
        self._studio.recover(self._works[self.unsaved.currentRow()], self)

    def _discard(self) -> None:
        work = self._works[self.unsaved.currentRow()]

        def discard() -> None:
            work.discard()
            self.list_games()

        dialogs.ask(self, f"Discard the unsaved changes to {work.name}, for good?", "Discard", discard)


def _way(text: str, picture: str, key: str, primary: bool = False) -> QPushButton:
    made = button(text, primary)
    made.setIcon(symbol(picture, "white" if primary else ""))
    made.setIconSize(QSize(20, 20))
    made.setShortcut(QKeySequence(key))
    made.setStyleSheet("text-align: left; padding: 10px 14px;")
    return made


def _list(name: str) -> QListWidget:
    made = named(QListWidget(), name)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setStyleSheet(
        "QListView { border: none; background: transparent; } QListView::item { padding: 5px; }"
    )
    return made


def _column(holder: QWidget, *widgets: QWidget) -> QVBoxLayout:
    column = QVBoxLayout(holder)
    column.setSpacing(8)
    column.setContentsMargins(0, 10, 0, 0)
    for widget in widgets:
        column.addWidget(widget)
    return column
