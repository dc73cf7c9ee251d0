"""Profiles, their pictures, and friendships."""

import secrets

from msgspec.structs import replace

from pot.errors import PotError
from pot.package import images, printable
from pot.package.faults import BadFile
from pot.protocol.lobby import MAX_PICTURE, PAGE, PICTURE_PIXELS, EditProfile, ListPeople
from pot.protocol.lobby_rows import Profile
from pot_server.club import accounts, attendance, names
from pot_server.club.accounts import Account
from pot_server.club.schema import cause, one
from pot_server.sql import Sql

MAX_FRIENDS = 200
"""With the requests that one has made."""
MAX_REQUESTS = 200
"""That wait for one's answer."""


def profile(sql: Sql, viewer: int, member: int) -> Profile:
    if not (found := _profiles(sql, viewer, "id = ?", member)):
        raise PotError("There is no such member.")
    return found[0]


def page(sql: Sql, viewer: Account, request: ListPeople) -> list[Profile]:
    """Only admins are shown who is banned."""
    if request.among == "online":
        online = attendance.page(sql, request)
        return _profiles(sql, viewer.id, f"id IN ({','.join('?' * len(online)) or 'NULL'})", *online)
    start = names.folded(request.starting)
    among = "id IN (SELECT other FROM friends WHERE account = ?)" if request.among == "friends" else "? > 0"
    shown = "" if viewer.role == "admin" else "AND ban IS NULL AND role != 'guest'"
    bounds = names.folded(request.after), start, start + "\U0010ffff"
    return _profiles(
        sql, viewer.id, f"{among} AND sort > ? AND sort BETWEEN ? AND ? {shown}", viewer.id, *bounds
    )


def _profiles(sql: Sql, viewer: int, condition: str, *values: object) -> list[Profile]:
    rows = sql.execute(
        "SELECT id, name, display, role, about, avatar, "
        "coalesce((SELECT state FROM friends WHERE account = ? AND other = id), 'no'), ban "
        f"FROM accounts WHERE {condition} ORDER BY sort LIMIT {PAGE}",
        [viewer, *values],
    )
    return [replace(Profile(*row), friend=friend, banned=ban is not None) for *row, friend, ban in rows]


def edit(sql: Sql, account: Account, request: EditProfile) -> None:
    if request.display is not None and request.display != account.display:
        checked = names.checked if account.role == "admin" else names.checked_own
        accounts.rename(sql, account, checked(request.display))
    if request.about is not None:
        sql.execute("UPDATE accounts SET about = ? WHERE id = ?", [printable(request.about), account.id])
    if request.avatar is not None:
        sql.execute(
            "DELETE FROM pictures WHERE id = (SELECT avatar FROM accounts WHERE id = ?)", [account.id]
        )
        avatar = keep_picture(sql, account.id, request.avatar)
        sql.execute("UPDATE accounts SET avatar = ? WHERE id = ?", [avatar, account.id])
    cause(sql, "changed", account.id)


def check_picture(data: bytes) -> None:
    """By its header alone: nothing here decodes it."""
    if len(data) > MAX_PICTURE:
        raise PotError(f"A picture may have {MAX_PICTURE >> 10} kB at most.")
    try:
        pixels = images.pixels(data, "png" if data.startswith(b"\x89PNG") else "jpg") if data else 0
    except BadFile:
        raise PotError("A picture must be a small PNG or JPEG image.") from None
    if pixels > PICTURE_PIXELS**2:
        raise PotError(f"A picture may be {PICTURE_PIXELS} pixels square at most.")


def keep_picture(sql: Sql, member: int, data: bytes) -> str:
    if not data:
        return ""
    check_picture(data)
    picture = secrets.token_hex(8)
    sql.execute("INSERT INTO pictures VALUES (?, ?, ?)", [picture, member, data])
    return picture


def picture(sql: Sql, name: str) -> bytes:
    if not (data := one(sql, "SELECT data FROM pictures WHERE id = ?", name)):
        raise PotError("There is no such picture.")
    return bytes(data)


def are_friends(sql: Sql, member: int, other: int) -> bool:
    return _state(sql, member, other) == "yes"


def befriend(sql: Sql, member: int, other: int) -> None:
    them, state = accounts.get(sql, other), _state(sql, member, other)
    if other == member or them.role == "guest" or them.ban is not None:
        raise PotError("Only another member can be your friend.")
    if state in ("yes", "asked"):
        return
    counted = "SELECT count(*) FROM friends WHERE account = ? AND state"
    if one(sql, f"{counted} != 'asking'", member) >= MAX_FRIENDS:
        raise PotError(f"You can have {MAX_FRIENDS} friends at most, with those whom you have asked.")
    if not state and one(sql, f"{counted} = 'asking'", other) >= MAX_REQUESTS:
        raise PotError(f"{them.display} has too many requests to answer.")
    unfriend(sql, member, other)
    own, theirs = ("yes", "yes") if state else ("asked", "asking")
    sql.executemany("INSERT INTO friends VALUES (?, ?, ?)", [(member, other, own), (other, member, theirs)])


def unfriend(sql: Sql, member: int, other: int) -> None:
    sql.executemany("DELETE FROM friends WHERE account = ? AND other = ?", [(member, other), (other, member)])


def _state(sql: Sql, member: int, other: int) -> str:
    return one(sql, "SELECT state FROM friends WHERE account = ? AND other = ?", member, other) or ""
