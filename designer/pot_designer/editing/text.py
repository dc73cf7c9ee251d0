"""The text of package.yaml itself, with its lines numbered and its faults marked."""

import re
from bisect import bisect_left

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFontDatabase,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit, QWidget

from pot.package.files import MANIFEST
from pot_designer.editing.document import Document
from pot_designer.editing.problems import RED

_TOKEN = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.)*"|(?<!\w)'[^']*')|(?P<comment>(?<!\S)#.*)|(?P<key>(?<![\w-])[\w-]+(?=:(?:\s|$)))"""
)
_INKS = {"quoted": ("#1c7038", "#8fd49b"), "comment": ("#6b7178", "#9099a3"), "key": ("#1a5ba6", "#82b9f5")}
"""On a light ground, and on a dark one."""
_MOST_COLOURED = 200_000
_UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


def _units(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _shared(one: str, other: str) -> str:
    """What both start with."""
    return one[: bisect_left(range(len(one)), True, key=lambda last: not other.startswith(one[: last + 1]))]


class _Colours(QSyntaxHighlighter):
    dark = False

    def highlightBlock(self, text: str) -> None:
        for token in _TOKEN.finditer(text[:2000]):
            ink = QColor(_INKS[token.lastgroup or ""][self.dark])
            self.setFormat(_units(text[: token.start()]), _units(token[0]), ink)


class _Gutter(QWidget):
    def __init__(self, editor: "TextTab") -> None:
        super().__init__(editor)
        self._editor = editor

    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self._editor
        block = editor.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.setFont(editor.font())
            while block.isValid():
                box = editor.blockBoundingGeometry(block).translated(editor.contentOffset()).toRect()
                if box.top() > event.rect().bottom():
                    break
                line = block.blockNumber() + 1
                painter.setPen(
                    QColor(RED) if line in editor.faulty else self.palette().placeholderText().color()
                )
                room = QRect(0, box.top(), self.width() - 8, box.height())
                painter.drawText(room, Qt.AlignmentFlag.AlignRight, str(line))
                block = block.next()


class TextTab(QPlainTextEdit):
    """What is typed reaches the document after a pause. Undo is the document's."""

    def __init__(self, document: Document) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.setAcceptDrops(False)  # The window takes them.
        self.faulty: set[int] = set()
        self._edited = document
        self._shown = ""
        self._typed = False
        self._gutter = _Gutter(self)
        self._colours = _Colours(self)
        self._pause = QTimer(self, singleShot=True, interval=400)
        self.setAccessibleName("The text of package.yaml")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._pause.timeout.connect(self.flush)
        self.textChanged.connect(self._note_typing)
        self.updateRequest.connect(lambda: self._gutter.update())
        self.cursorPositionChanged.connect(self._mark)
        document.changed.connect(self._follow)
        document.built.connect(self._mark)
        document.selected.connect(self._follow_selection)

    def flush(self) -> None:
        if not self._typed:
            return
        self._typed = False
        # Not `toPlainText`, which would turn no-break spaces into ordinary ones.
        if (text := self.document().toRawText().replace("\u2029", "\n")) != self._shown:
            self._shown = text
            with self._edited.editing("Type", merge=("typing", self.textCursor().blockNumber())) as edit:
                edit.set_text(text)

    def go_to(self, line: int) -> None:
        block = self.document().findBlockByNumber(min(line, self.blockCount()) - 1)
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + len(block.text()) - len(block.text().lstrip(" ")))
        self.setTextCursor(cursor)
        self.centerCursor()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and any(map(event.matches, _UNDOING)):
            self.flush()
            event.ignore()
            return False
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.Show) and self.isVisible():
            dark = self.palette().base().color().lightness() < 128
            if dark != self._colours.dark:
                self._colours.dark = dark
                self._colours.rehighlight()
        return super().event(event)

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

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_gutter()

    def _note_typing(self) -> None:
        self._typed = True
        self._pause.start()

    def _fit_gutter(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0") * max(3, len(str(self.blockCount()))) + 16
        self.setViewportMargins(width, 0, 0, 0)
        self._gutter.setGeometry(0, 0, width, self.viewport().height())

    def _follow(self) -> None:
        """Only what differs is replaced, so that the cursor and the scroll stay."""
        if not self.isVisible() or (new := self._edited.text) == self._shown:
            return
        old, self._shown = self.document().toRawText().replace("\u2029", "\n"), new
        head = _shared(old, new)
        tail = _shared(old[len(head) :][::-1], new[len(head) :][::-1])[::-1]
        if len(new) > _MOST_COLOURED or not self._colours.document():
            self._colours.setDocument(self.document() if len(new) <= _MOST_COLOURED else None)
        cursor = QTextCursor(self.document())
        cursor.setPosition(_units(head))
        cursor.setPosition(_units(old) - _units(tail), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(new[len(head) : len(new) - len(tail)])
        if not old:
            self.moveCursor(QTextCursor.MoveOperation.Start)
        self._typed = False
        self._fit_gutter()
        self._mark()

    def _follow_selection(self) -> None:
        if self.isVisible() and self._edited.selection and self._edited.source.readable:
            self.go_to(self._edited.line_of(self._edited.selection[0]))

    def _mark(self) -> None:
        self.faulty = {fault.line for fault in self._edited.faults if fault.file == MANIFEST and fault.line}
        tints = {self.textCursor().blockNumber() + 1: QColor(128, 128, 128, 36)}
        marks = []
        for line, tint in (tints | dict.fromkeys(self.faulty, QColor(224, 82, 77, 60))).items():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
            mark.format.setBackground(tint)
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(mark)
        self.setExtraSelections(marks)
