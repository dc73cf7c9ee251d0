"""Copies a whole club between SQLite's files and PostgreSQL, and checks the copy."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import psycopg

from pot.errors import PotError
from pot_server import data_folder, journals, postgres, sqlite, store, zips
from pot_server.club import moderation
from pot_server.identity import KEY_FILE, OwnKey
from pot_server.postgres import Session
from pot_server.settings import shown
from pot_server.sql import Sql, SqlError

Row = tuple[Any, ...]


class Moved(NamedTuple):
    tables: int
    members: int
    rows: int


class _Tally:
    """The count of some rows, and a digest of them that does not depend on their order."""

    def __init__(self) -> None:
        self.rows = self.digest = 0

    def passing(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.rows += 1
            self.digest += int.from_bytes(sha256(repr(row).encode()).digest())
            yield row

    def check(self, copy: Iterable[Row], name: str) -> None:
        found = _Tally()
        for _ in found.passing(copy):
            pass
        if vars(found) != vars(self):
            raise PotError(
                f"The copy of {name} differs: {self.rows} rows went in, and {found.rows} came back. "
                "Nothing was kept."
            )


def move(folder: Path, url: str) -> Moved:
    """In one transaction, so the database has all of the club or none of it. The folder keeps it too."""
    with closing(sqlite.lock_folder(folder, "Stop it first.")):
        data_folder.check_whole(folder)
        OwnKey(folder)
        with _opened(folder) as files, _opened(folder, url), _session(url) as target, ExitStack() as locks:
            for file in files:  # Against `pot admin`.
                locks.enter_context(file).execute("BEGIN IMMEDIATE")
            tables = {name: file for file in files for name in sqlite.table_names(file)}
            target.execute("BEGIN")
            _take_empty(target, url, list(tables))
            rows = sum(_send(file, target, name) for name, file in tables.items())
            target.execute("UPDATE server SET identity = ?", [(folder / KEY_FILE).read_bytes()])
            target.execute(f"ANALYZE {', '.join(tables)}")
            counts = "SELECT (SELECT count(*) FROM tables WHERE id >= '0'), (SELECT count(*) FROM accounts)"
            return Moved._make([*target.execute(counts).fetchone(), rows])


def fetch(url: str, folder: Path) -> None:
    """Fill an empty folder with the club as it stood at one instant. No server waits for this."""
    with _opened(folder, url), _opened(folder) as files, _session(url) as source:
        source.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        (folder / KEY_FILE).write_bytes(source.execute("SELECT identity FROM server").fetchone()[0])
        for file in files:
            with file:
                file.execute("BEGIN")
                for name in sqlite.table_names(file):
                    marks = ",".join("?" * len(_columns(file, name)))
                    file.execute(f"DELETE FROM {name}")
                    file.executemany(f"INSERT INTO {name} VALUES ({marks})", _read(source, name))
        files[0].execute("UPDATE tables SET owner = ?", [store.NOBODY])
        files[0].execute("UPDATE server SET identity = NULL")


def has_club(url: str) -> bool:
    with _session(url) as sql:
        return "pot_schema" in postgres.table_names(sql) and _has_served(sql)


def size(url: str) -> int:
    with _session(url) as sql:
        return int(sql.execute("SELECT pg_database_size(current_database())").fetchone()[0])


def _has_served(sql: Sql) -> bool:
    return bool(sql.execute("SELECT 1 FROM server WHERE identity IS NOT NULL").fetchall())


def _take_empty(target: Sql, url: str, names: list[str]) -> None:
    # Asked first without the lock, which would hold up a club that is at play there.
    for lock in "SELECT", f"LOCK TABLE {', '.join(names)}":
        target.execute(lock)
        used = (target.execute(f"SELECT 1 FROM {name} LIMIT 1").rowcount for name in {*names} - {"server"})
        if _has_served(target) or any(used):
            raise PotError(f"{shown(url)} holds a club already. Give an empty database.")
    target.execute("DELETE FROM server")


def _send(file: Sql, target: Session, name: str) -> int:
    sent = _Tally()
    with target.link.cursor().copy(f"COPY {name} FROM STDIN") as copy:
        for row in sent.passing(file.execute(f"SELECT * FROM {name}")):
            copy.write_row(row)
    sent.check(_read(target, name), name)
    if "number" in _columns(file, name):  # New rows are to be numbered after these.
        target.execute(f"SELECT setval(pg_get_serial_sequence(?, 'number'), max(number)) FROM {name}", [name])
    return sent.rows


def _read(source: Session, name: str) -> Iterator[Row]:
    """A few rows at a time, as a club may be larger than memory."""
    source.execute(f"DECLARE rows_left CURSOR FOR SELECT * FROM {name}")
    while rows := source.execute("FETCH 200 FROM rows_left").fetchall():
        yield from rows
    source.execute("CLOSE rows_left")


def _columns(file: Sql, name: str) -> list[str]:
    return [column for (column,) in file.execute("SELECT name FROM pragma_table_info(?)", [name])]


@contextmanager
def _opened(folder: Path, url: str = "") -> Iterator[list[Sql]]:
    """Both sides are brought up to date, and so have the same tables."""
    with (
        closing(journals.open_journals(folder, url)) as stored,
        closing(zips.Zips(folder, url)) as packages,
        closing(moderation.open_database(folder, url=url)) as club,
    ):
        yield [stored.sql, packages.db.sql, club.sql]


@contextmanager
def _session(url: str) -> Iterator[Session]:
    try:
        with closing(Session(url)) as session:
            session.take_time()
            with session:
                yield session
    except psycopg.Error as error:
        raise PotError(f"Cannot use {shown(url)}: {postgres.cause(error)}.") from None
    except SqlError as error:
        raise PotError(f"Cannot copy the club to or from {shown(url)}: {error}.") from error
