"""A package's folder as the editor reads and writes it."""

import codecs
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pot.errors import PotError
from pot.package.sources import MANIFEST, Folder
from pot.whole import write_whole

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True)
class Spelling:
    """How a text was saved, so that it is saved so again."""

    mark: bytes = b""
    newline: str = "\n"

    @classmethod
    def read(cls, data: bytes) -> tuple["Spelling", str]:
        mark = next((each for each in _MARKS if data.startswith(each)), b"")
        try:
            text = data[len(mark) :].decode(_MARKS.get(mark, "utf-8"))
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise PotError(f"{MANIFEST}:{line}: not readable as text; save the file as UTF-8") from error
        newline = "\r\n" if 0 < text.count("\r\n") == text.count("\n") else "\n"
        return cls(mark, newline), text.replace(newline, "\n")

    def write(self, text: str) -> bytes:
        return self.mark + text.replace("\n", self.newline).encode(_MARKS.get(self.mark, "utf-8"), "replace")


class Overlay:
    """The files as the loader sees them: those not yet saved, over those of a folder."""

    def __init__(
        self, files: Mapping[str, bytes], folder: Path | None, earlier: "Overlay | None" = None
    ) -> None:
        self._files = files
        known: Folder | None = earlier._folder if earlier else None
        self._folder: Folder | None = Folder(folder, earlier=known) if folder else None

    def read(self, path: str) -> bytes | None:
        if path in self._files:
            return self._files[path]
        return self._folder.read(path) if self._folder else None

    def beside(self, path: str) -> list[str]:
        own = [each for each in self._files if each.rpartition("/")[0] == path.rpartition("/")[0]]
        return own + (self._folder.beside(path) if self._folder else [])


def write_into(folder: Path, files: Mapping[str, bytes]) -> None:
    """The manifest goes last, so that it never names a file that is not there yet."""
    for name in sorted(files, key=MANIFEST.__eq__):
        if not (path := folder / name).resolve().is_relative_to(folder.resolve()):
            raise PotError(f"Cannot write {path}: it is a link to a place outside the package.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PotError(f"Cannot write {path}: {error.strerror}.") from error
        write_whole(path, files[name])


def write_new(folder: Path, files: Mapping[str, bytes], original: Path | None) -> None:
    """A new folder with these files over a copy of the original. It appears whole or not at all."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise PotError(f"{folder} is not empty. Name a new folder.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".saving-") as scratch:
            made = Path(scratch, "package")
            if original:
                left = shutil.ignore_patterns(".git", ".saving-*")
                shutil.copytree(original, made, symlinks=True, ignore=left, copy_function=shutil.copyfile)
            write_into(made, files)
            _require_apart(made, files)
            if folder.exists():
                folder.rmdir()
            made.rename(folder)
    except OSError as error:
        raise PotError(f"Cannot write {folder}: {error.strerror or error}.") from error


def _require_apart(folder: Path, names: Iterable[str]) -> None:
    """A .pot file may hold names that differ only in case, which most disks of Windows and macOS cannot."""
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(name.casefold(), name)) != name and (folder / name).samefile(
            folder / other
        ):
            raise PotError(
                f"The game cannot be saved there, as that disk takes {other} and {name} for one file."
            )
