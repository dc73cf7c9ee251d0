"""Looking inside a container. The log tells everyone that it happens."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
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
from shiboken6 import isValid

from pot.model import requests
from pot.model.game import COMMON
from pot.model.geometry import bounded, turned
from pot.model.view import Update
from pot.table.looks import Look
from pot.table.tabletop import Tabletop
from pot.table.theme import label, named, title_text

_PICTURE = 104
# Drawing more pictures than this at once would hold the window up; the filter finds the rest.
_LISTED = 200


def look_inside(parent: QWidget, tabletop: Tabletop, container: str) -> None:
    """A container gets one window, since closing either of two would end the other's search."""
    windows = (each for each in parent.findChildren(SearchWindow) if each.isVisible())
    window = next((each for each in windows if each.container == container), None)
    window = window or SearchWindow(parent, tabletop, container)
    window.show()
    window.activateWindow()
    window.look()


class SearchWindow(QDialog):
    def __init__(self, parent: QWidget, tabletop: Tabletop, container: str) -> None:
        super().__init__(parent)
        self._tabletop = tabletop
        self._channel = channel = tabletop.channel
        self.container = container
        self._looking = False
        self._seat = channel.seat
        self.setWindowTitle(title_text(f"Inside {channel.teller.place(container)}"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.filter = named(
            QLineEdit(placeholderText="Find by name", clearButtonEnabled=True), "Find by name"
        )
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
        self.filter.setFocus()
        channel.updated.connect(self._updated)
        channel.renewed.connect(self.close)
        self.finished.connect(self._stop_looking)

    def look(self) -> None:
        """Ask to see all that is inside by now."""
        self._looking = True
        self._channel.ask(requests.Search(self.container), self._answered)

    def _answered(self, allowed: bool) -> None:
        if not isValid(self) or self.isHidden():
            return
        if allowed:
            self._list()
        else:
            self._looking = False
            self.close()

    def _updated(self, update: Update) -> None:
        if self.container not in self._channel.view.summaries:
            self.close()
        elif any(summary.place == self.container for summary in update.summaries):
            self._list()

    def _list(self) -> None:
        view = self._channel.view
        seen = view.contents(self.container)[::-1]
        wanted = self.filter.text().casefold()
        found = [piece for piece in seen if wanted in view.game.traits[piece.face].label.casefold()]
        chosen = self._chosen()
        self.pieces.clear()
        for piece in found[:_LISTED]:
            look = Look(piece.face, tuple((piece.details.marks or {}).items()), lift=0)
            item = QListWidgetItem(view.game.traits[piece.face].label, self.pieces)
            show = partial(_illustrate, item)
            show(self._tabletop.sprites.pixmap(look, _PICTURE * self.devicePixelRatioF(), show))
            item.setData(Qt.ItemDataRole.UserRole, piece.handle)
            item.setSelected(piece.handle in chosen)
        count = view.summaries[self.container].count
        shown = (
            f"{min(len(found), _LISTED)} of {count}" if min(len(found), _LISTED) != count else f"All {count}"
        )
        shut = "It has been shuffled or closed. Choose Look inside again."
        self._note.setText(shut if count and not seen else f"{shown}. The others are told that you looked.")

    def _chosen(self) -> list[int]:
        return [item.data(Qt.ItemDataRole.UserRole) for item in self.pieces.selectedItems()]

    def _take(self, area: str, _: object = None) -> None:
        handles = self._chosen()
        camera = self._tabletop.common.camera
        if handles and area == COMMON:
            steps = (turned(20 * rank, 0, -camera.angle) for rank in range(len(handles)))
            spots = [
                (handle, bounded(camera.x + dx), bounded(camera.y + dy))
                for handle, (dx, dy) in zip(handles, steps, strict=True)
            ]
            self._channel.ask(requests.Move(spots, COMMON, "up"))
        elif handles:
            self._channel.ask(requests.Put(handles, area))

    def _stop_looking(self) -> None:
        # Also if nothing shows yet: the answer may be on its way.
        channel = self._channel
        if (
            self._looking
            and self.container in channel.view.summaries
            and self._seat in channel.mirror.me.seats
        ):
            channel.ask(requests.Search(self.container, looking=False), seat=self._seat)


def _illustrate(item: QListWidgetItem, picture: QPixmap) -> None:
    if isValid(item):  # The list may have been made anew while the picture was being drawn.
        item.setIcon(QIcon(picture))
