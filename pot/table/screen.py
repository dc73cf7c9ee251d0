"""Paints a scene on its felt, as cheaply as a moving camera allows.

A pan scrolls the picture, and fills in from tiles that follow the scene. A zoom or a turn changes every
pixel, so a large table is then frozen: stills of it are moved about until the camera rests.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import hypot

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsView

from pot.model.geometry import MAX_LENGTH
from pot.table import stills
from pot.table.fan import Fan
from pot.table.felt import bounds, paint_felt, rim
from pot.table.scene import Scene
from pot.table.stills import Still
from pot.table.tiles import Tiles

LARGE = 400
"""A table of more pieces is too slow to paint whole for every frame."""
_FEW_RECTS = 24
_SMALL = 300**2
_FAR = 10 * MAX_LENGTH
_UPDATES = QGraphicsView.ViewportUpdateMode


@dataclass(frozen=True)
class Camera:
    x: float = 0
    y: float = 0
    """The point of the area that is in the middle."""
    scale: float = 1
    angle: float = 0


class Screen(QGraphicsView):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.area = scene
        self.camera = Camera()
        self._felt: list[Still] = []
        self._frames: list[Still] = []
        self._tiles: Tiles | None = None
        self._copied = QRect()
        """The part that is painted from the frames or the tiles."""
        self._painting = QRect()
        self._painted = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setSceneRect(-_FAR, -_FAR, 2 * _FAR, 2 * _FAR)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontSavePainterState)
        self.setViewportUpdateMode(_UPDATES.SmartViewportUpdate)  # To join thousands of rects takes seconds.
        self.setInteractive(False)  # Gestures get the input, not the items.
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def frozen(self) -> bool:
        return bool(self._frames)

    def to_area(self, point: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(point)

    def to_screen(self, point: QPointF) -> QPointF:
        return self.viewportTransform().map(point)

    def sight(self) -> QRectF:
        """The part of the area that shows, and more if it is turned."""
        return self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def show_from(self, camera: Camera) -> None:
        before, self.camera = self.camera, camera
        if (camera.scale, camera.angle) == (before.scale, before.angle) and self._painted:
            self._scroll(camera)
            return
        if self._large and self._painted:
            self.freeze()
        else:
            self.thaw()
        self._point(camera)
        self.viewport().update()

    def freeze(self) -> None:
        """Show a large table from stills, whatever happens in its scene."""
        if not (self._large and self._painted):
            return
        camera, rect = self.camera, self.viewport().rect()
        self._point(camera)
        if not self._frames or self._copied != rect:
            self.thaw()
            self._frames = [self._take_still()]
        elif not any(frame.suffices(rect, self.viewportTransform()) for frame in self._frames):
            # From far enough off that no turn brings its edge into sight.
            wider = 1.1 * hypot(rect.width(), rect.height()) / max(1, min(rect.width(), rect.height()))
            self._point(replace(camera, scale=camera.scale / wider))
            self._frames = [self._frames[0], self._take_still()]
            self._point(camera)
        self._copied = rect
        self.setViewportUpdateMode(_UPDATES.NoViewportUpdate)

    def thaw(self) -> None:
        """Paint the scene itself again."""
        if self._copied.isValid():
            self.viewport().update()
        if self._tiles:
            self.area.changed.disconnect()  # Qt's own listener too: with any, it tracks changes more slowly.
        self._frames, self._tiles, self._copied = [], None, QRect()
        self.setViewportUpdateMode(_UPDATES.SmartViewportUpdate)

    def draw_ahead(self) -> Iterator[None]:
        """Work for spare moments in a pan."""
        if self._tiles and self._copied == self.viewport().rect():
            yield from self._tiles.draw_ahead(self._copied.translated(-self._origin()))

    def repaint_in_bands(self) -> Iterator[None]:
        """Thaw, with sharp felt, a band for each turn of the event loop."""
        rect, to_screen = self.viewport().rect(), self.viewportTransform()
        self.setViewportUpdateMode(_UPDATES.SmartViewportUpdate)
        if self._felt and self._felt[0].to_screen != to_screen:
            self._felt[0] = self._draw_felt(to_screen)
            yield
        elif not self._copied.isValid():
            return
        height = rect.height() // (len(self.area.pieces) // (2 * LARGE) + 1) + 1
        for top in range(0, rect.height(), height):
            self._copied &= rect.adjusted(0, top + height, 0, height)
            self.viewport().update(0, top, rect.width(), height)
            yield
        self.thaw()

    def wipe(self) -> None:
        """Paint a small table afresh, lest a piece that jumped has left its picture behind."""
        if not self._large:
            self.viewport().update()

    def forget_pictures(self) -> None:
        """The size, the pixel ratio or the colours have changed."""
        self.thaw()
        self._felt, self._painted = [], False
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.forget_pictures()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._painted = True
        if not self._copied.isEmpty():
            self._copy((region := event.region()) & self._copied)
            if self._copied.contains(event.rect()):
                return
            event = QPaintEvent(region - QRegion(self._copied))
        # Qt would go through every item in the box around the region, however little of it is to be painted.
        for each in _parts(event):
            self._painting = each.rect()
            super().paintEvent(each)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._paint_ground(painter, self._painting, self.viewportTransform())

    @property
    def _large(self) -> bool:
        return len(self.area.pieces) > LARGE

    def _copy(self, region: QRegion) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setClipRegion(region)
            if self._tiles:
                self._tiles.show(painter, region, -self._origin())
            else:
                stills.show(
                    painter, region.boundingRect(), self._frames, self.viewportTransform(), self._ground()
                )

    def _paint_ground(self, painter: QPainter, part: QRect, to_screen: QTransform) -> None:
        """Paint the felt, and leave the painter ready for the items."""
        painter.resetTransform()
        painter.setClipRect(part)  # It stays for the items, which must not spill into another part.
        if isinstance(self.area, Fan):
            painter.fillRect(part, self._ground())
        elif self._felt and self._felt[0].to_screen == to_screen:
            painter.drawPixmap(0, 0, self._felt[0].picture)
        else:
            self._felt = self._felt or [self._draw_felt(self.viewportTransform())]
            if len(self._felt) == 1 and not self._felt[0].suffices(part, to_screen):
                self._felt.append(self._draw_felt(self._showing_all_felt()))
            stills.show(painter, part, self._felt, to_screen, self._ground())
        painter.setTransform(to_screen)

    def _point(self, camera: Camera) -> None:
        mode = self.viewportUpdateMode()
        self.setViewportUpdateMode(_UPDATES.NoViewportUpdate)  # Or Qt would scroll the old picture.
        self.setTransform(QTransform().scale(camera.scale, camera.scale).rotate(camera.angle))
        self.centerOn(camera.x, camera.y)
        self.setViewportUpdateMode(mode)

    def _origin(self) -> QPoint:
        return self.to_screen(QPointF()).toPoint()

    def _scroll(self, camera: Camera) -> None:
        if not self._tiles:
            self.thaw()
            self._tiles = Tiles(self.area, self.transform(), self.devicePixelRatioF(), self._paint_ground)
            self.area.changed.connect(self._spoil)
        viewport, before = self.viewport(), self._origin()
        self._copied = viewport.rect()
        self.setViewportUpdateMode(_UPDATES.NoViewportUpdate)  # Qt would scroll twice: across, and then down.
        self.centerOn(camera.x, camera.y)
        by = self._origin() - before
        viewport.scroll(by.x(), by.y())  # Beneath another widget, this paints the whole view instead.

    def _spoil(self, changed: list[QRectF]) -> None:
        if self._tiles and changed:
            self._tiles.spoil(changed)
            self.viewport().update()

    def _take_still(self) -> Still:
        self._copied = QRect()
        return Still.of(self.viewport().grab(), self.viewportTransform(), self.area.extent())

    def _ground(self) -> QColor:
        if isinstance(self.area, Fan):
            return QColor(self.area.channel.game.areas["table"].colour).darker(210)
        return self.palette().window().color().darker(118)

    def _felt_box(self) -> QRectF:
        shadow = rim(self.area.area)
        return bounds(self.area.area).adjusted(-shadow, -shadow, shadow, shadow)

    def _showing_all_felt(self) -> QTransform:
        box, width, height = self._felt_box(), self.viewport().width(), self.viewport().height()
        scale = min(max(1, width) / box.width(), max(1, height) / box.height())
        return QTransform.fromTranslate(width / 2, height / 2).scale(scale, scale)

    def _draw_felt(self, to_screen: QTransform) -> Still:
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap(self.viewport().size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(self._ground())
        with QPainter(pixmap) as painter:
            painter.setTransform(to_screen)
            paint_felt(painter, self.area.channel.game, self.area.area)
        return Still.of(pixmap, to_screen, self._felt_box())


def _parts(event: QPaintEvent) -> Iterable[QPaintEvent]:
    """One for each rectangle, if they are few and far between."""
    size = _size(event.rect())
    if size > _SMALL and (region := event.region()).rectCount() <= _FEW_RECTS:
        rects = list(region)  # type: ignore[call-overload]
        if 3 * sum(map(_size, rects)) < size:
            return map(QPaintEvent, rects)
    return [event] if size else []


def _size(rect: QRect) -> int:
    return rect.width() * rect.height()
