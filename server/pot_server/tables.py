"""All the tables of a server: opening them, and bringing them into memory when someone comes."""

import hmac
import secrets
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec import DecodeError, msgpack
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure

from pot.engine import saving
from pot.engine.journal import Entry, Snapshot
from pot.engine.sitting import Sitting, first_snapshot
from pot.errors import PotError
from pot.package import Package, from_zip
from pot_server.editions import Editions
from pot_server.replays import Replays
from pot_server.room import Room
from pot_server.store import Damaged, Header, Stored
from pot_server.writer import Writer

T = TypeVar("T")


class Shelved(NamedTuple):
    package: Package
    zipped: bytes


class Tables:
    def __init__(self, reactor: Any, writer: Writer) -> None:
        self._reactor = reactor
        self._writer = writer
        self.editions = Editions(self, writer)
        self.replays = Replays(reactor, writer, self.editions)
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, list[Deferred[Room]]] = {}
        """Those who wait for each table, in the order that they came."""
        self._packages: dict[str, Shelved] = {}

    def secret(self, table: str = "") -> str:
        """The secret in a table's invite or, with no table, in the server's own."""
        return self._derive(f"invite {table}")[:32]

    def admits(self, table: str, secret: str) -> bool:
        return hmac.compare_digest(self.secret(table).encode(), secret.encode())

    async def package(self, content_hash: str) -> Shelved | None:
        if content_hash not in self._packages:
            zipped = await self._writer.call(partial(self._writer.store.package, content_hash))
            return await self.unzip(zipped) if zipped else None
        return self._packages[content_hash]

    async def unzip(self, zipped: bytes) -> Shelved:
        package = await self.in_thread(from_zip, zipped)
        return self._packages.setdefault(package.hash, Shelved(package, zipped))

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
        chosen = _chosen(package, options)
        header = Header(package.hash, seats, chosen, secrets.token_bytes(32), playtest)
        table = self._derive(f"{package.hash} {seats} {chosen}")[:16] if standing else secrets.token_hex(8)
        first = await self.in_thread(_first_snapshot, package, header, saved)
        await self._writer.call(partial(self._writer.store.create, table, header, shelved.zipped, first))
        return table

    async def room(self, table: str) -> Room:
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
        for waiter in self._loading.pop(table):
            if isinstance(result, Room):
                waiter.callback(result)
            else:
                waiter.errback(result)

    def sweep(self) -> None:
        """Let go of deserted tables, of packages that only they used, and of what the silent hold."""
        self._rooms = {table: room for table, room in self._rooms.items() if not (room.idle or room.dropped)}
        for room in self._rooms.values():
            room.release_silent()
        used = {room.header.package for room in self._rooms.values()}
        self._packages = {key: shelved for key, shelved in self._packages.items() if key in used}
        self.editions.keep_only({room.number for room in self._rooms.values()})

    async def _load(self, table: str) -> Room:
        stored = await self._writer.call(partial(self._writer.store.load, table))
        if not stored or not (shelved := await self.package(stored.header.package)):
            raise PotError("The server no longer has this table.")
        snapshot = await self.in_thread(_decoded, stored.snapshot)
        package = await self.editions.revised(shelved.package, stored.number, snapshot.editions)
        sitting = await self.in_thread(_resume, package, stored, snapshot)
        clock = self._reactor.seconds
        room = Room(stored.number, stored.header, package, shelved.zipped, sitting, self._writer, clock)
        room.since_snapshot = len(stored.entries)
        return room

    def in_thread(self, function: Callable[..., T], *args: Any) -> "Deferred[T]":
        return deferToThreadPool(self._reactor, self._reactor.getThreadPool(), function, *args)

    def _derive(self, purpose: str) -> str:
        return hmac.digest(self._writer.store.key, purpose.encode(), "sha256").hex()


def _chosen(package: Package, options: Mapping[str, str]) -> dict[str, str]:
    return {name: choices[0] for name, choices in package.options.items()} | dict(options)


def _first_snapshot(package: Package, header: Header, saved: bytes) -> bytes:
    game = package.game(header.seats, header.options)
    if not saved:
        return msgpack.encode(first_snapshot(game, header.key))
    table = saving.decode(saved)
    options = _chosen(package, table.options)  # A revision may have added some.
    if (table.package, table.seats, options) != (header.package, header.seats, header.options):
        raise PotError("That saved table is of another game than the one that was named.")
    return msgpack.encode(saving.restored(game, table, header.key))


def _decoded(snapshot: bytes) -> Snapshot:
    try:
        return msgpack.decode(snapshot, type=Snapshot)
    except (DecodeError, UnicodeError) as error:
        raise Damaged(error) from error


def _resume(package: Package, stored: Stored, snapshot: Snapshot) -> Sitting:
    header = stored.header
    game = package.game(header.seats, header.options)
    try:
        sitting = Sitting(game, header.key, snapshot)
        for entry in stored.entries:
            sitting.apply(msgpack.decode(entry, type=Entry))
    except (DecodeError, UnicodeError, LookupError) as error:
        raise Damaged(error) from error
    return sitting
