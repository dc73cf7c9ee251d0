"""A package's image files, decoded when first needed and kept within a bound on memory."""

from collections import OrderedDict
from collections.abc import Mapping
from math import hypot
from threading import Lock

from PySide6.QtCore import QBuffer, QByteArray, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer, QtSvg

from pot.model.face import Picture
from pot.package.limits import MAX_PIXELS

MEMORY = 340_000_000
"""Bytes: the largest image that a package may have, and a little more."""


class _Drawing:
    def __init__(self, data: bytes) -> None:
        self._renderer = QSvgRenderer()
        self._renderer.setOptions(QtSvg.Option.DisableAnimations)
        self.sound = self._renderer.load(QByteArray(data))
        # It belongs to no thread, so whichever one drops it from the cache may delete it.
        self._renderer.moveToThread(None)  # type: ignore[arg-type]
        self.size = self._renderer.viewBoxF().size()
        self._lock = Lock()
        # A parsed drawing takes roughly this much.
        self.cost = 20 * len(data) + 10_000

    def draw(self, painter: QPainter, picture: Picture) -> None:
        frame = QRectF(*picture.frame)
        columns, rows = picture.sheet
        row, column = divmod(picture.cell, columns)
        width, height = frame.width(), frame.height()
        sheet = QRectF(frame.x() - column * width, frame.y() - row * height, columns * width, rows * height)
        painter.save()
        painter.setClipRect(frame, Qt.ClipOperation.IntersectClip)
        with self._lock:
            self._renderer.render(painter, sheet)
        painter.restore()


class _Raster:
    def __init__(self, data: bytes, png: bool) -> None:
        buffer = QBuffer()
        buffer.setData(data)
        # Left to guess the format, Qt would render an SVG that is named .png, and open the files it names.
        reader = QImageReader(buffer, b"png" if png else b"jpeg")
        reader.setAutoDetectImageFormat(False)
        QImageReader.setAllocationLimit(8 * MAX_PIXELS // 2**20 + 1)
        size = reader.size()
        self._image = reader.read() if size.width() * size.height() <= MAX_PIXELS else QImage()
        self.size = self._image.size()
        self.sound = not self._image.isNull()
        # Converted once and in place, or every scaling would make its own copy.
        alpha = self._image.hasAlphaChannel()
        self._image.convertTo(
            QImage.Format.Format_ARGB32_Premultiplied if alpha else QImage.Format.Format_RGB32
        )
        self.cost = self._image.sizeInBytes() + 1000

    def draw(self, painter: QPainter, picture: Picture) -> None:
        image = self._cell(picture)
        frame, to_device = QRectF(*picture.frame), painter.deviceTransform()
        width = round(frame.width() * hypot(to_device.m11(), to_device.m12()))
        height = round(frame.height() * hypot(to_device.m21(), to_device.m22()))
        # QPainter samples only four pixels, which sparkles when a picture shrinks much. This averages them.
        if 2 * width < image.width() and 2 * height < image.height():
            image = image.scaled(
                max(width, 1), max(height, 1), mode=Qt.TransformationMode.SmoothTransformation
            )
        painter.drawImage(frame, image)

    def _cell(self, picture: Picture) -> QImage:
        if picture.sheet == (1, 1):
            return self._image
        columns, rows = picture.sheet
        row, column = divmod(picture.cell, columns)
        width, height = self._image.width() / columns, self._image.height() / rows
        # A copy, so that smoothing cannot bleed in from the next cell.
        cell = QRect(int(column * width), int(row * height), max(int(width), 1), max(int(height), 1))
        return self._image.copy(cell)


class Pictures:
    def __init__(
        self, files: Mapping[str, bytes], memory: int = MEMORY, skin: Mapping[str, str] | None = None
    ) -> None:
        self.used = 0
        """Bytes held at present."""
        self._files = files
        self._skin = skin or {}
        self._memory = memory
        self._held: OrderedDict[str, _Drawing | _Raster] = OrderedDict()
        self._keeping = Lock()
        self._decoding = Lock()

    def draw(self, painter: QPainter, picture: Picture) -> bool:
        """False if the file is missing or broken."""
        if picture.file not in self._files:
            return False
        decoded = self._get(picture.file)
        if decoded.sound:
            decoded.draw(painter, picture)
        return decoded.sound

    def tallness(self, file: str) -> float:
        """An image's height over its width."""
        size = self._get(file).size
        return 1 if size.isEmpty() else size.height() / size.width()

    def _get(self, file: str) -> _Drawing | _Raster:
        file = self._skin.get(file, file)
        return self._recall(file) or self._decode(file)

    def _recall(self, file: str) -> _Drawing | _Raster | None:
        with self._keeping:
            if file in self._held:
                self._held.move_to_end(file)
            return self._held.get(file)

    def _decode(self, file: str) -> _Drawing | _Raster:
        data, suffix = self._files[file], file.rpartition(".")[2].lower()
        if suffix == "svg":
            return self._keep(file, _Drawing(data))
        # One at a time, so that two threads never both unpack a huge sheet.
        with self._decoding:
            return self._recall(file) or self._keep(file, _Raster(data, suffix == "png"))

    def _keep(self, file: str, decoded: _Drawing | _Raster) -> _Drawing | _Raster:
        with self._keeping:
            if file not in self._held:
                self._held[file] = decoded
                self.used += decoded.cost
            while self.used > self._memory and len(self._held) > 1:
                self.used -= self._held.popitem(last=False)[1].cost
        return decoded
