"""A club from Python: getting in, and a standing link to its lobby.

with Lobby(register(invite, "ada", "a long password").result()) as ada:
    with ada.join(ada.ask(CreateTable("chess")).table) as white:
        ...

The functions give futures, so that a window need not wait. A failure is a PotError with the cause.
"""

from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, Self, TypeVar, cast

from msgspec import DecodeError, Struct
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pot.client import background
from pot.client.attendant import TIMEOUT
from pot.client.club_logins import Login, login_for, logins
from pot.client.connection import RefusedError
from pot.client.news import Status
from pot.client.player import Player, join
from pot.client.shelf import in_thread
from pot.client.wire import Lost, Progress, Wire, dial, pause
from pot.engine.players import Wish
from pot.errors import PotError
from pot.package import Package
from pot.protocol import lobby
from pot.protocol.invite import Invite
from pot.protocol.lobby import About, Admitted, Answer, Changed, Denied, Entered, Invited, Request, Said
from pot.protocol.lobby_rows import Game, Remark
from pot.protocol.messages import VERSION

__all__ = [
    "ClubLink", "ClubNews", "Lobby", "Login",
    "knock", "log_in", "login_for", "logins", "register", "reset", "upload", "visit",
]  # fmt: skip

T = TypeVar("T")
ClubNews = Status | Entered | Changed | Said | Invited


def knock(invite: str) -> Future[About]:
    """The club's name, and who may come in."""
    return background.run(lambda: _greet(invite, lobby.Knock(VERSION), About))


def register(invite: str, name: str, password: str, display: str = "") -> Future[Login]:
    """None of these saves the login: call its `save`."""
    return _admit(invite, lambda club: lobby.Register(VERSION, club.secret, name, password, display))


def log_in(invite: str, name: str, password: str) -> Future[Login]:
    def greeting(club: Invite) -> lobby.LogIn:
        earlier = login_for(club)
        return lobby.LogIn(VERSION, name, password, earlier.device if earlier else "")

    return _admit(invite, greeting)


def reset(invite: str, name: str, code: str, password: str) -> Future[Login]:
    """Set a new password, with the code that an admin gave."""
    return _admit(invite, lambda club: lobby.Reset(VERSION, name, code, password))


def visit(invite: str, name: str) -> Future[Login]:
    """Come in as a guest."""
    return _admit(invite, lambda club: lobby.Visit(VERSION, club.secret, name))


def upload(
    login: Login, package: Package, picture: bytes = b"", progress: Progress | None = None
) -> Future[Game]:
    """Gives the version that it has on the shelf, now or from an earlier upload."""

    async def work() -> Game:
        zipped = await in_thread(background.reactor(), package.zipped)
        greeting = lobby.Upload(VERSION, login.session, len(zipped), picture)
        return (await _greet(login.invite, greeting, lobby.Uploaded, zipped, progress)).game

    return background.run(work)


def _admit(invite: str, greeting: Callable[[Invite], Struct]) -> Future[Login]:
    async def work() -> Login:
        club = Invite.parse(invite)
        got = await _greet(invite, greeting(club), Admitted)
        return Login(str(club), got.club.name, got.me.name, got.session, got.device, got.me.role == "guest")

    return background.run(work)


async def _greet(
    invite: str, greeting: Struct, expected: type[T], upload: bytes = b"", progress: Progress | None = None
) -> T:
    wire = await dial(background.reactor(), Invite.parse(invite), lobby.PATH, lobby.from_club)
    try:
        answer = await wire.offer(greeting, lambda _: upload, progress)
        if not isinstance(answer, expected):
            raise PotError("The club's answer makes no sense.")
        return answer
    finally:
        wire.close()


class ClubLink:
    """It comes back by itself. Any thread may call it; the listener is called in the reactor's.

    After each Entered, ask again for the lists on show. Status("closed") means that the session is over.
    """

    def __init__(self, login: Login, listener: Callable[[ClubNews], None]) -> None:
        self.login = login
        self._listener = listener
        self._reactor = background.reactor()
        self._numbers = count(1)
        self._waiting: dict[int, tuple[Request[Any], Future[Any]]] = {}
        self._wire: Wire | None = None
        self._entered = False
        self._ended = ""
        self._failures = 0
        self._reactor.callFromThread(lambda: Deferred.fromCoroutine(self._stay()))

    def ask(self, request: Request[T]) -> Future[T]:
        """It fails with RefusedError, or with Lost if the link is down. Nothing is sent twice."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()
        self._reactor.callFromThread(self._ask, request, future)
        return future

    def close(self) -> None:
        self._ended = "You have left the lobby."
        self._reactor.callFromThread(self._hang_up)

    def _hang_up(self) -> None:
        if self._wire:
            self._wire.close()

    def _ask(self, request: Request[Any], future: Future[Any]) -> None:
        if self._ended:
            future.set_exception(Lost(self._ended, final=True))
            return
        seq = next(self._numbers)
        self._waiting[seq] = request, future
        if self._entered:
            self._call(seq)

    def _call(self, seq: int) -> None:
        assert self._wire
        self._wire.send(lobby.Call(seq, cast(lobby.AnyRequest, self._waiting[seq][0])))

    async def _stay(self) -> None:
        while not self._ended:
            try:
                await self._attend()
            except PotError as error:
                final = not isinstance(error, Lost) or error.final
                if not self._ended:
                    self._ended = str(error) if final else ""
                    self._listener(Status("closed" if final else "lost", str(error)))
                self._fail(error)
            self._failures += 1
            await deferLater(self._reactor, pause(self._failures))
        self._fail(Lost(self._ended, final=True))

    def _fail(self, error: PotError) -> None:
        waiting, self._waiting = self._waiting, {}
        for _, future in waiting.values():
            future.set_exception(error)

    async def _attend(self) -> None:
        wire = self._wire = await dial(
            self._reactor, Invite.parse(self.login.invite), lobby.PATH, lobby.from_club
        )
        try:
            wire.send(lobby.Enter(VERSION, self.login.session))
            while not self._ended:
                self._hear(await wire.receive())
        finally:
            self._wire, self._entered = None, False
            wire.close()

    def _hear(self, message: object) -> None:
        if isinstance(message, Entered) and not self._entered:
            self._entered, self._failures = True, 0
            for seq in self._waiting:
                self._call(seq)
        if isinstance(message, Entered | Changed | Said | Invited):
            self._listener(message)
        elif isinstance(message, Answer | Denied) and message.seq in self._waiting:
            request, future = self._waiting.pop(message.seq)
            if isinstance(message, Denied):
                future.set_exception(RefusedError(message.reason))
                return
            try:
                future.set_result(request.read(message.value))
            except (DecodeError, UnicodeError) as error:
                future.set_exception(PotError(f"The club's answer makes no sense: {error}"))


class Lobby:
    """A member in the lobby, for scripts: every call waits for its answer. Use it from one thread."""

    def __init__(self, login: Login) -> None:
        self.login = login
        self.chat: list[Remark] = []
        """As far as `wait_for` has read."""
        self._news: SimpleQueue[ClubNews] = SimpleQueue()
        self.link = ClubLink(login, self._news.put)
        try:
            self.me = self.wait_for(Entered).me
        except (PotError, TimeoutError):
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.link.close()

    def ask(self, request: Request[T]) -> T:
        """Raises RefusedError with the club's reason."""
        return self.link.ask(request).result(TIMEOUT)

    def join(self, table: str, seat: Wish = "any") -> Player:
        """Sit at a listed table, go back to one's seat there, or "watch"."""
        return join(str(self.login.table(table)), self.me.display, seat, session=self.login.session)

    def wait_for(self, kind: type[T], timeout: float = TIMEOUT) -> T:
        """The next news of this kind. Raises PotError if the session ends first."""
        deadline, trouble = monotonic() + timeout, ""
        while True:
            try:
                news = self._news.get(timeout=max(0, deadline - monotonic()))
            except Empty:
                raise TimeoutError(f"Timed out waiting for the club. {trouble}".strip()) from None
            if isinstance(news, Entered):
                self.me, self.chat = news.me, list(news.chat)
            elif isinstance(news, Said):
                self.chat += news.remarks
            if isinstance(news, kind):
                return news
            if isinstance(news, Status):
                if news.state == "closed":
                    raise PotError(news.reason)
                trouble = news.reason
