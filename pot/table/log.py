"""The log, in words."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from pot.client.words import briefly, is_redeal, with_seats
from pot.model.state import Event
from pot.model.view import Update
from pot.table.channel import Channel
from pot.table.toast import announce

# The frame that shows a move does not wait for its words, and a burst of moves is laid out once.
_SOON_MS = 60


class Log(QPlainTextEdit):
    missed = Signal(str)
    """A line of chat came while the log was out of sight."""

    def __init__(self, channel: Channel) -> None:
        super().__init__(readOnly=True, maximumBlockCount=5000, tabChangesFocus=True)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self._channel = channel
        self.setAccessibleName("The log")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setPlaceholderText("What happens at the table is told here.")
        self.document().setDocumentMargin(8)
        self._unwritten: list[Event] = []
        self._soon = QTimer(self, singleShot=True, interval=_SOON_MS)
        self._soon.timeout.connect(self.write)
        self._following = True
        """Whether the last line is kept in sight, as it is unless the player has scrolled back."""
        bar = self.verticalScrollBar()
        bar.valueChanged.connect(self._scrolled)
        bar.rangeChanged.connect(self._follow)
        channel.renewed.connect(self._renew)
        channel.updated.connect(self._updated)
        self._renew()

    def write(self) -> None:
        """Write the events that have come."""
        events, self._unwritten = self._unwritten, []
        lines = self._add(events)
        if any(map(is_redeal, events)):
            self._renew()  # To drop the line of the one before.
        for event, line in zip(events, lines, strict=True):
            if event.verb == "say" and not self.isVisible():
                self.missed.emit(line[:200])
            else:
                announce(self, line)

    def _renew(self) -> None:
        self._unwritten.clear()
        self.clear()
        self._add(briefly(self._channel.mirror.log))

    def _updated(self, update: Update) -> None:
        self._unwritten += update.events
        if update.events and not self._soon.isActive():
            self._soon.start()

    def _add(self, events: Sequence[Event]) -> list[str]:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        people = self._channel.mirror.people.people
        seated = {each.name: each.seats[0] for each in people if len(each.seats) == 1}
        lines = self._channel.teller.tell_all(with_seats(self._channel.game, events, seated))
        for event, line in zip(events, lines, strict=True):
            dot = QTextCharFormat()
            dot.setForeground(
                QColor(self._channel.game.seats[event.seat - 1].colour if event.seat else "#8b939d")
            )
            if not self.document().isEmpty():
                cursor.insertBlock(QTextBlockFormat())
            cursor.insertText("● ", dot)
            words = QTextCharFormat()
            words.setFontWeight(QFont.Weight.DemiBold if event.verb == "say" else QFont.Weight.Normal)
            cursor.insertText(line, words)
        return lines

    def _scrolled(self, value: int) -> None:
        self._following = value == self.verticalScrollBar().maximum()

    def _follow(self, _least: int, most: int) -> None:
        if self._following:
            self.verticalScrollBar().setValue(most)
