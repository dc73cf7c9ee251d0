"""A line across the top of the lobby, for what must not be missed."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from pot.table.lobby.cards import Deed
from pot.table.theme import button, label, row
from pot.table.toast import announce

NEWS, TROUBLE = "47, 127, 216", "224, 82, 77"


class Strip(QFrame):
    def __init__(self, words: str, deeds: Sequence[Deed], done: Callable[[], object], colour: str) -> None:
        """`done` is called when any of its buttons is pressed."""
        super().__init__()
        self.setObjectName("strip")
        self.setStyleSheet(
            f"#strip {{ background: rgba({colour}, 45); border: 1px solid rgb({colour});"
            " border-radius: 8px; }"
        )
        self.words = label(words, wrap=True)
        self.setLayout(line := row(self.words))
        line.setContentsMargins(12, 6, 6, 6)
        for deed in deeds:
            line.addWidget(made := button(deed.text, deed.button))
            made.clicked.connect(lambda: done())
            made.clicked.connect(lambda _=False, run=deed.run: run())
        announce(self, words)
