"""The packages that a client needs at a table. Of its later ones, only what changed is fetched."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool

from pot import folders
from pot.client.wire import Wire
from pot.errors import PotError
from pot.model.game import Game
from pot.package import MAX_BYTES, Cache, Package, from_zip
from pot.protocol import patches
from pot.protocol.messages import CHUNK, Fetch, Past, ToClient, Welcome
from pot.protocol.proof import MAX_JOURNAL

T = TypeVar("T")


def in_thread(reactor: Any, function: Callable[..., T], *args: Any) -> "Deferred[T]":
    return deferToThreadPool(reactor, reactor.getThreadPool(), function, *args)


class Shelf:
    """The messages that come while it fetches are added to `early`."""

    def __init__(self, reactor: Any, package: Package | None, say: Callable[[str], object]) -> None:
        self._reactor = reactor
        self._say = say
        self._cache = Cache(folders.cache() / "packages")
        self._spare = package
        """One that is likely to be asked for: the host's own, or the last of the replay."""
        self._playing: Package | None = None
        self._welcome: Welcome | None = None
        self._opened: Package | None = None

    @property
    def playing(self) -> Package:
        assert self._playing, "wait to be seated"
        return self._playing

    @property
    def first(self) -> Package:
        """The one that the table was opened with, from which its journal starts."""
        assert self._opened, "wait to be seated"
        return self._opened

    def offer(self, package: Package) -> Package:
        """Keep a package that the table is about to go over to. Gives the one in play."""
        self._spare = package
        return self.playing

    async def journal(self, wire: Wire, round: int, held: tuple[int, int], early: deque[ToClient]) -> bytes:
        return await self._fetch(wire, Fetch(0, proof=round, held=held), early, MAX_JOURNAL)

    async def in_play(self, wire: Wire, welcome: Welcome, early: deque[ToClient]) -> Package:
        self._welcome = welcome
        self._opened = self._opened or await self._first(wire, welcome, early)
        self._playing = self._playing or self._opened
        self._playing = await self._edition(wire, welcome.revision, early)
        return self._playing

    async def at(self, wire: Wire, past: Past, early: deque[ToClient]) -> tuple[Package, Game]:
        assert self._playing and self._welcome
        package = await self._edition(wire, past.revision, early) if past.view else self._playing
        if package is not self._playing:
            self._spare = package
        return package, self._game(package)

    async def _first(self, wire: Wire, welcome: Welcome, early: deque[ToClient]) -> Package:
        """The package that the table was opened with: the one in hand, a cached one, or else the server's."""
        if self._spare and self._spare.hash == welcome.package:
            return self._spare
        if cached := await in_thread(self._reactor, self._cache.get, welcome.package):
            return cached
        if welcome.size > MAX_BYTES:
            raise PotError("The table's package is too large.")
        zipped = await self._fetch(wire, Fetch(0), early, welcome.size)
        return await in_thread(self._reactor, self._keep, zipped, welcome.package)

    async def _edition(self, wire: Wire, revision: str, early: deque[ToClient]) -> Package:
        assert self._playing and self._welcome
        base, wanted = self._playing, revision or self._welcome.package
        if base.hash == wanted:
            return base
        if not (package := self._spare) or package.hash != wanted:
            patch = await self._fetch(wire, Fetch(0, patch=(base.hash, wanted)), early)
            package = await in_thread(self._reactor, patches.applied, base, patch, wanted)
        await in_thread(self._reactor, lambda: self._game(package).traits)  # Or the window would build them.
        return package

    def _game(self, package: Package) -> Game:
        assert self._welcome
        return package.game(self._welcome.seats, self._welcome.options)

    async def _fetch(self, wire: Wire, wanted: Fetch, early: deque[ToClient], size: int = MAX_BYTES) -> bytes:
        data = bytearray()
        while len(data) < size:
            if wanted == Fetch(0):
                self._say(f"Fetching the game: {len(data) / size:.0%}")
            wire.send(replace(wanted, offset=len(data)))
            while not isinstance(message := await wire.receive(), bytes):
                early.append(message)
            data += message
            if len(message) < CHUNK:
                break
        return bytes(data)

    def _keep(self, zipped: bytes, content_hash: str) -> Package:
        package = from_zip(zipped)
        if package.hash != content_hash:
            raise PotError("The server sent another package than the one that it named.")
        with suppress(OSError, PotError):  # With no cache, it is only fetched again next time.
            self._cache.put(package)
        return package
