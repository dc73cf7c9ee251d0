"""A free table's buttons and variables in a strip above it, and its house rules as a page to read."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QTextBrowser, QWidget

from pot.engine.pressing import Press
from pot.table.channel import Channel
from pot.table.refereed.floating import clear
from pot.table.theme import button, label, menu_text, named, tip

if TYPE_CHECKING:
    from pot.rules.written.free import House

HOUSE_RULES = "House rules"


class Strip(QScrollArea):
    """It scrolls sideways if the buttons are too many."""

    rules_wanted = Signal()

    def __init__(self, channel: Channel) -> None:
        super().__init__(widgetResizable=True)
        self._channel = channel
        self._house: House | None = None
        self.buttons: list[QPushButton] = []
        self.variables = label()
        self.rules = button(HOUSE_RULES)
        self.rules.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rules.clicked.connect(self.rules_wanted)
        self.setAccessibleName("The game's buttons")
        self.setStyleSheet("QPushButton { padding: 4px 11px; }")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(inside := QWidget())
        self._row, self._line = QHBoxLayout(), QHBoxLayout(inside)
        self._row.setSpacing(5)
        self._line.setContentsMargins(8, 1, 6, 5)
        self._line.addLayout(self._row)
        self._line.addSpacing(12)
        self._line.addWidget(self.variables, 1)
        self._line.addWidget(self.rules)
        self.horizontalScrollBar().rangeChanged.connect(self._fit)
        for signal in channel.renewed, channel.ruled:
            signal.connect(self._refresh)
        channel.noted.connect(self._show_variables)
        self._refresh()

    def press(self, title: str) -> None:
        self._channel.ask(Press(title))

    def _refresh(self) -> None:
        house = self._channel.mirror.house
        if house is not self._house:
            self._house = house
            clear(self._row)
            self.buttons = [
                _Button(self, title, n) for n, title in enumerate(house.buttons if house else (), 1)
            ]
            for each in self.buttons:
                self._row.addWidget(each)
        for each in self.buttons:
            each.setEnabled(bool(self._channel.seat))
        self.rules.setVisible(bool(house and house.rules))
        if self.isHidden() == bool(house) or not house:
            self.setHidden(not house)
        self._show_variables()
        self._fit()

    def _show_variables(self) -> None:
        shown = self._house.shown(self._channel.view.notes) if self._house else []
        self.variables.setText(
            "   ·   ".join(f"{name[:1].upper()}{name[1:]}: {value}" for name, value in shown)
        )

    def _fit(self) -> None:
        bar = self.horizontalScrollBar()
        self.rules.ensurePolished()
        self.setFixedHeight(
            self.rules.sizeHint().height() + 6 + bool(bar.maximum()) * bar.sizeHint().height()
        )


class _Button(QPushButton):
    def __init__(self, strip: Strip, title: str, number: int) -> None:
        super().__init__(menu_text(title), autoDefault=True)  # So that Enter presses it.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the table.
        self.clicked.connect(lambda: strip.press(title))
        if number < 10:
            self.setShortcut(key := QKeySequence(f"Alt+{number}"))
            self.setToolTip(tip(f"{title} ({key.toString(QKeySequence.SequenceFormat.NativeText)})"))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Or it would deal twice."""


def page(house: House) -> QTextBrowser:
    """The house rules in plain sentences."""
    from pot.rules.written.wording import forbidden  # Most games have no use for the language.

    browser = named(QTextBrowser(openLinks=False), HOUSE_RULES)
    browser.setTabChangesFocus(True)
    browser.setFrameShape(QFrame.Shape.NoFrame)
    flags = Qt.TextInteractionFlag
    browser.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
    browser.document().setDocumentMargin(10)
    items = "".join(f"<p>• {escape(sentence)}</p>" for sentence in forbidden(house))
    browser.setHtml(f"<h3>{HOUSE_RULES}</h3><p>The table refuses these moves.</p>{items}")
    return browser
