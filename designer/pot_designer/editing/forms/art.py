"""A designer's image file, in a form that a package can hold."""

import re
import struct
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unicodedata import normalize

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageIOHandler, QImageReader
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from pot.errors import PotError
from pot.package import printable
from pot.package.faults import BadFile
from pot.package.images import pixels
from pot.package.limits import MAX_CONTENT
from pot.package.naming import portable
from pot.package.svg import weight
from pot_designer.editing import browsing
from pot_designer.importing.raster import read_raster

_INCH = 25.4
_PRINT_DPI = 140
"""A lower figure is a screen's, which programs write whatever the picture is for."""
_UNITS = {b"mm": 1, b"cm": 10, b"in": _INCH}


@dataclass(frozen=True)
class Art:
    name: str
    """A file name that any system can hold, with the suffix of its real form."""
    title: str
    """The file's own name, without its suffix."""
    data: bytes
    width: float
    height: float
    scale: float | None
    """Millimetres to a pixel, if the file says so."""


@cache
def suffixes() -> frozenset[str]:
    forms = {bytes(form.data()).decode() for form in QImageReader.supportedImageFormats()}
    return frozenset(f".{form}" for form in (forms | {"svg"}) - {"svgz", "pdf"})


def choose_picture(parent: QWidget, title: str = "Choose a picture") -> Path | None:
    return browsing.one_file(parent, title, picture_filter())


def picture_filter() -> str:
    return f"Pictures ({' '.join(f'*{suffix}' for suffix in sorted(suffixes()))})"


def read_picture(file: Path) -> Art:
    """Raises PotError, which names the file and the cause."""
    try:
        if not file.is_file():
            raise BadFile("is not a file")
        if file.stat().st_size > MAX_CONTENT:
            raise BadFile(f"is larger than {MAX_CONTENT:,} bytes")
        read = _drawing if file.suffix.lower() == ".svg" else _raster
        data, suffix, width, height, scale = read(file.read_bytes())
    except BadFile as error:
        raise PotError(printable(f"{file.name} {error}")) from error
    except OSError as error:
        raise PotError(printable(f"{file.name} cannot be read: {error.strerror}")) from error
    title = normalize("NFC", printable(file.stem))
    stem = re.sub(r"\W+", "-", title).strip("-").lower()[:40] or "picture"
    return Art(f"{portable(stem)}.{suffix}", title, data, width, height, scale)


def _drawing(data: bytes) -> tuple[bytes, str, float, float, float | None]:
    weight(data)
    renderer = QSvgRenderer(QByteArray(data))
    size = renderer.defaultSize()
    if not renderer.isValid() or size.isEmpty():
        raise BadFile("is damaged, or has no size")
    lengths = [
        re.search(rb"<svg\b[^>]*?\s" + side + rb"=[\"'](\d+\.?\d*)(mm|cm|in)", data)
        for side in (b"width", b"height")
    ]
    match [float(each[1]) * _UNITS[each[2]] for each in lengths if each]:
        case [width, height] if width and height:
            return data, "svg", width, height, 1
    return data, "svg", size.width(), size.height(), None


def _raster(data: bytes) -> tuple[bytes, str, float, float, float | None]:
    buffer = QBuffer()
    buffer.setData(data)
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    form = bytes(QImageReader.imageFormat(buffer).data()).decode()
    # A drawing under another name would be drawn unchecked.
    if form in ("", "svg", "svgz", "pdf"):
        raise BadFile("is not a picture that can be read")
    turn = QImageReader(buffer, QByteArray(form.encode())).transformation()
    data, form, (width, height) = read_raster(data, form, form not in ("png", "jpeg"))
    pixels(data, form)
    if form == "png" and b"IEND" not in data:
        raise BadFile("is cut short")
    if form == "jpeg" and turn & QImageIOHandler.Transformation.TransformationRotate90:
        width, height = height, width
    dpi = _dpi(data)
    return data, form.replace("jpeg", "jpg"), width, height, _INCH / dpi if dpi >= _PRINT_DPI else None


def _dpi(data: bytes) -> float:
    """From the header, as Qt tells it only after decoding the whole picture."""
    if found := re.search(rb"\0\0\0\tpHYs(....)....\x01", data[:100_000], re.DOTALL):
        return float(struct.unpack(">I", found[1])[0] * _INCH / 1000)
    if found := re.match(rb"\xff\xd8\xff\xe0..JFIF\0..([\x01\x02])(..)", data, re.DOTALL):
        return float(struct.unpack(">H", found[2])[0] * (1 if found[1] == b"\x01" else 2.54))
    return 0
