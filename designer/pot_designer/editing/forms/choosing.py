"""Editors that offer choices: flags, lists, colours, pictures and names."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QColorDialog, QComboBox, QMenu, QSizePolicy, QToolButton

from pot.errors import PotError
from pot.package.values import COLOURS
from pot.table.theme import menu_text
from pot_designer.editing.forms.art import choose_picture, read_picture
from pot_designer.editing.forms.editor import MIXED, Editor, Shown, tool
from pot_designer.editing.forms.entry import NONE, Entry
from pot_designer.editing.forms.lines import Line, Words
from pot_designer.editing.forms.words import spelt
from pot_designer.editing.values import as_list, is_on

Options = Mapping[str, str] | Callable[[Entry], Mapping[str, str]]
"""What each value is called. The value "" stands for leaving the key out."""


class Flag(Editor):
    wide = True

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.check = QCheckBox(menu_text(name))
        self.hold(self.check)
        self.check.clicked.connect(self._clicked)

    def display(self, shown: Shown) -> None:
        state, on = Qt.CheckState, is_on(shown.value)
        self.check.setText(menu_text(self.name if on is not None else f"{self.name}: {spelt(shown.value)}"))
        self.check.setCheckState(
            state.PartiallyChecked if shown.mixed or on is None else state.Checked if on else state.Unchecked
        )

    def _clicked(self) -> None:
        on = self.shown.mixed or not is_on(self.shown.value)
        self.changed.emit(lambda _, old: None if is_on(old.fallback) == on else str(on).lower())


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(Editor):
    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name)
        self.combo, self._options = Combo(), options
        self._listed: dict[str, str] = {}
        self.combo.setPlaceholderText(MIXED)
        self.hold(self.combo)
        self.combo.activated.connect(self._chosen)

    def display(self, shown: Shown) -> None:
        options = dict(self._options(self.entry) if callable(self._options) else self._options)
        value = (
            "" if shown.value == NONE else shown.value if isinstance(shown.value, str) else spelt(shown.value)
        )
        if not shown.mixed:
            options.setdefault(value, value)
        if options != self._listed:
            self._listed = options
            self.combo.clear()
            self.combo.addItems(list(options.values()))
        self.combo.setCurrentIndex(-1 if shown.mixed else list(self._listed).index(value))

    def follow(self) -> None:
        if callable(self._options):
            self.display(self.shown)

    def _chosen(self, index: int) -> None:
        value = list(self._listed)[index]
        if self.shown.mixed or value != spelt(self.shown.value):
            self.changed.emit(lambda _, old: None if value == (old.fallback or "") else value or NONE)


class Colour(Line):
    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(name, hint)
        self.swatch = menu_button("", f"Choose {name.lower()}", self._fill)
        self.box.addWidget(self.swatch)

    def follow(self) -> None:
        self.swatch.setIcon(_swatch(to_colour(self.shown.value)))

    def _fill(self, menu: QMenu) -> None:
        for name in COLOURS:
            menu.addAction(_swatch(to_colour(name)), name.capitalize(), partial(self.changed.emit, name))
        menu.addSeparator()
        menu.addAction("Other…", self._mix)

    def _mix(self) -> None:
        alpha = QColorDialog.ColorDialogOption.ShowAlphaChannel
        if (colour := QColorDialog.getColor(to_colour(self.shown.value), self, self.name, alpha)).isValid():
            self.changed.emit(colour.name() + f"{colour.alpha():02x}".replace("ff", ""))


class Picture(Line):
    def __init__(self, name: str) -> None:
        super().__init__(name, "No picture", live=False)
        self.box.addWidget(tool("…", f"Choose a file for {name.lower()}", self._browse))

    def take(self, file: Path) -> None:
        try:
            picture = read_picture(file)
        except PotError as error:
            self.refused.emit(str(error))
        else:
            self.changed.emit(lambda edit, _: edit.add_file(f"art/{picture.name}", picture.data))

    def _browse(self) -> None:
        if file := choose_picture(self):
            self.take(file)


class Several(Words):
    """Names that may be typed, or ticked in a menu."""

    def __init__(self, name: str, options: Callable[[Entry], Mapping[str, str]], hint: str) -> None:
        super().__init__(name, hint)
        self._options = options
        self.button = menu_button("▾", f"Choose for {name.lower()}", self._fill)
        self.box.addWidget(self.button)

    def _fill(self, menu: QMenu) -> None:
        chosen = as_list(self.shown.value)
        for name, text in self._options(self.entry).items():
            after = [each for each in chosen if each != name] if name in chosen else [*chosen, name]
            action = menu.addAction(menu_text(text), partial(self._tick, after))
            action.setCheckable(True)
            action.setChecked(name in chosen)

    def _tick(self, names: list[Any]) -> None:
        self.changed.emit(names[0] if len(names) == 1 else names or None)


def to_colour(value: Any) -> QColor:
    """Invalid for a template. Qt puts the alpha first."""
    text = COLOURS.get(value.lower(), value) if isinstance(value, str) else ""
    return QColor(f"#{text[7:]}{text[1:7]}" if len(text) == 9 else text) if text[:1] == "#" else QColor()


def _swatch(colour: QColor) -> QIcon:
    pixmap = QPixmap(16, 16)
    pixmap.fill(colour if colour.isValid() else Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setPen(QColor("#808080"))
        painter.drawRect(0, 0, 15, 15)
        if not colour.isValid():
            painter.drawLine(0, 15, 15, 0)
    return QIcon(pixmap)


def menu_button(text: str, name: str, fill: Callable[[QMenu], None]) -> QToolButton:
    button = tool(text, name)
    menu = QMenu(button)
    menu.setStyleSheet("menu-scrollable: 1")
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    button.setMenu(menu)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return button
