"""The field for a game's rule book, and the dialog in which that is written."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from pot.table import dialogs
from pot.table.theme import button, label, named, row
from pot_designer.editing import browsing
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms.editor import Shown, tool
from pot_designer.editing.forms.lines import Line, TextBox
from pot_designer.labels import button_box


class RuleBook(Line):
    """The path of a Markdown page, with a button to write that page."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "None", live=False)
        self.box.addWidget(tool("Write…", "Write the rules", self._write))

    def _write(self) -> None:
        self.finish()
        own = self.shown.own
        path = own if isinstance(own, str) and own.lower().endswith(".md") else "rules.md"
        old = self.entry.document.read(path)
        text = f"# {self.entry.own('name')}\n\n" if old is None else old.decode(errors="replace")
        dialog = _Writing(self.window(), text)
        page = dialog.page
        page.moveCursor(QTextCursor.MoveOperation.End if old is None else QTextCursor.MoveOperation.Start)

        def change(edit: Edit, _: Shown) -> str:
            if old is None or page.document().isModified():
                edit.write_file(path, page.text().encode())
            return path

        dialog.accepted.connect(lambda: self.changed.emit(change))
        browsing.opened(dialog)


class _Writing(QDialog):
    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rule book")
        self.resize(620, 520)
        self.page = named(TextBox(tabChangesFocus=True), "The rules")
        self.page.setPlainText(text)
        cancel, keep = button("Cancel"), button("Keep", primary=True)
        column = QVBoxLayout(self)
        column.addWidget(self.page)
        hint = label("Markdown: # heading, **bold**, - list", "dim")
        column.addLayout(row(hint, button_box(keep, cancel)))
        cancel.clicked.connect(self.reject)
        keep.clicked.connect(self.accept)

    def reject(self) -> None:
        """No undo would bring back a page that a stray Esc had thrown away."""
        if self.page.document().isModified():
            dialogs.ask(self, "Discard what you have written?", "Discard", lambda: self.done(0))
        else:
            super().reject()
