"""Editors that are typed into. They hold text, so templates and runs stay as they were written."""

import re
from functools import partial
from math import inf
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit

from pot.errors import PotError
from pot.package.values import NUMBER
from pot.table.theme import label, named, tip
from pot_designer.editing.forms.editor import MIXED, Box, Editor, NoUndo, Shown
from pot_designer.editing.forms.words import spelt, understood


class Line(Editor):
    """Writes each keystroke. An empty box waits until it is left, as it is usually about to be filled."""

    def __init__(self, name: str, hint: str = "", live: bool = True) -> None:
        super().__init__(name)
        self.line, self._hint, self._live, self._waiting = Box(), hint, live, False
        self.hold(self.line)
        self.line.textEdited.connect(self._edited)
        self.line.editingFinished.connect(self.finish)

    def spell(self, value: Any) -> str:
        return value if isinstance(value, str) else spelt(value)

    def understand(self, text: str) -> Any:
        return text

    def display(self, shown: Shown) -> None:
        self._waiting = False
        placeholder = MIXED if shown.mixed else self.spell(shown.fallback) or self._hint
        self.line.display(self.spell(shown.own), placeholder)

    def finish(self) -> None:
        if self._waiting:
            self._waiting = False
            try:
                self.typed.emit(self.understand(text) if (text := self.line.text().strip()) else None)
            except PotError as error:
                self.refused.emit(str(error))
        self.finished.emit()

    def _edited(self, text: str) -> None:
        self._waiting = True
        if self._live and text.strip():
            try:
                value = self.understand(text.strip())
            except PotError:
                return
            self._waiting = False
            self.typed.emit(value)


class Words(Line):
    """One value, or several with commas between."""

    def spell(self, value: Any) -> str:
        return spelt(value)

    def understand(self, text: str) -> Any:
        return understood(text)


class Number(Line):
    def __init__(self, name: str, low: float, step: float, unit: str, hint: str) -> None:
        super().__init__(name, hint)
        self.line.stepped.connect(partial(_step, self.line, low, step))
        if unit:
            self.box.addWidget(label(unit, "dim"))

    def understand(self, text: str) -> Any:
        return _decimal(text)


class Numbers(Editor):
    """A list of a fixed length. With `one`, a single number may stand for all of it."""

    def __init__(self, name: str, parts: tuple[str, ...], one: bool, low: float, unit: str) -> None:
        super().__init__(name)
        self._one, self._parts = one, parts
        self._waiting: int | None = None
        self.lines = [named(Box(), f"{name}: {part}") for part in parts]
        self.hold(*self.lines, *([label(unit, "dim")] if unit else []))
        for index, (line, part) in enumerate(zip(self.lines, parts, strict=True)):
            line.setToolTip(tip(part.capitalize()))
            line.textEdited.connect(partial(self._edited, index))
            line.editingFinished.connect(self.finish)
            line.stepped.connect(partial(_step, line, low, 1))

    def display(self, shown: Shown) -> None:
        self._waiting = None
        single = self._one and isinstance(shown.value, str)
        for line, own, fallback, part in zip(
            self.lines, self._split(shown.own), self._split(shown.fallback), self._parts, strict=True
        ):
            placeholder = "same" if single and line is not self.lines[0] else fallback or part
            line.display(own, MIXED if shown.mixed else placeholder)

    def finish(self) -> None:
        if self._waiting is not None:
            index, self._waiting = self._waiting, None
            if self._one and index and self.lines[0].text():
                self.typed.emit(lambda _, old: self._split(old.value)[0] or None)
            elif index == 0 or not self.lines[0].text():
                self.typed.emit(None)
            else:
                self._write(index, self._split(self.shown.fallback)[index] or "0")
        self.finished.emit()

    def _edited(self, index: int, text: str) -> None:
        self._waiting = None if text.strip() else index
        if text.strip():
            self._write(index, _decimal(text.strip()))

    def _write(self, index: int, text: str) -> None:
        def change(_: object, old: Shown) -> Any:
            if self._one and not index and not isinstance(old.value, list):
                return text
            parts = self._split(old.value)
            spare = (parts[0] or text) if self._one else "0"
            return [text if at == index else part or spare for at, part in enumerate(parts)]

        self.typed.emit(change)

    def _split(self, value: Any) -> list[str]:
        values = value if isinstance(value, list) else [value]
        parts = [each if isinstance(each, str) else spelt(each) for each in values]
        return (parts + [""] * len(self.lines))[: len(self.lines)]


class TextBox(QPlainTextEdit):
    left = Signal()

    def text(self) -> str:
        # Not `toPlainText`, which would turn no-break spaces into ordinary ones.
        return re.sub("[\u2028\u2029]", "\n", self.document().toRawText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class Lines(Editor):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.page, self._emptied = TextBox(), False
        NoUndo(self.page)
        self.page.setTabChangesFocus(True)
        self.page.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 12)
        self.hold(self.page)
        self.page.textChanged.connect(self._edited)
        self.page.left.connect(self.finish)

    def display(self, shown: Shown) -> None:
        own, fallback = (
            each if isinstance(each, str) else spelt(each) for each in (shown.own, shown.fallback)
        )
        self._emptied = False
        self.page.setPlaceholderText(MIXED if shown.mixed else fallback)
        if own != self.page.text():
            with QSignalBlocker(self.page):
                self.page.setPlainText(own)

    def finish(self) -> None:
        if self._emptied:
            self._emptied = False
            self.typed.emit(None)
        self.finished.emit()

    def _edited(self) -> None:
        self._emptied = not (text := self.page.text())
        if text:
            self.typed.emit(text)


def _decimal(text: str) -> str:
    """Much of the world writes 1,5. A comma before three digits may be a thousand, so it is left to fail."""
    return text.replace(",", ".") if re.fullmatch(r"-?\d+,\d{0,2}", text) else text


def _step(line: Box, low: float = -inf, step: float = 1, times: int = 1) -> None:
    text = line.text() or line.placeholderText()
    if NUMBER.fullmatch(text):
        line.setText(f"{max(float(text) + step * times, low):.12g}")
        line.textEdited.emit(line.text())
