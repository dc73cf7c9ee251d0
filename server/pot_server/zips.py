"""The zips of packages. They have a database of their own, so that an upload holds up no move."""

from pathlib import Path
from time import sleep

from pot.errors import PotError
from pot_server.database import Database
from pot_server.sql import Sql, SqlError, is_damage

FILE = "packages.sqlite"
MIGRATIONS = [
    """
    CREATE TABLE packages (hash TEXT PRIMARY KEY, size INTEGER NOT NULL, shelved INTEGER NOT NULL);
    CREATE TABLE parts (hash TEXT NOT NULL, start INTEGER NOT NULL, part BLOB NOT NULL, UNIQUE (hash, start));
    """
]
# Each part is a commit, so that the disk is never long busy with one sync, nor the interpreter with one copy.
_PART = 1 << 17
_REST = 0.008


def hold(sql: Sql, content_hash: str) -> None:
    """In PostgreSQL: keep other processes from dropping a package until this transaction ends."""
    if not sql.execute("SELECT 1 FROM packages WHERE hash = ? FOR KEY SHARE", [content_hash]).fetchall():
        raise PotError("The server has just cleared that game away. Try again.")


class Zips:
    def __init__(self, folder: Path, url: str = "") -> None:
        self.db = Database(folder / FILE, MIGRATIONS, url=url)
        self._sql = self.db.sql
        if not url:
            self._sql.execute("PRAGMA wal_autocheckpoint = 32")  # As small as a part, for the same reason.
        self.close = self.db.close
        self.crowding = 0.0
        """The more moves there are to make way for, the longer it rests between parts."""

    def get(self, content_hash: str) -> bytes | None:
        try:
            if not self._has(content_hash):
                return None
            rows = self._sql.execute("SELECT part FROM parts WHERE hash = ? ORDER BY start", [content_hash])
            return b"".join([part for (part,) in rows])
        except SqlError as error:
            if is_damage(error):
                raise PotError("The server's copy of this game is damaged. Tell whoever runs it.") from error
            raise

    def put(self, content_hash: str, zipped: bytes, shelved: bool = False) -> None:
        """A package that is `shelved` stays even while no table uses it."""
        if not self.db.url:
            self._put(content_hash, zipped, shelved, _REST * self.crowding)
        elif shelved or not self._has(content_hash):
            # In one transaction, or another process might take its parts for those of a crash.
            self.db.now(lambda _: self._put(content_hash, zipped, shelved, 0))

    def _put(self, content_hash: str, zipped: bytes, shelved: bool, rest: float) -> None:
        sql = self._sql
        if not self._has(content_hash):
            sql.execute("DELETE FROM parts WHERE hash = ?", [content_hash])
            for start in range(0, len(zipped), _PART):
                part = zipped[start : start + _PART]
                sql.execute("INSERT INTO parts VALUES (?, ?, ?)", [content_hash, start, part])
                sleep(rest)
            sql.execute("INSERT INTO packages VALUES (?, ?, ?)", [content_hash, len(zipped), int(shelved)])
        elif shelved:
            sql.execute("UPDATE packages SET shelved = 1 WHERE hash = ?", [content_hash])

    def unshelve(self, content_hash: str) -> None:
        self._sql.execute("UPDATE packages SET shelved = 0 WHERE hash = ?", [content_hash])

    def drop(self, content_hash: str) -> None:
        """Unless it is shelved. What a crash left of any other upload goes with it."""

        def job(sql: Sql) -> None:
            if self.db.url:  # Another process may have opened a table with it, or be about to.
                sql.execute("SELECT 1 FROM packages WHERE hash = ? FOR UPDATE", [content_hash])
                if sql.execute("SELECT 1 FROM tables WHERE package = ? LIMIT 1", [content_hash]).fetchall():
                    return
            sql.execute("DELETE FROM packages WHERE hash = ? AND shelved = 0", [content_hash])
            sql.execute("DELETE FROM parts WHERE hash NOT IN (SELECT hash FROM packages)")

        self.db.now(job)

    def _has(self, content_hash: str) -> bool:
        return bool(self._sql.execute("SELECT 1 FROM packages WHERE hash = ?", [content_hash]).fetchall())
