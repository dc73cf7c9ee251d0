"""Hashes passwords one at a time, in turns that are fair between addresses."""

import json
import unicodedata
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from subprocess import Popen
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool

from pot.errors import PotError
from pot.protocol.lobby import MIN_PASSWORD
from pot_server.processes import IdleProcess

MAX_WAITING = 500
BUSY = "Too many are logging in at once. Try again in a moment."


def check_new(password: str) -> None:
    if len(password) < MIN_PASSWORD:
        raise PotError(f"A password has at least {MIN_PASSWORD} characters.")


class Turns:
    """One for each lane in rotation. When too many wait, the longest lane loses its last."""

    def __init__(self, reactor: Any, most: int = MAX_WAITING) -> None:
        self._reactor = reactor
        self._most = most
        self._lanes: dict[str, deque[Deferred[None]]] = {}
        self._taken = False

    @asynccontextmanager
    async def take(self, lane: str) -> AsyncIterator[None]:
        if self._taken:
            turn: Deferred[None] = Deferred()
            self._lanes.setdefault(lane, deque()).append(turn)
            if sum(map(len, self._lanes.values())) > self._most:
                longest = max(reversed(self._lanes), key=lambda each: len(self._lanes[each]))
                refused = self._lanes[longest].pop()
                if not self._lanes[longest]:
                    del self._lanes[longest]
                refused.errback(PotError(BUSY))
            await turn
        self._taken = True
        try:
            yield
        finally:
            self._reactor.callLater(0, self._pass_on)

    def _pass_on(self) -> None:
        self._taken = bool(self._lanes)
        if self._taken:
            lane = next(iter(self._lanes))
            waiting = self._lanes.pop(lane)
            turn = waiting.popleft()
            if waiting:
                self._lanes[lane] = waiting
            turn.callback(None)


class Passwords:
    """Call `hash` and `matches` only within a turn."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self.turn = Turns(reactor).take
        self._errand = IdleProcess("pot_server.club.hashing")
        self.stop = self._errand.stop

    async def warm_up(self) -> None:
        async with self.turn(""):
            await self.hash("")

    async def hash(self, password: str) -> str:
        return str(await self._ask(password, None))

    async def matches(self, password: str, stored: str) -> bool:
        return await self._ask(password, stored) is True

    def _ask(self, password: str, stored: str | None) -> Deferred[object]:
        # Keyboards differ in how they spell an accent.
        question = json.dumps([unicodedata.normalize("NFKC", password), stored]).encode()
        return deferToThreadPool(self._reactor, self._reactor.getThreadPool(), self._answer, question)

    def _answer(self, question: bytes) -> object:
        try:
            return self._errand.run(partial(_exchange, question))
        except (OSError, ValueError) as error:
            raise PotError("The server could not check the password. Try again.") from error


def _exchange(question: bytes, process: Popen[bytes]) -> object:
    assert process.stdin and process.stdout
    process.stdin.write(question + b"\n")
    process.stdin.flush()
    return json.loads(process.stdout.readline())
