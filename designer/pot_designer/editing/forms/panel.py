"""The property panel: the forms for whatever is selected."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from pot.package import Fault
from pot.package.sources import MANIFEST
from pot.package.tree import KeyPath
from pot.table.theme import button, label, named
from pot_designer.editing.document import Document
from pot_designer.editing.forms.common import Sections
from pot_designer.editing.forms.entry import Entry
from pot_designer.editing.forms.form import MOST_FAULTS, STYLE, Form, Row, fault_label, say
from pot_designer.editing.forms.game import GAME, HANDS, SEAT, TABLE
from pot_designer.editing.forms.names import kind_of
from pot_designer.editing.forms.pieces import PIECE, has_looks
from pot_designer.editing.forms.places import ANYTHING, CONTAINER, GRID
from pot_designer.editing.forms.portrait import Portrait
from pot_designer.editing.forms.steps import Steps
from pot_designer.editing.values import as_list

_SORTS: dict[str, tuple[str, Sections]] = {
    "game": ("Game", GAME),
    "table": ("Table", TABLE),
    "hand": ("Hands", HANDS),
    "setup": ("Set-up", {}),
    "seats": ("Seat", SEAT),
    "pieces": ("Piece", PIECE),
    "grids": ("Grid", GRID),
    "containers": ("Container", CONTAINER),
    "things": ("Thing", ANYTHING),
    "others": ("Thing", {}),
}
_THINGS = {"pieces", "grids", "containers"}


class Page(QWidget):
    """The forms for one sort of thing."""

    def __init__(self, document: Document, sort: str) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        self._sections = []
        for heading, fields in _SORTS[sort][1].items():
            title, form = label(heading, "heading"), Form(document, fields, "name" if sort == "seats" else "")
            title.setContentsMargins(0, 10, 0, 0)
            column.addWidget(title)
            column.addWidget(form)
            self._sections.append((title, form))
        if sort == "setup":
            column.addWidget(Steps(document))
        self.forms = self.findChildren(Form)

    def open(self, paths: Sequence[KeyPath]) -> None:
        for title, form in self._sections:
            form.open(paths)
            title.setVisible(bool(title.text()) and not form.empty)
            form.setVisible(not form.empty)


class Properties(QScrollArea):
    layout_wanted = Signal(object)
    """The KeyPath of an entry of `pieces` or `containers`."""

    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        named(self, "Properties")
        self._document = document
        self._pages: dict[str, Page] = {}
        self._paths: list[KeyPath] = []
        self.title, self.note = label("", "heading", wrap=True), label("", "dim", wrap=True)
        self.portrait, self.fault = Portrait(document), fault_label()
        self.lay_out, self.drop = button("Edit the face"), button("Go back to what the sheet says")
        self._column = QVBoxLayout(body := QWidget())
        self._column.setContentsMargins(10, 8, 4, 10)
        for widget in self.title, self.portrait, self.note, self.lay_out, self.drop, self.fault:
            self._column.addWidget(widget)
        self._column.addStretch(1)
        # However long a name is, nothing may push the fields out of sight.
        body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        body.setStyleSheet(STYLE)
        self.setWidget(body)
        self.setMinimumWidth(270)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lay_out.clicked.connect(lambda: self.layout_wanted.emit(self._paths[0]))
        self.drop.clicked.connect(self._drop)
        for signal in document.selected, document.changed, document.built:
            signal.connect(self._refresh)
        self._refresh()

    def claims(self, fault: Fault) -> bool:
        """Whether the fault shows beside a field."""
        return self._row_for(fault) is not None

    def go_to(self, fault: Fault) -> None:
        if row := self._row_for(fault):
            row.editor.setFocus()
            self.ensureWidgetVisible(row)

    def _row_for(self, fault: Fault) -> Row | None:
        forms = (form for page in self._pages.values() for form in page.forms)
        return next((row for form in forms if (row := form.row_for(fault))), None)

    def _refresh(self) -> None:
        document = self._document
        sort, paths = _sorted(document.selection)
        if sort not in self._pages:
            self._pages[sort] = Page(document, sort)
            self._column.insertWidget(self._column.count() - 1, self._pages[sort])
        if self._pages[sort].isHidden():
            self.verticalScrollBar().setValue(0)
        for each, page in list(self._pages.items()):
            page.open(paths if each == sort else [])
            page.setVisible(each == sort)
        # Leaving a half-entered key has renamed something, and the panel has caught up already.
        if (sort, paths) != _sorted(document.selection):
            self._refresh()
            return
        self._paths = paths
        entries = [Entry(document, path) for path in paths]
        pieces = [entry for entry in entries if sort == "pieces"]
        single = entries[0] if len(entries) == 1 else None
        self.title.setText(_title(sort, entries))
        self.portrait.portray([kind for entry in pieces[:4] if (kind := kind_of(entry))])
        self.note.setText(note := _note(single) if single else "")
        self.note.setVisible(bool(note))
        self.lay_out.setVisible(bool(single and (sort == "containers" or (pieces and has_looks(single)))))
        self.drop.setVisible(bool(rows := [entry for entry in pieces if entry.is_row]))
        self.drop.setEnabled(any(document.get(entry.path) is not None for entry in rows))
        say(self.fault, "\n".join(self._other_faults()[:3]))

    def _other_faults(self) -> list[str]:
        """Those of the selection that no field shows."""
        document = self._document
        return [
            fault.message
            for fault in document.faults[:MOST_FAULTS]
            if fault.file == MANIFEST
            for found in [document.path_at(fault.line)]
            if not document.source.readable
            or any(path and found[: len(path)] == path for path in self._paths)
            if not self.claims(fault)
        ]

    def _drop(self) -> None:
        with self._document.editing("Drop a row's changes") as edit:
            for entry in (Entry(self._document, path) for path in self._paths):
                if entry.is_row:
                    edit.set(entry.path, None)
                    edit.set(entry.path[:-1], edit.get(entry.path[:-1]) or None)


def _sorted(selection: Sequence[KeyPath]) -> tuple[str, list[KeyPath]]:
    """The sort of page for a selection, and the entries that it is to show."""
    paths = [path for path in selection if len(path) > 1 or path in (("table",), ("hand",), ("setup",))]
    sorts = {str(path[0]) for path in paths}
    if not sorts or not sorts <= set(_SORTS):
        return "game", [()]
    return sorts.pop() if len(sorts) == 1 else "things" if sorts <= _THINGS else "others", paths


def _title(sort: str, entries: Sequence[Entry]) -> str:
    noun, entry = _SORTS[sort][0], entries[0]
    if len(entries) > 1:
        return f"{len(entries):,} {noun.lower()}s"
    if sort == "seats":
        return f"Seat {int(entry.path[1]) + 1}"
    if entry.path[-2:-1] == ("copies",):
        return f"Copies of {entry.path[-3]}"
    if sort == "pieces" and not entry.is_row and any(map(entry.own, ("kinds", "each", "rows"))):
        noun = "Family"
    return f"{noun}: {entry.path[-1]}" if sort in _THINGS else noun


def _note(entry: Entry) -> str:
    notes = []
    if entry.is_row:
        notes.append(f"One row of {entry.value('rows')}. What you change here overrides the sheet.")
    elif entry.path[:1] == ("pieces",) and entry.has("set"):
        notes.append(f"From the shared set {entry.value('set')}, which says how it looks.")
    elif family := entry.family:
        notes.append(f"Grey values come from {family.path[-1]}, or are the usual ones.")
    variants = range(len(as_list(entry.document.get(("variants",))))) if entry.path else ()
    if any(entry.document.get(("variants", index, *entry.path)) is not None for index in variants):
        notes.append("Some numbers of players or options change this: see the variants in the YAML.")
    return " ".join(notes)
