"""The text of package.yaml itself, with its lines numbered and its faults marked."""

import re

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QShowEvent

from pot.package.sources import MANIFEST
from pot.table.code import Code, Span
from pot_designer.editing.document import Document

_TOKEN = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.)*"|(?<!\w)'[^']*')|(?P<comment>(?<!\S)#.*)|(?P<key>(?<![\w-])[\w-]+(?=:(?:\s|$)))"""
)


def _spans(line: str) -> list[Span]:
    return [Span(token.start(), token.end(), token.lastgroup or "") for token in _TOKEN.finditer(line)]


class TextTab(Code):
    """What is typed reaches the document after a pause. Undo is the document's."""

    def __init__(self, document: Document) -> None:
        super().__init__("The text of package.yaml", _spans)
        self.setTabChangesFocus(True)
        self.lend_undo(self.flush)
        self._edited = document
        self._shown = ""
        self._typed = False
        self._pause = QTimer(self, singleShot=True, interval=400)
        self._pause.timeout.connect(self.flush)
        self.textChanged.connect(self._note_typing)
        document.changed.connect(self._follow)
        document.built.connect(self._mark)
        document.selected.connect(self._follow_selection)

    def flush(self) -> None:
        if not self._typed:
            return
        self._typed = False
        if (text := self.text()) != self._shown:
            self._shown = text
            with self._edited.editing("Type", merge=("typing", self.textCursor().blockNumber())) as edit:
                edit.set_text(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        cursor = self.textCursor()
        line = cursor.block().text()[: cursor.positionInBlock()]
        self.insertPlainText("\n" + " " * (len(line) - len(line.lstrip(" ")) + 2 * line.endswith(":")))
        self.ensureCursorVisible()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()
        self._follow_selection()

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.flush()

    def _note_typing(self) -> None:
        self._typed = True
        self._pause.start()

    def _follow(self) -> None:
        if not self.isVisible() or self._edited.text == self._shown:
            return
        self._shown = self._edited.text
        self.become(self._shown)
        self._typed = False
        self._mark()

    def _follow_selection(self) -> None:
        if self.isVisible() and self._edited.selection and self._edited.source.readable:
            self.go_to(self._edited.line_of(self._edited.selection[0]))

    def _mark(self) -> None:
        self.mark({fault.line for fault in self._edited.faults if fault.file == MANIFEST and fault.line})
