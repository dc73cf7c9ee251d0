"""The strip above the table: the menus, the link's state, the seat that acts, and the invite."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QMenuBar, QSizePolicy, QWidget

from pot.model.notes import turn_in
from pot.table.channel import Channel
from pot.table.theme import button, label, menu_text, tip
from pot.table.toast import announce

_STATES = {
    "connected": ("●", "#3fa45b", "Connected"),
    "connecting": ("◌", "#d79a1e", "Connecting"),
    "lost": ("▲", "#d79a1e", "Reconnecting"),
    "closed": ("✕", "#e0524d", "Disconnected"),
}


class Bar(QWidget):
    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel
        self.setStyleSheet("QPushButton { padding: 4px 9px; }")
        self._sign = label()
        self._state = "connected"
        self.status = label()
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.invite = button("Invite", primary=True)
        self.invite.setToolTip("Copy an invite to paste to your friends, and see who can reach the table")
        self.people = button("People")
        self.people.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.seats = {seat: button(each.name) for seat, each in enumerate(channel.game.seats, 1)}
        self._playing = label("Playing as", "dim")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 3, 6, 3)
        self.menus = QMenuBar(
            nativeMenuBar=False
        )  # A system's own bar cannot show keys that are not its own.
        layout.addWidget(self.menus, 0, Qt.AlignmentFlag.AlignVCenter)
        self.menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        layout.addSpacing(12)
        layout.addWidget(self._sign)
        layout.addWidget(self.status, 1)
        layout.addWidget(self._playing)
        for seat, each in self.seats.items():
            each.setCheckable(True)
            each.clicked.connect(partial(self._act_as, seat))
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            layout.addWidget(each)
        layout.addSpacing(8)
        self.end_turn = button("End turn")
        self.end_turn.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout.addWidget(self.end_turn)
        layout.addWidget(self.people)
        layout.addWidget(self.invite)
        self.invite.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for signal in channel.renewed, channel.status_changed, channel.people_changed:
            signal.connect(self._refresh)
        channel.noted.connect(self._show_turn)
        self._refresh()

    def _show_turn(self) -> None:
        mirror = self._channel.mirror
        self.end_turn.setVisible(turn_in(mirror.view.notes) in mirror.me.seats and not mirror.standing)
        self._playing.setText("Sitting as" if mirror.standing else "Playing as")

    def _act_as(self, seat: int, _checked: bool = False) -> None:
        self._channel.act_as(seat)

    def _refresh(self) -> None:
        channel, mirror = self._channel, self._channel.mirror
        sign, colour, words = _STATES[mirror.status.state]
        if mirror.status.state == "connected":
            watching = [
                person.name
                for person in mirror.people.people
                if not person.seats and person.number in mirror.people.present
            ]
            words += " · Playtest" if mirror.playtest else " · Changed rules" * mirror.revised
            words += " · Rated" * mirror.people.rated
            words += " · Locked" * mirror.people.doors.locked
            words += (
                " · You are watching"
                if not channel.seat
                else f" · Watching: {', '.join(watching)}"
                if watching
                else ""
            )
        else:
            words += f": {mirror.status.reason}"
        if mirror.status.state == "lost" and channel.unanswered:
            words += f" Moves waiting to be sent: {channel.unanswered}."
        if mirror.status.state != self._state:
            self._state = mirror.status.state
            announce(self, words)
        self._sign.setText(sign)
        self._sign.setStyleSheet(f"color: {colour}")
        self.status.setText(words)
        self.status.setToolTip(tip(words))
        mine = mirror.me.seats if len(mirror.me.seats) > 1 else ()
        self._show_turn()
        self._playing.setVisible(bool(mine))
        for seat, each in self.seats.items():
            each.setText(menu_text(channel.game.seats[seat - 1].name))
            each.setVisible(seat in mine)
            each.setChecked(seat == channel.seat)
