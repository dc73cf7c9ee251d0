"""The game so far, step by step, in a window of its own so that the live table goes on."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSlider, QVBoxLayout, QWidget

from pot.client.news import News, Recalled, Seated
from pot.client.words import Teller, changes_seats
from pot.engine.consent import Propose
from pot.model.notes import Clocks, turn_in
from pot.model.view import Update
from pot.protocol.messages import VERSION, Seek, Welcome
from pot.table.channel import Channel
from pot.table.refereed.sheet import Sheet
from pot.table.tabletop import Tabletop
from pot.table.theme import button, label, named, row, title_text
from pot.table.toast import announce

_LATEST = 2**53
_CATCH_UP_MS = 400
_TRIES = 30


class ReplayWindow(QWidget):
    def __init__(self, parent: QWidget, live: Channel) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(title_text(f"Replay – {live.game.name} – POT"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.past: Recalled | None = None
        """What is on show."""
        self.tabletop: Tabletop | None = None
        self.sheet: Sheet | None = None
        self._sought: list[int] = []
        """The number of a move that is being looked for, once for each try that is left."""
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Step")
        self.words = label("Fetching the game so far…", "heading", wrap=True)
        self.seats = named(QComboBox(), "Whose hand to show")
        self._count = label()
        self._sight = label("", "dim")
        self._open = button("Ask to open every hand")
        self._live = live
        self._wanted = _LATEST
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._layout = QVBoxLayout(self)
        self._lay_out()
        self.resize(parent.size() * 0.85)

        for key, step in ("Left", -1), ("Right", 1), ("PgUp", -10), ("PgDown", 10):
            QShortcut(QKeySequence(key), self).activated.connect(partial(self.step, step))
        QShortcut(QKeySequence("Home"), self).activated.connect(lambda: self.slider.setValue(0))
        QShortcut(QKeySequence("End"), self).activated.connect(lambda: self.step(self.slider.maximum()))
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.close)
        self.slider.valueChanged.connect(self._seek)
        self.seats.activated.connect(self._choose_seat)
        self._open.clicked.connect(lambda: live.ask(Propose("open")))
        self._catch_up.timeout.connect(lambda: self._seek(self._wanted))
        live.heard.connect(self._hear)
        self._seek(_LATEST)

    def step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def go_to_move(self, number: int) -> None:
        self._sought = [number] * _TRIES
        self._close_in()

    def _close_in(self) -> None:
        """Not every step is a move, so it may take a few tries."""
        if self.tabletop and self.past and self.past.step == self._wanted and self._sought:
            if off := self._sought.pop() - len(self.tabletop.channel.mirror.plies):
                self.step(off)
            if self.past.step == self._wanted:
                self._sought = []

    def closeEvent(self, event: QCloseEvent) -> None:
        self._catch_up.stop()
        if self.tabletop:
            self.tabletop.sprites.close()

    def _lay_out(self) -> None:
        previous, following = named(button("‹"), "Previous step"), named(button("›"), "Next step")
        previous.setToolTip("Previous step (Left)")
        following.setToolTip("Next step (Right)")
        previous.clicked.connect(lambda: self.step(-1))
        following.clicked.connect(lambda: self.step(1))
        # Of one size whatever they say, or the table would jump as the slider is dragged.
        self.words.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 6)
        self._count.setMinimumWidth(self.fontMetrics().horizontalAdvance("Step 00,000 of 00,000"))
        self._count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._layout.setSpacing(0)
        self._layout.setContentsMargins(0, 0, 0, 0)
        for wide, widgets in (
            (self.words, (self.words, self._sight, self.seats, self._open)),
            (self.slider, (previous, following, self.slider, self._count)),
        ):
            line = QHBoxLayout()
            line.setSpacing(8)
            line.setContentsMargins(12, 3, 12, 6)
            for widget in widgets:
                line.addWidget(widget, int(widget is wide))
            self._layout.addLayout(line)
        self.slider.setMaximum(0)
        self.seats.hide()
        self._open.hide()
        self.slider.setFocus()

    def _seek(self, step: int) -> None:
        self._wanted = step
        self._live.mention(Seek(step))

    def _hear(self, news: News) -> None:
        if self.isHidden():
            return  # It is closed, and about to be deleted.
        if isinstance(news, Recalled):
            self._take(news)
            self._close_in()
        elif isinstance(news, Update | Seated) and not self._catch_up.isActive():
            self._catch_up.start()  # The slider may have grown, or the hands have been opened.

    def _take(self, past: Recalled) -> None:
        before, self.past = self.past, past
        self._wanted = min(self._wanted, past.steps)
        self.slider.blockSignals(True)
        self.slider.setRange(0, past.steps)
        self.slider.setPageStep(max(1, past.steps // 20))
        self.slider.setValue(self._wanted)
        self.slider.blockSignals(False)
        self._count.setText(f"Step {past.step:,} of {past.steps:,}")
        is_open = past.opened is not None and past.step <= past.opened
        self._sight.setText("Every hand is open" if is_open else "As you saw it")
        self._open.setVisible(
            bool(self._live.seat) and not is_open and len(past.seats) < len(self._live.seats)
        )
        if not past.view:
            self.words.setText("The server could not read this step. Its log has the cause.")
        elif not before or (before.step, before.view, before.seats) != (past.step, past.view, past.seats):
            self._show(past, past.view)

    def _show(self, past: Recalled, view: Update) -> None:
        seated = self._seated(past, view)
        if self.tabletop:
            self.tabletop.channel.hear(seated)
        else:
            channel = Channel(seated, None)
            channel.seat = self._live.seat if self._live.seat in past.seats else channel.seat
            self.tabletop = Tabletop(channel)
            self.sheet = Sheet(channel, self, ahead=True)
            self.sheet.setFixedWidth(260)
            self.sheet.moves.clicked.connect(self.sheet.moves.pick)
            self.sheet.moves.picked.connect(self.go_to_move)
            self._layout.insertLayout(0, row(self.tabletop, self.sheet), 1)
        channel = self.tabletop.channel
        self.seats.clear()
        for seat in past.seats:
            self.seats.addItem(channel.seat_name(seat), seat)
        self.seats.setCurrentIndex(self.seats.findData(channel.seat))
        self.seats.setVisible(len(past.seats) > 1)
        lines = map(Teller(channel.game, past.seats).tell, view.events)
        self.words.setText("; ".join(lines) or ("A piece was moved" if past.step else "The start"))
        announce(self.words, self.words.text())

    def _seated(self, past: Recalled, view: Update) -> Seated:
        """A welcome to the past, where the clocks stand still."""
        mirror = self._live.mirror
        turn = turn_in({note.key: note for note in view.notes})
        notes = [
            replace(note, left=note.at(past.time, turn), since=None) if isinstance(note, Clocks) else note
            for note in view.notes
        ]
        # Listed last, so that its name shows only on the seats that have no player.
        onlooker = replace(mirror.me, number=0, name="Free seat", seats=past.seats)
        sitters = mirror.people.people
        if any(map(changes_seats, mirror.log)):
            # A step does not say who sat where, so the plates name only the seats.
            sitters = [replace(mirror.me, name="", seats=tuple(self._live.seats))]
        people = replace(mirror.people, people=[*sitters, onlooker])
        view = replace(view, notes=notes)
        welcome = Welcome(
            VERSION, past.package.hash, 0, len(mirror.game.seats), mirror.options, 0, 0, people, [], view
        )
        return Seated(welcome, past.package)

    def _choose_seat(self) -> None:
        if self.tabletop:
            self.tabletop.channel.act_as(self.seats.currentData())
