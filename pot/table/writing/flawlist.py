"""What is wrong with the rules, each a way to its place, and with its cure one click away."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from pot.table.theme import button, label, menu_text, named, row, stack
from pot.table.toast import announce
from pot.table.writing.page import Page
from pot.table.writing.reading import Problem, Reading

_TINTS = "rgba(63, 160, 94, 45)", "rgba(224, 82, 77, 50)"


def wrapping(name: str) -> QListWidget:
    """A list of lines that may be long."""
    made = named(QListWidget(), name)
    made.setWordWrap(True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setResizeMode(QListWidget.ResizeMode.Adjust)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    made.setTextElideMode(Qt.TextElideMode.ElideNone)
    made.setSpacing(3)
    return made


class FlawList(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._text = ""
        self._problems: Sequence[Problem] = ()
        self.title = label("", "heading")
        self.list = wrapping("Problems in the rules")
        self.cure = button("", primary=True)
        self._bar = QFrame()
        self._bar.setObjectName("bar")
        self._bar.setMinimumHeight(38)
        self._bar.setLayout(bar := row(self.title, self.cure))
        bar.setContentsMargins(10, 2, 4, 2)
        stack(self, self._bar, self.list)
        self.list.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 12)
        self.list.hide()
        self.cure.hide()
        self.list.itemClicked.connect(self._jump)
        self.list.itemActivated.connect(self._jump)
        self.list.currentRowChanged.connect(self._offer_cure)
        self.cure.clicked.connect(self._cure)
        page.cursorPositionChanged.connect(self._follow)

    def take(self, reading: Reading) -> None:
        problems, self._text = reading.problems, reading.text
        before, self._problems = [each.text for each in self._problems], problems
        self.list.clear()
        for each in problems:
            QListWidgetItem(each.text + f"; did you mean '{each.cure}'?" * bool(each.cure), self.list)
        self.list.setVisible(bool(problems))
        self.list.setCurrentRow(next((at for at, each in enumerate(problems) if each.cure), 0))
        self._follow()
        self._offer_cure()
        self._bar.setStyleSheet(f"QFrame#bar {{ background: {_TINTS[bool(problems)]} }}")
        self.title.setText(f"{len(problems) or 'No'} problem{'s' * (len(problems) != 1)}")
        if before != [each.text for each in problems]:
            announce(self, ". ".join([self.title.text(), *(each.text for each in problems[:1])]))

    @property
    def _chosen(self) -> Problem | None:
        return self._problems[at] if 0 <= (at := self.list.currentRow()) < len(self._problems) else None

    def _follow(self) -> None:
        here = [at for at, each in enumerate(self._problems) if each.flaw.line == self._page.line]
        if here and self.list.currentRow() not in here:
            self.list.setCurrentRow(here[0])

    def _offer_cure(self) -> None:
        cure = self._chosen.cure if self._chosen else ""
        self.cure.setText(menu_text(f"Change to '{cure}'"))
        self.cure.setVisible(bool(cure))

    def _jump(self) -> None:
        if (problem := self._chosen) and not problem.flaw.source.row:
            self._page.go_to(problem.flaw.line, problem.flaw.column)
            self._page.setFocus()

    def _cure(self) -> None:
        # In a text that has changed since, the place may be another word's.
        if (problem := self._chosen) and self._text == self._page.text():
            self._page.replace_word(problem.flaw.line, problem.flaw.column, problem.cure)
            self._page.setFocus()
