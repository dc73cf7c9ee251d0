"""The text of the rules. It indents and completes as one types, and underlines what is wrong."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QToolTip

from pot.rules.written.flaws import Flaw
from pot.rules.written.parsing import Sentence, Tree, parse, walk
from pot.rules.written.vocabulary import Word
from pot.table.code import RED, Code, units
from pot.table.theme import tip
from pot.table.writing import completing
from pot.table.writing.completing import indent_of
from pot.table.writing.suggestions import Suggestions

INDENT = "    "
_KEY = Qt.Key
_MOST_READ = 300
_WORD = re.compile(r'"[^"]*"?|\w+|.?')


class Page(Code):
    def __init__(self) -> None:
        super().__init__("The text of the rules", completing.spans)
        self.setAccessibleDescription("Ctrl+Space suggests words. Press Escape and then Tab to leave.")
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance(INDENT))
        self.setLineWrapMode(Code.LineWrapMode.WidgetWidth)
        self.tree: Tree = parse("")
        """As it was last checked."""
        self.names: Sequence[Word] = ()
        self.suggestions = Suggestions(self)
        self.suggestions.taken.connect(self._complete)
        self._flaws: Sequence[Flaw] = ()

    @property
    def above(self) -> list[Sentence]:
        """The statements that the cursor is beneath."""
        block, lines = self.textCursor().block(), [""]
        indent = len(indent_of(block.text()))
        # Only this rule is read, and anew, as typing may leave no pause for a check.
        while indent and (block := block.previous()).isValid() and len(lines) < _MOST_READ:
            lines.append(block.text())
            if lines[-1][:1].strip("# \t"):
                break
        tree = parse("\n" * (self.line - len(lines)) + "\n".join(reversed(lines)))
        return completing.holders(tree, self.line, indent)

    @property
    def words(self) -> list[Word]:
        return completing.words_in(self.above, self.line, self.names)

    def underline(self, flaws: Sequence[Flaw]) -> None:
        self._flaws, marks = flaws, []
        for flaw in flaws:
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = self.word_at(flaw.line, flaw.column)
            mark.format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            mark.format.setUnderlineColor(QColor(RED))
            mark.format.setBackground(QColor(224, 82, 77, 45))
        self.mark({flaw.line for flaw in flaws}, marks)

    def word_at(self, line: int, column: int) -> QTextCursor:
        """A cursor that selects it."""
        block = self.document().findBlockByNumber(min(max(line, 1), self.blockCount()) - 1)
        text, cursor = block.text(), QTextCursor(block)
        word = _WORD.match(text, max(column - 1, 0))
        assert word
        cursor.setPosition(block.position() + units(text[: word.start()]))
        cursor.setPosition(block.position() + units(text[: word.end()]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def replace_word(self, line: int, column: int, word: str) -> None:
        """Within a text's quotation marks, or in place of a name that is written with hyphens."""
        cursor = self.word_at(line, column)
        if cursor.selectedText().startswith('"'):
            word = f'"{word}"'
        elif cursor.block().text()[column - 1 :].casefold().startswith(word.replace("_", "-")):
            cursor.setPosition(start := cursor.selectionStart())
            cursor.setPosition(start + units(word), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(word)
        self.setTextCursor(cursor)

    def suggest(self, asked: bool = True) -> None:
        before, forms = self._before(), completing.forms_at(self.tree, completing.level_in(self.above))
        stem, offers = completing.stem_of(before), completing.offers(before, forms, self.words)
        at = self.cursorRect().translated(self.viewport().x() - self.fontMetrics().horizontalAdvance(stem), 2)
        self.suggestions.offer(offers if asked or completing.is_begun(before, offers) else [], at)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """One who is tabbing through the window passes on."""
        tabbing = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason
        self.setTabChangesFocus(event.reason() in tabbing)
        super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The list of problems opens beneath, and must not cover the line that is being typed."""
        in_sight = 0 <= self.cursorRect().top() < event.oldSize().height()
        super().resizeEvent(event)
        if in_sight:
            self.ensureCursorVisible()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.suggestions.wants(event):
            return
        key, before, selected = event.key(), self._before(), self.textCursor().hasSelection()
        self.setTabChangesFocus(key == _KEY.Key_Escape or (key == _KEY.Key_Shift and self.tabChangesFocus()))
        if key == _KEY.Key_Escape:
            event.accept()  # Or it would close a dialog, with all that was typed.
        elif key == _KEY.Key_Space and event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
        ):
            self.suggest()
        elif key in (_KEY.Key_Return, _KEY.Key_Enter):
            self._break_line(before)
        elif key in (_KEY.Key_Tab, _KEY.Key_Backtab):
            self._shift(inwards=key == _KEY.Key_Tab)
        elif key == _KEY.Key_Backspace and before.isspace() and not selected:
            self._shift(inwards=False)
        else:
            super().keyPressEvent(event)
            if event.text().isprintable() and event.text():
                self.suggest(asked=False)
            elif key not in (_KEY.Key_Shift, _KEY.Key_Control):
                self.suggestions.offer([], self.cursorRect())

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().viewportEvent(event)
        cursor = self.cursorForPosition(event.pos())
        cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        line, name = cursor.blockNumber() + 1, cursor.selectedText().casefold()
        helps = [
            *(flaw.cause for flaw in self._flaws if flaw.line == line),
            *(f"{word.usage}: {word.help}" for word in self.words if word.name == name),
            *(each.form.help for each in walk(self.tree.sentences) if each.line == line and each.form),
        ]
        QToolTip.showText(
            event.globalPos(), tip(completing.helping(helps[0]) if helps and name else ""), self
        )
        return True

    def _before(self) -> str:
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def _complete(self, typed: str) -> None:
        cursor = self.textCursor()
        start = cursor.position() - units(completing.stem_of(self._before()))
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(typed)
        self.setTextCursor(cursor)

    def _break_line(self, before: str) -> None:
        """A statement that takes others is followed by a deeper line, and an empty line by the margin."""
        if before.isspace() and self.textCursor().atBlockEnd():
            cursor = self.textCursor()
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText("\n")
        else:
            heads = [" " * at + each.text + "\n" for at, each in enumerate(self.above)]
            read = [*walk(parse("".join(heads) + " " * len(heads) + before.strip()).sentences)][len(heads) :]
            opens = bool(read and read[0].form and read[0].form.body and not read[0].body)
            self.insertPlainText("\n" + indent_of(before) + INDENT * opens)
        self.ensureCursorVisible()

    def _shift(self, inwards: bool) -> None:
        cursor, document = self.textCursor(), self.document()
        first = document.findBlock(cursor.selectionStart()).blockNumber()
        last = document.findBlock(cursor.selectionEnd() - cursor.hasSelection()).blockNumber()
        cursor.beginEditBlock()
        for block in map(document.findBlockByNumber, range(first, last + 1)):
            old = indent_of(block.text())
            width = len(old.expandtabs(len(INDENT)))
            levels = width // len(INDENT) + 1 if inwards else (width - 1) // len(INDENT)
            cursor.setPosition(block.position())
            cursor.setPosition(block.position() + len(old), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(INDENT * levels)
        cursor.endEditBlock()
