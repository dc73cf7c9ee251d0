"""Where a package's files come from: a folder, an installed one, or memory. See archive.py for a zip."""

import os
from collections.abc import Mapping
from functools import cache
from io import FileIO
from pathlib import Path
from stat import S_ISREG
from time import time_ns
from typing import Protocol
from unicodedata import normalize

from pot.package.faults import BadFile
from pot.package.limits import MAX_CONTENT

MANIFEST = "package.yaml"
_TICK = 2_000_000_000
"""The coarsest clock of a file system, in nanoseconds. A newer file could change and keep its time."""

_Stamp = tuple[int, ...]


class Source(Protocol):
    def read(self, path: str) -> bytes | None:
        """None if there is no such file. Raises BadFile."""

    def beside(self, path: str) -> list[str]:
        """The paths in the same folder, for hints."""


@cache
def installed(group: str) -> dict[str, Path]:
    """Folders by name. An entry point names the Python package that holds the folder of its own name."""
    from importlib.metadata import entry_points
    from importlib.util import find_spec

    folders = {}
    for entry in entry_points(group=group):
        if (spec := find_spec(entry.module)) and spec.submodule_search_locations:
            folder = Path(next(iter(spec.submodule_search_locations)), entry.name)
            # One with Python in it cannot have a hyphen in its name.
            folders[entry.name] = (
                folder if folder.is_dir() else folder.with_name(entry.name.replace("-", "_"))
            )
    return folders


class Folder:
    """A file that an `earlier` folder read is not read again while its size and its times are the same."""

    def __init__(self, root: Path, manifest: str = MANIFEST, earlier: "Folder | None" = None) -> None:
        self._root: Path = root.resolve()
        self._manifest = manifest
        self._read: dict[str, tuple[_Stamp, bytes]] = {}
        self._earlier: dict[str, tuple[_Stamp, bytes]] = earlier._read if earlier else {}
        self._inside: dict[str, bool] = {}

    def read(self, path: str) -> bytes | None:
        try:
            name = self._manifest if path == MANIFEST else path
            status, file = self._status(name), f"{self._root}/{name}"
            if status and (known := self._earlier.get(path)) and known[0] == _stamp(status):
                self._read[path] = known
                return known[1]
            if not (status and S_ISREG(status.st_mode)):
                if not (found := self._followed(name, path)):
                    return None
                status, file = found.stat(), str(found)
            if status.st_size > MAX_CONTENT:
                raise BadFile(f"is larger than {MAX_CONTENT:,} bytes")
            settled = status.st_mtime_ns < time_ns() - _TICK
            with FileIO(file) as opened:
                data = opened.readall()
            if settled and path != MANIFEST:
                self._read[path] = _stamp(status), data
            return data
        except OSError as error:
            raise BadFile(f"cannot be read: {error.strerror}") from error
        except RuntimeError as error:
            raise BadFile("is a link that leads back to itself") from error

    def beside(self, path: str) -> list[str]:
        folder, slash, _ = path.rpartition("/")
        try:
            found = (self._root / folder).resolve()
            inside = found.is_relative_to(self._root)
            return [folder + slash + each.name for each in found.iterdir()] if inside else []
        except (OSError, RuntimeError):
            return []

    def close(self) -> None:
        """Lets go of the earlier folder's files."""
        self._earlier, self._inside = {}, {}

    def _followed(self, name: str, path: str) -> Path | None:
        """The slow way, for all but a plain file in a folder of the package."""
        file = self._root / name
        file = (file if file.exists() else self._root / normalize("NFD", path)).resolve()
        if not file.is_relative_to(self._root):
            raise BadFile("is a link to a file outside the package")
        return file if file.is_file() else None

    def _status(self, path: str) -> os.stat_result | None:
        """Of the link, for a link, so that only following it anew can let it pass."""
        folder = os.path.dirname(path)  # noqa: PTH120
        if folder not in self._inside:
            self._inside[folder] = (self._root / folder).resolve().is_relative_to(self._root)
        try:
            return os.lstat(f"{self._root}/{path}") if self._inside[folder] else None
        except (OSError, ValueError):
            return None


class Held:
    """Files in memory. None stands for one that has gone."""

    def __init__(self, files: Mapping[str, bytes | None]) -> None:
        self._files = files

    def read(self, path: str) -> bytes | None:
        return self._files.get(path)

    def beside(self, path: str) -> list[str]:
        folder = path.rpartition("/")[0]
        there = (name for name, data in self._files.items() if data is not None)
        return [name for name in there if name.rpartition("/")[0] == folder]


def _stamp(status: os.stat_result) -> _Stamp:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
