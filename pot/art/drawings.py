"""Draws an SVG that the package's reader has passed."""

from threading import Lock
from typing import Any

from PySide6.QtCore import Q_ARG, QByteArray, QMetaObject, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer, QtSvg

from pot.model.face import Picture


class Drawing:
    def __init__(self, data: bytes) -> None:
        self._renderer = QSvgRenderer()
        self._renderer.setOptions(QtSvg.Option.DisableAnimations)
        if data:
            self._call("load", Q_ARG("QByteArray", QByteArray(data)))
        # It belongs to no thread, so whichever one drops it from the cache may delete it.
        self._renderer.moveToThread(None)  # type: ignore[arg-type]
        self.size = self._renderer.viewBoxF().size() if self._renderer.isValid() else QSizeF()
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
            self._call("render", Q_ARG("QPainter*", painter), Q_ARG("QRectF", sheet))
        painter.restore()

    def _call(self, slot: str, *arguments: Any) -> None:
        """In a plain call PySide would hold Python's lock, and a slow drawing would freeze the window."""
        QMetaObject.invokeMethod(self._renderer, slot, Qt.ConnectionType.DirectConnection, *arguments)
