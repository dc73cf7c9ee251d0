"""The lobby's list of tables: who is shown each, and who has a place there.

A row's `audience` is everyone, nobody, or the member whose friends see it. Every page is read from an index.
"""

from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from pot.errors import PotError
from pot.protocol.lobby import PAGE, ListTables
from pot.protocol.lobby_rows import Listing
from pot_server.club import people
from pot_server.club.schema import cause, one
from pot_server.settings import Settings
from pot_server.sql import Sql

MAX_PLACES = 300
"""At one table."""
UNKNOWN = "There is no such table, or you are not invited to it."
_EVERYONE, _NOBODY = 0, -1

_decode = json.Decoder(Listing).decode


class Census(NamedTuple):
    """What a table's room says of it."""

    table: str
    fields: dict[str, Any]
    """Of its Listing."""
    seated: set[int]
    """Members, and the host even without a seat."""
    present: set[int]
    kicked: set[int]
    crowd: int
    """How many are connected, members or not."""


def find(sql: Sql, table: str) -> Listing | None:
    card = one(sql, "SELECT card FROM listings WHERE id = ?", table)
    return _decode(card) if card else None


def place(sql: Sql, member: int, listing: Listing) -> str:
    """Nothing, "invited", "seated", or "left" while a seat with secrets waits for the host to free it."""
    return (
        one(sql, "SELECT place FROM places WHERE account = ? AND listing = ?", member, listing.number) or ""
    )


def is_open_to(sql: Sql, member: int, listing: Listing) -> bool:
    audience = one(sql, "SELECT audience FROM listings WHERE number = ?", listing.number)
    return (
        audience in (_EVERYONE, member)
        or place(sql, member, listing) in ("seated", "invited")
        or people.are_friends(sql, member, audience)
    )


def seen_by(sql: Sql, member: int, table: str) -> Listing:
    """A table that they may not see is refused just as one that does not exist."""
    if not (listing := find(sql, table)) or not is_open_to(sql, member, listing):
        raise PotError(UNKNOWN)
    return listing


def page(sql: Sql, member: int, request: ListTables) -> list[Listing]:
    wanted = "number < :before" + " AND game = :game" * bool(request.game) + " AND vacant = 1" * request.free
    mine = "SELECT listing FROM places WHERE account = :me AND place != 'left'"
    friends = "SELECT other FROM friends WHERE account = :me AND state = 'yes' UNION SELECT :me"
    sources = [f"number IN ({mine})"]
    if not request.mine:
        sources += [f"audience = {_EVERYONE}", f"audience IN ({friends})"]
    latest = f"ORDER BY number DESC LIMIT {PAGE}"
    numbers = " UNION ".join(
        f"SELECT * FROM (SELECT number FROM listings WHERE {each} AND {wanted} {latest}) AS few"
        for each in sources
    )
    rows = sql.execute(
        "SELECT card, present, place FROM listings LEFT JOIN places ON listing = number AND account = :me "
        f"WHERE number IN ({numbers}) {latest}",
        {"me": member, "before": request.before or 2**62, "game": request.game},
    )
    return [
        replace(_decode(card), present=present, place=own if own in ("seated", "invited") else "none")
        for card, present, own in rows
    ]


def check_room(sql: Sql, member: int, settings: Settings) -> None:
    if _paid_by(sql, member) >= settings.member_tables:
        raise PotError(f"You can have {settings.member_tables} tables open at most. Close one first.")
    # No more can be open than were ever numbered, which spares most clubs the counting.
    numbered = one(sql, "SELECT max(number) FROM listings") or 0
    if numbered >= settings.club_tables and one(sql, "SELECT count(*) FROM listings") >= settings.club_tables:
        raise PotError("The club has no room for another table.")


def add(sql: Sql, listing: Listing, package: str) -> Listing:
    """Its host has a place at it. Gives it with its number."""
    number = one(
        sql,
        "INSERT INTO listings (id, payer, audience, game, package, vacant, card) "
        "VALUES (?, ?, ?, ?, ?, 0, ?) RETURNING number",
        *(listing.table, listing.host, _NOBODY, listing.game, package, b""),
    )
    listing = replace(listing, number=number)
    _store(sql, listing)
    set_place(sql, listing.host, listing, "seated")
    return listing


def update(sql: Sql, census: Census, settings: Settings) -> Listing | None:
    """None if the table is not listed."""
    if not (before := find(sql, census.table)):
        return None
    listing = replace(before, **census.fields)
    _store(sql, listing)
    # A table counts against its host's quota, unless handing it on would be a way round that.
    heir = listing.host != before.host and one(
        sql, "SELECT id FROM accounts WHERE id = ? AND role != 'guest'", listing.host
    )
    if heir and _paid_by(sql, heir) < settings.member_tables:
        sql.execute("UPDATE listings SET payer = ? WHERE number = ?", [heir, listing.number])
    held = places(sql, listing)
    for member in census.seated | held.keys():
        was = held.get(member, "")
        if member in census.kicked:
            now = ""
        elif member in census.seated:
            now = "left" if was == "left" and member not in census.present else "seated"
        else:
            now = "invited" if was in ("seated", "invited") else ""
        if now != was:
            set_place(sql, member, listing, now)
            if now == "seated" and not one(
                sql, "SELECT 1 FROM accounts WHERE id = ? AND ban IS NULL", member
            ):
                cause(sql, "leave", f"{listing.table} {member}")  # The ban came before word of this seat.
    return listing


def invite(sql: Sql, member: int, table: str, friend: int) -> Listing | None:
    """The table as the friend will see it, or None if they have a place there already."""
    listing = seen_by(sql, member, table)
    if listing.host != member and listing.privacy != "public":
        raise PotError("Only its host can invite people to this table.")
    if not people.are_friends(sql, member, friend):
        raise PotError("You can invite only your friends.")
    held = places(sql, listing)
    if held.get(friend) in ("seated", "invited"):
        return None
    if len(held) >= MAX_PLACES or len(tables_of(sql, friend, "invited")) >= MAX_PLACES:
        raise PotError("There are too many invitations already.")
    set_place(sql, friend, listing, "invited")
    return replace(listing, place="invited")


def places(sql: Sql, listing: Listing) -> dict[int, str]:
    return dict(sql.execute("SELECT account, place FROM places WHERE listing = ?", [listing.number]))


def tables_of(sql: Sql, member: int, held: str) -> list[str]:
    query = "SELECT id FROM places JOIN listings ON number = listing WHERE account = ? AND place = ?"
    return [table for (table,) in sql.execute(query, [member, held])]


def set_place(sql: Sql, member: int, listing: Listing, held: str) -> None:
    sql.execute("DELETE FROM places WHERE account = ? AND listing = ?", [member, listing.number])
    if held:
        sql.execute("INSERT INTO places VALUES (?, ?, ?)", [member, listing.number, held])


def _store(sql: Sql, listing: Listing) -> None:
    audience = {"public": _EVERYONE, "friends": listing.host or _NOBODY, "private": _NOBODY}[listing.privacy]
    sql.execute(
        "UPDATE listings SET audience = ?, vacant = ?, card = ? WHERE number = ?",
        [audience, int(listing.free > 0 and not listing.locked), json.encode(listing), listing.number],
    )


def _paid_by(sql: Sql, member: int) -> int:
    return int(one(sql, "SELECT count(*) FROM listings WHERE payer = ?", member))
