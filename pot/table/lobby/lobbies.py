"""Takes the user into clubs, by a saved login or by asking for one, and keeps a window for each."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from pot.client.club import Login, knock, login_for
from pot.errors import PotError
from pot.protocol.invite import Invite
from pot.protocol.lobby import About
from pot.table.lobby.club import settle
from pot.table.lobby.signin import SignIn
from pot.table.lobby.window import LobbyWindow
from pot.table.work import Courier


class Lobbies(QObject):
    opened = Signal(object)
    """A new lobby window."""
    shown = Signal()
    """A lobby has come to the front."""
    answered = Signal()
    """The club is there, and the user is being asked who they are."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.windows: list[LobbyWindow] = []
        self.sign_in: SignIn | None = None
        self._courier = Courier(self)

    def enter(self, invite: Invite, name: str, failed: Callable[[str], object]) -> None:
        """Another invite than the saved one may be an admin's, so it is not simply passed over."""
        login = login_for(invite)
        if login and login.session and Invite.parse(login.invite) == invite:
            self.show(login)
        else:
            self.ask(invite, name, self.show, failed)

    def ask(
        self,
        invite: Invite,
        name: str,
        then: Callable[[Login], object],
        failed: Callable[[str], object],
        ended: bool = False,
    ) -> None:
        def answered(about: About) -> None:
            earlier, self.sign_in = self.sign_in, SignIn(invite, about, name, then, ended)
            if earlier:
                earlier.close()
            self.sign_in.finished.connect(partial(self._signed, self.sign_in))
            self.answered.emit()

        settle(self._courier, knock(str(invite)), answered, failed)

    def show(self, login: Login) -> None:
        with suppress(PotError):
            login.save()  # Only so that it is listed first.
        same = [
            each
            for each in self.windows
            if login_for(Invite.parse(each.club.login.invite)) == login_for(Invite.parse(login.invite))
        ]
        live = (each for each in same if each.club.login.session == login.session and not each.club.ended)
        lobby = next(live, None) or self._open(login)
        lobby.showNormal() if lobby.isMinimized() else lobby.show()
        lobby.activateWindow()
        for other in same:
            if other is not lobby:
                other.close()
        self.shown.emit()

    def _open(self, login: Login) -> LobbyWindow:
        lobby = LobbyWindow(login)
        self.windows.append(lobby)
        lobby.closed.connect(partial(self._closed, lobby))
        lobby.sign_in_wanted.connect(
            lambda: self.ask(Invite.parse(login.invite), "", self.show, lobby.fail, ended=True)
        )
        self.opened.emit(lobby)
        return lobby

    def _closed(self, lobby: LobbyWindow) -> None:
        if lobby in self.windows:
            self.windows.remove(lobby)
            lobby.deleteLater()

    def _signed(self, sign_in: SignIn, _result: int) -> None:
        if self.sign_in is sign_in:
            self.sign_in = None
