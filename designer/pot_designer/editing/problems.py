"""The faults that `pot check` would list, each a way to its place."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from pot.package import Fault, printable
from pot.package.sources import MANIFEST
from pot.package.tree import KeyPath
from pot.table.code import RED
from pot.table.theme import label, named
from pot.table.toast import announce
from pot_designer.editing.arranging.clipboard import SECTIONS
from pot_designer.editing.document import Document
from pot_designer.editing.forms.form import MOST_FAULTS
from pot_designer.editing.symbols import symbol
from pot_designer.editing.values import piece_entries


def thing_of(path: KeyPath) -> KeyPath:
    """What the outline calls the thing that a value belongs to."""
    if path[:1] == ("variants",):
        path = path[1:] if isinstance(path[1:2] and path[1], str) else path[2:]
    if len(path) > 1 and path[0] in SECTIONS:
        length = 2
        while len(path) >= length + 2 and path[length] in ("kinds", "copies"):
            length += 2
        return path[:length]
    if path[:1] == ("seats",) and len(path) > 1:
        return path[:2]
    return path[:1] if path[:1] in (("table",), ("hand",), ("setup",)) else ()


class Problems(QWidget):
    """Hidden while there are none."""

    line_wanted = Signal(object, int)
    """A fault, and the line of package.yaml that it goes back to."""
    rule_wanted = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.list = named(QListWidget(), "Problems")
        self.list.setWordWrap(True)
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListView::item { padding: 3px 6px; }")
        self._title = label("", "heading")
        self._title.setContentsMargins(10, 5, 10, 5)
        self._title.setStyleSheet("background: rgba(224, 82, 77, 50)")
        self._document = document
        self._faults: tuple[Fault, ...] = ()
        self._told = False
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._title)
        column.addWidget(self.list)
        for signal in self.list.itemClicked, self.list.itemActivated:
            signal.connect(lambda item: self._jump(self._faults[self.list.row(item)]))
        document.built.connect(self._read)
        self.hide()
        self._read()

    def go_to_next(self) -> None:
        self.list.setCurrentRow((self.list.currentRow() + 1) % self.list.count())
        self._jump(self._faults[self.list.currentRow()])

    def give_way(self, told: bool) -> None:
        """While the rules' own list tells of their faults, this one shows only if there are others."""
        self._told = told
        self.setVisible(any(not told or each.file != self._document.written for each in self._faults))

    def _read(self) -> None:
        if (faults := self._document.faults) == self._faults:
            return
        self._faults = faults
        self.list.clear()
        for fault in faults:
            QListWidgetItem(symbol("problem", RED), printable(self._words(fault)), self.list)
        self._title.setText("1 problem" if len(faults) == 1 else f"{len(faults)} problems")
        self.give_way(self._told)
        announce(self, f"{self._title.text()}. {faults[0].message}" if faults else "No problems")

    def _words(self, fault: Fault) -> str:
        if fault.file != MANIFEST or not fault.line:
            return str(fault)
        thing = thing_of(self._document.path_at(fault.line)) if self.list.count() < MOST_FAULTS else ()
        keys = [step for step in thing[1::2] if isinstance(step, str)]
        return f"Line {fault.line}{f', in {keys[-1]}' if keys else ''}: {fault.message}"

    def _jump(self, fault: Fault) -> None:
        document, line = self._document, fault.line
        if fault.file == document.written:
            self.rule_wanted.emit(max(1, line))
            return
        if fault.file != MANIFEST:
            named_at = (
                path for path, entry in piece_entries(document.get) if entry.get("rows") == fault.file
            )
            line = document.line_of(next(named_at, ()))
        if document.source.readable:
            document.select([thing_of(document.path_at(line))])
        self.line_wanted.emit(fault, max(1, line))
