"""A scene drawn in squares at one scale and angle, so that a pan has only to copy them."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import product

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QRegion, QTransform

from pot.table.scene import Scene

_SIDE = 256
_AHEAD = _SIDE // 2
_KEPT = 2 * _SIDE
"""Pixels beyond the view."""


class Tiles:
    """Rectangles are on the plane: the scene scaled and turned, but not scrolled."""

    def __init__(
        self,
        scene: Scene,
        to_plane: QTransform,
        ratio: float,
        paint_ground: Callable[[QPainter, QRect, QTransform], None],
    ) -> None:
        self._scene = scene
        self._to_plane = to_plane
        self._ratio = ratio
        self._paint_ground = paint_ground
        self._drawn: dict[tuple[int, int], QPixmap] = {}
        self._pinned: set[QRect] = set()

    def show(self, painter: QPainter, part: QRegion, corner: QPoint) -> None:
        """Paint part of a view whose top left corner is there."""
        # A scene reports these as if their pixels were millimetres, which from afar is too small.
        pinned = {
            item.deviceTransform(self._to_plane).mapRect(item.boundingRect()).toAlignedRect()
            for item in self._scene.pinned()
        }
        self._drop(pinned ^ self._pinned)
        self._pinned = pinned
        left, top = corner.x(), corner.y()
        rects: Iterable[QRect] = part.translated(corner)  # type: ignore[assignment]
        for place in {place for rect in rects for place in _places(rect)}:
            painter.drawPixmap(place[0] * _SIDE - left, place[1] * _SIDE - top, self._tile(place))

    def spoil(self, changed: list[QRectF]) -> None:
        """These parts of the scene have changed."""
        if self._scene.sceneRect() in changed:  # Qt's word for everything, what lies off the felt too.
            self._drawn.clear()
        self._drop(self._to_plane.mapRect(rect).toAlignedRect() for rect in changed)

    def draw_ahead(self, view: QRect) -> Iterator[None]:
        """Draw the tiles at the view's edge and just beyond, one at a step, and let go of distant ones."""
        columns, rows = _spans(view)
        inside = set(product(columns[1:-1], rows[1:-1]))
        for place in _places(_grown(view, _AHEAD)):
            if place not in self._drawn and place not in inside:
                for distant in self._drawn.keys() - _places(_grown(view, _KEPT)):
                    del self._drawn[distant]
                self._tile(place)
                yield

    def _drop(self, rects: Iterable[QRect]) -> None:
        for rect in rects:
            columns, rows = _spans(_grown(rect, 3))
            few = len(columns) * len(rows) < len(self._drawn)  # A board, seen closely, spans millions.
            for column, row in product(columns, rows) if few else list(self._drawn):
                if column in columns and row in rows:
                    self._drawn.pop((column, row), None)

    def _tile(self, place: tuple[int, int]) -> QPixmap:
        if place not in self._drawn:
            tile = self._drawn[place] = QPixmap(round(_SIDE * self._ratio), round(_SIDE * self._ratio))
            tile.setDevicePixelRatio(self._ratio)
            box = QRect(0, 0, _SIDE, _SIDE)
            to_tile = self._to_plane * QTransform.fromTranslate(-place[0] * _SIDE, -place[1] * _SIDE)
            square = box.translated(place[0] * _SIDE, place[1] * _SIDE)
            # The scene finds a pinned item only if it is asked for the spot that the item is pinned to.
            reach = reduce(QRect.united, filter(square.intersects, self._pinned), _grown(square, 2))
            part = self._to_plane.inverted()[0].mapRect(QRectF(reach))
            with QPainter(tile) as painter:
                self._paint_ground(painter, box, to_tile)
                self._scene.render(painter, part, part, Qt.AspectRatioMode.IgnoreAspectRatio)
        return self._drawn[place]


def _grown(rect: QRect, by: int) -> QRect:
    return rect.adjusted(-by, -by, by, by)


def _spans(rect: QRect) -> tuple[range, range]:
    return (
        range(rect.left() // _SIDE, rect.right() // _SIDE + 1),
        range(rect.top() // _SIDE, rect.bottom() // _SIDE + 1),
    )


def _places(rect: QRect) -> Iterator[tuple[int, int]]:
    return product(*_spans(rect))
