"""Which key runs which command, and the window that lists the keys and changes them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QKeySequenceEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from pot.table import dialogs
from pot.table.commands.registry import COMMANDS, Command
from pot.table.settings import forget, remember, section
from pot.table.theme import button, label, named, row

_CAMERA = {"Pan": "Drag with the middle or right button", "Zoom": "Wheel or pinch"}
_REFEREED = {
    "Move a piece": "Drag, or click it and then its place",
    "Play a card, or select it": "Click",
    "Sort your hand": "Drag a card along it",
}
_FREE = {
    "Move a piece, or take the top of a pile": "Drag",
    "Take a whole pile": "Hold, then drag",
    "Lay face down": "Shift as you drop",
    "Skip the grid, or put at the bottom of a pile": "Alt or Ctrl as you drop",
    "Flip, draw, or ping the felt": "Double-click",
    "Select": "Click, Shift-click, or drag on the felt",
}
_FIRST = "Game", "Piece", "Deck"
_NAME = Qt.ItemDataRole.UserRole


def keys() -> dict[str, QKeySequence]:
    """By command: the player's own choice, or else the default."""
    chosen = section("keys")
    return {name: QKeySequence(chosen.get(name, command.key)) for name, command in COMMANDS.items()}


def assign(command: Command, key: QKeySequence) -> list[Command]:
    """Give a command a key. Returns the commands that lose it.

    Commands that share a key by default, as flipping a card and a pile do, go on sharing one.
    """
    kin = [each for each in COMMANDS.values() if each is command or each.key == (command.key or None)]
    losers = [
        COMMANDS[name]
        for name, other in keys().items()
        if other == key and not key.isEmpty() and COMMANDS[name] not in kin
    ]
    for each in losers:
        remember(f"keys/{each.name}", "")
    for each in kin:
        remember(f"keys/{each.name}", key.toString())
    return losers


def spelt(key: QKeySequence) -> str:
    return key.toString(QKeySequence.SequenceFormat.NativeText)


class KeysWindow(QDialog):
    changed = Signal()

    def __init__(self, parent: QWidget, commands: list[Command], refereed: bool) -> None:
        """It lists only what this table has."""
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = named(QTreeWidget(), "Commands and their keys")
        self.list.setHeaderLabels(["Command", "Key"])
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setStretchLastSection(False)
        # Queued, or the Enter that asks would go on to answer the prompt.
        self.list.itemActivated.connect(self._change, Qt.ConnectionType.QueuedConnection)
        self.note = label(
            "Double-click a command, or press Enter on it, to change its key.", "dim", wrap=True
        )
        defaults, close = button("Restore the defaults"), button("Close")
        defaults.clicked.connect(self._restore)
        close.clicked.connect(self.close)
        layout = QVBoxLayout(self)
        layout.addWidget(self.list)
        layout.addLayout(row(self.note, defaults, close))
        self.resize(680, 560)
        self._rows: dict[str, QTreeWidgetItem] = {}
        mouse = QTreeWidgetItem(self.list, ["Mouse"])
        for words in ((_REFEREED if refereed else _FREE) | _CAMERA).items():
            QTreeWidgetItem(mouse, list(words))
        groups: dict[str, QTreeWidgetItem] = {}
        commands = [each for each in commands if not each.choices]
        for command in sorted(
            commands, key=lambda each: (each.menu.partition("/")[0] not in _FIRST, each.group)
        ):
            menu = command.menu.partition("/")[0]
            groups[menu] = groups.get(menu) or QTreeWidgetItem(self.list, [menu])
            self._rows[command.name] = QTreeWidgetItem(groups[menu], [command.text])
            self._rows[command.name].setData(0, _NAME, command.name)
        self.list.expandAll()
        self._refresh()

    def _refresh(self) -> None:
        for name, key in keys().items():
            if name in self._rows:
                self._rows[name].setText(1, spelt(key))
        self.changed.emit()

    def _change(self, item: QTreeWidgetItem) -> None:
        if not (command := COMMANDS.get(item.data(0, _NAME))):
            return
        field = QKeySequenceEdit(maximumSequenceLength=1)

        def keep() -> None:
            losers = ", ".join(f"“{each.text}”" for each in assign(command, field.keySequence()))
            self.note.setText(f"Now without a key: {losers}." if losers else f"“{command.text}” is changed.")
            self._refresh()

        dialog = dialogs.ask(self, f"Press the new key for “{command.text}”.", "No key", keep, field)
        field.editingFinished.connect(
            lambda: None if field.keySequence().isEmpty() or dialog.isHidden() else dialog.accept()
        )

    def _restore(self) -> None:
        forget("keys")
        self._refresh()
