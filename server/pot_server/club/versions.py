"""The shelf's records. A version that is removed counts against the quotas for as long as a table uses it."""

import secrets
from time import time

from msgspec import json
from msgspec.structs import replace

from pot.errors import PotError
from pot.package import printable
from pot.protocol.lobby import MAX_CHAT, PAGE, ListShelf
from pot.protocol.lobby_rows import Game
from pot_server.checking import Checked
from pot_server.club import names, people
from pot_server.club.accounts import Account
from pot_server.club.schema import cause, one
from pot_server.settings import MB, Settings
from pot_server.sql import Sql

MAX_VERSIONS = PAGE
"""Of all one member's games together."""
UNKNOWN = "That game is not on the shelf."
_MAX_CARD = 8 << 10
_ALL = "versions JOIN games ON games.id = game"


def page(sql: Sql, request: ListShelf) -> list[Game]:
    latest = "version = (SELECT max(version) FROM versions WHERE game = games.id AND removed = 0)"
    wanted = "games.id = ?" if request.game else f"games.id > ? AND {latest}"
    rows = sql.execute(
        f"SELECT card, display FROM {_ALL} JOIN accounts ON accounts.id = owner "
        f"WHERE {wanted} AND removed = 0 AND ban IS NULL ORDER BY games.id, version DESC LIMIT {PAGE}",
        [request.game or request.after],
    )
    return [replace(json.decode(card, type=Game), owner_name=owner) for card, owner in rows]


def find(sql: Sql, game: str, version: int) -> tuple[Game, str]:
    """With its package's hash. Version 0 is the latest."""
    for each in page(sql, ListShelf(game)) if game else ():
        if version in (0, each.version):
            return each, one(
                sql, "SELECT package FROM versions WHERE game = ? AND version = ?", game, each.version
            )
    raise PotError(UNKNOWN)


def used(sql: Sql, member: int) -> int:
    return one(sql, f"SELECT sum(size) FROM {_ALL} WHERE owner = ?", member) or 0


def check_room(sql: Sql, member: int, size: int, settings: Settings) -> None:
    if one(sql, f"SELECT count(*) FROM {_ALL} WHERE owner = ?", member) >= MAX_VERSIONS:
        raise PotError(f"You can keep {MAX_VERSIONS} versions on the shelf at most. Remove some first.")
    if used(sql, member) + size > settings.member_shelf_mb * MB:
        raise PotError(
            f"You can keep {settings.member_shelf_mb} MB on the shelf at most. Remove something first."
        )
    if (one(sql, "SELECT sum(size) FROM versions") or 0) + size > settings.shelf_mb * MB:
        raise PotError("The club's shelf is full.")


def add(sql: Sql, owner: Account, package: Checked, picture: bytes, settings: Settings) -> Game:
    size, name = package.size + len(picture), printable(package.name)[:80]
    same = f"SELECT card FROM {_ALL} WHERE owner = ? AND package = ? AND removed = 0"
    if earlier := one(sql, same, owner.id, package.hash):
        return json.decode(earlier, type=Game)
    check_room(sql, owner.id, size, settings)
    game, version = sql.execute(
        "INSERT INTO games VALUES (?, ?, ?, 1) "
        "ON CONFLICT (owner, name) DO UPDATE SET versions = games.versions + 1 RETURNING id, versions",
        [secrets.token_hex(8), owner.id, names.folded(name)],
    ).fetchone()
    card = Game(
        *(
            game,
            name,
            printable(package.about)[:MAX_CHAT],
            package.seats,
            package.default_seats,
            package.options,
        ),
        *(version, owner.id, owner.display, people.keep_picture(sql, owner.id, picture), size, time()),
    )
    if len(encoded := json.encode(card)) > _MAX_CARD:
        raise PotError("That game has more options than the lobby can list.")
    sql.execute(
        "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, 0)",
        [game, version, package.hash, size, card.picture, encoded],
    )
    return card


def remove(sql: Sql, account: Account, game: str, version: int) -> None:
    if not (owner := one(sql, "SELECT owner FROM games WHERE id = ?", game)):
        raise PotError("Only a game that a member has put on the shelf can be removed.")
    if owner != account.id and account.role != "admin":
        raise PotError("Only its owner or an admin can remove a game.")
    removed = sql.execute(
        "UPDATE versions SET removed = 1 WHERE game = ? AND ? IN (0, version) AND removed = 0 "
        "RETURNING package, picture",
        [game, version],
    ).fetchall()
    if not removed:
        raise PotError(UNKNOWN)
    for package, picture in removed:
        sql.execute("DELETE FROM pictures WHERE id = ?", [picture])
        cause(sql, "shelf", package)


def tidy(sql: Sql, package: str) -> bool:
    """Forget its removed versions once no table uses it. Tells whether the shelf still offers it."""
    if not one(sql, "SELECT 1 FROM listings WHERE package = ? LIMIT 1", package):
        gone = sql.execute("DELETE FROM versions WHERE package = ? AND removed = 1 RETURNING game", [package])
        empty = "DELETE FROM games WHERE id = ? AND NOT EXISTS (SELECT 1 FROM versions WHERE game = games.id)"
        sql.executemany(empty, gone.fetchall())
    return bool(one(sql, "SELECT 1 FROM versions WHERE package = ? AND removed = 0", package))
