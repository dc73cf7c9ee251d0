"""A server's tables as they are stored. One thread uses it, and what a call writes is on disk at its end."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, msgpack

from pot.errors import PotError
from pot_server.data_folder import check_not_moved, check_whole
from pot_server.journals import FILE, Header, open_journals, server_key, set_header
from pot_server.sql import Sql
from pot_server.sqlite import lock_folder
from pot_server.zips import Zips, hold

# One statement can hold this many rows in every build of SQLite.
_ROWS = 333

Row = tuple[int, int, bytes]
"""A table's number, an index in its journal, and an encoded entry or snapshot."""
NOBODY = 0
"""The owner of a table that no process has claimed."""

# The rows stay locked until the commit. So a claim either waits for it, or is seen by it.
_OWNED = "SELECT count(*) FROM (SELECT FROM tables WHERE number = ANY (?1) AND owner = ?2 FOR SHARE) AS own"
_FENCED = f"INSERT INTO entries SELECT * FROM unnest(?4, ?5, ?6) WHERE ({_OWNED}) = ?3"


class Stored(NamedTuple):
    number: int
    header: Header
    snapshot: bytes
    entries: list[bytes]
    """Those after the snapshot."""
    size: int
    """The bytes of all its entries and snapshots."""


class Damaged(PotError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The server's record of this table is damaged: {cause}.")


class NotOwner(sqlite3.OperationalError):
    def __init__(self) -> None:
        super().__init__("another of its processes has taken over")


class Store:
    """In SQLite, this process owns every table while it is open. In PostgreSQL, it owns what it claims."""

    def __init__(self, folder: Path, url: str = "") -> None:
        self.path = folder / FILE
        self.shared = bool(url)
        self.owner = NOBODY
        """This process's id."""
        with ExitStack() as stack:
            if not url:
                stack.enter_context(closing(lock_folder(folder)))
                check_whole(folder)
                check_not_moved(folder)
            self.db = stack.enter_context(closing(open_journals(folder, url)))
            self.zips = stack.enter_context(closing(Zips(folder, url)))
            self._db = self.db.sql
            self.key = server_key(self.db)
            if not url:
                # A server that was killed may have written a commit and not synced it. We vouch for it.
                self._db.execute("PRAGMA wal_checkpoint")
            self.close = stack.pop_all().close

    def owner_of(self, table: str) -> int | None:
        """None if there is no such table."""
        row = self._db.execute("SELECT owner FROM tables WHERE id = ?", [table]).fetchone()
        return int(row[0]) if row else None

    def claim(self, table: str, was: int) -> bool:
        """Become its owner, if that is still `was`. It waits for any commit that `was` has under way."""
        return self._hand(table, was, self.owner)

    def release(self, table: str) -> None:
        self._hand(table, self.owner, NOBODY)

    def _hand(self, table: str, was: int, to: int) -> bool:
        change = "UPDATE tables SET owner = ? WHERE id = ? AND owner = ?"
        return bool(self._db.execute(change, [to, table, was]).rowcount)

    def set_header(self, number: int, header: Header) -> None:
        def job(sql: Sql) -> None:
            if self.shared and not sql.execute(_OWNED, [[number], self.owner]).fetchone()[0]:
                raise NotOwner
            set_header(sql, number, header)

        self.db.now(job, alone=False)

    def create(self, table: str, header: Header, snapshot: bytes) -> None:
        """Store a new table, unless there is one with this id."""

        def job(sql: Sql) -> None:
            if self.shared:
                hold(sql, header.package)
            if made := sql.execute(
                "INSERT INTO tables (id, header, package, size) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (id) DO NOTHING RETURNING number",
                [table, msgpack.encode(header), header.package, len(snapshot)],
            ).fetchall():
                sql.execute("INSERT INTO snapshots VALUES (?, 0, ?)", [made[0][0], snapshot])

        self.db.now(job, alone=False)

    def uses(self, package: str) -> bool:
        found = "SELECT 1 FROM tables WHERE package = ? LIMIT 1"
        return bool(self._db.execute(found, [package]).fetchall())

    def delete(self, table: str) -> None:
        """It is gone at once. Its rows are left to `purge`, under an id that no invite can name."""
        hide = "UPDATE tables SET id = '-' || number WHERE id = ? AND owner IN (?, ?)"
        if not self._db.execute(hide, [table, self.owner, NOBODY]).rowcount and self.owner_of(table):
            raise NotOwner

    def purge(self) -> str | None:
        """Remove a few rows of a deleted table. Gives its package after the last, and None if idle."""

        def job(sql: Sql) -> str | None:
            deleted = "SELECT number, package FROM tables WHERE id > '-' AND id < '.' LIMIT 1"
            if not (row := sql.execute(deleted).fetchone()):
                return None
            for name, count in ("entries", 200), ("snapshots", 4):
                some = f"SELECT idx FROM {name} WHERE tab = ?1 LIMIT {count}"
                if sql.execute(f"DELETE FROM {name} WHERE tab = ?1 AND idx IN ({some})", row[:1]).rowcount:
                    return ""
            sql.execute("DELETE FROM tables WHERE number = ?", row[:1])
            return str(row[1])

        return self.db.now(job)

    def load(self, table: str) -> Stored | None:
        try:
            return self._load(table)
        except sqlite3.OperationalError:
            raise  # The disk may recover.
        except (sqlite3.DatabaseError, DecodeError) as error:
            raise Damaged(error) from error

    def _load(self, table: str) -> Stored | None:
        db = self._db
        if not (
            row := db.execute("SELECT number, header, size FROM tables WHERE id = ?", [table]).fetchone()
        ):
            return None
        number, header, size = row
        latest = "SELECT idx, snapshot FROM snapshots WHERE tab = ? ORDER BY idx DESC LIMIT 1"
        if not (row := db.execute(latest, [number]).fetchone()):
            raise Damaged("its set-up is missing")
        index, snapshot = row
        since = "SELECT idx, entry FROM entries WHERE tab = ? AND idx > ? ORDER BY idx"
        rows = db.execute(since, [number, index]).fetchall()
        if rows and rows[-1][0] != index + len(rows):
            raise Damaged("a move is missing")
        entries = [entry for _, entry in rows]
        size += sum(map(len, entries))
        return Stored(number, msgpack.decode(header, type=Header), snapshot, entries, size)

    def last_index(self, number: int) -> int:
        last = "SELECT coalesce(max(idx), 0) FROM entries WHERE tab = ?"
        return int(self._db.execute(last, [number]).fetchone()[0])

    def stretch(self, number: int, first: int, last: int) -> tuple[bytes, list[bytes]]:
        """The snapshot at one index, and the entries from there up to another."""
        at = "SELECT snapshot FROM snapshots WHERE tab = ? AND idx = ?"
        if not (row := self._db.execute(at, [number, first]).fetchone()):
            raise Damaged("a move is missing")
        return row[0], self.entries(number, first, last)

    def entries(self, number: int, after: int, last: int) -> list[bytes]:
        since = "SELECT entry FROM entries WHERE tab = ? AND idx > ? AND idx <= ? ORDER BY idx"
        entries = [entry for (entry,) in self._db.execute(since, [number, after, last])]
        if len(entries) != last - after:
            raise Damaged("a move is missing")
        return entries

    def entry(self, number: int, index: int) -> bytes:
        return self.entries(number, index - 1, index)[0]

    def append(self, entries: list[Row], snapshots: list[Row], sizes: Sequence[tuple[int, int]] = ()) -> None:
        """Store all of these or none. An index that is already taken fails the commit.

        So does a table that another process has claimed, with NotOwner.
        `sizes` has the size and the number of the table of each snapshot.
        """
        if not snapshots and (len(entries) <= _ROWS or self.shared):
            # A lone statement commits by itself, and this thread then needs the interpreter only once.
            self._enter(entries)
            return

        def job(sql: Sql) -> None:
            for write, rows in (self._enter, entries), (partial(self._insert, "snapshots"), snapshots):
                for start in range(0, len(rows), _ROWS):
                    write(rows[start : start + _ROWS])
            sql.executemany("UPDATE tables SET size = ? WHERE number = ?", sizes)

        self.db.now(job, alone=False)

    def _enter(self, entries: list[Row]) -> None:
        if not self.shared:
            self._insert("entries", entries)
            return
        numbers = list({number for number, _, _ in entries})
        columns = map(list, zip(*entries, strict=True))
        if not self._db.execute(_FENCED, [numbers, self.owner, len(numbers), *columns]).rowcount:
            raise NotOwner

    def _insert(self, name: str, rows: list[Row]) -> None:
        values = ",".join(["(?,?,?)"] * len(rows))
        self._db.execute(f"INSERT INTO {name} VALUES {values}", list(chain.from_iterable(rows)))
