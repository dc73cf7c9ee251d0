"""Accounts, and the tokens that open them. Only hashes of tokens are stored."""

import secrets
from collections.abc import Iterable
from time import time
from typing import Literal, NamedTuple

from pot.errors import PotError
from pot.protocol.lobby_rows import Role
from pot_server.club import history, names
from pot_server.club.schema import cause, one
from pot_server.credentials import hashed
from pot_server.line import NotLoggedIn
from pot_server.sql import Sql

DAY = 24 * 3600
GUEST_DAYS = 7
"""A guest who stays away for longer is forgotten."""

Kind = Literal["session", "device", "reset"]
_LIFE: dict[Kind, int] = {"session": 90 * DAY, "device": 365 * DAY, "reset": DAY}
_MOST: dict[Kind, int] = {"session": 10, "device": 10, "reset": 1}
_COLUMNS = "id, name, display, role, password, ban, created, seen"


class Account(NamedTuple):
    id: int
    name: str
    display: str
    role: Role
    password: str
    """Its hash. A guest has none."""
    ban: str | None
    """The reason, if there is a ban."""
    created: float
    seen: float

    def check_welcome(self) -> None:
        if self.ban is not None:
            reason = f" The reason given: {self.ban}" if self.ban else ""
            raise PotError(f"You are banned from this club.{reason}")


def select(sql: Sql, condition: str, *values: object) -> list[Account]:
    return [
        Account(*row) for row in sql.execute(f"SELECT {_COLUMNS} FROM accounts WHERE {condition}", values)
    ]


def find(sql: Sql, name: str) -> Account | None:
    return next(iter(select(sql, "login = ?", names.folded(name))), None)


def get(sql: Sql, member: int) -> Account:
    if not (found := select(sql, "id = ?", member)):
        raise PotError("There is no such member.")
    return found[0]


def count(sql: Sql, role: Role) -> int:
    return int(one(sql, "SELECT count(*) FROM accounts WHERE role = ?", role))


def check_unclaimed(sql: Sql, name: str, member: int = 0) -> None:
    for look in names.looks(name):
        if one(sql, "SELECT 1 FROM looks WHERE look = ? AND account != ?", look, member):
            raise PotError("That name is taken, or looks too like one that is.")


def create(sql: Sql, name: str, display: str, password: str, role: Role = "member") -> Account:
    """`password` is a hash. A guest's names claim nothing, so that no guest keeps one from a member."""
    member = secrets.randbits(48) + 1  # Never used again, as seats are held by it.
    if find(sql, name):
        raise PotError("That name is taken.")
    sql.execute(
        "INSERT INTO accounts (id, login, name, display, sort, role, password, created, seen) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [member, names.folded(name), name, display, names.folded(display), role, password, time(), time()],
    )
    if role != "guest":
        _claim(sql, member, name, display)
    return get(sql, member)


def rename(sql: Sql, account: Account, display: str) -> None:
    _claim(sql, account.id, account.name, display)
    sql.execute(
        "UPDATE accounts SET display = ?, sort = ? WHERE id = ?", [display, names.folded(display), account.id]
    )


def _claim(sql: Sql, member: int, name: str, display: str) -> None:
    check_unclaimed(sql, name, member)
    check_unclaimed(sql, display, member)
    sql.execute("DELETE FROM looks WHERE account = ?", [member])
    looks = names.looks(name) | names.looks(display)
    sql.executemany("INSERT INTO looks VALUES (?, ?)", [(look, member) for look in looks])


def set_password(sql: Sql, member: int, password: str, keep: str = "") -> None:
    """It ends every session but the one to keep, and voids any reset code."""
    sql.execute("UPDATE accounts SET password = ? WHERE id = ?", [password, member])
    sql.execute("DELETE FROM tokens WHERE account = ? AND hash != ?", [member, hashed(keep)])
    cause(sql, "changed", member)


def delete(sql: Sql, member: int) -> None:
    """With its names, tokens, pictures, friendships, chat and games. Others' histories forget its name."""
    history.forget(sql, member)
    owned = "SELECT package FROM versions JOIN games ON games.id = game WHERE owner = ?"
    for (package,) in sql.execute(owned, [member]).fetchall():
        cause(sql, "shelf", package)
    sql.execute("DELETE FROM accounts WHERE id = ?", [member])
    cause(sql, "gone", member)


def forget_guests(sql: Sql) -> None:
    for guest in select(sql, "role = 'guest' AND seen < ? LIMIT 100", time() - GUEST_DAYS * DAY):
        delete(sql, guest.id)


def issue(sql: Sql, member: int, kind: Kind) -> str:
    """A new token. The oldest of its kind makes way, if there are many."""
    token = secrets.token_hex(10 if kind == "reset" else 24)
    sql.execute("INSERT INTO tokens VALUES (?, ?, ?, ?)", [hashed(token), member, kind, time() + _LIFE[kind]])
    own = "FROM tokens WHERE account = ? AND kind = ?"
    ended = sql.execute(
        f"DELETE {own} AND hash NOT IN (SELECT hash {own} ORDER BY expires DESC LIMIT ?)",
        [member, kind, member, kind, _MOST[kind]],
    )
    if ended.rowcount and kind == "session":
        cause(sql, "changed", member)
    return token


def bearer(sql: Sql, token: str, kind: Kind) -> Account | None:
    held = "id = (SELECT account FROM tokens WHERE hash = ? AND kind = ? AND expires > ?)"
    return next(iter(select(sql, held, hashed(token), kind, time())), None)


def authenticate(sql: Sql, session: str) -> Account:
    """Raises PotError if the session is over."""
    if not (account := bearer(sql, session, "session")):
        raise NotLoggedIn("Your session has ended. Log in again.")
    account.check_welcome()
    return account


def needs_renewing(sql: Sql, session: str) -> bool:
    """Once a day, to spare the disk."""
    due = time() + _LIFE["session"] - DAY
    return bool(one(sql, "SELECT 1 FROM tokens WHERE hash = ? AND expires < ?", hashed(session), due))


def renew(sql: Sql, sessions: Iterable[str]) -> None:
    """Using a session makes it last. One that has been ended meanwhile stays so."""
    now = time()
    for token in map(hashed, sessions):
        sql.execute("UPDATE tokens SET expires = ? WHERE hash = ?", [now + _LIFE["session"], token])
        sql.execute(
            "UPDATE accounts SET seen = ? WHERE id = (SELECT account FROM tokens WHERE hash = ?)",
            [now, token],
        )


def log_out(sql: Sql, account: Account, session: str) -> None:
    if account.role == "guest":
        delete(sql, account.id)
    else:
        sql.execute("DELETE FROM tokens WHERE hash = ?", [hashed(session)])
        cause(sql, "changed", account.id)
