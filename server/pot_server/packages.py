"""The packages that are in memory: one copy of each, loaded one at a time, within a limit."""

from collections.abc import Set
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from twisted.internet.defer import DeferredLock

from pot.errors import PotError
from pot.package import Package, from_zip
from pot_server.settings import MB
from pot_server.zips import Zips

if TYPE_CHECKING:
    from pot_server.tables import Tables

_PIECE_BYTES = 500
_RULE_BYTES = 250


class Shelved(NamedTuple):
    package: Package
    zipped: bytes


class Packages:
    def __init__(self, tables: "Tables", zips: Zips) -> None:
        self._tables = tables
        self._zips = zips
        self._turn = DeferredLock()
        self._loaded: dict[str, Shelved] = {}
        self._weights: dict[str, int] = {}

    @property
    def size(self) -> int:
        """About how many bytes they take, with the revisions that are in play."""
        revised = [room.package for room in self._tables.rooms.values() if room.sitting.editions]
        return sum(self._weights.values()) + sum(map(weight, revised))

    def need_memory(self, size: int) -> None:
        if self.size + size > self._tables.limits.packages_mb * MB:
            raise PotError("The server has no memory to spare for another package. Try again later.")

    async def get(self, content_hash: str) -> Shelved | None:
        if content_hash not in self._loaded:
            async with self._turn:
                if content_hash not in self._loaded:
                    zipped = await self._zips.db.call(partial(self._zips.get, content_hash))
                    return await self._load(zipped) if zipped else None
        return self._loaded[content_hash]

    async def unzip(self, zipped: bytes) -> Shelved:
        async with self._turn:
            return await self._load(zipped)

    def keep_only(self, hashes: Set[str]) -> None:
        for unused in self._loaded.keys() - hashes:
            del self._loaded[unused], self._weights[unused]

    async def _load(self, zipped: bytes) -> Shelved:
        self.need_memory(len(zipped))
        package, content_hash = await self._tables.in_thread(_hashed, zipped)
        if content_hash not in self._loaded:
            self.need_memory(size := weight(package) + len(zipped))
            self._loaded[content_hash], self._weights[content_hash] = Shelved(package, zipped), size
        return self._loaded[content_hash]


def weight(package: Package) -> int:
    return (
        sum(map(len, package.files.values()))
        + _PIECE_BYTES * len(package.origins())
        + _RULE_BYTES * package.rule_work
    )


def _hashed(zipped: bytes) -> tuple[Package, str]:
    package = from_zip(zipped)
    if package.written:
        _ = package.module  # Made here, and not in the reactor.
    return package, package.hash
