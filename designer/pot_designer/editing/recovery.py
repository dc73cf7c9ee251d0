"""Unsaved work, kept in POT's own folder so that it outlives a crash."""

import secrets
import shutil
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, Struct, json
from PySide6.QtCore import QLockFile

from pot import folders
from pot.errors import PotError
from pot.whole import write_whole

_WORK = "work.json"


class Work(Struct, frozen=True):
    name: str
    folder: str
    """Empty if it was never saved."""
    saved: str
    """The text that the edits started from."""
    text: str
    files: dict[str, str] = {}
    """For each unsaved file, the hash under which its content is kept."""


@dataclass(frozen=True)
class Unsaved:
    home: Path
    work: Work
    time: float

    @property
    def name(self) -> str:
        return self.work.name

    @property
    def folder(self) -> Path | None:
        return Path(self.work.folder) if self.work.folder else None

    def files(self) -> dict[str, bytes]:
        try:
            return {path: (self.home / kept).read_bytes() for path, kept in self.work.files.items()}
        except OSError as error:
            raise PotError(f"Cannot read {error.filename}: {error.strerror}.") from error

    def discard(self) -> None:
        shutil.rmtree(self.home, ignore_errors=True)


def unsaved() -> list[Unsaved]:
    """What editors that are no longer running left behind, the latest first."""
    found = []
    for path in _root().glob(f"*/{_WORK}"):
        if (lock := _lock(path.parent)).tryLock(0):
            with suppress(OSError, DecodeError):
                found.append(
                    Unsaved(path.parent, json.decode(path.read_bytes(), type=Work), path.stat().st_mtime)
                )
            lock.unlock()
    return sorted(found, key=lambda each: -each.time)


class Keeper:
    """Keeps one document's work. It writes in a thread of its own, in the order that it was asked."""

    def __init__(self, failed: Callable[[str], object], home: Path | None = None) -> None:
        self._failed = failed
        self._home = home or _root() / secrets.token_hex(8)
        self._lock = _lock(self._home)
        if home and not self._lock.tryLock(0):
            raise PotError("That work is open in another window.")
        self._hashes: dict[bytes, str] = {}
        self._thread = ThreadPoolExecutor(1)

    def keep(self, work: Work, files: Mapping[str, bytes]) -> None:
        self._thread.submit(self._write, work, files)

    def forget(self) -> None:
        self._thread.submit(self._remove)

    def wait(self) -> None:
        self._thread.submit(int).result()

    def close(self) -> None:
        self.forget()
        self._thread.shutdown()

    def _write(self, work: Work, files: Mapping[str, bytes]) -> None:
        try:
            self._home.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            for path, data in files.items():
                if data not in self._hashes:
                    write_whole(self._home / (kept := sha256(data).hexdigest()), data)
                    self._hashes[data] = kept
                work.files[path] = self._hashes[data]
            write_whole(self._home / _WORK, json.encode(work))
        except (OSError, PotError) as error:
            self._failed(f"Unsaved work would not survive a crash. {error}")

    def _remove(self) -> None:
        self._hashes.clear()
        shutil.rmtree(self._home, ignore_errors=True)
        self._lock.unlock()


def _root() -> Path:
    return folders.data() / "unsaved"


def _lock(home: Path) -> QLockFile:
    lock = QLockFile(str(home.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Stale only once its process has gone.
    return lock
