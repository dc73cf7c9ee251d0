"""The server's SQLite database. One thread uses it, and what a call writes is on disk when it returns."""

import secrets
import sqlite3
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, Struct, msgpack

from pot.errors import PotError

_APPLICATION = 0x504F5400
_SCHEMA_VERSION = 1
_SCHEMA = """
CREATE TABLE server (key BLOB NOT NULL);
CREATE TABLE packages (hash TEXT PRIMARY KEY, zip BLOB NOT NULL);
CREATE TABLE tables (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, header BLOB NOT NULL);
CREATE TABLE entries (tab INTEGER NOT NULL, idx INTEGER NOT NULL, entry BLOB NOT NULL, UNIQUE (tab, idx));
CREATE TABLE snapshots (
    tab INTEGER NOT NULL, idx INTEGER NOT NULL, snapshot BLOB NOT NULL, UNIQUE (tab, idx)
);
"""
# One statement can hold this many rows in every build of SQLite.
_ROWS = 333

Row = tuple[int, int, bytes]
"""A table's number, an index in its journal, and an encoded entry or snapshot."""


class Header(Struct, frozen=True):
    """What a table was opened with."""

    package: str
    seats: int
    options: dict[str, str]
    key: bytes
    """All the table's randomness comes from this."""
    playtest: bool = False


class Stored(NamedTuple):
    number: int
    header: Header
    snapshot: bytes
    entries: list[bytes]
    """Those after the snapshot."""


class Damaged(PotError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The server's record of this table is damaged: {cause}.")


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "pot.sqlite"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            self._db = sqlite3.connect(self.path, timeout=1, isolation_level=None, check_same_thread=False)
            self._prepare()
            if not (row := self._db.execute("SELECT key FROM server").fetchone()):
                raise PotError(f"Cannot use {self.path}: it has lost the server's key.")
            self.key: bytes = row[0]
            """The server's own secret, from which its invites derive."""
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise PotError(
                    f"Another server is using {folder}. Stop it, or give another --data."
                ) from error
            raise PotError(f"Cannot use {self.path}: {error}.") from error
        except OSError as error:
            raise PotError(f"Cannot use {folder}: {error.strerror}.") from error

    def _prepare(self) -> None:
        db = self._db
        # The lock lasts as long as the process, which makes it the one owner of every table here.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        # A commit writes a page of the index for each table that moved, so small pages make it cheap.
        db.execute("PRAGMA page_size = 1024")
        if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                raise PotError(f"{self.path} is not a POT database.")
            if db.execute("PRAGMA user_version").fetchone()[0] > _SCHEMA_VERSION:
                raise PotError(f"{self.path} was written by a newer POT. Update, and try again.")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA wal_autocheckpoint = 4000")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves data in the drive's cache.
        with db:
            db.execute("BEGIN EXCLUSIVE")
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                for statement in _SCHEMA.split(";"):
                    db.execute(statement)
                db.execute("INSERT INTO server VALUES (?)", [secrets.token_bytes(32)])
                db.execute(f"PRAGMA application_id = {_APPLICATION}")
                db.execute(f"PRAGMA user_version = {_SCHEMA_VERSION}")
        # A server that was killed may have written a commit and not synced it. We are about to vouch for it.
        db.execute("PRAGMA wal_checkpoint")

    def close(self) -> None:
        self._db.close()

    def package(self, content_hash: str) -> bytes | None:
        row = self._db.execute("SELECT zip FROM packages WHERE hash = ?", [content_hash]).fetchone()
        return row[0] if row else None

    def create(self, table: str, header: Header, package: bytes, snapshot: bytes) -> None:
        """Store a new table, unless there is one with this id."""
        db = self._db
        with db:
            db.execute("BEGIN")
            db.execute("INSERT OR IGNORE INTO packages VALUES (?, ?)", [header.package, package])
            made = db.execute(
                "INSERT OR IGNORE INTO tables VALUES (NULL, ?, ?)", [table, msgpack.encode(header)]
            )
            if made.rowcount:
                db.execute("INSERT INTO snapshots VALUES (?, 0, ?)", [made.lastrowid, snapshot])

    def load(self, table: str) -> Stored | None:
        try:
            return self._load(table)
        except sqlite3.OperationalError:
            raise  # The disk may recover.
        except (sqlite3.DatabaseError, DecodeError) as error:
            raise Damaged(error) from error

    def _load(self, table: str) -> Stored | None:
        db = self._db
        if not (row := db.execute("SELECT number, header FROM tables WHERE id = ?", [table]).fetchone()):
            return None
        number, header = row
        latest = "SELECT idx, snapshot FROM snapshots WHERE tab = ? ORDER BY idx DESC LIMIT 1"
        if not (row := db.execute(latest, [number]).fetchone()):
            raise Damaged("its set-up is missing")
        index, snapshot = row
        since = "SELECT idx, entry FROM entries WHERE tab = ? AND idx > ? ORDER BY idx"
        rows = db.execute(since, [number, index]).fetchall()
        if rows and rows[-1][0] != index + len(rows):
            raise Damaged("a move is missing")
        return Stored(number, msgpack.decode(header, type=Header), snapshot, [entry for _, entry in rows])

    def stretch(self, number: int, first: int, last: int) -> tuple[bytes, list[bytes]]:
        """The snapshot at one index, and the entries from there up to another."""
        at = "SELECT snapshot FROM snapshots WHERE tab = ? AND idx = ?"
        since = "SELECT entry FROM entries WHERE tab = ? AND idx > ? AND idx <= ? ORDER BY idx"
        row = self._db.execute(at, [number, first]).fetchone()
        entries = [entry for (entry,) in self._db.execute(since, [number, first, last])]
        if not row or len(entries) != last - first:
            raise Damaged("a move is missing")
        return row[0], entries

    def entry(self, number: int, index: int) -> bytes:
        at = "SELECT entry FROM entries WHERE tab = ? AND idx = ?"
        if not (row := self._db.execute(at, [number, index]).fetchone()):
            raise Damaged("a move is missing")
        return bytes(row[0])

    def append(self, entries: list[Row], snapshots: list[Row]) -> None:
        """Store all of these or none. An index that is already taken fails the commit."""
        if not snapshots and len(entries) <= _ROWS:
            # A lone statement commits by itself, and this thread then needs the interpreter only once.
            self._insert("entries", entries)
            return
        with self._db:
            self._db.execute("BEGIN")
            for name, rows in ("entries", entries), ("snapshots", snapshots):
                for start in range(0, len(rows), _ROWS):
                    self._insert(name, rows[start : start + _ROWS])

    def _insert(self, name: str, rows: list[Row]) -> None:
        values = ",".join(["(?,?,?)"] * len(rows))
        self._db.execute(f"INSERT INTO {name} VALUES {values}", list(chain.from_iterable(rows)))
