"""Draws an SVG that the package's reader has passed."""

from threading import Lock

from PySide6.QtCore import QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer, QtSvg

from pot.model.face import Picture


class Drawing:
    def __init__(self, data: bytes) -> None:
        self._renderer = QSvgRenderer()
        self._renderer.setOptions(QtSvg.Option.DisableAnimations)
        sound = self._renderer.load(QByteArray(data))
        # It belongs to no thread, so whichever one drops it from the cache may delete it.
        self._renderer.moveToThread(None)  # type: ignore[arg-type]
        self.size = self._renderer.viewBoxF().size() if sound else QSizeF()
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
