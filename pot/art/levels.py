"""A huge image, cut once into tiles at every halving of its size, and kept on disk by its hash.

The store is a zip, for its directory and checksums. `size` holds the width and the height, and
`LEVEL/COLUMN/ROW` a tile's raw pixels.
"""

import zlib
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from pot import folders
from pot.art.decoding import decode

TILE = 512
MAX_DISK = 2_000_000_000
"""Bytes of stores. Those opened longest ago go first."""
DAMAGE = (OSError, BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)
"""What reading a store raises if it is gone or spoilt."""
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


class Levels:
    """Level 0 is the image itself. The size is empty if the image is broken."""

    def __init__(self, data: bytes, png: bool) -> None:
        self._path = folders.cache() / "levels" / f"{sha256(data).hexdigest()}.zip"
        self._in_memory: bytes | None = None
        self.size = QSize()
        try:
            with self._open() as store:
                self.size = QSize(*map(int, store.read("size").split()))
            with suppress(OSError):
                self._path.touch()
        except DAMAGE:
            if not (image := decode(data, png)).isNull():
                self.size = image.size()
                self._save(image)

    @property
    def cost(self) -> int:
        return len(self._in_memory or b"") + 1000

    def part(self, level: int, rect: QRect) -> QImage:
        """`rect` is in that level's pixels, and within it. Raises DAMAGE."""
        image = QImage(rect.size(), _FORMAT)
        image.fill(0)
        columns = range(rect.left() // TILE, rect.right() // TILE + 1)
        rows = range(rect.top() // TILE, rect.bottom() // TILE + 1)
        with self._open() as store, QPainter(image) as painter:
            for column, row in product(columns, rows):
                place = _place(self.size, level, column, row)
                pixels = store.read(f"{level}/{column}/{row}")
                if len(pixels) != 4 * place.width() * place.height():
                    raise BadZipFile
                tile = QImage(pixels, place.width(), place.height(), _FORMAT)
                painter.drawImage(place.topLeft() - rect.topLeft(), tile)
        return image

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def _open(self) -> ZipFile:
        # Never held open, since Windows could then not replace or delete it.
        return ZipFile(BytesIO(self._in_memory) if self._in_memory else self._path)

    def _save(self, image: QImage) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            _prune(self._path.parent)
            with TemporaryDirectory(dir=self._path.parent) as scratch:
                with (draft := Path(scratch, "draft")).open("wb") as file:
                    # Deflating a painted board takes four times as long, and saves only a quarter.
                    _write(image, file, ZIP_STORED)
                draft.replace(self._path)
        except OSError:
            _write(image, buffer := BytesIO(), ZIP_DEFLATED)
            self._in_memory = buffer.getvalue()


def top_level(size: QSize) -> int:
    """The first level that is a single tile."""
    return ((max(size.width(), size.height()) - 1) // TILE).bit_length()


def size_at(size: QSize, level: int) -> QSize:
    return QSize(-(-size.width() >> level), -(-size.height() >> level))


def _place(size: QSize, level: int, column: int, row: int) -> QRect:
    return QRect(column * TILE, row * TILE, TILE, TILE) & QRect(QPoint(), size_at(size, level))


def _write(image: QImage, file: BinaryIO, packing: int) -> None:
    with ZipFile(file, "w", packing, compresslevel=1) as store:
        store.writestr("size", f"{image.width()} {image.height()}")
        _cut(image, store, top_level(image.size()), 0, 0)


def _cut(image: QImage, store: ZipFile, level: int, column: int, row: int) -> QImage:
    """Each tile is made from the four beneath it, so no level is ever in memory whole."""
    place = _place(image.size(), level, column, row)
    if place.isEmpty():
        return QImage()
    if level == 0:
        tile = image.copy(place)
    else:
        below = QRect(place.topLeft() * 2, place.size() * 2)
        below &= QRect(QPoint(), size_at(image.size(), level - 1))
        tile = QImage(below.size(), _FORMAT)
        tile.fill(0)
        with QPainter(tile) as painter:
            for x, y in product((0, 1), repeat=2):
                painter.drawImage(
                    x * TILE, y * TILE, _cut(image, store, level - 1, 2 * column + x, 2 * row + y)
                )
        tile = tile.scaled(place.size(), mode=Qt.TransformationMode.SmoothTransformation)
    tile.convertTo(_FORMAT)
    store.writestr(f"{level}/{column}/{row}", tile.constBits())
    return tile


def _prune(folder: Path) -> None:
    used = 0
    with suppress(OSError):
        for store in sorted(folder.glob("*.zip"), key=lambda each: -each.stat().st_mtime):
            used += store.stat().st_size
            if used > MAX_DISK:
                store.unlink()
