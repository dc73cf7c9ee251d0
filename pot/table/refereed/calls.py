"""The line by the hand: what the seat is asked, and the buttons that answer."""

from functools import partial
from math import ceil

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QProgressBar, QSizePolicy, QWidget

from pot.client.playing import has_cards
from pot.client.words import wanting
from pot.engine.refereeing import Act
from pot.rules import Gesture
from pot.table import dialogs, plate
from pot.table.refereed.box import Box
from pot.table.refereed.buttons import Amount, Call, caption
from pot.table.refereed.floating import clear
from pot.table.refereed.holding import Holding
from pot.table.refereed.play import Play
from pot.table.surface import Surface
from pot.table.tabletop import LINE, Tabletop
from pot.table.theme import ACCENT, HIGHLIGHT, button, label, menu_text, named, tip
from pot.table.toast import announce

_PROMPT = 240
"""The width that a prompt needs."""
_GRAVE = ("Concede", "Resume")
"""Calls that begin so are asked about first, as a slip would throw a deal or a count away."""
_PLAY = Gesture(word="Play")
"""Stands for a selection that is no legal play."""


class Calls(QWidget):
    """It is no child of the tabletop, whose own keys would take Enter and the arrows from its buttons."""

    invite_wanted = Signal()

    def __init__(self, window: QWidget, tabletop: Tabletop, play: Play, holding: Holding) -> None:
        super().__init__(window)
        self.setAccessibleName("Your calls")
        self._tabletop, self._channel, self._play, self._holding = tabletop, tabletop.channel, play, holding
        self.box = Box(window, tabletop, play)
        self._offers: tuple[list[Gesture], list[Gesture]] = [], []
        self._buttons: list[Call] = []
        self._said = ""
        self._own_line = 0, 0
        """The hand's width, and the most that the prompt took above the buttons. Kept, lest cards jump."""
        self.prompt = label(wrap=True)
        self.prompt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.countdown = named(QProgressBar(), "Time left to claim")
        self.countdown.setFixedSize(90, 20)
        self._until = 0.0
        self._tick = QTimer(self, interval=50)
        self._tick.timeout.connect(self._count_down)
        self._invite = button("Copy an invite", primary=True)
        self._invite.clicked.connect(self.invite_wanted)
        self.setStyleSheet(
            "QPushButton { padding: 2px 14px; min-height: 26px; }"
            "QProgressBar { background: #14171b; color: white; border-radius: 5px; text-align: center; }"
            f"QProgressBar::chunk {{ background: {ACCENT}; border-radius: 5px; }}"
        )
        self._whole, self._answers, self._line = QHBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        self._whole.setContentsMargins(0, 0, 0, 0)
        self._whole.addWidget(self.prompt, 1)
        self._whole.addLayout(self._answers)
        self._line.setSpacing(6)
        self._answers.addStretch()
        self._answers.addWidget(self.countdown)
        self._answers.addLayout(self._line)
        self._answers.addWidget(self._invite)
        for signal in play.changed, play.stood, holding.changed:
            signal.connect(self._refresh)
        for surface in tabletop.surfaces:
            surface.moved.connect(self._place)
        self._refresh()

    @property
    def buttons(self) -> list[Call]:
        """Those that can be pressed, here and in the box."""
        return [each for each in (*self.box.buttons, *self._buttons) if each.isEnabled()]

    def propose(self, gesture: Gesture) -> None:
        """Give the keyboard to the button that makes this move, if one does, so that Enter makes it."""
        if not isinstance(self.window().focusWidget(), Surface):
            return  # The player has gone on to something else, such as the chat.
        for each in self.buttons:
            if each.gesture == gesture and not gesture.most:
                each.setFocus()

    def _refresh(self) -> None:
        play, holding, mirror = self._play, self._holding, self._channel.mirror
        self.setVisible(play.on)
        boxed = [each.gesture for each in self.box.buttons]
        unplayable = bool(holding.selected and play.awaited and not play.aiming)
        plays = holding.meanings or [_PLAY] * (holding.combining or unplayable)
        calls = [each for each in (*holding.extras, *play.legal.calls) if each not in (*boxed, *plays)]
        if (offers := (plays, calls)) != self._offers:
            self._offers = offers
            self._lay_out(plays, calls)
        if plays == [_PLAY]:
            self._buttons[0].setEnabled(bool(holding.selected))
            self._buttons[0].setText(menu_text(holding.verb))
        self._invite.setVisible(bool(mirror.wanted))
        self._speak()
        self._count_down()
        self._place()

    def _lay_out(self, plays: list[Gesture], calls: list[Gesture]) -> None:
        if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
            self._tabletop.common.setFocus()
        clear(self._line)
        self._buttons = []
        for each in plays:
            then = partial(self._holding.play, None if each is _PLAY else each)
            call = Call(self._tabletop, each, then, height=0)
            call.setObjectName("" if each is _PLAY else "primary")
            self._add(call, call)
        ranges = {each.word for each in calls if each.most}
        for each in sorted(calls, key=lambda each: (each.word in ranges, not each.most)):
            if each.most:
                self._add(amount := Amount(self._tabletop, each, self._make), amount.button)
            else:
                self._add(call := Call(self._tabletop, each, partial(self._make, each)), call)
                if each.amount and each.word in ranges:  # A usual size, beside the slider that has its word.
                    call.setAccessibleName(call.caption)
                    call.setToolTip(tip(call.caption))
                    call.setText(f"{each.amount:,}")

    def _add(self, widget: QWidget, call: Call) -> None:
        self._buttons.append(call)
        self._line.addWidget(widget)
        widget.show()

    def _make(self, gesture: Gesture) -> None:
        make = partial(self._play.make, Act(gesture))
        if gesture.word.startswith(_GRAVE):
            dialogs.ask(
                self.window(), f"{caption(self._channel.game, gesture)}?", gesture.word.split()[0], make
            )
        else:
            make()

    def _speak(self) -> None:
        play, holding, mirror = self._play, self._holding, self._channel.mirror
        idle = mirror.standing and (mirror.standing.scores or (mirror.standing.until and not play.legal.all))
        words = "" if idle else mirror.prompts.get(play.seat, "")
        if mirror.wanted:
            words = f"{wanting(mirror.wanted)}. The cards are dealt again for each friend who joins."
        elif play.aiming:
            words = "Choose where to play it."
        elif play.awaited and not words and (play.legal.singles or play.legal.laid):
            words = "Play one from your hand." if play.legal.singles else "Play one from the table."
        self.prompt.setText(words := holding.reason or words)
        ink = "#ffb4ab" if holding.reason else HIGHLIGHT if play.awaited else "#e8eaed"
        if (style := f"color: {ink}; font-size: 14px; font-weight: 600") != self.prompt.styleSheet():
            self.prompt.setStyleSheet(style)
        offered = [each.caption for each in self._buttons if each.gesture is not _PLAY]
        if (said := " ".join([words, ", ".join(offered)]).strip()) != self._said and said:
            announce(self, said)
        self._said = said

    def _count_down(self) -> None:
        mirror = self._channel.mirror
        until = mirror.standing.until if mirror.standing and self._play.legal.all else 0
        self.countdown.setVisible(bool(until))
        if not until:
            self._tick.stop()
            return
        left = max(0, until - mirror.now)
        if until != self._until:
            self._until = until
            self.countdown.setMaximum(max(1, round(100 * left)))
        self.countdown.setValue(round(100 * left))
        self.countdown.setFormat(f"{ceil(left)} s")
        self._tick.start()

    def _place(self) -> None:
        """Above the cards; or, in a game that has none, in their place."""
        if self.isHidden():
            return
        private, left, standing = self._tabletop.private, plate.WIDTH + 20, self._channel.mirror.standing
        top = -LINE if private.area.pieces else (private.height() - LINE) // 2
        if has_cards(self._channel.game):
            top = 2
            self._whole.activate()  # Or the widths would still count the last turn's buttons.
            if private.width() - left - self._answers.sizeHint().width() < _PROMPT:
                left = 116 if standing and standing.picture.last else 12  # Clear of the last trick's button.
        width = max(0, private.width() - left - 16)
        above = self._own_line[1] if self._own_line[0] == private.width() else 0
        if has_cards(self._channel.game) and (above or self._is_cut_short(width)):
            above = max(above, self.prompt.heightForWidth(width) + self._whole.spacing())
        self._own_line, ways = (private.width(), above), QBoxLayout.Direction
        self._whole.setDirection(ways.TopToBottom if above else ways.LeftToRight)
        self.setFixedSize(width, LINE + above)
        self._tabletop.keep_line(self.height())
        self.move(private.mapTo(self.window(), QPoint(left, top)))
        idle = not self._buttons and self._invite.isHidden()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, idle)
        self.raise_()

    def _is_cut_short(self, width: int) -> bool:
        room = width - self._answers.sizeHint().width() - self._whole.spacing()
        return bool(self.prompt.text()) and (room < _PROMPT / 2 or self.prompt.heightForWidth(room) > LINE)
