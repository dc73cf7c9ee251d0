"""The number of players and the options, for a table that is about to be opened."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from pot.rules import Option
from pot.rules.choosing import MAX_TYPED
from pot.table.theme import label, named, tip
from pot.table.toast import announce

_Field = QCheckBox | QComboBox | QLineEdit
_IN_SIGHT = 5
"""Of a long list of options, the first few and the clock. The others wait until they are asked for."""


class Choices(QWidget):
    """A form. Its owner may insert rows of its own at the top, to have them line up."""

    entered = Signal()
    """Enter was pressed in a typed option."""

    def __init__(self) -> None:
        super().__init__()
        self.players = named(QComboBox(), "Players")
        self.boxes: dict[str, _Field] = {}
        self.more = QCheckBox("More options")
        self._folded: list[_Field] = []
        self.note = label("", "dim", wrap=True)
        """What the option in focus means, or why the choices are refused."""
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.addRow("Players", self.players)
        self.form.addRow("", self.more)
        self.form.addRow(self.note)
        self.form.setRowVisible(self.more, False)
        # A form would set a lower label above the middle of its field.
        self.setStyleSheet('QLabel[wordWrap="false"] { min-height: 1.3em }')
        self.more.toggled.connect(self._unfold)
        self.note.hide()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._explain)

    @property
    def seats(self) -> int:
        return int(self.players.currentText())

    @property
    def options(self) -> dict[str, str]:
        return {name: _value(box) for name, box in self.boxes.items() if box.isEnabledTo(self)}

    def offer(self, seats: Sequence[int], usual: int, options: Mapping[str, Option]) -> None:
        """The options that follow `rules` are the rules' own, and count only while those are on."""
        self.players.clear()
        self.players.addItems([str(count) for count in seats])
        self.players.setCurrentText(str(usual))
        self.form.setRowVisible(self.players, len(seats) > 1)
        old, self.boxes = self.boxes, {}
        for box in old.values():
            self.form.removeRow(box)
        rare = [name for name in list(options)[_IN_SIGHT:] if name != "clock"]
        rare = rare if len(rare) > 2 else []
        for name, option in options.items():
            box = self.boxes[name] = named(self._field(name, option), option.label)
            box.setToolTip(tip(option.about))
            box.setAccessibleDescription(option.about)
            # The rare ones open beneath their switch, which so stays under the pointer.
            switch = cast(tuple[int, object], self.form.getWidgetPosition(self.more))[0]
            place = switch + 1 + rare.index(name) if name in rare else switch
            self.form.insertRow(place, label(option.label), box)
        self._folded = [self.boxes[name] for name in rare]
        usual_boxes = [box for box in self.boxes.values() if box not in self._folded]
        for before, after in pairwise([self.players, *usual_boxes, self.more, *self._folded]):
            self.setTabOrder(before, after)
        self.form.setRowVisible(self.more, bool(rare))
        self.more.setChecked(False)
        self._unfold(False)
        self._say("")

    def refuse(self, reason: str) -> None:
        """Say why these choices cannot be played, with the keyboard in the text that is likely at fault."""
        typed = [box for box in self.boxes.values() if isinstance(box, QLineEdit) and box.text()]
        if len(typed) == 1:
            typed[0].setFocus()
        self._say(reason, "color: #e0524d")
        announce(self.note, reason)

    def _field(self, name: str, option: Option) -> _Field:
        if (name, option.choices) == ("rules", ("on", "off")):
            switch = QCheckBox("Enforce them")
            switch.setChecked(True)
            switch.toggled.connect(self._switch_rules)
            return switch
        if not option.choices:
            line = QLineEdit(placeholderText="Optional", maxLength=MAX_TYPED)
            line.textEdited.connect(lambda: self._say(option.about))
            line.returnPressed.connect(self.entered)
            return line
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItems(option.choices)
        return box

    def _unfold(self, shown: bool) -> None:
        """An option that has been changed stays in sight, as it still counts."""
        for box in self._folded:
            changed = box.currentIndex() > 0 if isinstance(box, QComboBox) else bool(_value(box))
            self.form.setRowVisible(box, shown or changed)

    def _switch_rules(self, on: bool) -> None:
        names = list(self.boxes)
        for name in names[names.index("rules") + 1 :]:
            self.boxes[name].setEnabled(on)

    def _explain(self, _old: QWidget | None, new: QWidget | None) -> None:
        # It stays when the focus leaves, or the button that is being clicked would move away.
        refused = isinstance(new, QLineEdit) and self.note.styleSheet()
        if new and new in self.boxes.values() and not refused:
            self._say(new.accessibleDescription())

    def _say(self, words: str, style: str = "") -> None:
        self.note.setText(words)
        self.note.setStyleSheet(style)
        # A side that scrolls would squeeze it to one line.
        self.note.setMinimumHeight(0)
        self.note.setMinimumHeight(max(0, self.note.heightForWidth(self.width())))
        self.note.setVisible(bool(words))


def _value(field: _Field) -> str:
    if isinstance(field, QCheckBox):
        return "on" if field.isChecked() else "off"
    return field.currentText() if isinstance(field, QComboBox) else field.text().strip()
