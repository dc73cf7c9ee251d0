"""The games that a club's tables can be opened with: those that are installed, and members' uploads."""

import logging
from functools import partial

from twisted.internet.defer import CancelledError, Deferred, DeferredLock

from pot import package as packages
from pot.errors import PotError
from pot.protocol.lobby import ListShelf, Upload
from pot.protocol.lobby_rows import Game, Shelf
from pot_server import zips
from pot_server.club import accounts, people, versions
from pot_server.club.accounts import Account
from pot_server.database import Database
from pot_server.line import Line
from pot_server.packages import Shelved
from pot_server.settings import MB, Settings
from pot_server.sql import Sql
from pot_server.tables import Tables

_ARRIVING = 2 * packages.MAX_BYTES
"""The bytes of all uploads that are under way."""
_SLOWEST = 50_000
"""Bytes a second."""
_MARK = "UPDATE packages SET shelved = ? WHERE hash = ?"
"""Processes share no `_stocking`, but in PostgreSQL a package's mark and its record can share a commit."""

_log = logging.getLogger(__name__)


class Shelves:
    def __init__(self, db: Database, tables: Tables, stored: zips.Zips, settings: Settings) -> None:
        self._zips = stored
        self._db = db
        self._tables = tables
        self._settings = settings
        self._installed = packages.bundled()
        self._bundled: dict[str, tuple[Game, str]] = {}
        self._loading = DeferredLock()
        self._stocking = DeferredLock()
        """Keeps a package from being tidied away between its storing and its record."""
        self._arriving: dict[int, int] = {}
        self._fetching: dict[Line, Deferred[bytes]] = {}

    async def page(self, member: int, request: ListShelf) -> Shelf:
        games, used = await self._db.read(
            lambda sql: (versions.page(sql, request), versions.used(sql, member))
        )
        bundled = []
        for name in self._installed:
            if request.game in ("", name) and not request.after:
                try:
                    bundled.append((await self._described(name))[0])
                except PotError as error:
                    _log.warning("Cannot offer %s: %s", name, error)
        return Shelf(bundled + games, used, self._settings.member_shelf_mb * MB)

    async def take(self, game: str, version: int) -> tuple[Game, Shelved]:
        if game in self._installed:
            card, content_hash = await self._described(game)
            return card, await self._tables.package(content_hash) or await self._tables.in_thread(
                _zipped, game
            )
        card, content_hash = await self._db.read(lambda sql: versions.find(sql, game, version))
        if not (shelved := await self._tables.package(content_hash)):
            raise PotError(versions.UNKNOWN)
        return card, shelved

    async def receive(self, line: Line, account: Account, request: Upload) -> Game:
        if request.size > packages.MAX_BYTES:
            raise PotError(f"A package may have {packages.MAX_BYTES >> 20} MB at most.")
        people.check_picture(request.picture)
        self._tables.need_disk(request.size)
        await self._db.read(lambda sql: versions.check_room(sql, account.id, request.size, self._settings))
        if account.id in self._arriving or sum(self._arriving.values()) + request.size > _ARRIVING:
            raise PotError("Another upload is under way. Try again when it is done.")
        self._arriving[account.id] = request.size
        try:
            return await self._stock(await self._fetch(line, request.size), request)
        finally:
            del self._arriving[account.id]

    def abandon(self, line: Line) -> None:
        if fetching := self._fetching.get(line):
            fetching.cancel()

    async def tidy(self, package: str) -> None:
        """Let a package go, if the shelf no longer offers it."""
        async with self._stocking:
            await self._release(package)

    async def _fetch(self, line: Line, size: int) -> bytes:
        fetching = self._fetching[line] = Deferred.fromCoroutine(line.fetch(size))
        timer = line.reactor.callLater(0 if line.closed else 30 + size / _SLOWEST, fetching.cancel)
        try:
            return await fetching
        except CancelledError:
            raise PotError("The upload was too slow.") from None
        finally:
            del self._fetching[line]
            if timer.active():
                timer.cancel()

    async def _stock(self, zipped: bytes, request: Upload) -> Game:
        def add(sql: Sql) -> Game:
            owner = accounts.authenticate(sql, request.session)
            if self._db.url:
                zips.hold(sql, checked.hash)
                sql.execute(_MARK, [1, checked.hash])
            return versions.add(sql, owner, checked, request.picture, self._settings)

        async with self._stocking:
            checked = await self._tables.shelve(zipped)
            try:
                return await self._db.run(add)
            finally:
                await self._release(checked.hash)

    async def _release(self, package: str) -> None:
        def tidy(sql: Sql) -> bool:
            if not (offered := versions.tidy(sql, package)) and self._db.url:
                sql.execute(_MARK, [0, package])
            return offered

        if await self._db.run(tidy):
            return
        if self._db.url:
            await self._zips.db.call(partial(self._zips.drop, package))
        else:
            await self._tables.unshelve(package)

    async def _described(self, name: str) -> tuple[Game, str]:
        """Not at the start, which it would slow."""
        if name not in self._bundled:
            async with self._loading:
                if name not in self._bundled:
                    self._bundled[name] = await self._tables.in_thread(_describe, name)
        return self._bundled[name]


def _describe(name: str) -> tuple[Game, str]:
    it = packages.load(name)
    return Game(name, it.name, it.about, it.seats, it.default_seats, it.choices), it.hash


def _zipped(name: str) -> Shelved:
    package = packages.load(name)
    return Shelved(package, package.zipped())
