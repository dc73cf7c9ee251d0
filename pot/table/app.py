"""The players' app: the start window, the lobbies, and a visit for each table that is open."""

from __future__ import annotations

import getpass
import signal
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject
from PySide6.QtWidgets import QApplication

from pot.client.saves import Save
from pot.engine.bots import Level
from pot.engine.players import Wish
from pot.engine.saving import SavedTable
from pot.errors import PotError
from pot.package import Package
from pot.protocol.invite import Invite
from pot.table.settings import remember, setting
from pot.table.theme import apply_theme
from pot.table.tickets import Ticket, forget_playtests, forget_table, tickets
from pot.table.work import collect_only_here

if TYPE_CHECKING:  # Each window is loaded when it is first wanted, so that none waits for the others.
    from pot.table.lobby.lobbies import Lobbies
    from pot.table.lobby.window import LobbyWindow
    from pot.table.start import StartWindow
    from pot.table.visit import NewTable, Visit


class App(QObject):
    def __init__(self, name: str | None = None) -> None:
        running = QApplication.instance()
        self._qt = running if isinstance(running, QApplication) else QApplication(["pot"])
        super().__init__()
        self._qt.setApplicationName("POT")
        self._apply_theme()
        self._qt.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.name = name or setting("name") or _login_name()
        self.start: StartWindow | None = None
        self.visits: list[Visit] = []
        self._failure = ""

    @cached_property
    def lobbies(self) -> Lobbies:
        from pot.table.lobby.lobbies import Lobbies

        lobbies = Lobbies(self)
        lobbies.opened.connect(self._lobby_opened)
        lobbies.shown.connect(self._hide_start)
        lobbies.answered.connect(lambda: self.start.say("") if self.start else None)
        return lobbies

    def run(self) -> int:
        """Until the last window closes. Raises PotError if the table asked for could not be opened."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would not see Ctrl+C while Qt waits.
        collect_only_here()
        status = self._qt.exec()
        if self._failure:
            raise PotError(self._failure)
        return status

    def show_start(self) -> None:
        from pot.table.start import StartWindow

        if not self.start:
            start = self.start = StartWindow(self.name)
            start.play_wanted.connect(partial(self._from_start, self._play_chosen))
            start.save_opened.connect(partial(self._from_start, self.open_save))
            start.join_wanted.connect(partial(self._from_start, self.follow))
            start.clubs.wanted.connect(
                partial(self._from_start, lambda login: self.follow(Invite.parse(login.invite)))
            )
            start.resume_wanted.connect(partial(self._from_start, self.resume))
        self.start.list_tables()
        self.start.say("")
        self.start.show()
        self.start.activateWindow()

    def play(
        self,
        package: Package,
        seats: int,
        options: Mapping[str, str],
        all_seats: bool,
        server: Invite | None = None,
        saved: SavedTable | None = None,
        playtest: bool = False,
        bots: Level | None = None,
    ) -> Visit:
        from pot.table.visit import NewTable

        ticket = Ticket(self.name, playtest=playtest)
        return self._visit(
            ticket,
            ticket.claim(),
            "all" if all_seats else "any",
            NewTable(package, seats, options, server, saved, bots),
        )

    def open_save(self, save: Save, all_seats: bool = False, server: Invite | None = None) -> Visit:
        table = save.table
        return self.play(save.package, table.seats, table.options, all_seats, server, table)

    def follow(self, invite: Invite, watch: bool = False) -> None:
        """Go where an invite leads: to a club, or to a table."""
        if invite.kind == "club":
            self._progressed("Calling the club…")
            self.lobbies.enter(invite, self.name, self._failed)
        else:
            self.join(invite, watch)

    def join(self, invite: Invite, watch: bool = False, lobby: LobbyWindow | None = None) -> Visit:
        """Go back to this user's seat at the table, unless another window has it, or take a new one."""
        for ticket in tickets() if not watch else ():
            if Invite.parse(ticket.invite).table == invite.table and (lock := ticket.claim()):
                ticket.invite = ticket.invite if ticket.hosted else str(invite)
                return self._visit(ticket, lock, "any", lobby=lobby)
        ticket = Ticket(self.name, str(invite))
        return self._visit(ticket, ticket.claim(), "watch" if watch else "any", lobby=lobby)

    def resume(self, ticket: Ticket) -> Visit:
        return self._visit(ticket, ticket.claim(), "any")

    def _apply_theme(self) -> None:
        apply_theme(self._qt, setting("theme", "system"))

    def _play_chosen(
        self, package: Package, seats: int, options: Mapping[str, str], all_seats: bool, bots: Level | None
    ) -> None:
        self.play(package, seats, options, all_seats, bots=bots)

    def _from_start(self, action: Callable[..., object], *args: object) -> None:
        assert self.start
        self.name = self.start.name.text().strip() or "Player"
        remember("name", self.name)
        self.start.say("Opening the table…", waiting=True)
        try:
            action(*args)
        except PotError as error:
            self.start.say(str(error))

    def _lobby_opened(self, lobby: LobbyWindow) -> None:
        lobby.start_wanted.connect(self.show_start)
        lobby.club.parted.connect(self._parted)
        lobby.club.table_wanted.connect(partial(self._from_lobby, lobby))

    def _visits_to(self, table: str) -> list[Visit]:
        known = (each for each in self.visits if each.ticket.invite)
        return [each for each in known if Invite.parse(each.ticket.invite).table == table]

    def _parted(self, table: str) -> None:
        for visit in self._visits_to(table):
            if visit.window:
                visit.window.leave()
        forget_table(table)

    def _from_lobby(self, lobby: LobbyWindow, table: str, watch: bool) -> None:
        for visit in self._visits_to(table):
            if visit.window and visit.window.channel.mirror.status.state == "closed":
                visit.window.leave()  # Its seat was opened elsewhere, so it is of no more use.
                continue
            if visit.window:
                visit.window.raise_()
                visit.window.activateWindow()
            return
        try:
            self.join(lobby.club.login.table(table), watch, lobby)
        except PotError as error:
            lobby.fail(str(error))

    def _visit(
        self,
        ticket: Ticket,
        lock: QLockFile | None,
        wish: Wish,
        new: NewTable | None = None,
        lobby: LobbyWindow | None = None,
    ) -> Visit:
        from pot.table.visit import Visit

        if not lock:
            raise PotError("That table is open in another window, or its folder cannot be written to.")
        forget_playtests()
        visit = Visit(ticket, lock, wish, new)
        self.visits.append(visit)
        visit.progressed.connect(lobby.toast.say if lobby else self._progressed)
        visit.opened.connect(partial(self._opened, visit))
        if lobby:
            visit.opened.connect(lobby.toast.hide)
            visit.failed.connect(lobby.fail)
        elif not new:
            visit.failed.connect(partial(self._turned_away, visit, wish == "watch"))
        elif not ticket.playtest:  # The designer tells of that, and must not be shut down for it.
            visit.failed.connect(self._failed)
        visit.ended.connect(partial(self.visits.remove, visit))
        return visit

    def _progressed(self, text: str) -> None:
        if self.start:
            self.start.say(text, waiting=True)

    def _opened(self, visit: Visit) -> None:
        assert visit.window
        visit.window.start_wanted.connect(self.show_start)
        self._hide_start()

    def _hide_start(self) -> None:
        if self.start:
            self.start.hide()

    def _turned_away(self, visit: Visit, watch: bool, reason: str) -> None:
        """A table at a club may want a login, and is then tried again."""
        if not visit.wants_login:
            self._failed(reason)
            return
        table = Invite.parse(visit.ticket.invite)
        self.show_start()  # Or the app would end between the sign-in and the table.
        self.lobbies.ask(table, self.name, lambda _: self._from_start(self.join, table, watch), self._failed)

    def _failed(self, reason: str) -> None:
        if self.start:
            self.start.say(reason)
        else:
            self._failure = reason
            self._qt.exit(1)


def _login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser().capitalize()
    return "Player"
