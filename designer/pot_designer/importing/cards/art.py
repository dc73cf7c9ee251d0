"""Finds the user's pictures, and copies those that a package can hold."""

import os
import re
from collections.abc import Callable, Container, Iterator
from functools import cached_property
from hashlib import sha256
from math import inf
from operator import eq
from pathlib import Path

from pot.errors import PotError
from pot.package import images, svg
from pot.package.faults import BadFile
from pot.package.limits import MAX_CONTENT
from pot.package.naming import portable
from pot.package.text import composed
from pot_designer.importing.cards.deck import slug
from pot_designer.importing.cards.pictures import aspect, lighter

Reader = Callable[[str], bytes | None]
"""Gives a file of the package."""
Copies = dict[str, tuple[str, int, int]]
"""By a picture's path from its folder: its copy in the package, and its own size and time when copied."""
_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
_USUAL = ("art", "artwork", "images", "img", "pictures", "pics", "illustrations", "graphics", "assets")
_UNTELLING = re.compile(r"[\s_'’.,:!?/-]")
_Found = tuple[str, str]
"""A picture's path from its folder, and its whole path."""


class Art:
    def __init__(
        self, folder: Path | None, beside: Path, copies: Copies | None = None, read: Reader = lambda _: None
    ) -> None:
        """`folder` is searched throughout; `beside` may be all of Downloads, so only exact paths count."""
        if folder and not folder.is_dir():
            raise PotError(f"The art folder {folder} does not exist.")
        self.offered = folder is not None
        self.files: dict[str, bytes] = {}
        """Those that the package lacks, or has an older copy of."""
        self.lightened = 0
        self.watched: set[str] = {str(folder)} if folder else set()
        """The files and folders in which a change could change what is found."""
        self._copies, self._read = {} if copies is None else copies, read
        self._ours = {file for file, _, _ in self._copies.values()}
        self._beside = beside.resolve()
        self._exact = dict(self._walk(str(folder), "")) if folder else {}
        self._folder = f"{folder.name}/" if folder and folder.resolve().parent == self._beside else "/"
        self._named: dict[str, list[str]] = {}
        for name in sorted(self._exact):
            self._named.setdefault(_loosely(_parts(name)[1]), []).append(name)

    def find(self, wanted: str) -> str:
        """Its path in the package, by a path, the end of a link, or a card's name; or "". Raises BadFile."""
        if not (found := self._locate(wanted.strip().replace("\\", "/"))):
            return ""
        name, path = found
        self.watched.add(path)
        file, *stamp = self._copies.get(name, ("", 0, 0))
        try:
            about = os.stat(path)  # noqa: PTH116 (a Path for each of a thousand pictures doubles the time)
            if not file or stamp != [about.st_size, about.st_mtime_ns]:
                file = self._take(name, Path(path).read_bytes(), str(file))
                self._copies[name] = file, about.st_size, about.st_mtime_ns
        except OSError as error:
            raise BadFile(f"cannot be read: {error.strerror}") from error
        return str(file)

    def has(self, wanted: str) -> bool:
        return self._locate(wanted) is not None

    def aspects(self, but: Container[str] = ()) -> list[float]:
        """Each new picture's width over its height."""
        return [aspect(file, data) for file, data in self.files.items() if file not in but]

    @cached_property
    def _share(self) -> float:
        """The bytes that one picture may take, if the folder is more than a package can hold."""
        room = 0.8 * MAX_CONTENT
        heavy = sum(map(os.path.getsize, self._exact.values())) > room
        return room / len(self._exact) if heavy else inf

    def _walk(self, folder: str, prefix: str) -> Iterator[_Found]:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.startswith("."):
                    continue
                if entry.name.lower().endswith(_SUFFIXES) and entry.is_file():
                    yield prefix + entry.name, entry.path
                # A game in there has only copies, which would hide the originals.
                elif entry.is_dir(follow_symlinks=False) and not Path(entry, "package.yaml").exists():
                    self.watched.add(entry.path)
                    yield from self._walk(entry.path, f"{prefix}{entry.name}/")

    def _locate(self, wanted: str) -> _Found | None:
        folder, stem = "", wanted
        if wanted.lower().endswith(_SUFFIXES):
            folder, stem = _parts(wanted)
            for name in wanted, wanted.removeprefix(self._folder):
                if name in self._exact:
                    return name, self._exact[name]
            if os.access(f"{self._beside}/{wanted}", os.F_OK):
                path = (self._beside / wanted).resolve()
                if path.is_relative_to(self._beside):
                    return f"../{wanted}", str(path)
        if len(namesakes := self._named.get(_loosely(stem), [])) > 1:
            exact = folder.casefold(), stem.casefold()
            namesakes = [max(namesakes, key=lambda name: list(map(eq, _parts(name.casefold()), exact)))]
        return (namesakes[0], self._exact[namesakes[0]]) if namesakes else None

    def _take(self, name: str, data: bytes, file: str) -> str:
        suffix = name.rpartition(".")[2].lower()
        if suffix == "svg":
            svg.weight(data)
        else:
            images.pixels(data, suffix)
            if len(data) > self._share:
                data, suffix = lighter(data, suffix)
                self.lightened += 1
        if not file.endswith(f".{suffix}"):
            stem = f"art/{portable(slug(_parts(name)[1])) or 'picture'}"
            file = f"{stem}.{suffix}"
            if file in self._ours or self._read(file) not in (None, data):
                file = f"{stem}-{sha256(os.fsencode(name) + data).hexdigest()[:8]}.{suffix}"
            self._ours.add(file)
        if self._read(file) != data:
            self.files[file] = data
        return file


def art_beside(sheet: Path) -> Path | None:
    """The folder next to the sheet that is named for its art. Home's Pictures is not a game's."""
    if sheet.parent.resolve() == Path.home():
        return None
    folders = {path.name.casefold(): path for path in sheet.parent.glob("*/")}
    stem = sheet.stem.casefold()
    for name in f"{stem} art", f"{stem}-art", f"{stem}_art", *_USUAL:
        if name in folders:
            return folders[name]
    return None


def _parts(path: str) -> tuple[str, str]:
    """The name of its folder, and its own without the extension."""
    *_, folder, name = f"/{path}".split("/")
    return folder, name.rpartition(".")[0]


def _loosely(name: str) -> str:
    return _UNTELLING.sub("", composed(name).casefold())
