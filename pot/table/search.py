"""Looking inside a container. The log tells everyone that it happens."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from pot.model import requests
from pot.model.game import COMMON
from pot.model.geometry import turned
from pot.model.view import Update
from pot.table.looks import Look
from pot.table.tabletop import Tabletop
from pot.table.theme import label

_PICTURE = 104
# Drawing more pictures than this at once would hold the window up; the filter finds the rest.
_LISTED = 200


class SearchWindow(QDialog):
    def __init__(self, parent: QWidget, tabletop: Tabletop, container: str) -> None:
        super().__init__(parent)
        self._tabletop = tabletop
        self._channel = channel = tabletop.channel
        self._container = container
        self._seat = channel.seat
        self.setWindowTitle(f"Inside {channel.teller.place(container)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.filter = QLineEdit(placeholderText="Find by name", clearButtonEnabled=True)
        self.filter.textChanged.connect(self._list)
        self.pieces = QListWidget()
        self.pieces.setViewMode(QListWidget.ViewMode.IconMode)
        self.pieces.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.pieces.setAccessibleName("The pieces inside, from the top")
        self.pieces.setIconSize(QSize(_PICTURE, _PICTURE))
        self.pieces.setMovement(QListWidget.Movement.Static)
        self.pieces.setSpacing(4)
        self.pieces.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.pieces.itemActivated.connect(partial(self._take, channel.hand))
        self._note = label(style="dim")
        buttons = QHBoxLayout()
        buttons.addWidget(self._note, 1)
        for text, action in (
            ("Take into my hand", partial(self._take, channel.hand)),
            ("Put on the table", partial(self._take, COMMON)),
            ("Close", self.close),
        ):
            button = QPushButton(text, autoDefault=False)
            button.clicked.connect(action)
            buttons.addWidget(button)
        layout = QVBoxLayout(self)
        layout.addWidget(self.filter)
        layout.addWidget(self.pieces)
        layout.addLayout(buttons)
        self.resize(760, 480)
        self.pieces.setFocus()
        channel.updated.connect(self._updated)
        channel.renewed.connect(self.close)
        self.finished.connect(self._stop_looking)
        channel.ask(requests.Search(container))

    def _updated(self, update: Update) -> None:
        if self._container in update.piles_gone:
            self.close()
        elif any(summary.place == self._container for summary in update.summaries):
            self._list()

    def _list(self) -> None:
        view = self._channel.view
        seen = view.contents(self._container)[::-1]
        wanted = self.filter.text().casefold()
        found = [piece for piece in seen if wanted in view.game.traits[piece.face].label.casefold()]
        self.pieces.clear()
        for piece in found[:_LISTED]:
            look = Look(piece.face, tuple((piece.details.marks or {}).items()), lift=0)
            icon = QIcon(self._tabletop.sprites.pixmap(look, _PICTURE * self.devicePixelRatioF()))
            item = QListWidgetItem(icon, view.game.traits[piece.face].label, self.pieces)
            item.setData(Qt.ItemDataRole.UserRole, piece.handle)
        count = view.summaries[self._container].count
        shown = (
            f"{min(len(found), _LISTED)} of {count}" if min(len(found), _LISTED) != count else f"All {count}"
        )
        self._note.setText(f"{shown}. The others are told that you looked.")

    def _take(self, area: str, _: object = None) -> None:
        handles = [item.data(Qt.ItemDataRole.UserRole) for item in self.pieces.selectedItems()]
        camera = self._tabletop.common.camera
        if handles and area == COMMON:
            steps = (turned(20 * rank, 0, -camera.angle) for rank in range(len(handles)))
            spots = [
                (handle, camera.x + dx, camera.y + dy)
                for handle, (dx, dy) in zip(handles, steps, strict=True)
            ]
            self._channel.ask(requests.Move(spots, COMMON, "up"))
        elif handles:
            self._channel.ask(requests.Put(handles, area))

    def _stop_looking(self) -> None:
        if self._channel.view.contents(self._container) and self._seat in self._channel.mirror.me.seats:
            self._channel.ask(requests.Search(self._container, looking=False), seat=self._seat)
