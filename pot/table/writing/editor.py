"""The editor as a whole: the text and its problems, beside the plain words, the forms and the try-out."""

from collections.abc import Mapping
from concurrent.futures import Future
from html import escape

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QSplitter, QTabWidget, QTextBrowser, QWidget

from pot.package import Package
from pot.table.theme import named, stack
from pot.table.work import Courier
from pot.table.writing.filling import Filling
from pot.table.writing.flawlist import FlawList
from pot.table.writing.page import Page
from pot.table.writing.reading import Reading, Subject, read
from pot.table.writing.starters import Starters
from pot.table.writing.tryout import TryOut


class PlainWords(QTextBrowser):
    """Shows what `wording.plain` gives."""

    def __init__(self) -> None:
        super().__init__()
        self.setPlaceholderText("The rules appear here in plain words.")
        self.setAccessibleName("The rules in plain words")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(12)

    def take(self, sentences: list[tuple[int, str]]) -> None:
        scrolled = self.verticalScrollBar().value()
        style = "margin: {}px 0 0 {}px; font-weight: {}"
        self.setHtml(
            "".join(
                f'<p style="{style.format(3 if depth else 10, 18 * depth, 400 if depth else 600)}">'
                f"{escape(words)}</p>"
                for depth, words in sentences
            )
        )
        self.verticalScrollBar().setValue(scrolled)


class RulesEditor(QWidget):
    changed = Signal()
    """The text, at every key."""
    checked = Signal()
    """`reading` is new."""

    def __init__(self, package: Package | None, text: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.reading: Reading | None = None
        self.page = Page()
        self.flaws = FlawList(self.page)
        self.starters = Starters(self.page)
        self.words = PlainWords()
        self.filling = Filling(self.page)
        self.tryout = TryOut()
        self.tabs = named(QTabWidget(documentMode=True), "Helps for the rules")
        self._subject = Subject(package, package.default_seats, {}) if package else None
        self._text = text
        self._checking = False
        self._courier = Courier(self)
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._lay_out()
        self.set_text(text)
        self.page.document().clearUndoRedoStacks()
        self._pause.timeout.connect(self._check)
        self.page.textChanged.connect(self._note_change)
        self.tryout.line_wanted.connect(self.page.go_to)
        self._pause.start(0)

    @property
    def busy(self) -> bool:
        """Whether anything has yet to catch up with the text."""
        return self._checking or self._pause.isActive() or self.tryout.busy

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        self.page.become(text.replace("\r\n", "\n"))
        self._text = self.page.text()

    def set_game(self, package: Package, seats: int, options: Mapping[str, str]) -> None:
        """The game that the rules are checked against, and tried in."""
        if (subject := Subject(package, seats, dict(options))) != self._subject:
            self._subject = subject
            self._pause.start(0)

    def _lay_out(self) -> None:
        stack(left := QWidget(), self.page, self.starters, self.flaws, growing=self.page)
        for part, title in (self.words, "Plain words"), (self.filling, "Form"), (self.tryout, "Try out"):
            self.tabs.addTab(part, title)
        self.tabs.tabBar().setDrawBase(False)
        split = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        split.addWidget(left)
        split.addWidget(self.tabs)
        split.setSizes([5600, 4400])
        stack(self, split)
        self.setFocusProxy(self.page)

    def _note_change(self) -> None:
        # Colouring counts as a change too.
        if (text := self.page.text()) != self._text:
            self._text = text
            self._pause.start(250)
            self.changed.emit()

    def _check(self) -> None:
        if not self._checking:
            self._checking, text, subject = True, self._text, self._subject
            self._courier.later(lambda: read(text, subject), self._take)

    def _take(self, outcome: Future[Reading]) -> None:
        self._checking = False
        reading = outcome.result()
        if (reading.text, reading.subject) != (self._text, self._subject):
            self._pause.start()
            return
        self.reading = reading
        self.page.tree, self.page.names = reading.tree, reading.names
        self.page.underline([each.flaw for each in reading.problems if not each.flaw.source.row])
        self.words.take(reading.sentences)
        self.filling.follow()
        for part in self.flaws, self.starters, self.tryout:
            part.take(reading)
        self.checked.emit()
