"""The Rules tab: the shared editor, tied to the document's file of written rules."""

from concurrent.futures import Future
from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from pot.errors import PotError
from pot.package import Package
from pot.package.package import RULES_FILE
from pot.table.theme import label, stack
from pot.table.work import Courier
from pot.table.writing.editor import RulesEditor
from pot_designer.editing.disk import Spelling
from pot_designer.editing.document import Document


class RulesTab(QWidget):
    """What is typed reaches the document after a pause. Undo is the document's."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.editor = RulesEditor(None, "")
        self.note = label("", "hint", wrap=True)
        self._document = document
        self._spelling, self._shown = Spelling(), ""
        self._courier = Courier(self)
        self._pause = QTimer(self, singleShot=True, interval=400)
        stack(self, self.note, self.editor, growing=self.editor)
        self.setFocusProxy(self.editor)
        self.editor.page.lend_undo(self.flush)
        self.editor.changed.connect(self._pause.start)
        self._pause.timeout.connect(self.flush)
        for signal in document.changed, document.refreshed:
            signal.connect(self._follow)
        document.built.connect(self._follow_game)

    @property
    def _path(self) -> str:
        """A file that the package does not name yet is taken up, rather than replaced unseen."""
        return self._document.written or RULES_FILE

    def flush(self) -> None:
        self._pause.stop()
        if (text := self.editor.text()) == self._shown:
            return
        self._shown = text
        with self._document.editing("Write rules", merge=("rules", self.editor.page.line)) as edit:
            edit.write_file(self._path, self._spelling.write(text))
            if not self._document.written:
                edit.set(("written",), self._path)
                edit.set(("referee",), None)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self._follow_game()

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        document, note, text = self._document, "", ""
        try:
            self._spelling, text = Spelling.read(document.read(self._path) or b"")
        except PotError:
            note = f"{self._path} cannot be read as text. Save it as UTF-8."
        if not document.source.readable:
            note, text = "The game's YAML cannot be read. Mend it in the YAML tab first.", self._shown
        self.editor.setEnabled(not note)
        if not note and (referee := document.get(("referee",))):
            note = f"This game has the referee '{referee}'. Rules that you write here take its place."
        self.note.setText(note)
        self.note.setVisible(bool(note))
        if text != self._shown:
            self.editor.set_text(text)
            self._shown = self.editor.text()

    def _follow_game(self) -> None:
        document = self._document
        if not self.isVisible() or document.busy:
            return
        if document.faults and document.written:
            # The last sound package may be old, or missing, for no fault but the rules'.
            self._courier.later(document.building({document.written: b""}), self._take)
        elif document.package:
            self.editor.set_game(document.package, *document.offered_by(document.package))

    def _take(self, outcome: Future[Package]) -> None:
        with suppress(PotError):
            if self._document.faults:
                package = outcome.result()
                self.editor.set_game(package, *self._document.offered_by(package))
