"""One stay at a table: its ticket, its connection, its window and, for a host, its server."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, Signal

from pot.client import background
from pot.client.club_logins import login_for
from pot.client.connection import Connection
from pot.client.hosting import HomeServer
from pot.client.news import News, Seated, Status
from pot.client.opening import open_table
from pot.client.words import PLAYTEST
from pot.engine.bots import AddBot, Level
from pot.engine.players import Wish
from pot.engine.saving import SavedTable
from pot.errors import PotError
from pot.model.game import hand
from pot.package import Package
from pot.protocol.invite import Invite
from pot.table.channel import Channel
from pot.table.inviter import Inviter, start_home
from pot.table.saver import Saver
from pot.table.tickets import Ticket
from pot.table.work import Courier

if TYPE_CHECKING:
    from pot.table.window import TableWindow


@dataclass(frozen=True)
class NewTable:
    package: Package
    seats: int
    options: Mapping[str, str]
    server: Invite | None
    """Where to open it, if not on this machine."""
    saved: SavedTable | None = None
    bots: Level | None = None
    """That of the bots that are to fill the other seats."""


class Visit(QObject):
    progressed = Signal(str)
    opened = Signal()
    failed = Signal(str)
    ended = Signal()
    wants_login = False
    """Whether it failed for lack of a session at the table's club."""

    def __init__(self, ticket: Ticket, lock: QLockFile, wish: Wish, new: NewTable | None = None) -> None:
        super().__init__()
        self.ticket = ticket
        self.window: TableWindow | None = None
        self.home: HomeServer | None = None
        self.inviter: Inviter | None = None
        self._lock = lock
        self._wish = wish
        self._new = new
        self._connection: Connection | None = None
        self._over = False
        self._courier = Courier(self)
        self._courier.later(self._prepare, self._connect)
        import_module("pot.table.window")  # While the server opens the table, and not before.

    def end(self) -> None:
        self._over = True
        if self._connection:
            self._connection.close()
        if self.inviter:
            self.inviter.close()
        if self.home:
            self.home.stop()
        if self._new and not self.ticket.game:
            self.ticket.forget()
        self._lock.unlock()
        self.ended.emit()
        self.deleteLater()

    def revise(self, package: Package, then: Callable[[str], object]) -> None:
        """Have the playtest go on with this package. `then` is told why it could not, or nothing."""
        connection = self._connection
        assert connection

        def tell(outcome: Future[None]) -> None:
            if not self._over:
                then(str(error) if (error := outcome.exception()) else "")

        background.run(lambda: connection.revise(package)).add_done_callback(
            partial(self._courier.call, tell)
        )

    def _prepare(self) -> Invite:
        """Start the server and open the table, as far as that is ours to do."""
        ticket, new = self.ticket, self._new
        if new:
            self.home = None if new.server else start_home(ticket.home)
            door = new.server or (self.home and self.home.invite)
            assert door
            reactor = background.reactor()
            return background.run(
                lambda: open_table(
                    reactor, door, new.package, new.seats, new.options, new.saved, ticket.playtest
                )
            ).result()
        invite = Invite.parse(ticket.invite)
        if not ticket.hosted:
            return invite
        self.home = start_home(ticket.home, invite.endpoints[0].port, ticket.others)
        return replace(invite, endpoints=self.home.invite.endpoints)

    def _connect(self, prepared: Future[Invite]) -> None:
        ticket = self.ticket
        try:
            self._invite = prepared.result()
            ticket.invite, ticket.hosted = str(self._invite), self.home is not None
            if not ticket.game:
                ticket.save()  # Before the server hears of the token, so that no seat is held by a lost one.
            self._connection = Connection(
                background.reactor(),
                self._invite,
                ticket.token,
                ticket.name,
                self._wish,
                lambda news: self._courier.call(self._hear, news),
                self._new.package if self._new else None,
                login.session if (login := login_for(self._invite)) else "",
            )
        except PotError as error:
            self._fail(str(error))

    def _hear(self, news: News) -> None:
        if self._over:
            return
        if (
            self.window
            and isinstance(news, Seated)
            and news.package is not self.window.channel.mirror.package
        ):
            self._go_over(self.window, news)
        elif self.window:
            self.window.channel.hear(news)
        elif isinstance(news, Seated):
            window = self._show(Channel(news, self._connection))
            if self._new and self._new.bots:
                window.channel.ask(AddBot(0, self._new.bots))
            if news.welcome.playtest and not window.channel.mirror.me.host:
                window.toast.say(f"{PLAYTEST}.")
            elif window.channel.mirror.revised and not news.welcome.playtest:
                window.toast.say("The host has changed this game's rules. Read them in the Game menu.")
        elif isinstance(news, Status):
            self.wants_login = news.wants_login
            self._fail(news.reason) if news.state == "closed" else self.progressed.emit(news.reason)

    def _go_over(self, window: TableWindow, seated: Seated) -> None:
        """To a revised game. A hand that becomes a free surface, or the reverse, takes a new window."""
        own = hand(window.channel.seat or 1)
        fanned = window.channel.game.areas[own].fanned
        if seated.package.game(seated.welcome.seats, seated.welcome.options).areas[own].fanned == fanned:
            window.channel.hear(seated)
        else:
            window.panel.notepad.save()
            self._show(Channel(seated, self._connection)).restoreGeometry(window.saveGeometry())
            window.closed.disconnect(self.end)
            window.leave()
        assert self.window
        channel = self.window.channel
        remark = ""
        for line in reversed(channel.mirror.log):
            if line.verb == "revise" or (line.verb, line.text) == ("agreed", "rules"):
                self.window.toast.say(f"{channel.teller.tell(line)}.{remark}")
                break
            remark = f" {line.text}." if line.verb == "note" else ""

    def _show(self, channel: Channel) -> TableWindow:
        from pot.table.vote import Banner
        from pot.table.window import TableWindow

        self.ticket.playtest = channel.mirror.playtest
        self.ticket.game = "" if self.ticket.playtest else channel.game.name
        window = self.window = TableWindow(channel)
        window.panel.notepad.keep_in(self.ticket.home.with_suffix(".txt"))
        Banner(channel, window.tabletop.common).refresh()
        Saver(window)
        window.warning = self._warning
        if self.inviter:
            self.inviter.window = window
        else:
            self.inviter = Inviter(window, self._invite, self.home)
            self.inviter.setParent(self)
        window.invite_wanted.connect(lambda: self._invite_others(dialog=True))
        window.copy_wanted.connect(lambda: self._invite_others(dialog=False))
        window.closed.connect(self.end)
        # On a small screen the table needs all the room there is.
        window.showMaximized() if window.screen().availableSize().height() < 950 else window.show()
        channel.people_changed.connect(self._save)
        self._save()
        self.opened.emit()
        return window

    def _invite_others(self, dialog: bool) -> None:
        from pot.table.invite_dialog import InviteDialog

        assert self.window and self.inviter
        if dialog:
            shown = self.window.findChild(InviteDialog) or InviteDialog(self.window, self.inviter)
            shown.show()
            shown.activateWindow()
        self.inviter.copy(spectator=not self.window.channel.mirror.me.may_sit)
        if self.home:
            self.ticket.others = True
            self._save()

    def _warning(self) -> str:
        assert self.window
        channel = self.window.channel
        if channel.unanswered and channel.mirror.status.state != "closed":
            return "Your last move has not reached the server yet. Close the window without it?"
        if self.home and len(channel.mirror.people.present) > 1:
            if self.ticket.playtest:
                return "Close the window? That ends the playtest for everyone."
            return "Close the window? You are the host, so the others wait until you resume. Nothing is lost."
        return ""

    def _save(self) -> None:
        assert self.window
        mirror = self.window.channel.mirror
        self.ticket.company = [each.name for each in mirror.people.people if each.seats and each != mirror.me]
        try:
            self.ticket.save()
        except PotError as error:
            self.window.toast.say(str(error))

    def _fail(self, reason: str) -> None:
        self.failed.emit(reason)
        self.end()
