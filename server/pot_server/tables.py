"""All the tables of a server: opening them, and bringing them into memory when someone comes."""

import hmac
import logging
import secrets
import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure

from pot.engine import answering
from pot.engine.luck import Keying
from pot.errors import PotError
from pot.protocol.messages import Goodbye
from pot_server.bot_pool import Workers
from pot_server.bots import Pools
from pot_server.checking import Checked, check
from pot_server.credentials import Invitations, derive, operator_secret
from pot_server.frames import framed
from pot_server.full import FULL, GRACE, FullRoom
from pot_server.journals import Header
from pot_server.owners import Owners, Unavailable
from pot_server.packages import Packages, Shelved
from pot_server.replays import Replays
from pot_server.resuming import decoded, encoded_set_up, resumed
from pot_server.revisions import Revisions
from pot_server.room import Room
from pot_server.settings import MB, Settings
from pot_server.sql import SqlError
from pot_server.writer import Writer

T = TypeVar("T")

_FREED_AT_ONCE = 50

_log = logging.getLogger(__name__)


class Tables:
    def __init__(self, reactor: Any, writer: Writer, owners: Owners) -> None:
        self._reactor = reactor
        self._writer = writer
        self.owners = owners
        owners.on_loss.append(self._drop_all)
        self.limits = Settings()
        self.invitations = Invitations(writer.store.key)
        self.revisions = Revisions(self, writer)
        self.replays = Replays(reactor, writer, self.revisions, self.in_thread)
        self.packages = Packages(self, writer.store.zips)
        self.package, self.unzip = self.packages.get, self.packages.unzip
        self.pools = Pools(Workers(reactor), Workers(reactor, 1))
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, list[Deferred[Room]]] = {}
        """Those who wait for each table, in the order that they came."""
        self._stocking = DeferredLock()
        """Keeps a package from being dropped between its storing and its table's."""
        self._checking = DeferredLock()
        self._threads = 0
        self._purge_due = True

    @property
    def rooms(self) -> Mapping[str, Room]:
        """Those in memory."""
        return self._rooms

    def secret(self, table: str = "") -> str:
        """The secret in the invite of a table's host or, with no table, in the server's own."""
        return self.invitations.secret(table, "host") if table else operator_secret(self._writer.store.key)

    def admits(self, secret: str, renewal: str) -> bool:
        """Whether it is that of the server's own invite."""
        return hmac.compare_digest(operator_secret(self._writer.store.key, renewal).encode(), secret.encode())

    async def shelve(self, zipped: bytes) -> Checked:
        """Check a package and keep it, until `unshelve`. Raises PotError."""
        self.need_disk(len(zipped))
        async with self._checking:
            checked = await deferToThreadPool(self._reactor, self._reactor.getThreadPool(), check, zipped)
            self.need_disk(len(zipped))
            zips = self._writer.store.zips
            await zips.db.call(partial(zips.put, checked.hash, zipped, shelved=True))
        return checked

    async def unshelve(self, content_hash: str) -> None:
        """The package goes as soon as no table uses it."""
        zips = self._writer.store.zips
        await zips.db.call(partial(zips.unshelve, content_hash))
        await self._drop_unused(content_hash)

    async def delete(self, table: str, reason: str = "This table has been closed.") -> None:
        """For good. Those who are at it are sent away with the reason. Raises Elsewhere."""
        await self.owners.claim(table)
        await self._writer.call(partial(self._writer.store.delete, table))
        if table in self._loading:
            with suppress(PotError, Unavailable):
                await self.room(table)
        if room := self._rooms.pop(table, None):
            room.drop(Goodbye.FINAL, reason)
        self._purge_due = True
        _log.info("Deleted a table", extra={"table": table})

    def need_disk(self, size: int) -> None:
        """Raises PotError unless something new of this size leaves the disk's reserve alone."""
        if self.free_disk() - size < self.limits.free_mb * MB:
            raise PotError("The server's disk is nearly full. Tell whoever runs it.")

    def need_room(self, room: Room, size: int) -> None:
        """Raises PotError unless a table may store so much more."""
        self.need_disk(size)
        if self._writer.sizes[room.number] + size > self.limits.table_mb * MB:
            raise PotError(FULL)

    def _is_half_full(self, number: int) -> bool:
        return self._writer.sizes[number] > self.limits.table_mb * MB / 2

    def free_disk(self) -> int:
        if self._writer.store.shared:
            return sys.maxsize  # The disk is the database's, which refuses what it cannot store.
        try:
            return 0 if self._writer.adrift else shutil.disk_usage(self._writer.store.path).free
        except OSError:
            return 0  # The folder has gone, and what is written there would be lost.

    async def open(
        self,
        shelved: Shelved,
        seats: int,
        options: Mapping[str, str],
        standing: bool = False,
        saved: bytes = b"",
        playtest: bool = False,
    ) -> str:
        """Store a new table, and give its id. A standing table is the same one after every restart."""
        package = shelved.package
        chosen = await self.in_thread(package.chosen, options)
        header = Header(package.hash, seats, chosen, secrets.token_bytes(32), playtest)
        table = (
            derive(self._writer.store.key, f"{package.hash} {seats} {chosen}")[:16]
            if standing
            else secrets.token_hex(8)
        )
        first = await self.in_thread(encoded_set_up, package, header, saved)
        async with self._stocking:
            if not standing:
                self.need_disk(len(shelved.zipped) + len(first))
            try:
                await self._store(table, header, first, shelved.zipped)
            except PotError:  # Another process dropped the package, as unused, between the two steps.
                await self._store(table, header, first, shelved.zipped)
        self._writer.wrote(8 + (len(first) >> 10))
        _log.info("Opened a table", extra={"table": table, "game": package.name, "seats": seats})
        return table

    async def _store(self, table: str, header: Header, first: bytes, zipped: bytes) -> None:
        store = self._writer.store
        await store.zips.db.call(partial(store.zips.put, header.package, zipped))
        await self._writer.call(partial(store.create, table, header, first))

    async def room(self, table: str) -> Room:
        """Raises Elsewhere if another process has it."""
        if (room := self._rooms.get(table)) and not room.dropped:
            return room
        loaded: Deferred[Room] = Deferred()
        waiting = self._loading.setdefault(table, [])
        waiting.append(loaded)
        if len(waiting) == 1:
            Deferred.fromCoroutine(self._load(table)).addBoth(self._loaded, table)
        return await loaded

    def _loaded(self, result: Room | Failure, table: str) -> None:
        if isinstance(result, Room):
            self._rooms[table] = result
        elif not result.check(Unavailable):  # type: ignore[no-untyped-call]
            self.owners.release(table)
        for waiter in self._loading.pop(table):
            if isinstance(result, Room):
                waiter.callback(result)
            else:
                waiter.errback(result)

    def tell_all(self, message: Struct) -> None:
        data = framed(message)
        for room in self._rooms.values():
            for client in room.clients.values():
                room.send(client, data)

    def sweep(self) -> None:
        """Let go of deserted tables, of packages that only they used, and of what the silent hold."""
        sizes, limit = self._writer.sizes, self.limits.table_mb * MB
        gone = []
        for table, room in self._rooms.items():
            if sizes[room.number] > (limit + GRACE if type(room) is FullRoom else limit) and not room.dropped:
                _log.info("A table has stored all that it may", extra={"table": table})
                room.drop(Goodbye.RETRY, FULL)
            if room.dropped or room.idle:
                gone.append(table)
            else:
                room.release_silent()
        # Freeing takes time, so a crowd that leaves at once is cleared in several sweeps.
        for table in gone[:_FREED_AT_ONCE]:
            self.let_go(table)
        self.packages.keep_only({room.header.package for room in self._rooms.values()})
        self.revisions.keep_only({room.number for room in self._rooms.values()})
        # Games that are under way may use half of the reserve.
        was, self._writer.cramped = self._writer.cramped, self.free_disk() < self.limits.free_mb * MB / 2
        if self._writer.cramped and not was:
            _log.error("Play must wait: %s", self._writer.trouble)
        if self._purge_due and not self.owners.trouble:
            self._purge_due = False
            Deferred.fromCoroutine(self._purge())

    def let_go(self, table: str) -> None:
        """Of a room that is idle or dropped. Among many processes, the next to be asked for it takes it."""
        room = self._rooms.pop(table)
        room.alarm.stop()
        if table not in self._loading:
            self._writer.sizes.pop(room.number, None)
            if self.owners.id:
                room.dropped = True
                self.owners.release(table)

    def _drop_all(self) -> None:
        for table, room in list(self._rooms.items()):
            room.drop(Goodbye.RETRY, "The server has lost touch with its database.")
            self.let_go(table)
        self._purge_due = True

    async def _purge(self) -> None:
        """In small commits, between which the other tables' moves are stored."""
        try:
            while (package := await self._writer.call(self._writer.store.purge)) is not None:
                self._writer.wrote(200)
                if package:
                    await self._drop_unused(package)
        except SqlError as error:
            _log.error("Could not clear away a deleted table: %s", error)

    async def _drop_unused(self, package: str) -> None:
        store = self._writer.store
        async with self._stocking:
            if not await self._writer.call(partial(store.uses, package)):
                await store.zips.db.call(partial(store.zips.drop, package))

    async def _load(self, table: str) -> Room:
        id, interrupted = self.owners.id, await self.owners.claim(table)
        stored = await self._writer.call(partial(self._writer.store.load, table))
        if not stored or not (shelved := await self.package(stored.header.package)):
            raise PotError("The server no longer has this table.")
        limit = self.limits.table_mb * MB
        if stored.size > limit + GRACE:
            raise PotError("This table has stored more than the server allows. Ask whoever runs it.")
        snapshot = await self.in_thread(decoded, stored.snapshot)
        package = await self.revisions.revised(shelved.package, stored.number, snapshot.editions)
        sitting = await self.in_thread(resumed, package, stored, snapshot)
        header, round = stored.header, sitting.luck.keying.round
        if header.restored:
            header = header.rekeyed(round)
            sitting.share = header.share
            await self._writer.call(partial(self._writer.store.set_header, stored.number, header))
        self.owners.confirm(id)
        clock, kind = self._reactor.seconds, FullRoom if stored.size > limit else Room
        self._writer.sizes[stored.number] = stored.size
        room = kind(stored.number, header, package, shelved.zipped, sitting, self._writer, clock)
        room.since_snapshot = len(stored.entries)
        room.bots.pools = None if kind is FullRoom else self.pools
        if header.retired and header.retired[-1][0] == round:
            room.commit(answering.rekey(sitting, Keying(round + 1), clock()))
        room.half_full = partial(self._is_half_full, room.number)
        room.enact = partial(self.revisions.enact, room)
        room.wake(self._reactor, clock() if interrupted else self.owners.since)
        return room

    def in_thread(self, function: Callable[..., T], *args: Any) -> "Deferred[T]":
        """For work in Python. Meanwhile the reactor gets the interpreter back as soon as it asks."""
        self._count_threads(None, 1)
        work = deferToThreadPool(self._reactor, self._reactor.getThreadPool(), function, *args)
        return work.addBoth(self._count_threads, -1)

    def _count_threads(self, result: T, change: int) -> T:
        self._threads += change
        # At the usual 5 ms, each of the reactor's system calls would cost it that long.
        sys.setswitchinterval(0.00002 if self._threads else 0.005)
        return result
