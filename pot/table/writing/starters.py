"""Buttons that fill empty rules with an example."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QWidget

from pot.table.theme import button, label
from pot.table.writing.examples import DEAL, FIRST_MOVE, HOUSE_RULE
from pot.table.writing.page import Page
from pot.table.writing.reading import Reading

_OFFERS = {
    DEAL: "The table stays free, and one click does a chore.",
    HOUSE_RULE: "The table stays free, but one thing is forbidden.",
    FIRST_MOVE: "POT referees the game, and bots can play it.",
}


class Starters(QWidget):
    """Shown only while there is no statement."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._texts: dict[str, str] = {}
        self.buttons = {title: button(title) for title in _OFFERS}
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 12, 14, 14)
        grid.setColumnStretch(1, 1)
        grid.addWidget(label("Type above, or start from an example", "heading"), 0, 0, 1, 2)
        for at, (title, about) in enumerate(_OFFERS.items(), 1):
            grid.addWidget(self.buttons[title], at, 0)
            grid.addWidget(label(about, "dim", wrap=True), at, 1)
            self.buttons[title].setAccessibleDescription(about)
            self.buttons[title].clicked.connect(partial(self._start, title))
        self.hide()

    def take(self, reading: Reading) -> None:
        self._texts = reading.examples
        for title, each in self.buttons.items():
            each.setEnabled(title in self._texts)
        self.setVisible(bool(self._texts))

    def _start(self, title: str) -> None:
        page = self._page
        page.moveCursor(QTextCursor.MoveOperation.End)
        page.insertPlainText("\n" * bool(page.textCursor().block().text()) + self._texts[title])
        page.setFocus(Qt.FocusReason.OtherFocusReason)
        self.hide()
