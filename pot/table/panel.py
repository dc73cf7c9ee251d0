"""What is beside the table: the log and chat, the score sheet, notes, a list of pieces, and the rules."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from pot.engine.players import MAX_CHAT, Say
from pot.table import aids, house
from pot.table.channel import Channel
from pot.table.contents import Contents
from pot.table.log import Log
from pot.table.notepad import Notepad
from pot.table.scores import Scores
from pot.table.theme import label, named


class Panel(QTabWidget):
    opened = Signal()

    def __init__(self, channel: Channel) -> None:
        super().__init__(documentMode=True, usesScrollButtons=False)
        self.tabBar().setDrawBase(False)
        self._channel = channel
        self.log = Log(channel)
        self.chat = named(QLineEdit(placeholderText="Say something", maxLength=MAX_CHAT), "Chat")
        self.chat.returnPressed.connect(self._say)
        self.scores = Scores(channel)
        self.notepad = Notepad()
        self.notepad.failed.connect(channel.refused)
        self.contents = Contents(channel)
        self.addTab(_column(self.log, self.chat), "Log")
        self.addTab(self.scores, "Score")
        self.addTab(self.notepad, "Notes")
        self.addTab(self.contents, "Pieces")
        self.pages = named(QComboBox(), "Rules and player aids")
        self._stack = QStackedWidget()
        self.pages.currentIndexChanged.connect(self._stack.setCurrentIndex)
        self._outdated = label(
            "The host has changed the rules: see Game > Read the rules.", "heading", wrap=True
        )
        self._outdated.setMargin(6)
        self._rules = _column(self._outdated, self.pages, self._stack)
        self._written: object = None
        for signal in channel.renewed, channel.ruled:
            signal.connect(self._show_rules)
        self._show_rules()
        for signal in channel.renewed, channel.ruled:
            signal.connect(self._show_scores)
        self._show_scores()

    def open(self, widget: QWidget) -> None:
        """Bring a part to the front, and give it the keyboard."""
        self.opened.emit()
        self.setCurrentIndex(
            next(i for i in range(self.count()) if (page := self.widget(i)) and page.isAncestorOf(widget))
        )
        widget.setFocus()

    def read(self, title: str) -> None:
        """Open the page of the rules that has this title."""
        self.pages.setCurrentText(title)
        if page := self._stack.currentWidget():
            self.open(page)

    def _show_scores(self) -> None:
        """With rules on, nobody may write on the sheet."""
        self.setTabVisible(self.indexOf(self.scores), not self._channel.mirror.standing)

    def _show_rules(self) -> None:
        mirror = self._channel.mirror
        package = mirror.package
        self._outdated.setVisible(mirror.revised and not mirror.playtest)
        written = [
            (title, package.files.get(path or ""))
            for title, path in [("", package.rules), *package.aids.items()]
        ]
        home = self._channel.mirror.house
        if (written, home) == self._written:
            return
        self._written, chosen = (written, home), self.pages.currentText()
        self.pages.clear()
        while page := self._stack.widget(0):
            self._stack.removeWidget(page)
            page.deleteLater()
        pages = aids.pages(package)
        if home and home.rules:
            pages.append((house.HOUSE_RULES, house.page(home)))
        for title, page in pages:
            self._stack.addWidget(page)
            self.pages.addItem(title)
        self.pages.setCurrentText(chosen)
        self.pages.setVisible(len(pages) > 1)
        if not pages:
            self.removeTab(self.indexOf(self._rules))
        elif self.indexOf(self._rules) < 0:
            self.addTab(self._rules, "Rules")

    def _say(self) -> None:
        if text := self.chat.text().strip():
            self._channel.ask(Say(text))
        self.chat.clear()


def _column(*widgets: QWidget) -> QWidget:
    column = QWidget()
    layout = QVBoxLayout(column)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(2)
    for widget in widgets:
        layout.addWidget(widget)
    return column
