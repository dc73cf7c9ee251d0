"""A player's standing connection to a table. It comes back by itself, and loses or doubles no request."""

import logging
import secrets
from collections import deque
from collections.abc import Callable
from itertools import count
from random import randrange
from threading import Lock
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from msgspec.structs import replace as changed
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pot.client.news import News, Proved, Recalled, Seated, Status
from pot.client.opening import upload
from pot.client.shelf import Shelf, in_thread
from pot.client.vetting import Vetter, vet_past
from pot.client.wire import Lost, Wire, dial, pause
from pot.client.witness import Witness
from pot.engine.answering import AnyRequest
from pot.engine.players import Wish
from pot.errors import PotError
from pot.package import Package
from pot.protocol import messages, patches
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.messages import (
    Ask,
    Done,
    Goodbye,
    Hello,
    Over,
    Past,
    Refused,
    Revise,
    ToClient,
    Welcome,
)

WINDOW = 200
"""The most requests on their way at once. A server takes many more for a flood."""

_TRIES = 5
_NO_SHARE = "You played alone, or on another computer, so this one has nothing to check the game against."
_FIRST_TRIES = 7
"""Of a first join that is told to come back: they take about six seconds."""
_PROGRAM, _windows = secrets.token_hex(8), count()

_log = logging.getLogger(__name__)


class RefusedError(PotError):
    """The table refused a request, and nothing changed."""


class Connection:
    """Any thread may call it. The listener is called in the reactor's thread."""

    def __init__(
        self,
        reactor: Any,
        invite: Invite,
        token: str,
        name: str,
        wish: Wish,
        listener: Callable[[News], None],
        package: Package | None = None,
        session: str = "",
    ) -> None:
        if not invite.table:
            raise PotError("That invite is for opening tables on a server, and names no table to join.")
        self._reactor = reactor
        self._invite = invite
        name, window = name[: messages.MAX_NAME] or "Player", f"{_PROGRAM}-{next(_windows):09}"
        self._hello = Hello(messages.VERSION, invite.secret, token, name, wish, session, window=window)
        self._listener = listener
        self._witness = Witness(invite.table)
        self._shelf = Shelf(reactor, package, lambda words: listener(Status("connecting", words)))
        self._next = 0
        """The next request's number, once seated."""
        self._numbering = Lock()
        self._unsent: deque[Ask] = deque()
        self._unanswered: dict[int, Ask] = {}
        self._wire: Wire | None = None
        self._welcomed = False
        self._closed = False
        self._goodbye = 0
        self._failures = 0
        reactor.callFromThread(lambda: Deferred.fromCoroutine(self._stay()))

    @property
    def relay(self) -> Endpoint | None:
        """The relay that the link goes through. None if it is direct, or down."""
        wire = self._wire
        return wire.relay if wire else None

    def ask(self, seat: int, request: AnyRequest) -> int:
        """Send a request, now or once the link is back. A Done or a Refused will have the number returned."""
        assert self._next, "wait to be seated"
        with self._numbering:  # A request that overtook an earlier one would void it.
            ask = Ask(self._next, seat, request)
            if len(messages.encode(ask)) > messages.MAX_MESSAGE:
                raise PotError("That request is too large.")
            self._next += 1
            self._reactor.callFromThread(self._ask, ask)
        return ask.seq

    def mention(self, message: Struct) -> None:
        """Send a passing message, or drop it if the link is down."""
        self._reactor.callFromThread(self._send, message)

    async def revise(self, package: Package) -> None:
        """As the host of a playtest, have it go on with this package. Raises PotError with the cause."""
        base = self._shelf.offer(package)
        patch = await in_thread(self._reactor, patches.between, base, package)
        hello = self._hello
        request = Revise(
            hello.version, hello.secret, hello.token, package.hash, base.hash, len(patch), hello.session
        )
        for tries_left in reversed(range(_TRIES)):
            try:
                answer = await upload(self._reactor, self._invite, request, patch)
                break
            except Lost as error:
                if error.final or not tries_left:
                    raise
                await deferLater(self._reactor, 1)  # The server may be starting again.
        if isinstance(answer, Refused):
            raise RefusedError(answer.reason)

    def close(self) -> None:
        self._closed = True
        self._reactor.callFromThread(self._hang_up)

    def _hang_up(self) -> None:
        if self._wire:
            self._wire.close()

    def _ask(self, ask: Ask) -> None:
        self._witness.ask(ask.request)
        self._unsent.append(ask)
        self._fill_window()

    def _fill_window(self) -> None:
        while self._unsent and len(self._unanswered) < WINDOW:
            ask = self._unsent.popleft()
            self._unanswered[ask.seq] = ask
            self._send(ask)

    def _send(self, message: Struct) -> None:
        if self._wire and self._welcomed:
            self._wire.send(message)

    async def _stay(self) -> None:
        while not self._closed:
            try:
                await self._play()
            except Exception as error:
                if not isinstance(error, PotError):
                    _log.exception("The connection failed")
                if self._closed:
                    return
                patient = self._next or (self._goodbye == Goodbye.RETRY and self._failures < _FIRST_TRIES)
                if not (patient and isinstance(error, Lost) and not error.final):
                    self._listener(Status("closed", str(error), self._goodbye == Goodbye.LOG_IN))
                    return
                self._listener(Status("lost" if self._next else "connecting", str(error)))
            await deferLater(self._reactor, pause(self._failures))
            self._failures += 1

    async def _play(self) -> None:
        wire = self._wire = await dial(self._reactor, self._invite)
        early: deque[ToClient] = deque()
        try:
            if not self._closed:
                wire.overhear = self._witness.hear
                wire.send(changed(self._hello, pledge=self._witness.pledge()))
            ended = None
            while not self._closed:
                message = early.popleft() if early else await wire.receive()
                if isinstance(message, Welcome):
                    package = await self._shelf.in_play(wire, message, early)
                    vetter = Vetter(package.game(message.seats, message.options), message)
                    self._seat(wire, message, package)
                elif isinstance(message, Over):
                    ended = message.round
                elif not self._welcomed:
                    continue  # The table is being dealt again, and the welcome will have it all.
                elif isinstance(message, Past):
                    package, game = await self._shelf.at(wire, message, early)
                    vet_past(game, message)
                    self._listener(Recalled(**asdict(message), package=package, game=game))
                elif not isinstance(message, bytes):
                    vetter.check(message)
                    if isinstance(message, Done | Refused):
                        self._unanswered.pop(message.seq, None)
                        self._fill_window()
                        self._failures = 0
                    self._listener(message)
                if ended is not None and self._welcomed:
                    await self._keep_proof(wire, ended, early)
                    ended = None
        finally:
            self._wire, self._welcomed = None, False
            self._goodbye = close.code if (close := wire.socket.close_rcvd) else 0
            wire.close()

    async def _keep_proof(self, wire: Wire, round: int, early: deque[ToClient]) -> None:
        """At once, so that a host cannot hold it back later."""
        path, told = self._witness.proof(round), self._witness.was_told()
        if not path or path.exists():
            self._listener(Proved(path, "" if path else _NO_SHARE))
            return
        held = await in_thread(self._reactor, self._witness.held, round)
        if journal := await self._shelf.journal(wire, round, held, early):
            try:
                await in_thread(self._reactor, self._witness.keep, round, self._shelf.first, journal, told)
            except PotError as error:
                self._listener(Proved(None, str(error)))
            else:
                self._listener(Proved(path))

    def _seat(self, wire: Wire, welcome: Welcome, package: Package) -> None:
        with self._numbering:
            if self._next <= welcome.seq:
                # Far from the numbers of any other window at this seat, whose requests would pass for ours.
                self._next = welcome.seq + randrange(WINDOW, 1 << 20)
        if not self._welcomed:
            self._welcomed = True
            for ask in self._unanswered.values():
                wire.send(ask)
            if not self._unanswered:
                self._failures = 0
        self._listener(Seated(welcome, package, self._shelf.first))
