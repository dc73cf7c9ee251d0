"""Finds the user's pictures, and copies those that a package can hold."""

import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from xml.etree import ElementTree

from PySide6.QtGui import QImageReader

from pot.errors import PotError
from pot.package import images, svg
from pot_designer.importing.cards.deck import slug

_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")


@dataclass(frozen=True)
class Picture:
    file: str
    aspect: float
    """Its width over its height."""


class Art:
    def __init__(self, folder: Path | None, beside: Path) -> None:
        """`folder` is searched throughout; `beside` may be all of Downloads, so only exact paths count."""
        if folder and not folder.is_dir():
            raise PotError(f"The art folder {folder} does not exist.")
        self.offered = folder is not None
        self.files: dict[str, bytes] = {}
        self._roots = [root.resolve() for root in (folder, beside) if root]
        self._taken: dict[Path, Picture] = {}
        self._named: dict[str, list[Path]] = {}
        for path in sorted(folder.rglob("*")) if folder else ():
            if path.suffix.lower() in _SUFFIXES and path.is_file():
                self._named.setdefault(_loosely(path.stem), []).append(path)

    def find(self, wanted: str) -> Picture | None:
        """By a path, the end of a link, or a card's name. Raises BadFile for one that cannot be used."""
        if not (path := self._locate(PurePosixPath(wanted.strip().replace("\\", "/")))):
            return None
        if path not in self._taken:
            self._taken[path] = self._take(path)
        return self._taken[path]

    def _locate(self, wanted: PurePosixPath) -> Path | None:
        stem = str(wanted)
        if wanted.suffix.lower() in _SUFFIXES:
            stem = wanted.stem
            for root in self._roots:
                path = (root / wanted).resolve()
                if path.is_relative_to(root) and path.is_file():
                    return path
        namesakes = self._named.get(_loosely(stem), [])
        folder = wanted.parent.name.casefold()
        return max(
            namesakes,
            key=lambda path: (path.parent.name.casefold() == folder, path.stem.casefold() == stem.casefold()),
            default=None,
        )

    def _take(self, path: Path) -> Picture:
        data, suffix = path.read_bytes(), path.suffix.lower()
        if suffix == ".svg":
            svg.weight(data)
            width, height = _drawn_size(data)
        else:
            images.pixels(data, suffix[1:])
            size = QImageReader(str(path)).size()
            width, height = size.width(), size.height()
        file = f"art/{slug(path.stem) or 'picture'}{suffix}"
        if self.files.get(file, data) != data:
            file = f"art/{slug(path.stem)}-{sha256(data).hexdigest()[:8]}{suffix}"
        self.files[file] = data
        return Picture(file, width / height if width > 0 < height else 1)


def _loosely(name: str) -> str:
    return re.sub(r"[\s_'’.,:!?/-]", "", normalize("NFC", name).casefold())


def _drawn_size(data: bytes) -> tuple[float, float]:
    """Not by Qt, which needs an application as soon as a drawing has text."""
    root = ElementTree.fromstring(data)
    box = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
    *_, width, height = 1.0, 1.0, *map(float, re.findall(r"\d*\.?\d+", box))
    return width, height
