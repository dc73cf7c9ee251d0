"""The banner that asks the seated players to agree to something."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from pot.client.news import News, Seated
from pot.client.words import listed
from pot.protocol.messages import Asking, People
from pot.table.channel import Channel
from pot.table.keys import keys, spelt
from pot.table.refereed.floating import move_clear
from pot.table.rulebook import open_rulebook
from pot.table.surface import Surface
from pot.table.theme import ACCENT, button, label
from pot.table.toast import announce

_WIDTH = 200


class Banner(QFrame):
    """It lies over the table, so that no piece shifts under a pointer when it comes or goes.

    It stands aside, as the answer depends on how the game stands.
    """

    def __init__(self, channel: Channel, surface: Surface) -> None:
        super().__init__(surface)
        self._surface = surface
        self._rested = QTimer(self, singleShot=True, interval=100)
        self._rested.timeout.connect(self._place)
        surface.moved.connect(self._moved)
        self.setStyleSheet(
            f"#banner {{ background: palette(window); border: 2px solid {ACCENT}; border-radius: 10px; }}"
        )
        self.setObjectName("banner")
        self.setAccessibleName("A question for all the players")
        self.question = label("", "heading", wrap=True)
        self.waiting = label(wrap=True)
        self._channel = channel
        self._agree, self._refuse = button("Agree", primary=True), button("Refuse")
        self._read = button("Read them")
        self._announced = 0
        words = QVBoxLayout()
        words.setSpacing(1)
        words.addWidget(self.question)
        words.addWidget(self.waiting)
        answers = QHBoxLayout()
        answers.addWidget(self._agree)
        answers.addWidget(self._refuse)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 6, 10, 8)
        layout.addLayout(words, 1)
        layout.addWidget(self._read)
        layout.addLayout(answers)
        self._read.clicked.connect(self._open_rules)
        self._agree.clicked.connect(lambda: channel.ask(channel.mirror.vote(True)))
        self._refuse.clicked.connect(lambda: channel.ask(channel.mirror.vote(False)))
        channel.heard.connect(self._hear)
        self.hide()

    def refresh(self) -> None:
        channel, mirror = self._channel, self._channel.mirror
        proposal = mirror.proposal
        self.setVisible(proposal is not None)
        if not proposal:
            return
        own = proposal.player == mirror.me.number
        self.question.setText(channel.teller.ask(proposal, "" if own else self._name(proposal.player)))
        waiting = f"Waiting for {listed([self._name(player) for player in proposal.waiting])}."
        waiting = waiting if proposal.waiting else "The server is checking them."
        yes, no = (spelt(keys()[name]) for name in ("agree", "refuse"))
        if mirror.may_agree and yes and no:
            waiting += f" {yes} agrees, and {no} refuses."
        self.waiting.setText(waiting)
        self._read.setVisible(proposal.what == "rules")
        self._agree.setVisible(mirror.may_agree)
        self._refuse.setVisible(bool(channel.seat) or mirror.may_agree)
        self._refuse.setText("Withdraw" if own else "Refuse")
        self._place()
        if proposal.number != self._announced:
            self._announced = proposal.number
            announce(self, f"{self.question.text()} {waiting}")
            if proposal.what == "rules" and mirror.may_agree:
                self._open_rules()

    def _open_rules(self) -> None:
        open_rulebook(self.window(), self._channel, self._channel.mirror.proposal)

    def _moved(self) -> None:
        if self.isVisible():
            self._rested.start()

    def _place(self) -> None:
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        move_clear(self, self._surface)

    def _hear(self, news: News) -> None:
        if isinstance(news, Asking | People | Seated):
            self.refresh()

    def _name(self, player: int) -> str:
        mirror = self._channel.mirror
        if not (person := mirror.person(player)):
            return "someone"
        if person == mirror.me:
            return "you"
        return person.name if person.is_bot or player in mirror.people.present else f"{person.name} (away)"
