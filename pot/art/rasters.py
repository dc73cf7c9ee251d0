"""Draws a PNG or a JPEG: an ordinary one from memory, and a huge one from its levels."""

from math import ceil, floor, log2

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from pot.art.decoding import decode, drawable
from pot.art.device import in_sight, on_device
from pot.art.levels import Levels, size_at, top_level
from pot.model.face import Picture


class Raster:
    def __init__(self, data: bytes, png: bool) -> None:
        self._image = drawable(decode(data, png))
        self.size = self._image.size()
        self.cost = self._image.sizeInBytes() + 1000

    def draw(self, painter: QPainter, picture: Picture) -> None:
        # A copy, so that smoothing cannot bleed in from the next cell.
        image = self._image if picture.sheet == (1, 1) else self._image.copy(_cell(picture, self.size))
        _stretch(painter, QRectF(*picture.frame), image)


class HugeRaster:
    def __init__(self, data: bytes, png: bool) -> None:
        self.levels = Levels(data, png)
        self.size = self.levels.size
        self.cost = self.levels.cost

    def draw(self, painter: QPainter, picture: Picture) -> None:
        """Reads only what the painter can show, from the smallest level that is still sharp."""
        frame, whole = QRectF(*picture.frame), _cell(picture, self.size)
        width, height = on_device(painter, frame)
        halvings = floor(log2(whole.width() / width * whole.height() / height) / 2 + 0.1)
        level = min(max(halvings, 0), top_level(self.size))
        cell = _cell(picture, size_at(self.size, level))
        to_frame = QTransform.fromTranslate(frame.x(), frame.y())
        to_frame.scale(frame.width() / cell.width(), frame.height() / cell.height())
        to_frame.translate(-cell.x(), -cell.y())
        seen = to_frame.inverted()[0].mapRect(in_sight(painter) & frame)
        # The margin gives smoothing its neighbours.
        if not seen.isEmpty() and not (part := seen.toAlignedRect().adjusted(-2, -2, 2, 2) & cell).isEmpty():
            _stretch(painter, to_frame.mapRect(QRectF(part)), self.levels.part(level, part))


def _cell(picture: Picture, size: QSize) -> QRect:
    """Only the pixels that are wholly the cell's own, but at least one."""
    columns, rows = picture.sheet
    row, column = divmod(picture.cell, columns)
    left = min(ceil(column * size.width() / columns), size.width() - 1)
    top = min(ceil(row * size.height() / rows), size.height() - 1)
    right, bottom = (column + 1) * size.width() // columns, (row + 1) * size.height() // rows
    return QRect(left, top, max(right - left, 1), max(bottom - top, 1))


def _stretch(painter: QPainter, frame: QRectF, image: QImage) -> None:
    width, height = on_device(painter, frame)
    # QPainter samples only four pixels, which sparkles when a picture shrinks much. This averages them.
    if 2 * width < image.width() and 2 * height < image.height():
        image = image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
    painter.drawImage(frame, image)
