"""A picture's shape, and a lighter copy of it."""

import re
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

_ACROSS = 1_400
"""Pixels: 400 to the inch along a standard card."""


def aspect(file: str, data: bytes) -> float:
    """Its width over its height."""
    width, height = _drawn_size(data) if file.endswith(".svg") else _size(data)
    return width / height if width > 0 < height else 1


def lighter(data: bytes, suffix: str) -> tuple[bytes, str]:
    """Still fit to print, with its extension. It stays a PNG only if some of it is clear."""
    original = _buffer(data)
    reader = QImageReader(original)
    reader.setAutoTransform(True)  # The copy has no note of how a photograph is turned.
    if (image := reader.read()).isNull():
        return data, suffix
    if max(image.width(), image.height()) > _ACROSS:
        image = image.scaled(
            _ACROSS, _ACROSS, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
    coloured = image.convertToFormat(QImage.Format.Format_RGBA8888)
    form = "png" if bytes(coloured.constBits())[3::4].strip(b"\xff") else "jpg"
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, form.encode())
    writer.setQuality(88 if form == "jpg" else -1)
    if not writer.write(image) or buffer.size() >= len(data):
        return data, suffix
    return bytes(buffer.data().data()), form


def _buffer(data: bytes) -> QBuffer:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    return buffer


def _size(data: bytes) -> tuple[float, float]:
    buffer = _buffer(data)
    size = QImageReader(buffer).size()
    return size.width(), size.height()


def _drawn_size(data: bytes) -> tuple[float, float]:
    """Not by Qt, which needs an application as soon as a drawing has text."""
    root = ElementTree.fromstring(data)
    box = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
    *_, width, height = 1.0, 1.0, *map(float, re.findall(r"\d*\.?\d+", box))
    return width, height
