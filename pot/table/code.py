"""A box for text that a program reads: coloured, with its lines numbered and its faults marked."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit, QWidget

RED = "#e0524d"
_INKS = {
    "quoted": ("#1c7038", "#8fd49b"),
    "comment": ("#6b7178", "#9099a3"),
    "key": ("#1a5ba6", "#82b9f5"),
    "number": ("#a34a00", "#f2b373"),
    "word": ("#7b3fb0", "#cfa8f2"),
}
"""On a light ground, and on a dark one."""
_MOST_COLOURED = 200_000
_UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class Span(NamedTuple):
    start: int
    end: int
    ink: str


def units(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _shared(one: str, other: str) -> str:
    """What both start with."""
    return one[: bisect_left(range(len(one)), True, key=lambda last: not other.startswith(one[: last + 1]))]


class _Colours(QSyntaxHighlighter):
    dark = False
    on = False
    """Whether it has a document. To ask it would have PySide make each the other's parent, and later hang."""
    spans: Callable[[str], Iterable[Span]]

    def highlightBlock(self, text: str) -> None:
        for start, end, ink in self.spans(text[:2000]):
            self.setFormat(units(text[:start]), units(text[start:end]), QColor(_INKS[ink][self.dark]))


class _Gutter(QWidget):
    def __init__(self, editor: "Code") -> None:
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


class Code(QPlainTextEdit):
    def __init__(self, name: str, spans: Callable[[str], Iterable[Span]]) -> None:
        super().__init__()
        self.faulty: set[int] = set()
        self._underlined: Sequence[QTextEdit.ExtraSelection] = ()
        self._before_undo: Callable[[], object] | None = None
        self._gutter = _Gutter(self)
        self._colours = _Colours(self)
        self._colours.spans, self._colours.dark = spans, self._on_dark()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.updateRequest.connect(lambda: self._gutter.update())
        self.blockCountChanged.connect(self._fit_gutter)
        self.cursorPositionChanged.connect(self._tint)
        self._fit_gutter()  # Before the first layout, or lines would wrap as if there were no gutter.

    @property
    def line(self) -> int:
        """The cursor's, from 1."""
        return self.textCursor().blockNumber() + 1

    def text(self) -> str:
        # Not `toPlainText`, which would turn no-break spaces into ordinary ones.
        return self.document().toRawText().replace("\u2029", "\n")

    def become(self, new: str) -> None:
        """Only what differs is replaced, so that the cursor and the scroll stay."""
        old = self.text()
        head = _shared(old, new)
        tail = _shared(old[len(head) :][::-1], new[len(head) :][::-1])[::-1]
        if (on := len(new) <= _MOST_COLOURED) != self._colours.on:
            self._colours.on = on
            self._colours.setDocument(self.document() if on else None)
        cursor = QTextCursor(self.document())
        cursor.setPosition(units(head))
        cursor.setPosition(units(old) - units(tail), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(new[len(head) : len(new) - len(tail)])
        if not old:
            self.moveCursor(QTextCursor.MoveOperation.Start)

    def lend_undo(self, before: Callable[[], object]) -> None:
        """Leave the keys for undo and redo to the window, which has a history of its own."""
        self.setUndoRedoEnabled(False)
        self._before_undo = before

    def go_to(self, line: int, column: int = 0) -> None:
        """By default, to the line's first word."""
        block = self.document().findBlockByNumber(min(line, self.blockCount()) - 1)
        cursor, text = QTextCursor(block), block.text()
        before = text[: column - 1 if column else len(text) - len(text.lstrip(" "))]
        cursor.setPosition(block.position() + units(before))
        self.setTextCursor(cursor)
        self.centerCursor()

    def mark(self, faulty: set[int], underlined: Sequence[QTextEdit.ExtraSelection] = ()) -> None:
        """Without anything underlined, the faulty lines are tinted."""
        self.faulty, self._underlined = faulty, underlined
        self._tint()
        self._gutter.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self._before_undo and any(map(event.matches, _UNDOING)):
            self._before_undo()
            event.ignore()
            return False
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.Show) and self.isVisible():
            dark = self._on_dark()
            if dark != self._colours.dark:
                self._colours.dark = dark
                self._colours.rehighlight()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_gutter()

    def _on_dark(self) -> bool:
        return self.palette().base().color().lightness() < 128

    def _fit_gutter(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0") * max(3, len(str(self.blockCount()))) + 16
        self.setViewportMargins(width, 0, 0, 0)
        self._gutter.setGeometry(0, 0, width, self.viewport().height())

    def _tint(self) -> None:
        tints = {self.line: QColor(128, 128, 128, 36)}
        tints |= dict.fromkeys(() if self._underlined else self.faulty, QColor(224, 82, 77, 60))
        marks = []
        for line, tint in tints.items():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
            mark.format.setBackground(tint)
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(mark)
        self.setExtraSelections([*marks, *self._underlined])
