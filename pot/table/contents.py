"""All that is in sight, as a list of names: for screen readers, and for finding a piece."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from pot.model.game import BOX, COMMON, hand
from pot.table.channel import Channel
from pot.table.naming import describe
from pot.table.sprites import Key

_MOST = 500
"""Of one area's pieces, the topmost this many are listed."""
_KEY = Qt.ItemDataRole.UserRole


class Contents(QTreeWidget):
    picked = Signal(object)

    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel
        self.setAccessibleName("All the pieces and places. Enter goes to one")
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._soon = QTimer(self, singleShot=True, interval=200)
        self._soon.timeout.connect(self._list)
        self.itemActivated.connect(self._pick)
        for signal in channel.updated, channel.renewed, channel.people_changed:
            signal.connect(self._changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _changed(self) -> None:
        if self.isVisible() and not self._soon.isActive():
            self._soon.start()

    def _pick(self, item: QTreeWidgetItem) -> None:
        if (key := item.data(0, _KEY)) is not None:
            self.picked.emit(key)

    def _list(self) -> None:
        channel, view = self._channel, self._channel.view
        current = _identity(item) if (item := self.currentItem()) else None
        scrolled = self.verticalScrollBar().value()
        places = [name for name in view.summaries if name not in view.game.areas and name != BOX]
        groups: dict[str, list[Key]] = {
            "Your hand": [piece.handle for piece in view.contents(channel.hand)[-_MOST:]],
            "Places": [*places],
            "On the table": [piece.handle for piece in view.contents(COMMON)[-_MOST:]],
        }
        self.clear()
        for title, keys in groups.items():
            rows = [(describe(channel, key), key) for key in keys]
            group = QTreeWidgetItem(self, [title]) if keys else None
            for words, key in rows if title == "Your hand" else sorted(rows, key=lambda row: row[0]):
                assert group
                row = QTreeWidgetItem(group, [words])
                row.setData(0, _KEY, key)
        seats = QTreeWidgetItem(self, ["Seats"])
        for seat in channel.seats:
            row = QTreeWidgetItem(
                seats, [f"{channel.seat_name(seat)}, holding {view.summaries[hand(seat)].count}"]
            )
            for piece in () if seat in channel.mirror.me.seats else view.contents(hand(seat))[:_MOST]:
                QTreeWidgetItem(row, [f"Shows you {view.game.traits[piece.face].label}"])
        for item in self.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive):
            if _identity(item) == current:
                self.setCurrentItem(item)
                break
        self.expandAll()
        self.verticalScrollBar().setValue(scrolled)


def _identity(item: QTreeWidgetItem) -> object:
    """What a row is known by from one listing to the next."""
    key = item.data(0, _KEY)
    return item.text(0).partition(", holding")[0] if key is None else key
