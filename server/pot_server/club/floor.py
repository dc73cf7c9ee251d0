"""The club's tables: opening and leaving them, who comes in, and keeping their listings true."""

from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace
from twisted.internet.defer import Deferred, DeferredLock

from pot.errors import PotError
from pot.package import printable
from pot.protocol.lobby import CreateTable
from pot.protocol.messages import Goodbye
from pot.protocol.records import Listing
from pot_server.club import accounts, listings, office, seating
from pot_server.club.accounts import Account
from pot_server.club.schema import one
from pot_server.database import Sql
from pot_server.line import Line, NotLoggedIn
from pot_server.membership import Member
from pot_server.room import Room

if TYPE_CHECKING:
    from pot_server.club.club import Club

_AT_ONCE = 20
"""Listings in one commit."""


class Floor:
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

        if not (invited or session) or not (account := await self._db.run(look)):
            return None
        self._club.presence.add(account, line, session, table)
        return Member(seating.key(account.id), account.display)

    async def renewal(self, kind: str) -> str:
        return await self._db.run(lambda sql: office.renewal(sql, kind))

    async def secret(self) -> str:
        return await self._db.run(office.club_secret)

    def follow(self, table: str, room: Room) -> None:
        self._stirred[table] = room

    def live(self, listing: Listing) -> Listing:
        """With who is there now, which is not stored, as a crash would make it untrue."""
        room = self._tables.rooms.get(listing.table)
        return replace(listing, present=len(room.clients)) if room else listing

    async def flush(self, only: str = "") -> None:
        """Bring the listings up to date. However often a table has changed, it is written once."""
        due = iter([only] if only else list(self._stirred))
        while some := list(islice(due, _AT_ONCE)):
            rooms = {table: self._stirred.pop(table) for table in some if table in self._stirred}
            if rooms:
                # Both are queued at once, or a table could be closed before its last result was written.
                jobs = self._write(rooms), self._club.scorer.settle(rooms)
                for job in list(map(Deferred.fromCoroutine, jobs)):
                    await job

    async def _write(self, rooms: dict[str, Room]) -> None:
        def update(sql: Sql) -> list[tuple[Listing, list[int]]]:
            written = filter(None, (listings.update(sql, each, self._club.settings) for each in counted))
            return [(each, list(listings.places(sql, each))) for each in written]

        now = self._clock()
        counted = [seating.census(table, room, now) for table, room in rooms.items() if not room.dropped]
        for listing, members in await self._db.run(update):
            self._club.tell(members, "tables")
            if listing.privacy != "private":
                self._club.crier.change("tables")

    async def create(self, account: Account, session: str, request: CreateTable) -> Listing:
        def add(sql: Sql) -> Listing:
            accounts.authenticate(sql, session)  # A ban may have come meanwhile.
            return listings.add(sql, listing, shelved.package.hash)

        async with self._opening:
            await self._db.run(lambda sql: listings.check_room(sql, account.id, self._club.settings))
            game, shelved = await self._club.shelves.take(request.game, request.version)
            seats = request.seats or game.default_seats
            table = await self._tables.open(shelved, seats, request.options)
            try:
                room = await self._tables.room(table)
                seating.seat_host(room, account.id, account.display, self._clock())
                await self._club.server.writer.call(lambda: None)  # The seat is stored before the listing.
                title = " ".join(printable(request.title).split())
                fields = seating.census(table, room, self._clock()).fields
                listing = Listing(
                    table, 0, title, game.game, game.name, request.privacy, seats=seats, **fields
                )
                listing = await self._db.run(add)
            except Exception:
                await self._tables.delete(table)
                raise
        self._club.tell([account.id], "tables")
        if listing.privacy != "private":
            self._club.crier.change("tables")
        return replace(listing, place="seated")

    async def leave(self, member: int, table: str) -> None:
        def give_up(sql: Sql) -> set[int] | None:
            if not (listing := listings.find(sql, table)):
                return None
            held = listings.places(sql, listing)
            sat = held.get(member) in ("seated", "left")
            listings.set_place(sql, member, listing, "left" if sat else "")
            return {each for each, place in held.items() if place == "seated"} if sat else None

        self._send_away(member, table)
        await self.flush(table)
        staying = await self._db.run(give_up)
        self._club.tell([member], "tables")
        if staying is None:
            return
        room = await self._tables.room(table)
        if seating.vacate(room, member, staying, self._clock()):
            await self._write({table: room})
        else:
            await self._db.run(lambda sql: office.close_table(sql, table))

    def _send_away(self, member: int, table: str) -> None:
        for line, use in self._club.presence.lines(member).items():
            if use.table == table:
                line.dismiss(Goodbye.FINAL, "You have left this table.")
