"""The number of players and the options, for a table that is about to be opened."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from pot.table.theme import label, named


class Choices(QWidget):
    """A form. Its owner may insert rows of its own at the top, to have them line up."""

    def __init__(self) -> None:
        super().__init__()
        self.players = named(QComboBox(), "Players")
        self.boxes: dict[str, QComboBox] = {}
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.addRow("Players", self.players)

    @property
    def seats(self) -> int:
        return int(self.players.currentText())

    @property
    def options(self) -> dict[str, str]:
        return {name: box.currentText() for name, box in self.boxes.items()}

    def offer(self, seats: Sequence[int], usual: int, options: Mapping[str, Sequence[str]]) -> None:
        """The first choice of each option is its default."""
        self.players.clear()
        self.players.addItems([str(count) for count in seats])
        self.players.setCurrentText(str(usual))
        self.players.setEnabled(len(seats) > 1)
        for box in self.boxes.values():
            self.form.removeRow(box)
        self.boxes = {name: named(QComboBox(), name) for name in options}
        before: QWidget = self.players
        for name, box in self.boxes.items():
            box.addItems(options[name])
            self.form.addRow(label(name.capitalize()), box)
            self.setTabOrder(before, before := box)
