"""A short list whose entries can be added, removed and reordered."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from pot.table.theme import named
from pot_designer.editing.forms.editor import tool

_IN_SIGHT = 7


class Roster(QWidget):
    rearranged = Signal(str, object)
    """What was done, and a function from the old list to the new one."""
    chosen = Signal()

    def __init__(self, noun: str, adders: Mapping[str, Callable[[list[Any]], Any]], least: int = 0) -> None:
        """Each adder is a button's text, and a function from the list to its new last entry."""
        super().__init__()
        self._noun, self._least, self._wanted = noun, least, 0
        self._texts: Sequence[str] = ()
        self.list = named(QListWidget(), f"{noun.capitalize()}s")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._choose)
        self.adders = [
            tool(f"+ {text}", f"Add: {text.lower()}", self._adder(make)) for text, make in adders.items()
        ]
        self.up = tool("↑", f"Move the {noun} up", lambda: self._move(-1))
        self.down = tool("↓", f"Move the {noun} down", lambda: self._move(1))
        self.remove = tool("✕", f"Remove the {noun}", self._remove)
        buttons = QHBoxLayout()
        for each in *self.adders, self.up, self.down, self.remove:
            buttons.addWidget(each)
        buttons.insertStretch(len(self.adders))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self.list)
        column.addLayout(buttons)
        self.setFocusProxy(self.list)

    @property
    def index(self) -> int:
        """That of the chosen entry, or -1 if there are none."""
        return min(self._wanted, len(self._texts) - 1)

    def display(self, texts: Sequence[str]) -> None:
        with QSignalBlocker(self.list):
            if texts != self._texts:
                self._texts = texts
                self.list.clear()
                self.list.addItems(texts)
            self.list.setCurrentRow(self.index)
        self.list.setFixedHeight(max(self.list.sizeHintForRow(0), 1) * min(len(texts), _IN_SIGHT) + 6)
        for each in self.list, self.up, self.down, self.remove:
            each.setVisible(len(texts) > self._least)
        self.up.setEnabled(self.index > 0)
        self.down.setEnabled(self.index < len(texts) - 1)

    def _choose(self, row: int) -> None:
        self._wanted = max(row, 0)
        self.chosen.emit()

    def _adder(self, make: Callable[[list[Any]], Any]) -> Callable[[], None]:
        return lambda: self._change("Add", len(self._texts), lambda old: [*old, make(old)])

    def _remove(self) -> None:
        at = self.index
        self._change("Remove", at, lambda old: old[:at] + old[at + 1 :])

    def _move(self, way: int) -> None:
        at = min(self.index, self.index + way)
        self._change("Move", self.index + way, lambda old: old[:at] + old[at : at + 2][::-1] + old[at + 2 :])

    def _change(self, verb: str, then: int, change: Callable[[list[Any]], list[Any]]) -> None:
        self._wanted = then
        self.rearranged.emit(f"{verb} a {self._noun}", change)
        self.chosen.emit()
