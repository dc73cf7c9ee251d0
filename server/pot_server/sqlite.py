"""SQLite's files: opening and migrating one, and keeping a folder to one server."""

import os
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from pot.errors import PotError
from pot_server.sql import Migration, Sql, is_damage, migrate

APPLICATION = 0x504F5400
_FULL = 1 << 16


def create(path: Path) -> None:
    """Unless it is there. Only its owner can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():  # Closing a file would drop this process's locks on it.
        path.touch(mode=0o600)
    # SQLite would open such a file for reading, and fail only at the first write.
    for each in path, *(path.with_name(path.name + end) for end in ("-wal", "-shm")):
        if not os.access(each, os.R_OK | os.W_OK) and each.exists():
            raise PotError(
                f"Cannot use {each}: this user may not write to it. Check its owner, and its disk."
            )


def damaged(path: Path, cause: object = "it fails its check") -> PotError:
    return PotError(f"Cannot use {path}: it is damaged ({cause}). Run `pot admin restore BACKUP --replace`.")


def unusable(path: Path, error: sqlite3.Error) -> PotError:
    """With a remedy. SQLite itself may tell a full disk as an I/O error."""
    if is_damage(error):
        return damaged(path, error)
    full = shutil.disk_usage(path.parent).free < _FULL
    return PotError(f"Cannot use {path}: {'its disk is full. Free some space' if full else error}.")


def is_sound(path: Path) -> bool:
    """It reads the whole file."""
    try:
        with closing(sqlite3.connect(path)) as sql:
            return sql.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise unusable(path, error) from error


def prepare(sql: sqlite3.Connection, path: Path, migrations: Sequence[Migration], page_size: int) -> None:
    if sqlite3.sqlite_version_info < (3, 35):  # For RETURNING.
        raise PotError(f"POT needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}.")
    sql.execute(f"PRAGMA page_size = {page_size}")
    behind = _version(sql, path, len(migrations)) < len(migrations)
    sql.execute("PRAGMA journal_mode = WAL")
    if behind:
        with sql:
            sql.execute("BEGIN IMMEDIATE")
            # The version is read again, as another process may have been quicker.
            migrate(sql, migrations[_version(sql, path, len(migrations)) :])
            sql.execute(f"PRAGMA application_id = {APPLICATION}")
            sql.execute(f"PRAGMA user_version = {len(migrations)}")
    sql.execute("PRAGMA foreign_keys = ON")


def table_names(sql: Sql) -> list[str]:
    """In the order that they were made."""
    own = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid"
    return [name for (name,) in sql.execute(own)]


def _version(sql: Sql, path: Path, latest: int) -> int:
    if table_names(sql) and sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
        raise PotError(f"{path} is not a POT database.")
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    if version > latest:
        raise PotError(f"{path} was written by a newer POT. Update, and try again.")
    return version


def connect(path: Path) -> sqlite3.Connection:
    """What it commits is on disk when the call returns."""
    sql = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
    sql.execute("PRAGMA synchronous = FULL")
    sql.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves data in the drive's cache.
    sql.execute(f"PRAGMA journal_size_limit = {64 << 20}")
    return sql


def lock_folder(folder: Path, advice: str = "Stop it, or give another --data.") -> sqlite3.Connection:
    """Keep other servers out until the result is closed or the process ends. SQLite locks on every OS."""
    try:
        create(path := folder / "lock")
        lock = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise PotError(f"Another server is using {folder}. {advice}") from error
        raise PotError(f"Cannot use {folder}: {error}.") from error
    except OSError as error:
        raise PotError(f"Cannot use {folder}: {error.strerror}.") from error
    return lock
