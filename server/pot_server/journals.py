"""The schema of the journals' database, and what `pot admin` reads and writes there."""

import secrets
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec import Struct, msgpack, structs

from pot.engine.luck import server_share
from pot.errors import PotError
from pot_server.database import Database
from pot_server.sql import Migration, Sql, run_script
from pot_server.sqlite import table_names
from pot_server.zips import Zips

FILE = "pot.sqlite"


class Header(Struct, frozen=True):
    """What a table was opened with."""

    package: str
    seats: int
    options: dict[str, str]
    key: bytes
    """All the table's randomness comes from this."""
    playtest: bool = False
    restored: bool = False
    """It has come back from a backup, and is yet to be given a new key."""
    retired: tuple[tuple[int, bytes], ...] = ()
    """Its earlier keys, each after the last round that it served."""

    def share(self, round: int) -> bytes:
        return server_share(next((key for last, key in self.retired if round <= last), self.key), round)

    def rekeyed(self, round: int) -> "Header":
        """With its old key, a table would repeat the shuffles and rolls that followed the backup."""
        retired = *self.retired, (round, self.key)
        return structs.replace(self, key=secrets.token_bytes(32), restored=False, retired=retired)


def _begin(sql: Sql) -> None:
    run_script(
        sql,
        """
        CREATE TABLE server (key BLOB NOT NULL);
        CREATE TABLE tables (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, header BLOB NOT NULL);
        CREATE TABLE entries (
            tab INTEGER NOT NULL, idx INTEGER NOT NULL, entry BLOB NOT NULL, UNIQUE (tab, idx)
        );
        CREATE TABLE snapshots (
            tab INTEGER NOT NULL, idx INTEGER NOT NULL, snapshot BLOB NOT NULL, UNIQUE (tab, idx)
        );
        """,
    )
    sql.execute("INSERT INTO server VALUES (?)", [secrets.token_bytes(32)])


def _part_packages(folder: Path, sql: Sql) -> None:
    """Any zips move out, and each table notes its package, and its size as of its last snapshot."""
    if isinstance(sql, sqlite3.Connection) and "packages" in table_names(sql):
        with closing(Zips(folder)) as zips:
            for content_hash, zipped in sql.execute("SELECT hash, zip FROM packages"):
                zips.put(content_hash, zipped)
        sql.execute("DROP TABLE packages")
    run_script(
        sql,
        """
        ALTER TABLE tables ADD COLUMN package TEXT NOT NULL DEFAULT '';
        ALTER TABLE tables ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX tables_by_package ON tables (package);
        UPDATE tables SET size =
            (SELECT coalesce(sum(length(snapshot)), 0) FROM snapshots WHERE tab = number)
            + (SELECT coalesce(sum(length(entry)), 0) FROM entries WHERE tab = number
                AND idx <= (SELECT max(idx) FROM snapshots WHERE tab = number));
        """,
    )
    for number, header in sql.execute("SELECT number, header FROM tables").fetchall():
        package = msgpack.decode(header, type=Header).package
        sql.execute("UPDATE tables SET package = ? WHERE number = ?", [package, number])


_SHARING = """
    ALTER TABLE tables ADD COLUMN owner INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE server ADD COLUMN identity BLOB
"""
_CLUB = "ALTER TABLE server ADD COLUMN has_club INTEGER NOT NULL DEFAULT 0"


def open_journals(folder: Path, url: str = "") -> Database:
    # A commit writes a page of the index for each table that moved, so small pages make it cheap.
    migrations: list[Migration] = [_begin, partial(_part_packages, folder), _SHARING, _CLUB]
    return Database(folder / FILE, migrations, page_size=1024, url=url)


def server_key(journals: Database) -> bytes:
    """The server's own secret, from which its invites derive."""
    if not (row := journals.sql.execute("SELECT key FROM server").fetchone()):
        raise PotError(f"Cannot use {journals.place}: it has lost the server's key.")
    return bytes(row[0])


def set_header(sql: Sql, number: int, header: Header) -> None:
    sql.execute("UPDATE tables SET header = ? WHERE number = ?", [msgpack.encode(header), number])


def census(sql: Sql) -> list[tuple[str, int, int]]:
    """Each table's id, entries and bytes, the newest first."""
    return sql.execute(
        """
        SELECT id, (SELECT coalesce(max(idx), 0) FROM entries WHERE tab = number), size + (
            SELECT coalesce(sum(length(entry)), 0) FROM entries
            WHERE tab = number AND idx > (SELECT max(idx) FROM snapshots WHERE tab = number)
        ) FROM tables WHERE id >= '0' ORDER BY number DESC
        """
    ).fetchall()


def note_club(sql: Sql) -> None:
    """So that the loss of the club's own file is noticed. A player's server never has one."""
    sql.execute("UPDATE server SET has_club = 1 WHERE has_club = 0")


def has_club(sql: Sql) -> bool:
    return bool(sql.execute("SELECT 1 FROM server WHERE has_club = 1").fetchall())
