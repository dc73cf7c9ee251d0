"""Notices what other programs do to files."""

from collections.abc import Set
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal


class FolderWatcher(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._seen: dict[str, object] = {}
        # Programs save in several steps, so let them finish.
        self._settling = QTimer(self, singleShot=True, interval=30)
        self._settling.timeout.connect(self.changed)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._stirred)
        self._watcher.directoryChanged.connect(self._stirred)

    def watch(self, folder: Path, names: Set[str]) -> None:
        watch_only(self._watcher, {_path(folder, name) for name in names})

    def catch_up(self, folder: Path, names: Set[str]) -> None:
        """The sheets among these are about to be read, so what has been done to them need not be told."""
        self._settling.stop()
        sheets = (name for name in names if name.endswith((".csv", ".yaml")) or "." not in name)
        self._seen = {(path := _path(folder, name)): stamp(path) for name in sheets}

    def _stirred(self, path: str) -> None:
        if self._seen.get(path, ()) != stamp(path):
            self._settling.start()


def stamp(path: str) -> object:
    """It changes when the file does."""
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def watch_only(watcher: QFileSystemWatcher, paths: Set[str]) -> None:
    """Call it after each change, as a file that was replaced is watched no longer."""
    watched = {*watcher.files(), *watcher.directories()}
    if gone := watched - paths:
        watcher.removePaths(list(gone))
    if new := [path for path in paths - watched if Path(path).exists()]:
        watcher.addPaths(new)


def _path(folder: Path, name: str) -> str:
    """With the slashes that Qt gives back on any system."""
    return f"{folder.as_posix()}/{name}".rstrip("/")
