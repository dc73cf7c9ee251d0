"""The Invite dialog: the invites, who can reach the table, and the ways to reach it from further off."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLayout, QLineEdit, QVBoxLayout, QWidget

from pot.client.news import News, Seated
from pot.engine.hosting import WithdrawInvites
from pot.protocol.messages import Invites, People
from pot.table import dialogs
from pot.table.inviter import Inviter
from pot.table.settings import setting
from pot.table.theme import button, label, named, row
from pot.table.toast import announce

_WIDTH = 600


class InviteDialog(QDialog):
    def __init__(self, parent: QWidget, inviter: Inviter) -> None:
        super().__init__(parent)
        self._inviter = inviter
        self.setWindowTitle("Invite")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.notes = {about: label(wrap=True) for about in inviter.notes}
        self.ways = label(wrap=True)
        self.ways.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.player = button("Copy a player's invite", primary=True)
        self.spectator = button("Copy a spectator's invite")
        self.withdraw = button("Withdraw both…")
        self.player.clicked.connect(lambda: inviter.copy())
        self.spectator.clicked.connect(lambda: inviter.copy(spectator=True))
        self.withdraw.clicked.connect(self._withdraw)
        invites = QHBoxLayout()
        invites.addWidget(self.player)
        invites.addWidget(self.spectator)
        invites.addStretch()
        invites.addWidget(self.withdraw)
        layout = QVBoxLayout(self)
        layout.addStrut(_WIDTH)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        layout.addLayout(invites)
        layout.addWidget(self.notes["copy"])
        _heading(layout, "Who can reach this table, with an invite")
        layout.addWidget(self.ways)
        if inviter.home:
            self._add_ways(layout, inviter.home.port)
        close = button("Close")
        close.clicked.connect(self.close)
        layout.addStretch()
        layout.addWidget(close, 0, Qt.AlignmentFlag.AlignRight)
        inviter.changed.connect(self._refresh)
        inviter.window.channel.heard.connect(self._hear)
        self._refresh()

    def _add_ways(self, layout: QVBoxLayout, port: int) -> None:
        inviter = self._inviter
        self.relay = named(
            QLineEdit(setting("relay"), placeholderText="Paste a relay's invite"), "Relay's invite"
        )
        self.relay.setCursorPosition(0)
        self.use_relay = button("Use the relay")
        self.router = button("")
        self.address = named(QLineEdit(str(inviter.forwarded or "")), "Your public address")
        self.address.setPlaceholderText("Your public address, such as home.example.org")
        self.use_address = button("Use the address")
        for field, use, act in (
            (self.relay, self.use_relay, inviter.use_relay),
            (self.address, self.use_address, inviter.forward),
        ):
            use.clicked.connect(lambda _=False, field=field, act=act: act(field.text()))
            field.returnPressed.connect(use.click)
        self.router.clicked.connect(lambda: inviter.close_port() if inviter.opening else inviter.open_port())
        _heading(layout, "For friends elsewhere, any one of these will do")
        layout.addWidget(
            label("Meet at a relay: any POT server that allows it. It cannot read the game.", "dim")
        )
        layout.addLayout(row(self.relay, self.use_relay))
        layout.addWidget(self.notes["relay"])
        layout.addSpacing(6)
        layout.addLayout(row(label("Have your router let them in, by UPnP.", "dim"), self.router))
        layout.addWidget(self.notes["router"])
        layout.addSpacing(6)
        layout.addWidget(
            label(f"Or forward TCP port {port} to this computer, in your router's settings.", "dim")
        )
        layout.addLayout(row(self.address, self.use_address))
        layout.addWidget(self.notes["forward"])

    def _hear(self, news: News) -> None:
        if isinstance(news, People | Invites | Seated):
            self._refresh()

    def _refresh(self) -> None:
        inviter = self._inviter
        self.ways.setText("\n".join(f"•  {who} ({addresses})" for who, addresses in inviter.ways))
        for about, note in self.notes.items():
            if note.text() != (words := inviter.notes[about]):
                note.setText(words)
                announce(note, words)
            note.setVisible(bool(words))
        self.player.setEnabled(bool(inviter.invite()))
        self.spectator.setEnabled(bool(inviter.invite(spectator=True)))
        self.withdraw.setVisible(inviter.window.channel.mirror.me.host)
        if inviter.home:
            self.router.setText("Close the port" if inviter.opening else "Ask the router to open the port")
        width = max(self.width(), _WIDTH)  # It is far narrower until it is shown.
        self.resize(width, self.heightForWidth(width))

    def _withdraw(self) -> None:
        inviter = self._inviter
        question = "Withdraw every invite that was handed out? Those who have joined can still come back."
        dialogs.ask(
            self,
            question,
            "Withdraw",
            lambda: inviter.window.channel.ask(
                WithdrawInvites(), lambda done: inviter.copy() if done else None
            ),
        )


def _heading(layout: QVBoxLayout, text: str) -> None:
    layout.addSpacing(10)
    layout.addWidget(label(text, "heading"))
