"""Draws an SVG that the package's reader has passed."""

from math import ceil, inf, prod, sqrt
from threading import Lock
from typing import Any

from PySide6.QtCore import Q_ARG, QByteArray, QMetaObject, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer, QtSvg

from pot.art.device import in_sight, on_device
from pot.model.face import Picture

_FINEST = 4_096
"""Pixels, as the side of a square. Qt draws each translucent part whole, however little of it shows,
and leaves out one that is twice this."""
_ZOOM = 16
"""On a large device, a drawing may instead be so many times its size."""
_CELLS = _ZOOM**2
"""A sheet is drawn again for each cell. One with more than these gets only what it can afford."""


class Drawing:
    def __init__(self, data: bytes, affordable: float = inf) -> None:
        """`affordable` is the side, in pixels, at which it is drawn in good time."""
        self._affordable = min(affordable, _FINEST)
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
        device = max(painter.viewport().width(), painter.viewport().height())
        finest = self._affordable if columns * rows > _CELLS else max(_FINEST, _ZOOM * device)
        if (coarseness := sqrt(prod(on_device(painter, sheet))) / finest) > 1:
            self._enlarge(painter, sheet, coarseness)
        else:
            self._render(painter, sheet)
        painter.restore()

    def _enlarge(self, painter: QPainter, sheet: QRectF, coarseness: float) -> None:
        """Draws what is in sight with fewer pixels, and stretches that."""
        if (seen := in_sight(painter)).isEmpty():
            return
        width, height = (ceil(side / coarseness) for side in on_device(painter, seen))
        image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as coarse:
            coarse.setRenderHints(painter.renderHints())
            coarse.scale(width / seen.width(), height / seen.height())
            coarse.translate(-seen.topLeft())
            self._render(coarse, sheet)
        painter.drawImage(seen, image)

    def _render(self, painter: QPainter, sheet: QRectF) -> None:
        with self._lock:
            self._call("render", Q_ARG("QPainter*", painter), Q_ARG("QRectF", sheet))

    def _call(self, slot: str, *arguments: Any) -> None:
        """In a plain call PySide would hold Python's lock, and a slow drawing would freeze the window."""
        QMetaObject.invokeMethod(self._renderer, slot, Qt.ConnectionType.DirectConnection, *arguments)
