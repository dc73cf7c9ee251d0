"""A whole server in one zip, taken while it runs; and the way back."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import DecodeError, msgpack, structs

from pot.errors import PotError
from pot.package.archive import DAMAGE
from pot.whole import sync_file, sync_folder
from pot_server import data_folder, journals, zips
from pot_server.club import moderation
from pot_server.data_folder import RESTORING
from pot_server.identity import KEY_FILE, OwnKey
from pot_server.journals import Header
from pot_server.settings import MB, shown
from pot_server.sql import Sql
from pot_server.sqlite import connect, is_sound, lock_folder

_DATABASES = moderation.FILE, zips.FILE, journals.FILE
_FILES = *_DATABASES, KEY_FILE
_STEP = 1 << 14
"""Bytes between rests: so few that a server which wants this processor hardly waits for it."""
_SYNC = 1 << 18
_FREED = 1 << 21

Progress = Callable[[int, int], None]
"""Is told the bytes that are done, and how many there are."""


class Restored(NamedTuple):
    tables: int
    members: int
    replaced: Path | None
    """Where the earlier data now is."""


class _Pace:
    """Syncs little and often, so that the server's own syncs never wait behind much of ours."""

    def __init__(self, mb_per_second: float, total: int, progress: Progress) -> None:
        self._seconds = 1 / (mb_per_second * MB) if mb_per_second else 0
        self._total = total
        self._progress = progress
        self._done = 0
        self._due = monotonic()

    def wrote(self, file: IO[bytes], size: int) -> None:
        before, self._done = self._done, self._done + size
        if before // _SYNC != self._done // _SYNC:
            if self._seconds:
                file.flush()
                os.fsync(file.fileno())
            self._progress(min(self._done, self._total), self._total)
        if self._seconds:
            now = monotonic()
            self._due = max(now, self._due + size * self._seconds)
            sleep(self._due - now)

    def empty(self, path: Path) -> None:
        """Bit by bit, as a disk may do nothing else while it takes back a large file's blocks."""
        if self._seconds:
            for size in reversed(range(0, path.stat().st_size, _FREED)):
                os.truncate(path, size)
                sleep(_SYNC * self._seconds)


def back_up(
    folder: Path, target: Path, mb_per_second: float, progress: Progress, reserve: int = 0, url: str = ""
) -> None:
    """`target` is whole or as it was. `reserve` is the bytes that its disk must keep free."""

    def paced(size: int) -> _Pace:
        if shutil.disk_usage(target.parent).free < 2 * size + reserve:
            raise PotError(f"A backup needs {(2 * size + reserve) // MB + 1} MB free in {target.parent}.")
        return _Pace(mb_per_second, size if url else 2 * size, progress)

    if not url and target.resolve().parent == folder.resolve():
        raise PotError(f"Keep backups outside {folder}.")
    try:
        if target.is_dir():
            raise PotError(f"{target} is a folder. Name the file to write, such as {target / 'club.zip'}.")
        target.parent.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as name:
            scratch = Path(name)
            if url:
                from pot_server import moving  # It loads psycopg.

                pace = paced(moving.size(url))
                moving.fetch(url, scratch)
            else:
                pace = _gather(folder, scratch, paced)
            _pack(scratch, pace).replace(target)
            sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        raise PotError(f"Cannot back up {shown(url) or folder} to {target}: {_cause(error)}.") from error


def _gather(folder: Path, scratch: Path, paced: Callable[[int], _Pace]) -> _Pace:
    with ExitStack() as stack:
        sources = _frozen(folder, stack)
        pace = paced(sum(_pragma(sql, "page_count") * _pragma(sql, "page_size") for sql in sources.values()))
        # The journals first: their log grows for as long as they are held.
        for file, sql in reversed(sources.items()):
            with closing(sql):
                _copy(sql, scratch / file, pace)
    for file in sources:
        if not is_sound(scratch / file):  # Else it would replace a backup that can be restored.
            raise PotError(f"{folder / file} is damaged, so no backup was written. Restore an earlier one.")
    shutil.copy(folder / KEY_FILE, scratch)
    return pace


def _frozen(folder: Path, stack: ExitStack) -> dict[str, sqlite3.Connection]:
    """The databases as they all stood at one instant. For that instant, only moves can be written."""
    sources = {file: stack.enter_context(closing(connect(folder / file))) for file in _DATABASES}
    with ExitStack() as locks:
        for file in moderation.FILE, zips.FILE:
            locks.enter_context(closing(connect(folder / file))).execute("BEGIN IMMEDIATE")
        for sql in sources.values():
            sql.execute("BEGIN")
            sql.execute("SELECT count(*) FROM sqlite_master").fetchall()
    return sources


def _copy(source: sqlite3.Connection, path: Path, pace: _Pace) -> None:
    with path.open("wb") as file, closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA cache_size = 10")
        pages = _STEP // _pragma(source, "page_size")
        source.backup(copy, pages=pages, progress=lambda *_: pace.wrote(file, _STEP))


def _pack(scratch: Path, pace: _Pace) -> Path:
    path = scratch / "backup"
    path.touch(mode=0o600)
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name in _FILES:
                with (
                    (scratch / name).open("rb") as source,
                    archive.open(name, "w", force_zip64=True) as entry,
                ):
                    while data := source.read(_STEP):
                        pace.wrote(file, entry.write(data))
                pace.empty(scratch / name)
        sync_file(file)
    return path


def restore(backup: Path, folder: Path, replace: bool = False) -> Restored:
    """Nothing is touched until all of the backup has been checked, and nothing is deleted."""
    with closing(lock_folder(folder, "Stop it first.")):
        earlier = [path for name in (*_FILES, data_folder.MOVED) for path in folder.glob(f"{name}*")]
        if earlier and not replace:
            raise PotError(f"{folder} holds a server's data. With --replace, that is moved aside.")
        with _checked(backup, folder, folder) as (scratch, restored):
            aside = folder / f"replaced-{datetime.now():%Y%m%d-%H%M%S-%f}" if earlier else None
            (folder / RESTORING).touch()
            sync_folder(folder)
            if aside:
                aside.mkdir(mode=0o700)
                for path in earlier:
                    path.rename(aside / path.name)
            for file in _FILES:
                (scratch / file).rename(folder / file)
            sync_folder(folder)
            (folder / RESTORING).unlink()
    return restored._replace(replaced=aside)


def restore_shared(backup: Path, url: str) -> Restored:
    """To an empty database, by way of the system's temporary folder."""
    from pot_server import moving  # It loads psycopg.

    with _checked(backup, None, shown(url)) as (scratch, restored):
        moving.move(scratch, url)
    return restored


@contextmanager
def _checked(backup: Path, within: Path | None, place: object) -> Iterator[tuple[Path, Restored]]:
    """A temporary folder with the backup's data, ready to be served."""
    try:
        with TemporaryDirectory(dir=within) as name:
            _unpack(backup, scratch := Path(name))
            yield scratch, Restored(*_revive(scratch), None)
    except OSError as error:
        raise PotError(f"Cannot restore {backup} to {place}: {_cause(error)}.") from error
    except (*DAMAGE, KeyError, sqlite3.Error, DecodeError) as error:
        raise PotError(f"{backup} is not a POT backup, or is damaged. Nothing was changed.") from error


def _unpack(backup: Path, scratch: Path) -> None:
    with ZipFile(backup) as archive:
        size = sum(archive.getinfo(name).file_size for name in _FILES)
        if shutil.disk_usage(scratch).free < size:
            raise PotError(f"Restoring needs {size // MB + 1} MB free in {scratch.parent}.")
        for name in _FILES:
            (scratch / name).touch(mode=0o600)
            with archive.open(name) as entry, (scratch / name).open("wb") as file:
                shutil.copyfileobj(entry, file)
                sync_file(file)


def _revive(scratch: Path) -> tuple[int, int]:
    """Check the data, and bring it up to date. Gives the numbers of tables and members."""
    OwnKey(scratch)
    with (
        closing(journals.open_journals(scratch)) as stored,
        closing(zips.Zips(scratch)) as packages,
        closing(moderation.open_database(scratch)) as club,
    ):
        for database in stored, packages.db, club:
            if database.sql.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError
        journals.server_key(stored)
        return stored.now(mark_restored), len(club.now(moderation.users))


def mark_restored(sql: Sql) -> int:
    """Each table takes a new key when it is next loaded. Gives their number."""
    rows = sql.execute("SELECT number, header FROM tables WHERE id >= '0'").fetchall()
    for number, data in rows:
        journals.set_header(sql, number, structs.replace(msgpack.decode(data, type=Header), restored=True))
    return len(rows)


def _pragma(sql: Sql, name: str) -> int:
    return int(sql.execute(f"PRAGMA {name}").fetchone()[0])


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
