"""The link to a club as the windows see it: answers and news arrive in their thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from pot.client.club import ClubLink, ClubNews, Login
from pot.client.news import Status
from pot.errors import PotError
from pot.protocol import lobby
from pot.protocol.lobby import Request
from pot.protocol.lobby_rows import Game, Profile, Shelf
from pot.table.work import Courier

T = TypeVar("T")

_MOST_GAMES = 5000


def settle(
    courier: Courier, future: "Future[T]", then: Callable[[T], object], failed: Callable[[str], object]
) -> None:
    """Hand on a future's result, or the words of its fault, unless the courier's parent is gone by then."""

    def done(outcome: "Future[T]") -> None:
        try:
            result = outcome.result()
        except PotError as error:
            failed(str(error))
        else:
            then(result)

    future.add_done_callback(partial(courier.call, done))


class Club(QObject):
    entered = Signal(object)
    """On every connection, and when one's own profile changes."""
    lost = Signal(object)
    stale = Signal(str)
    """The lists of this topic should be asked for again."""
    said = Signal(object)
    invited = Signal(object)
    shelved = Signal()
    parted = Signal(str)
    """The member has left this table, or closed it."""
    told = Signal(str)
    """Words for the member."""
    table_wanted = Signal(str, bool)
    """The table, and whether only to watch."""

    def __init__(self, login: Login, parent: QObject) -> None:
        super().__init__(parent)
        self.login = login
        self.me = Profile(0, login.name, login.name, "guest")
        self.online = False
        self.ended = False
        """Whether the link is gone for good."""
        self.shelf = Shelf([], 0, 0)
        self.games: dict[str, Game] = {}
        self._courier = Courier(self)
        self.link = ClubLink(login, partial(self._courier.call, self._hear))

    @property
    def admin(self) -> bool:
        return self.me.role == "admin"

    @property
    def member(self) -> bool:
        return self.me.role != "guest"

    def ask(self, request: Request[T], then: Callable[[T], object]) -> None:
        settle(self._courier, self.link.ask(request), then, self.refused)

    def do(self, request: Request[Any], words: str = "") -> None:
        """Ask for something whose only answer is that it is done, and then say so."""
        self.ask(request, lambda _: self.told.emit(words) if words else None)

    def part(self, request: lobby.LeaveTable | lobby.CloseTable) -> None:
        self.ask(request, lambda _: self.parted.emit(request.table))

    def refused(self, reason: str) -> None:
        if not self.ended:  # Why it has is on show.
            self.told.emit(reason if self.online else "The club cannot be reached just now.")

    def _hear(self, news: ClubNews) -> None:
        match news:
            case lobby.Entered():
                if self.me.id and self.admin != (news.me.role == "admin"):
                    self.told.emit(f"You are {'no longer' if self.admin else 'now'} an admin of this club.")
                self.me, self.online = news.me, True
                self.entered.emit(news)
                self.stale.emit("tables")
                self.stale.emit("people")
                self._read_shelf([])  # Last: answers come in order, and a club's first shelf is slow.
            case Status():
                self.online, self.ended = False, news.state == "closed"
                self.lost.emit(news)
            case lobby.Changed(topic="shelf"):
                self._read_shelf([])
            case lobby.Changed():
                self.stale.emit(news.topic)
            case lobby.Said():
                self.said.emit(news.remarks)
            case lobby.Invited():
                self.invited.emit(news)

    def _read_shelf(self, games: list[Game]) -> None:
        """All its pages, since tables are filtered by its games and shown with their pictures."""

        def read(page: Shelf) -> None:
            found = games + page.games
            if len(page.games) >= lobby.PAGE and len(found) < _MOST_GAMES:
                self._read_shelf(found)
                return
            self.shelf = page
            self.games = {each.game: each for each in sorted(found, key=lambda each: each.name.casefold())}
            self.shelved.emit()

        self.ask(lobby.ListShelf(after=games[-1].game if games else ""), read)
