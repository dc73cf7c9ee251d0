"""Turns a stranger's PNG or JPEG into pixels."""

import struct
from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage, QImageReader

from pot.package.limits import MAX_PIXELS

_DRAWN = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"}
_SLICE = 1 << 20


def decode(data: bytes, png: bool) -> QImage:
    """A null image if it is broken."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.ReadWrite)
    for start, end in _drawn_chunks(data) if png else [(0, len(data))]:
        # In slices, since no other Python thread runs during a copy.
        for at in range(start, end, _SLICE):
            buffer.write(data[at : min(at + _SLICE, end)])
    buffer.seek(0)
    # Left to guess the format, Qt would render an SVG that is named .png, and open the files it names.
    reader = QImageReader(buffer, b"png" if png else b"jpeg")
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    QImageReader.setAllocationLimit(4 * MAX_PIXELS // 2**20 + 1)
    return reader.read()


def drawable(image: QImage) -> QImage:
    """In a format that Qt draws and scales without first making a copy."""
    forms = QImage.Format
    return image.convertToFormat(
        forms.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else forms.Format_RGB32
    )


def _drawn_chunks(data: bytes) -> Iterator[tuple[int, int]]:
    """Qt would also unpack a PNG's comments, of which a few megabytes can make gigabytes."""
    yield 0, (at := 8)
    while at + 12 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        start, at = at, min(at + length + 12, len(data))
        if kind in _DRAWN:
            yield start, at
