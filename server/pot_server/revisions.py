"""The packages that a table has had. Each is the one before, with the files of a revision's entry."""

import logging
from collections.abc import Sequence, Set
from functools import partial
from typing import TYPE_CHECKING

from msgspec import DecodeError, msgpack
from twisted.internet.defer import Deferred, DeferredLock

from pot.engine import rewriting
from pot.engine.consent import Proposal
from pot.engine.journal import Edition, Entry, Revision
from pot.engine.players import Player
from pot.engine.referee import Referee
from pot.errors import PotError
from pot.model.game import Game
from pot.model.matching import Matching
from pot.package import MAX_BYTES, Package
from pot.protocol import patches
from pot.protocol.messages import Revise
from pot.protocol.rulebook import referee_for
from pot_server.packages import weight
from pot_server.room import Room
from pot_server.store import Damaged
from pot_server.writer import Writer

if TYPE_CHECKING:
    from pot_server.tables import Tables

_AT_HAND = 3
"""How many of a table's earlier packages stay in memory."""

_log = logging.getLogger(__name__)


class Revisions:
    """Packages are built off the reactor, and one at a time for the whole server."""

    def __init__(self, tables: "Tables", writer: Writer) -> None:
        self._tables = tables
        self._writer = writer
        self._turn = DeferredLock()
        self._packages: dict[int, dict[str, Package]] = {}
        """By table and hash, the latest used last."""
        self._patches: dict[int, tuple[tuple[str, str], bytes]] = {}
        """Each table's last patch, which all its clients fetch, chunk by chunk."""

    def keep_only(self, tables: Set[int]) -> None:
        self._packages = {number: each for number, each in self._packages.items() if number in tables}
        self._patches = {number: each for number, each in self._patches.items() if number in tables}

    def admit(self, room: Room, token: str, request: Revise) -> Player:
        """The host. Raises PotError for anyone else, and at an ordinary table."""
        if not room.header.playtest:
            raise PotError("Only a table that was opened as a playtest can be revised.")
        if not (player := room.sitting.players.with_token(token)) or not player.host:
            raise PotError("Only the host can revise the game.")
        if request.size > MAX_BYTES:
            raise PotError(f"A package may have {MAX_BYTES >> 20} MB at most.")
        self._tables.need_room(room, request.size)
        return player

    async def revise(self, table: str, token: str, request: Revise, patch: bytes) -> Room:
        """Raises PotError, and leaves the table as it is, for a package that it cannot go on with."""
        async with self._turn:
            room = await self._tables.room(table)
            earlier = room.package
            if earlier.hash == request.package:
                return room
            base = await self._package(room, request.base)
            package, revision, matching, referee = await self._tables.in_thread(
                _prepare, room, base, patch, request.package
            )
            # The table may have left memory meanwhile, and with it a revision that could not be stored.
            room = await self._tables.room(table)
            if room.package.hash != earlier.hash:
                raise PotError("The server could not store the last revision. Try again.")
            self._make_room(room, package, revision)
            room.revise(self.admit(room, token, request), package, revision, matching, referee)
            self._left_behind(room, earlier, revision)
            return room

    def enact(self, room: Room) -> None:
        """Check the rules that a table has agreed to, and then bring them in or say why not."""
        if proposal := rewriting.agreed(room.sitting):
            Deferred.fromCoroutine(self._enact(room, proposal))

    async def _enact(self, room: Room, proposal: Proposal) -> None:
        def wanted() -> bool:
            # A room that has left memory takes it up again when it is next loaded.
            there = not room.dropped and room in self._tables.rooms.values()
            return there and rewriting.agreed(room.sitting) is proposal

        async with self._turn:
            earlier = room.package
            try:
                package, revision, referee = await self._tables.in_thread(_rewritten, room, proposal.rules)
                if wanted():
                    self._make_room(room, package, revision)
                    room.rewrite(package, revision, referee)
                    self._left_behind(room, earlier, revision)
            except PotError as error:
                if wanted():
                    room.commit(rewriting.give_up(room.sitting, str(error).partition("\n")[0], room.clock()))
            except Exception:
                _log.exception("Could not change a table's rules")
                if wanted():
                    room.commit(
                        rewriting.give_up(room.sitting, "The server's log has the cause.", room.clock())
                    )

    def _make_room(self, room: Room, package: Package, revision: Revision) -> None:
        size = sum(len(data or b"") for data in revision.files.values())
        self._tables.need_room(room, size)
        self._tables.packages.need_memory(weight(package) - weight(room.package))
        self._writer.wrote(size >> 10)

    def _left_behind(self, room: Room, earlier: Package, revision: Revision) -> None:
        self._keep(room, earlier)
        self._patches[room.number] = (earlier.hash, revision.package), msgpack.encode(revision.files)

    async def patch(self, room: Room, base: str, package: str) -> bytes:
        ends, patch = self._patches.get(room.number, (None, b""))
        if ends != (base, package):
            async with self._turn:
                both = await self._package(room, base), await self._package(room, package)
                patch = await self._tables.in_thread(patches.between, *both)
                self._patches[room.number] = (base, package), patch
        return patch

    async def game_at(self, room: Room, index: int) -> Game:
        """The game that was played just after an entry."""
        editions, header = room.sitting.editions, room.header
        if not editions or editions[-1].index <= index:
            return room.sitting.table.game
        wanted = next((each.package for each in reversed(editions) if each.index <= index), header.package)
        async with self._turn:
            package = await self._package(room, wanted)
            return await self._tables.in_thread(package.game, header.seats, header.options)

    async def revised(self, first: Package, table: int, editions: Sequence[Edition]) -> Package:
        """A table's first package after these revisions."""
        if not editions:
            return first
        files: dict[str, bytes | None] = {}
        # One at a time, so that the other tables' commits need not wait for them all.
        for edition in editions:
            files |= await self._writer.call(partial(self._files, table, edition.index))
        package = await self._tables.in_thread(first.revised, files)
        if await self._tables.in_thread(lambda: package.hash) != editions[-1].package:
            raise Damaged("its revisions do not lead to its package")
        return package

    async def _package(self, room: Room, content_hash: str) -> Package:
        if content_hash == room.package.hash:
            return room.package
        if not (package := self._packages.get(room.number, {}).get(content_hash)):
            editions = room.sitting.editions
            hashes = [room.header.package, *(each.package for each in editions)]
            if content_hash not in hashes or not (first := await self._tables.package(hashes[0])):
                raise PotError("This table has never had that package.")
            package = await self.revised(first.package, room.number, editions[: hashes.index(content_hash)])
        self._keep(room, package)
        return package

    def _keep(self, room: Room, package: Package) -> None:
        kept = self._packages.setdefault(room.number, {})
        kept.pop(package.hash, None)
        kept[package.hash] = package
        if len(kept) > _AT_HAND:
            del kept[next(iter(kept))]

    def _files(self, table: int, index: int) -> dict[str, bytes | None]:
        try:
            revision = msgpack.decode(self._writer.store.entry(table, index), type=Entry).revision
        except (DecodeError, UnicodeError) as error:
            raise Damaged(error) from error
        if not revision:
            raise Damaged("a revision is missing")
        return revision.files


def _rewritten(room: Room, text: str) -> tuple[Package, Revision, Referee]:
    earlier = room.package
    package = earlier.rewritten(text)
    if not (files := package.changes_from(earlier)):
        raise PotError("Those are the rules already.")
    return (
        package,
        Revision(package.hash, files, agreed=True),
        referee_for(package, room.header.seats, room.header.options),
    )


def _prepare(
    room: Room, base: Package, patch: bytes, content_hash: str
) -> tuple[Package, Revision, Matching, Referee]:
    """All of a revision that does not depend on where the pieces lie."""
    package, header = patches.applied(base, patch, content_hash), room.header
    try:
        game = package.game(header.seats, header.options)
    except PotError as error:
        raise PotError(f"The package no longer offers this table's players or options: {error}.") from error
    files = dict(package.changes_from(room.package))
    pictures = {path for path in files if not path.endswith((".yaml", ".csv"))}
    _ = game.traits  # Built here, and not in the reactor's first view.
    matching = Matching(room.sitting.table.game, game, pictures)
    return (
        package,
        Revision(content_hash, files),
        matching,
        referee_for(package, header.seats, header.options),
    )
