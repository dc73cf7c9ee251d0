"""The People dialog: who is at the table, and the host's say over it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from pot.client.words import listed
from pot.engine import hosting
from pot.engine.bots import RemoveBot
from pot.engine.players import Person
from pot.table import dialogs
from pot.table.channel import Channel
from pot.table.theme import button, label, menu_text, named, row
from pot.table.toast import announce

_NUMBER = Qt.ItemDataRole.UserRole


class PeopleDialog(QDialog):
    def __init__(self, parent: QWidget, channel: Channel) -> None:
        super().__init__(parent)
        self._channel = channel
        self.setWindowTitle("People")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = named(QTreeWidget(), "The people at this table")
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["Name", "Seat", "Status"])
        self.list.setColumnWidth(0, 210)
        self.list.setColumnWidth(1, 150)
        self.give_seat, self.make_host, self.kick = button("Give a seat"), button("Make host…"), button("")
        self.seats = QMenu(self)
        self.give_seat.setMenu(self.seats)
        self.locked = QCheckBox("Lock the table: nobody new can join")
        self.spectators = QCheckBox("Allow spectators")
        self.note = label("", "dim", wrap=True)
        self.way = label("", "dim", wrap=True)
        self._lay_out()
        self.list.currentItemChanged.connect(self._offer)
        self.seats.aboutToShow.connect(self._list_seats)
        self.make_host.clicked.connect(self._make_host)
        self.kick.clicked.connect(self._kick)
        self.locked.clicked.connect(lambda on: self._channel.ask(hosting.LockTable(on)))
        self.spectators.clicked.connect(lambda on: self._channel.ask(hosting.AllowSpectators(on)))
        for signal in channel.people_changed, channel.status_changed:
            signal.connect(self._refresh)
        channel.refused.connect(self._refused)
        self._refresh()

    @property
    def chosen(self) -> Person | None:
        item = self.list.currentItem()
        return self._channel.mirror.person(item.data(0, _NUMBER)) if item else None

    def _lay_out(self) -> None:
        actions = QHBoxLayout()
        for each in self.give_seat, self.make_host, self.kick:
            actions.addWidget(each)
        actions.addStretch()
        close = button("Close")
        close.clicked.connect(self.close)
        layout = QVBoxLayout(self)
        layout.addWidget(self.list, 1)
        layout.addWidget(self.way)
        layout.addLayout(actions)
        layout.addSpacing(8)
        layout.addWidget(self.locked)
        layout.addWidget(self.spectators)
        layout.addLayout(row(self.note, close))
        self.resize(520, 390)

    def _refresh(self) -> None:
        mirror, chosen = self._channel.mirror, self.chosen
        people = mirror.people
        self.list.clear()
        for person in sorted(people.people, key=lambda each: (each.kicked, not each.seats, each.seats)):
            marks = ["you"] * (person == mirror.me) + ["host"] * person.host
            name = f"{person.name} ({', '.join(marks)})" if marks else person.name
            seats = listed([mirror.game.seats[seat - 1].name for seat in person.seats])
            here = "Away" if person.number not in people.present else "Playing" if seats else "Watching"
            here = (
                f"A bot ({person.bot})"
                if person.is_bot
                else here + ", with a stand-in" * bool(person.stand_in)
            )
            item = QTreeWidgetItem(self.list, [name, seats, "Removed" if person.kicked else here])
            item.setData(0, _NUMBER, person.number)
            if chosen and person.number == chosen.number:
                self.list.setCurrentItem(item)
        for box, on in (self.locked, people.doors.locked), (self.spectators, people.doors.spectators):
            box.setChecked(on)
            box.setEnabled(mirror.me.host)
        self.note.setText(
            "All are told what you do here." if mirror.me.host else "Only the host can change these."
        )
        relay = self._channel.connection and self._channel.connection.relay
        self.way.setText(f"You are connected {f'through the relay at {relay}' if relay else 'directly'}.")
        self.way.setVisible(mirror.status.state == "connected")
        self._offer()

    def _offer(self) -> None:
        mirror, person = self._channel.mirror, self.chosen
        here = bool(person and person.number in mirror.people.present)
        other = bool(person and not person.host)
        self.kick.setText("Let back in" if person and person.kicked else "Remove…")
        for each, enabled in (self.give_seat, here), (self.make_host, here and other), (self.kick, other):
            each.setVisible(mirror.me.host)
            each.setEnabled(enabled)

    def _list_seats(self) -> None:
        self.seats.clear()
        if person := self.chosen:
            for seat in self._channel.seats:
                action = self.seats.addAction(menu_text(self._channel.seat_name(seat)))
                action.setEnabled(seat not in person.seats)
                action.triggered.connect(partial(self._give_seat, person, seat))

    def _give_seat(self, person: Person, seat: int, _checked: bool = False) -> None:
        question = (
            f"Give the seat of {self._channel.seat_name(seat)} to {person.name}, who will see its hand?"
        )
        self._confirm(question, "Give the seat", hosting.HandSeat(seat, person.number))

    def _make_host(self) -> None:
        if person := self.chosen:
            question = f"Make {person.name} the host in your place? Only they can then give it back."
            self._confirm(question, "Make host", hosting.HandHost(person.number))

    def _kick(self) -> None:
        if (person := self.chosen) and person.kicked:
            self._channel.ask(hosting.Readmit(person.number))
        elif person and person.is_bot:
            self._channel.ask(RemoveBot(person.seats[0]))
        elif person:
            question = (
                f"Remove {person.name} from the table? The invites are withdrawn too, so that they cannot "
                "come back under another name. Everyone else here stays."
            )
            self._confirm(question, "Remove", hosting.Kick(person.number))

    def _confirm(self, question: str, yes: str, request: hosting.HostRequest) -> None:
        dialogs.ask(self, question, yes, lambda: self._channel.ask(request))

    def _refused(self, reason: str) -> None:
        self._refresh()
        self.note.setText(reason)
        announce(self.note, reason)
