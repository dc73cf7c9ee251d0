"""A form for any statement: it adds a line, or changes the one at the cursor."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QStandardItemModel, QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from pot.rules.written.parsing import Sentence, parse
from pot.rules.written.vocabulary import FORMS, Form, Gap
from pot.table.theme import button, label, menu_text, named, row, tip
from pot.table.writing import completing, drafting
from pot.table.writing.drafting import Row
from pot.table.writing.page import Page
from pot.table.writing.suggestions import Suggestions

_HEADINGS = {"rule": "Rules", "term": "Choices and conditions of a move", "effect": "What happens"}
_WANTED = {
    **{"name": "a name of your own", "title": "a title", "message": "words for the players"},
    **{"yes/no": "a condition", "list": "pieces, places or another list", "anything": "a value"},
    **{"number": "a number", "place": "a place", "piece": "a piece", "seat": "a seat"},
}


class _Blank(QLineEdit):
    def __init__(self, page: Page, gap: Gap, optional: bool) -> None:
        super().__init__(placeholderText=_WANTED.get(gap.takes, gap.takes) + " (optional)" * optional)
        self.setAccessibleName(gap.name.capitalize())
        self._page = page
        self._suggestions = Suggestions(self)
        self._suggestions.taken.connect(self._complete)
        if gap.takes not in ("name", "title", "message"):
            self.textEdited.connect(self._suggest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._suggestions.wants(event):
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                event.accept()  # Or it would press a dialog's button too.

    @property
    def _before(self) -> str:
        return self.text()[: self.cursorPosition()]

    def _suggest(self) -> None:
        offers = completing.offers(self._before, [], self._page.words)
        self._suggestions.offer(offers if completing.is_begun(self._before, offers) else [], self.rect())

    def _complete(self, typed: str) -> None:
        self.cursorBackward(True, len(completing.stem_of(self._before)))
        self.insert(typed)


class Filling(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._forms: list[Form | None] = []
        """By row of the list. A heading has none."""
        self._sentence: Sentence | None = None
        self.fields: dict[Row, QLineEdit | QCheckBox] = {}
        self.statements = named(QComboBox(maxVisibleItems=24), "Statement")
        self.statements.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.add, self.change = button("Add", primary=True), button("Change")
        self._help, self._preview, self._note = (
            label("", "dim", True),
            label("", "", True),
            label("", "dim", True),
        )
        self._preview.setFont(page.font())
        self._preview.setStyleSheet("background: rgba(128, 128, 128, 36); border-radius: 6px; padding: 8px")
        self._rows = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        column = QVBoxLayout(self)
        column.setSpacing(10)
        column.addWidget(self.statements)
        column.addWidget(self._help)
        column.addLayout(self._rows)
        column.addWidget(self._preview)
        column.addLayout(row(self._note, self.change, self.add))
        column.addStretch()
        self.statements.activated.connect(self._lay_out)
        self.add.clicked.connect(self._add)
        self.change.clicked.connect(self._change)
        page.cursorPositionChanged.connect(self.follow)

    @property
    def form(self) -> Form:
        form = self._forms[self.statements.currentIndex()]
        assert form
        return form

    def follow(self) -> None:
        """Show the statement at the cursor. What is filled in stays for as long as that is the same."""
        if not self.isVisible():
            return
        before, now = self._sentence, self._at_cursor(fresh=False)
        self._sentence = now
        patterns = [form.pattern for form in self._forms if form]
        forms = [*FORMS, *self._page.tree.own]
        if renewed := sorted(patterns) != sorted(form.pattern for form in forms):
            self._list(forms)
        if renewed or (now and (not before or (before.line, before.text) != (now.line, now.text))):
            wanted = now.form.pattern if now and now.form else "move {title:title}"
            rows = (at for at, form in enumerate(self._forms) if form and form.pattern == wanted)
            self.statements.setCurrentIndex(next(rows, 1))
            self._lay_out()
        self._refresh()

    def showEvent(self, event: object) -> None:
        self.follow()

    def _at_cursor(self, fresh: bool = True) -> Sentence | None:
        page = self._page
        tree = parse(page.text()) if fresh else page.tree
        return drafting.sentence_at(tree, page.line, page.textCursor().positionInBlock() + 1)

    def _list(self, forms: list[Form]) -> None:
        self.statements.clear()
        self._forms, model = [], self.statements.model()
        assert isinstance(model, QStandardItemModel)
        for level, heading in _HEADINGS.items():
            for form in None, *sorted((form for form in forms if form.level == level), key=lambda f: f.usage):
                self._forms.append(form)
                self.statements.addItem(form.usage if form else heading)
                item = model.item(model.rowCount() - 1)
                item.setEnabled(bool(form))
                item.setToolTip(tip(completing.helping(form.help) if form else ""))

    def _lay_out(self) -> None:
        form, sentence = self.form, self._sentence
        same = sentence and sentence.form and sentence.form.pattern == form.pattern
        filling = drafting.filling_of(sentence) if sentence and same else {}
        while self._rows.rowCount():
            self._rows.removeRow(0)
        self.fields, last = {}, self.statements
        for each in (rows := drafting.rows_of(form)):
            words = each.words.strip(", ")
            if each.gap:
                blank = self.fields[each] = _Blank(self._page, each.gap, bool(each.part % 2))
                blank.setText(filling.get(each, ""))
                blank.setCursorPosition(0)
                blank.textChanged.connect(self._refresh)
                blank.returnPressed.connect(self.change.click if same else self.add.click)
                self._rows.addRow(caption := label(words), blank)
                caption.setMinimumHeight(blank.sizeHint().height())
            elif each in drafting.switches(form):
                switch = self.fields[each] = QCheckBox(menu_text(words))
                switch.setChecked(each in filling)
                switch.toggled.connect(self._refresh)
                self._rows.addRow("", switch)
            elif words and len(rows) > 1:
                self._rows.addRow(label(words))
        order: list[QWidget] = [last, *self.fields.values(), self.change, self.add]
        for first, second in pairwise(order):
            self.setTabOrder(first, second)
        self._help.setText(completing.helping(form.help))
        self._refresh()

    def _filling(self) -> dict[Row, str]:
        return {
            each: field.text() if isinstance(field, QLineEdit) else each.words * field.isChecked()
            for each, field in self.fields.items()
        }

    def _refresh(self) -> None:
        form, filling, page = self.form, self._filling(), self._page
        whole = all(text.strip() for each, text in filling.items() if not each.part % 2)
        room = drafting.room_for(form, page.tree, page.line)
        self._preview.setText(drafting.written(form, filling))
        self.add.setEnabled(whole and bool(room))
        self.change.setEnabled(whole)
        self.change.setVisible(bool(self._sentence))
        self.change.setText(f"Change line {self._sentence.line if self._sentence else 0}")
        needs = "a move" if form.level == "term" else "a move, a reaction or a button"
        self._note.setText("" if room else f"To add this, put the cursor in {needs}.")

    def _add(self) -> None:
        page = self._page
        if not (room := drafting.room_for(self.form, parse(page.text()), page.line)):
            return
        cursor = QTextCursor(page.document().findBlockByNumber(room.after - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        breaks = bool(cursor.block().text().strip()) * (1 + (self.form.level == "rule"))
        self._put(cursor, "\n" * breaks + " " * room.indent + self._preview.text())

    def _change(self) -> None:
        if sentence := self._at_cursor():
            first, last = sentence.tokens[0], sentence.tokens[-1]
            cursor = self._page.word_at(first.line, first.column)
            end = self._page.word_at(last.line, last.column + len(last.text)).selectionStart()
            cursor.setPosition(cursor.selectionStart())
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            self._put(cursor, self._preview.text())

    def _put(self, cursor: QTextCursor, text: str) -> None:
        self.statements.setFocus()  # The fields are about to be made anew.
        cursor.insertText(text)
        self._page.setTextCursor(cursor)
