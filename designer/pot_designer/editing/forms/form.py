"""A form: declared fields, kept in step with one or several entries of the document."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QLabel, QVBoxLayout, QWidget

from pot.errors import PotError
from pot.package import Fault
from pot.package.sources import MANIFEST
from pot.package.tree import KeyPath
from pot.table.theme import label, tip
from pot_designer.editing.document import Document
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms.choosing import Flag
from pot_designer.editing.forms.editor import Editor, Shown, tool
from pot_designer.editing.forms.entry import NONE, Entry
from pot_designer.editing.forms.sorts import TEXT, Sort

MOST_FAULTS = 30
"""Those that are sought a place for. The list of problems has them all."""
_MANY = 10
_LULL = 150
"""Milliseconds without a change before over _MANY entries are read again, so nudging stays quick."""
STYLE = """
QLineEdit, QComboBox { padding: 2px 3px; border-radius: 4px; }
QToolButton { padding: 1px; }
Roster QToolButton { padding: 2px 6px; background: rgba(128, 128, 128, 40); }
QLabel#fault { background: #fde3e0; color: #7a1710; border-radius: 4px; padding: 3px 6px; }
"""


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    sort: Sort = TEXT
    default: Any = None
    """As the document would give it (text, or a list of texts), or a function of the Entry that does."""
    help: str = ""
    when: Callable[[Entry], object] | None = None
    """It shows only if this holds for every entry."""
    required: bool = False
    """Emptying it keeps the value."""
    rivals: tuple[str, ...] = ()
    """Keys that cannot stand beside it, and go when it is given."""
    read: Callable[[Entry], Shown] | None = None
    write: Callable[[Edit, Entry, Any], None] | None = None
    """In place of plainly reading and writing the key. Writing may raise PotError."""

    def shown(self, entry: Entry) -> Shown:
        if self.read:
            return self.read(entry)
        own, fallback = entry.own(self.key), entry.inherited(self.key)
        if fallback is None or own == NONE:
            default = self.default(entry) if callable(self.default) else self.default
            fallback = default if fallback is None else fallback
        return Shown(own, fallback)

    def store(self, edit: Edit, entry: Entry, value: Any) -> None:
        if self.write:
            self.write(edit, entry, value)
            return
        entry.write(edit, self.key, value)
        if value not in (None, NONE):
            entry.clear(edit, self.rivals)


class Row(QWidget):
    """A field's label, its editor, the way back to its default, and what is wrong with it."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field, self.editor = field, field.sort(field.label)
        self.fault = fault_label()
        self.refusal = ""
        """Why the last thing entered was not written."""
        self.reset = tool("↺", f"Reset {field.label.lower()}", lambda: self.editor.changed.emit(None))
        self.reset.setAutoRaise(True)
        self.reset.setFixedSize(18, 20)
        # The keyboard empties the field instead, and is spared a stop.
        self.reset.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip(tip(field.help))
        (self.editor.focusProxy() or self.editor).setAccessibleDescription(field.help)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(2, 20)
        grid.addWidget(self.reset, 0, 2)
        grid.addWidget(self.fault, 2, 0, 1, 3)
        grid.setRowMinimumHeight(0, 20)
        if self.editor.composite:
            self.reset.hide()
            grid.addWidget(self.editor, 0, 0, 1, 3)
        elif isinstance(self.editor, Flag):
            grid.addWidget(self.editor, 0, 0, 1, 2)
        elif self.editor.wide:
            grid.addWidget(label(field.label), 0, 0, 1, 2)
            grid.addWidget(self.editor, 1, 0, 1, 3)
        else:
            name = label(field.label, wrap=True)
            name.setFixedWidth(self.fontMetrics().horizontalAdvance("A draw takes: "))
            grid.addWidget(name, 0, 0)
            grid.addWidget(self.editor, 0, 1)

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        say(self.fault, reason)


class Form(QWidget):
    def __init__(self, document: Document, fields: Sequence[Field], bare: str = "") -> None:
        """`bare` is the key that an entry stands for if it is written as a single value."""
        super().__init__()
        self.document, self._bare = document, bare
        self.entries: list[Entry] = []
        self.rows = [Row(field) for field in fields]
        self._typing: Row | None = None
        self._run = object()
        self.setStyleSheet(STYLE)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for row in self.rows:
            column.addWidget(row)
            row.editor.changed.connect(partial(self._write, row, False))
            row.editor.typed.connect(partial(self._write, row, True))
            row.editor.finished.connect(partial(self._finished, row))
            row.editor.refused.connect(row.refuse)
        self._lull = QTimer(self, singleShot=True, interval=_LULL)
        self._lull.timeout.connect(self._catch_up)
        document.changed.connect(self._changed)
        document.built.connect(self._built)

    def open(self, paths: Sequence[KeyPath]) -> None:
        entries = [Entry(self.document, path, self._bare) for path in paths]
        if entries != self.entries:
            for row in self.rows if self.entries else ():
                row.editor.finish()
                row.refusal = ""
            self.entries = entries
            self.refresh(anew=True)
            self._show_faults()

    @property
    def empty(self) -> bool:
        return all(row.isHidden() for row in self.rows)

    def editor(self, key: str) -> Editor:
        return next(row.editor for row in self.rows if row.field.key == key)

    def refresh(self, *, anew: bool = False) -> None:
        for row in self.rows if self.entries else ():
            when = row.field.when
            row.setVisible(wanted := not when or all(map(when, self.entries)))
            if wanted:
                self._display(row, anew)
            else:
                row.editor.shown = Shown(object())

    def _display(self, row: Row, anew: bool) -> None:
        editor = row.editor
        first, *rest = each = [row.field.shown(entry) for entry in self.entries]
        shown = first if all(other == first for other in rest) else Shown(mixed=True)
        if shown.mixed and first.own is not None and all(other.own == first.own for other in rest):
            shown = Shown(first.own)
        stale = anew or shown != editor.shown
        editor.entry, editor.shown = self.entries[0], shown
        if stale and row is not self._typing:
            editor.display(shown)
        editor.follow()
        fixed = row.field.required or editor.composite
        row.reset.setVisible(not fixed and any(one.own is not None for one in each))

    def _write(self, row: Row, typed: bool, value: Any) -> None:
        field = row.field
        if value is None and field.required:
            return
        if row.refusal:
            row.refuse("")
        self._typing = row if typed else None
        title = f"Change {field.label[0].lower()}{field.label[1:]}"
        with self.document.editing(title, merge=(self._run, field.key) if typed else None) as edit:
            try:
                for entry in self.entries:
                    field.store(edit, entry, value(edit, field.shown(entry)) if callable(value) else value)
            except PotError as error:
                edit.after = edit.before
                row.refuse(str(error))
        self._typing = None
        if not typed:
            self._finished(row)

    def _finished(self, row: Row) -> None:
        self._run = object()
        if self.entries and not row.isHidden() and not row.refusal:
            self._display(row, anew=True)

    def _changed(self) -> None:
        (self._lull.start if len(self.entries) > _MANY else self.refresh)()

    def _built(self) -> None:
        (self._lull.start if len(self.entries) > _MANY else self._catch_up)()

    def _catch_up(self) -> None:
        self.refresh()
        self._show_faults()

    def _show_faults(self) -> None:
        for row in self.rows if self.entries else ():
            found = [
                fault.message for fault in self.document.faults[:MOST_FAULTS] if self._concerns(row, fault)
            ]
            say(row.fault, row.refusal or "\n".join(found[:3]))

    def row_for(self, fault: Fault) -> Row | None:
        """The field that the fault shows beside."""
        return next((row for row in self.rows if self._concerns(row, fault)), None)

    def _concerns(self, row: Row, fault: Fault) -> bool:
        if fault.file != MANIFEST or row.isHidden():
            return False
        line_of = self.document.line_of
        found = self.document.path_at(fault.line)
        # A field with a way of its own to read shows its rivals' values too.
        keys = row.field.key, *(row.field.rivals if row.field.read else ())
        for entry, key in product(self.entries[:20], keys):
            path = (*entry.path, key)
            if (own := entry.own(key)) is None or (
                found[: len(path)] != path and line_of(path) != fault.line
            ):
                continue
            # Where keys share a line, only the message tells which is meant.
            others = (each for each in self.document.source.keys(entry.path) if each != key)
            alone = all(line_of((*entry.path, each)) != fault.line for each in others)
            if (alone and line_of(entry.path) != fault.line) or any(
                f"'{word}'" in fault.message for word in (key, *_texts(own))
            ):
                return True
        return False


def fault_label() -> QLabel:
    made = label("", "fault", wrap=True)
    made.setMinimumWidth(1)
    made.hide()
    return made


def say(where: QLabel, text: str) -> None:
    where.setText(text[:1].upper() + text[1:])
    where.setVisible(bool(text))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(each)
