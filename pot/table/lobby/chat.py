"""The lobby's chat, with the club's notices."""

from collections import deque
from datetime import date, datetime

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QTextEdit, QVBoxLayout, QWidget

from pot.protocol.lobby import MAX_CHAT, Chat, Entered
from pot.protocol.lobby_rows import Remark
from pot.table.lobby.club import Club, settle
from pot.table.lobby.pictures import colour_of
from pot.table.theme import label, named
from pot.table.toast import announce
from pot.table.work import Courier

_KEPT = 500


def when(time: float) -> str:
    try:
        moment = datetime.fromtimestamp(time)
    except (OverflowError, OSError, ValueError):
        return ""
    return f"{moment:%H:%M}" if moment.date() == date.today() else f"{moment.day} {moment:%b}"


class ChatPanel(QWidget):
    def __init__(self, club: Club) -> None:
        super().__init__()
        self._club = club
        self._courier = Courier(self)
        self._following = True
        self._remarks: deque[Remark] = deque(maxlen=_KEPT)
        self.said = named(QTextEdit(readOnly=True, tabChangesFocus=True), "Chat")
        self.said.setPlaceholderText("Nobody has spoken yet. Say hello!")
        self.said.setStyleSheet(
            "QTextEdit { border: 1px solid rgba(128, 128, 128, 60); border-radius: 8px;"
            " background: palette(base); }"
        )
        self.said.document().setMaximumBlockCount(_KEPT)
        self.said.document().setDocumentMargin(8)
        self.line = named(QLineEdit(placeholderText="Say something to the club", maxLength=MAX_CHAT), "Say")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(label("Chat", "heading"))
        column.addWidget(self.said, 1)
        column.addWidget(self.line)
        bar = self.said.verticalScrollBar()
        bar.valueChanged.connect(self._scrolled)
        bar.rangeChanged.connect(lambda _, most: bar.setValue(most) if self._following else None)
        self.line.returnPressed.connect(self._send)
        club.entered.connect(self._renew)
        club.said.connect(self._heard)

    def changeEvent(self, event: QEvent) -> None:
        # The names' colours were chosen for the other theme's ground.
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._rewrite()

    def _scrolled(self, value: int) -> None:
        self._following = value == self.said.verticalScrollBar().maximum()

    def _send(self) -> None:
        def refused(reason: str) -> None:
            self.line.setText(self.line.text() or text)
            self._club.told.emit(reason)

        if text := self.line.text().strip():
            self.line.clear()
            self._following = True
            settle(self._courier, self._club.link.ask(Chat(text)), lambda _: None, refused)

    def _renew(self, entered: Entered) -> None:
        self._remarks = deque(entered.chat, _KEPT)
        self._rewrite()

    def _rewrite(self) -> None:
        self.said.clear()
        for remark in self._remarks:
            self._write(remark)

    def _heard(self, remarks: list[Remark]) -> None:
        self._remarks += remarks
        for remark in remarks:
            self._write(remark)
            announce(self, f"{remark.name}: {remark.text}")

    def _write(self, remark: Remark) -> None:
        palette = QApplication.palette()
        cursor = QTextCursor(self.said.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        block, time, name = QTextBlockFormat(), QTextCharFormat(), QTextCharFormat()
        block.setBottomMargin(5)
        time.setForeground(palette.placeholderText())
        name.setFontWeight(QFont.Weight.DemiBold)
        if remark.author:
            name.setForeground(
                colour_of(remark.name, 175 if palette.base().color().lightness() < 128 else 80)
            )
        else:
            # Only a notice has a ground, so no member can pass for the club by their name.
            ground = palette.highlight().color()
            ground.setAlpha(60)
            block.setBackground(ground)
        cursor.setBlockFormat(block) if self.said.document().isEmpty() else cursor.insertBlock(block)
        cursor.insertText(f"{when(remark.time)} ", time)
        cursor.insertText(f"{remark.name if remark.author else 'Notice'} ", name)
        cursor.insertText(" ".join(remark.text.splitlines()), QTextCharFormat())
