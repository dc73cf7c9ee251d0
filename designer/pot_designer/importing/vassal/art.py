"""A module's pictures, as files that a package may hold."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from xml.etree.ElementTree import ParseError, fromstring

from pot.package import limits
from pot.package.faults import BadFile
from pot.package.images import pixels
from pot.package.svg import weight
from pot.package.text import composed
from pot_designer.importing.imported import Imported
from pot_designer.importing.raster import read_raster
from pot_designer.importing.vassal.module import Images, number
from pot_designer.importing.vassal.words import Keys

_ROOM = limits.MAX_CONTENT - limits.MAX_YAML
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"GIF8": "gif", b"BM": "bmp"}
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


@dataclass(frozen=True, slots=True)
class Image:
    file: str
    width: float
    height: float


class Art:
    def __init__(self, images: Images, imported: Imported) -> None:
        self._images = images
        self._imported = imported
        self._keys = Keys()
        self._found: dict[str, Image | None] = {"": None}
        self._room = _ROOM

    def get(self, name: str) -> Image | None:
        """None, and a line in the report, for a picture that cannot be used."""
        if name not in self._found:
            try:
                self._found[name] = self._take(name)
                self._imported.came["pictures"] += 1
            except BadFile as error:
                self._found[name] = None
                self._imported.left[f"pictures shown as placeholders: the file {error}"] += 1
        return self._found[name]

    def unused(self) -> int:
        used = {name + suffix for name in self._found for suffix in ("", ".gif")}
        return len(self._images.keys() - used)

    def _take(self, name: str) -> Image:
        # Early modules left out ".gif".
        name = composed(name)
        if not (read := self._images.get(name) or self._images.get(f"{name}.gif")):
            raise BadFile("is missing (--art names a folder of pictures)")
        if self._room < 0:
            raise BadFile("does not fit in a package")
        data = read()
        form = next((form for start, form in _SIGNATURES.items() if data.startswith(start)), "svg")
        if form == "svg":
            size = _svg_size(data)
        else:
            data, form, size = _raster(data, form)
        self._room -= len(data)
        if self._room < 0:
            raise BadFile("does not fit in a package")
        file = f"art/{self._keys.new(PurePosixPath(name).stem)}.{form}"
        self._imported.files[file] = data
        return Image(file, *size)


def _raster(data: bytes, form: str) -> tuple[bytes, str, tuple[float, float]]:
    data, form, size = read_raster(data, form, to_png=form in ("gif", "bmp"))
    pixels(data, form)
    return data, form, size


def _svg_size(data: bytes) -> tuple[float, float]:
    if b"<svg" not in data:
        raise BadFile("is not a PNG, JPEG, GIF, BMP or SVG")
    weight(data)  # First, since it refuses entities and deep nesting.
    try:
        root = fromstring(data)
    except ParseError as error:
        raise BadFile("is damaged") from error
    box = [number(each) for each in root.get("viewBox", "").replace(",", " ").split()[2:]]
    size = box if len(box) == 2 else [0.0, 0.0]
    for axis, name in enumerate(("width", "height")):
        if length := re.fullmatch(r"([\d.]+)([a-z]*)", root.get(name, "")):
            with suppress(KeyError):
                size[axis] = number(length[1]) * _PIXELS_IN[length[2]]
    if min(size) <= 0:
        raise BadFile("is an SVG with no size")
    return size[0], size[1]
