"""What every editor of a value has in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QToolButton, QWidget

from pot.table.theme import named, tip
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms.entry import Entry

MIXED = "Mixed"


@dataclass(frozen=True)
class Shown:
    """What an editor is to show."""

    own: Any = None
    fallback: Any = None
    """What applies while there is no value of its own."""
    mixed: bool = False
    """The entries differ."""

    @property
    def value(self) -> Any:
        return self.fallback if self.own is None else self.own


Change = Callable[[Edit, Shown], Any]
"""Gives one entry's new value from its present one. It may add files."""


class Editor(QWidget):
    changed = Signal(object)
    """The new value, None for no value of its own, or a Change."""
    typed = Signal(object)
    """The same, for a keystroke: a run of them is one undo step."""
    finished = Signal()
    """The run has ended."""
    refused = Signal(str)
    """Why what was entered cannot be written."""

    wide = False
    """It needs the panel's whole width."""
    composite = False
    """It is made of rows, with labels of their own."""
    entry: Entry
    """The first of those on show."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.shown = Shown()
        self.box = QHBoxLayout(self)
        self.box.setContentsMargins(0, 0, 0, 0)
        self.box.setSpacing(3)

    def hold(self, *widgets: QWidget) -> None:
        """Lay the widgets side by side. The first has the editor's name, and takes its focus."""
        for widget in widgets:
            self.box.addWidget(widget)
        self.setFocusProxy(widgets[0])
        named(widgets[0], widgets[0].accessibleName() or self.name)

    def display(self, shown: Shown) -> None:
        """Called when the value has changed, but not as an echo of typing."""
        raise NotImplementedError

    def follow(self) -> None:
        """Called when anything in the document has changed."""

    def finish(self) -> None:
        """Write what is half entered, before the form shows other entries or a command is run."""


def finish_around(widget: QWidget | None) -> None:
    """Have the editor that it is part of, if any, write what is half entered."""
    if isinstance(widget, Editor):
        widget.finish()
    elif widget:
        finish_around(widget.parentWidget())


class NoUndo(QObject):
    """Keeps a text box from claiming the undo keys, which are the document's."""

    def __init__(self, box: QWidget) -> None:
        super().__init__(box)
        box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and (event.matches(keys.Undo) or event.matches(keys.Redo))
        )


class Box(QLineEdit):
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        NoUndo(self)
        self.setMinimumWidth(30)
        self.textChanged.connect(self._slant)
        self._slant("")

    def _slant(self, text: str) -> None:
        """Grey alone is too faint a sign that a value is not its own."""
        font = self.font()
        font.setItalic(not text)
        self.setFont(font)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}.get(event.key()):
            self.stepped.emit(way * (10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1))
        else:
            super().keyPressEvent(event)

    def display(self, text: str, placeholder: str) -> None:
        self.setPlaceholderText(placeholder)
        if text != self.text():
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)


def tool(text: str, name: str, action: Callable[[], object] | None = None) -> QToolButton:
    made = named(QToolButton(), name)
    made.setText(text)
    made.setToolTip(tip(name))
    if action:
        made.clicked.connect(lambda: action())
    return made
