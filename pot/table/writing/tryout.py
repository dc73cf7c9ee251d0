"""Tries the rules as they stand. After an edit the same moves are made again, as far as they are allowed."""

from concurrent.futures import Future
from functools import partial
from secrets import randbits

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QSplitter, QTabWidget, QVBoxLayout, QWidget

from pot.client.news import Seated
from pot.package import printable
from pot.table.channel import Channel
from pot.table.tabletop import Tabletop
from pot.table.theme import button, label, named, row, stack, tip
from pot.table.toast import announce
from pot.table.work import Courier
from pot.table.writing.flawlist import wrapping
from pot.table.writing.position import Entry, Play, Position
from pot.table.writing.reading import Reading
from pot.table.writing.trial import position


class TryOut(QWidget):
    line_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.position = Position()
        self.tabletop: Tabletop | None = None
        self.heading, self.variables = label("", "heading", wrap=True), label("", "dim", wrap=True)
        self.note = label("", "hint", wrap=True)
        self.back, self.restart = button("Back"), button("Restart")
        self.allowed, self.refused, self.matched = map(wrapping, ("Moves", "Not allowed", "Matched"))
        self._reading: Reading | None = None
        self._entries: dict[QListWidget, list[Entry]] = {}
        self._plays: list[Play] = []
        self._seed = 0
        self._playing = self._stale = False
        self._courier = Courier(self)
        self._lay_out()
        self.restart.setToolTip(tip("Start again, with a new shuffle"))
        self.back.clicked.connect(lambda: self._go(self.position.played[:-1]))
        self.restart.clicked.connect(self._restart)
        for each in self.allowed, self.refused, self.matched:
            each.itemClicked.connect(partial(self._choose, each))
            each.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._playing or bool(self.tabletop and self.isVisible() and self.tabletop.busy)

    def take(self, reading: Reading) -> None:
        self._reading = reading
        self._go(self._plays)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._go(self._plays)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter chooses a row. Qt's own activation would make a click count twice on some desktops."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if chosen := event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            assert isinstance(watched, QListWidget)
            self._choose(watched)
        return chosen

    def _lay_out(self) -> None:
        self._why = named(QTabWidget(documentMode=True), "Reasons")
        self._moves = named(QTabWidget(documentMode=True), "Legal moves")
        self._moves.addTab(self.allowed, "")
        self._why.addTab(self.refused, "")
        self._why.addTab(self.matched, "")
        lists = QSplitter(childrenCollapsible=False, handleWidth=1)
        for tabs in self._moves, self._why:
            tabs.tabBar().setDrawBase(False)
            lists.addWidget(tabs)
        lists.setSizes([4500, 5500])
        self._frame = stack(frame := QWidget())
        self._parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._parts.addWidget(frame)
        self._parts.addWidget(lists)
        self._parts.setSizes([6600, 3400])
        top = QVBoxLayout(head := QWidget())
        top.setSpacing(4)
        top.setContentsMargins(10, 6, 6, 6)
        top.addLayout(row(self.heading, self.back, self.restart))
        top.addWidget(self.variables)
        top.addWidget(self.note)
        stack(self, head, self._parts, growing=self._parts)
        self._show(self.position)

    def _restart(self) -> None:
        self._seed = randbits(32)
        self._go([])

    def _choose(self, rows: QListWidget, *_: object) -> None:
        if (at := rows.currentRow()) < 0:
            return
        entry = self._entries[rows][at]
        if entry.play and not self._playing:
            self._go([*self.position.played, entry.play])
        elif entry.line:
            self.line_wanted.emit(entry.line)

    def _go(self, plays: list[Play]) -> None:
        self._plays, reading = plays, self._reading
        self._stale = self._playing or not (reading and self.isVisible())
        if self._stale or not reading:
            return
        sound = bool(reading.program and reading.subject and not reading.problems)
        for part in self._moves, self._why, self.back, self.restart:
            part.setEnabled(sound)
        if sound and reading.program and reading.subject:
            self._playing = True
            job = partial(position, reading.subject, reading.program, self._seed, plays)
            self._courier.later(job, self._take)
        else:
            self._note("Mend the problems, and the try-out goes on.")

    def _take(self, outcome: Future[Position]) -> None:
        self._playing = False
        if self._stale:
            self._go(self._plays)
        else:
            self._show(outcome.result())

    def _note(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _show(self, now: Position) -> None:
        before, self.position = self.position, now
        cut = len(self._plays) > len(now.played)
        stopped = (
            f"These rules do not allow your move {len(now.played) + 1}, so this is the position before it."
        )
        self._note(f"Stopped: {printable(now.fault)}" if now.fault else stopped * cut)
        self.heading.setText(printable(now.heading))
        self.variables.setText(printable(",   ".join(now.variables)))
        self.variables.setVisible(bool(now.variables))
        self.back.setEnabled(bool(now.played))
        self._entries = {self.allowed: now.allowed, self.refused: now.refused, self.matched: now.matched}
        for rows, entries in self._entries.items():
            rows.clear()
            rows.addItems([each.text for each in entries])
            tabs = self._moves if rows is self.allowed else self._why
            tabs.setTabText(tabs.indexOf(rows), f"{rows.accessibleName()} ({len(entries)})")
            if rows.hasFocus():
                rows.setCurrentRow(0)
        if now.matched and not now.refused:
            self._why.setCurrentWidget(self.matched)
        if now.seated:
            self._picture(now.seated)
        if before.played != now.played:
            announce(self, now.heading)

    def _picture(self, seated: Seated) -> None:
        if self.tabletop:
            self.tabletop.channel.hear(seated)
            return
        self.tabletop = Tabletop(Channel(seated, None), plates=False)
        self._frame.addWidget(self.tabletop)
        self.destroyed.connect(self.tabletop.sprites.close)
