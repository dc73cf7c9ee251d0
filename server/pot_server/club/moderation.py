"""Moderation, for `pot admin` and for admins in the lobby.

    database = moderation.open_database(folder)
    database.now(lambda sql: moderation.ban(sql, "mallory", "Spam"))

A running server acts on these within a second, and a stopped one when it starts. They raise PotError.
"""

import secrets

from msgspec import json

from pot.errors import PotError
from pot.package import printable
from pot.protocol.lobby_rows import Listing, Role
from pot_server.club import accounts, chat
from pot_server.club.accounts import Account
from pot_server.club.schema import FILE, cause, fact, open_database, set_fact
from pot_server.credentials import hashed
from pot_server.sql import Sql

__all__ = [
    "FILE", "admin_secret", "announce", "ban", "close_table", "club_secret", "delete_user", "has_admin",
    "open_database", "renewal", "reset_password", "set_role", "tables", "unban", "users",
]  # fmt: skip


def users(sql: Sql) -> list[Account]:
    """By name. Leave `password`, a hash, out of what is shown."""
    return accounts.select(sql, "1 = 1 ORDER BY login")


def ban(sql: Sql, name: str, reason: str = "") -> None:
    """It ends their links, takes them from their tables, and withdraws the invite that they came by."""
    account = _named(sql, name)
    if account.role == "admin":
        raise PotError(f"{account.name} is an admin. Take that role away first.")
    sql.execute("UPDATE accounts SET ban = ? WHERE id = ?", [printable(reason), account.id])
    cause(sql, "gone", account.id)
    club_secret(sql, renew=True)


def unban(sql: Sql, name: str) -> None:
    sql.execute("UPDATE accounts SET ban = NULL WHERE id = ?", [_named(sql, name).id])


def delete_user(sql: Sql, name: str) -> None:
    accounts.delete(sql, _named(sql, name).id)


def reset_password(sql: Sql, name: str) -> str:
    """A code with which the member sets a new password, once and within a day."""
    return accounts.issue(sql, _member(sql, name).id, "reset")


def set_role(sql: Sql, name: str, role: Role) -> None:
    """To "member" or "admin"."""
    account = _member(sql, name)
    if role != "admin":
        check_not_last_admin(sql, account)
    elif account.ban is not None:
        raise PotError(f"{account.name} is banned. Lift the ban first.")
    sql.execute("UPDATE accounts SET role = ? WHERE id = ?", [role, account.id])
    cause(sql, "changed", account.id)


def check_not_last_admin(sql: Sql, account: Account) -> None:
    if account.role == "admin" and accounts.count(sql, "admin") == 1:
        raise PotError("That would leave the club with no admin. Make another first.")


def has_admin(sql: Sql) -> bool:
    return accounts.count(sql, "admin") > 0


def tables(sql: Sql) -> list[Listing]:
    """All that were opened in the lobby, private ones too, the newest first."""
    rows = sql.execute("SELECT card FROM listings ORDER BY number DESC")
    return [json.decode(card, type=Listing) for (card,) in rows]


def close_table(sql: Sql, table: str) -> None:
    """Delete a table for good, whether listed or not."""
    for (package,) in sql.execute("DELETE FROM listings WHERE id = ? RETURNING package", [table]).fetchall():
        cause(sql, "shelf", package)
    cause(sql, "close", table)


def announce(sql: Sql, text: str) -> None:
    chat.say(sql, None, "", text)


def club_secret(sql: Sql, renew: bool = False) -> str:
    """For an Invite of kind "club". Renewing it withdraws the earlier one, and members stay members."""
    if renew or not fact(sql, "invite"):
        set_fact(sql, "invite", secrets.token_hex(16))
    return fact(sql, "invite")


def renewal(sql: Sql, kind: str, renew: bool = False) -> str:
    """What the "server" or the "relay" invite derives from, besides a key. Renewing withdraws the invite."""
    if renew:
        set_fact(sql, f"{kind} invite", secrets.token_hex(16))
    return fact(sql, f"{kind} invite")


def admin_secret(sql: Sql) -> str:
    """For an Invite of kind "club" that makes one admin. It takes the place of any that is unused."""
    secret = secrets.token_hex(16)
    set_fact(sql, "admin", hashed(secret))
    return secret


def _named(sql: Sql, name: str) -> Account:
    if not (account := accounts.find(sql, name)):
        raise PotError(f"Nobody here has the name {printable(name)}.")
    return account


def _member(sql: Sql, name: str) -> Account:
    if (account := _named(sql, name)).role == "guest":
        raise PotError(f"{account.name} is a guest, and has no account.")
    return account
