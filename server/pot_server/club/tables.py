"""The club's tables: opening and leaving them, who comes in, and keeping their listings true."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace
from twisted.internet.defer import Deferred, DeferredLock, FirstError, gatherResults

from pot.errors import PotError
from pot.package import printable
from pot.protocol.lobby import CreateTable
from pot.protocol.lobby_rows import Listing
from pot.protocol.messages import Goodbye
from pot_server.club import accounts, attendance, listings, moderation, seating
from pot_server.club.accounts import Account
from pot_server.club.schema import one
from pot_server.line import Line, NotLoggedIn
from pot_server.membership import Member
from pot_server.room import Room
from pot_server.sql import Sql
from pot_server.store import NOBODY

if TYPE_CHECKING:
    from pot_server.club.club import Club

_AT_ONCE = 20
"""Listings in one commit."""


class ClubTables:
    def __init__(self, club: "Club") -> None:
        self._club = club
        self._db = club.db
        self._tables = club.server.tables
        self._clock = club.db.reactor.seconds
        self._stirred: dict[str, Room] = {}
        self._opening = DeferredLock()

    async def admit(self, line: Line, table: str, session: str, invited: bool) -> Member | None:
        def look(sql: Sql) -> Account | None:
            if not (listing := listings.find(sql, table)):
                if (
                    one(sql, "SELECT 1 FROM effects WHERE kind = 'close' AND subject = ?", table)
                    or not invited
                ):
                    raise PotError(listings.UNKNOWN)
                return None
            if not session:
                if self._club.settings.access != "guests":
                    raise NotLoggedIn(
                        "This table is in a club. Log in there first, or ask for the club's invite."
                    )
                return None
            account = self._club.authenticate(sql, session)
            if not (invited or listings.is_open_to(sql, account.id, listing)):
                raise PotError(listings.UNKNOWN)
            return account

        if not (invited or session) or not (account := await self._db.read(look)):
            return None
        # With no wait since the snapshot, so that a ban which it missed finds this link.
        self._club.presence.add(account, line, session, table)
        return Member(seating.key(account.id), account.display)

    async def renewal(self, kind: str) -> str:
        return await self._db.read(lambda sql: moderation.renewal(sql, kind))

    async def secret(self) -> str:
        return await self._db.run(moderation.club_secret)

    def follow(self, table: str, room: Room) -> None:
        self._stirred[table] = room
        room.sitting.rated = seating.only_members(room)

    def live(self, listing: Listing) -> Listing:
        """The stored number of those present lags by a round, so a table of our own is asked."""
        room = self._tables.rooms.get(listing.table)
        return replace(listing, present=len(room.clients)) if room else listing

    def fence(self, rooms: dict[str, Room]) -> Callable[[Sql, str], bool]:
        """For a job about to be queued: whether a room is still the last word on its table."""

        def owns(sql: Sql, table: str) -> bool:
            if owner := self._owner(sql, table):
                return owner == own
            # While this process was frozen, another may have taken the table, played on, and let it go.
            later = "SELECT 1 FROM entries WHERE tab = ? AND idx > ? LIMIT 1"
            return not (self._db.url and one(sql, later, *reached[table]))

        own = self._tables.owners.id
        reached = {table: (room.number, room.sitting.index) for table, room in rooms.items()}
        return owns

    def _owner(self, sql: Sql, table: str) -> int:
        return (self._db.url and one(sql, "SELECT owner FROM tables WHERE id = ?", table)) or NOBODY

    async def refresh(self, table: str) -> None:
        """Before deciding anything by a table's listing: have it and its results written, wherever it is."""

        def may_lag(sql: Sql) -> bool:
            unsettled = one(sql, "SELECT unsettled FROM listings WHERE id = ?", table)
            return unsettled is not None and (unsettled or self._owner(sql, table) != NOBODY)

        await self.flush(table)
        room = self._tables.rooms.get(table)
        if (not room or room.dropped) and await self._db.run(may_lag):
            await self._club.effects.ask("settle", table)

    async def flush(self, only: str = "") -> None:
        """Bring the listings up to date. However often a table has changed, it is written once."""
        due = iter([only] if only else list(self._stirred))
        while some := list(islice(due, _AT_ONCE)):
            rooms = {table: self._stirred.pop(table) for table in some if table in self._stirred}
            if rooms:
                # Both are queued at once, or a table could be closed before its last result was written.
                jobs = self._write(rooms), self._club.scorer.settle(rooms)
                try:
                    await gatherResults(list(map(Deferred.fromCoroutine, jobs)), consumeErrors=True)
                except FirstError as error:
                    self._stirred = rooms | self._stirred
                    error.subFailure.raiseException()

    async def _write(self, rooms: dict[str, Room]) -> None:
        def update(sql: Sql) -> list[tuple[Listing, list[int]]]:
            written = []
            for table in (each for each in rooms if owns(sql, each)):
                if census := counted.get(table):
                    attendance.keep(sql, own, table, census.crowd)
                    listing = listings.update(sql, census, club.settings)
                else:
                    attendance.keep(sql, None, table, 0)
                    listing = listings.find(sql, table)
                if listing:
                    written.append((listing, list(listings.places(sql, listing))))
            return written

        club, now, own, owns = self._club, self._clock(), self._tables.owners.id, self.fence(rooms)
        counted = {
            table: seating.census(table, room, now)
            for table, room in rooms.items()
            if not seating.in_doubt(room)
        }
        for listing, members in await self._db.run(update):
            club.recovery.due |= listing.table not in counted
            self._announce(listing, members)
            for member in members:
                club.presence.prune(member)

    def _announce(self, listing: Listing, members: list[int]) -> None:
        self._club.tell(members, "tables")
        if listing.privacy != "private":
            self._club.change("tables")

    async def create(self, account: Account, session: str, request: CreateTable) -> Listing:
        def add(sql: Sql) -> Listing:
            accounts.authenticate(sql, session)  # A ban may have come meanwhile.
            listings.check_room(sql, account.id, self._club.settings)  # Or a table, at another process.
            return listings.add(sql, listing, shelved.package.hash)

        async with self._opening:
            await self._db.read(lambda sql: listings.check_room(sql, account.id, self._club.settings))
            game, shelved = await self._club.shelves.take(request.game, request.version)
            seats = request.seats or game.default_seats
            table = await self._tables.open(shelved, seats, request.options)
            try:
                room = await self._tables.room(table)
                seating.seat_host(room, account.id, account.display, self._clock())
                if not await _stored(room):
                    raise PotError("The server could not store that table. Try again.")
                title = " ".join(printable(request.title).split())
                fields = seating.census(table, room, self._clock()).fields
                listing = Listing(
                    table, 0, title, game.game, game.name, request.privacy, seats=seats, **fields
                )
                listing = await self._db.run(add)
            except Exception:
                await self._tables.delete(table)
                raise
        self._announce(listing, [account.id])
        return replace(listing, place="seated")

    async def concede(self, member: int, table: str) -> bool:
        """Have a rated game decided and rated, since the member is ending it. As for `leave`."""
        room = await self._tables.room(table)
        room.watcher = partial(self.follow, table)  # Nobody may have come to it since it was loaded.
        self.follow(table, room)
        if not (seating.concede(room, member, self._clock()) and await _stored(room)):
            return False
        await self.flush(table)
        return True

    async def leave(self, member: int, table: str) -> bool:
        """False if it must be tried again. Raises Elsewhere unless this process can be the table's owner."""

        def give_up(sql: Sql) -> set[int] | None:
            if not (listing := listings.find(sql, table)):
                return None
            held = listings.places(sql, listing)
            listings.set_place(sql, member, listing, "left" if held.get(member) in ("seated", "left") else "")
            return {each for each, place in held.items() if place == "seated"}

        def close(sql: Sql) -> bool:
            if ours := owns(sql, table):
                moderation.close_table(sql, table)
            return ours

        with suppress(PotError):  # Even a table that cannot be read can be taken off a member's list.
            if not await self.concede(member, table):
                return False
        self._send_away(member, table)
        await self.flush(table)
        staying = await self._db.run(give_up)
        self._club.tell([member], "tables")
        if staying is None:
            return True
        room = await self._tables.room(table)
        owns = self.fence({table: room})
        if not seating.vacate(room, member, staying, self._clock()):
            return await self._db.run(close)
        stored = await _stored(room)
        await self._write({table: room})
        return stored

    def _send_away(self, member: int, table: str) -> None:
        for line, use in self._club.presence.lines(member).items():
            if use.table == table:
                line.dismiss(Goodbye.FINAL, "You have left this table.")


async def _stored(room: Room) -> bool:
    """Wait for its entries so far to be stored. False if it is dropped first."""
    index = room.sitting.index
    while room.on_disk < index and not room.dropped:
        await room.writer.call(lambda: None)
    return room.on_disk >= index
