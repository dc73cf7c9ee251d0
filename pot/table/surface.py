"""A view of one area, with a camera that pans, zooms and turns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import perf_counter

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsView
from shiboken6 import isValid

from pot.model.geometry import turned
from pot.table.fan import RISE, Fan
from pot.table.felt import paint_felt
from pot.table.scene import Scene
from pot.table.sprites import Sprite, level_for

MAX_SCALE = 40.0
"""Pixels to the millimetre."""
_SETTLE_MS = 110
_SLICE_SECONDS = 0.004
_BUSY = 400
"""With more pieces than this, one finished frame is moved about until the camera rests."""


@dataclass(frozen=True)
class Camera:
    x: float = 0
    y: float = 0
    """The point of the area that is in the middle."""
    scale: float = 1
    angle: float = 0


class Surface(QGraphicsView):
    moved = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.area = scene
        self.camera = Camera()
        self.margins = QMarginsF(8, 8, 8, 8)
        """Pixels kept free around the area when it is fitted."""
        self.fitted = True
        """Whether it follows the window's size, as it does until the player pans or zooms."""
        self._felt: tuple[QPixmap, QTransform] | None = None
        self._frame: tuple[QPixmap, QTransform] | None = None
        self._sharp: set[Sprite] = set()
        self._sharpening: Iterator[None] = iter(())
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.settle)
        self._slices = QTimer(self, interval=0)
        self._slices.timeout.connect(self._sharpen_some)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontSavePainterState)
        self.setInteractive(False)  # Gestures get the input, not the items.
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def busy(self) -> bool:
        return self._settle.isActive() or self._slices.isActive()

    def to_area(self, point: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(point)

    def to_screen(self, point: QPointF) -> QPointF:
        return self.viewportTransform().map(point)

    def aim(self, camera: Camera) -> None:
        if len(self.area.pieces) > _BUSY and not self._frame and self.isVisible():
            self._frame = self.viewport().grab(), self.viewportTransform()
        self.camera = camera
        self.setTransform(QTransform().scale(camera.scale, camera.scale).rotate(camera.angle))
        # A view centres a scene that is smaller than itself, which leaves the scroll bars out of it.
        self.setSceneRect(camera.x, camera.y, 1e-6, 1e-6)
        if not self._frame:
            self.area.turn_to(camera.angle, self.area.upright)
        self._slices.stop()
        self._settle.start()
        self.viewport().update()
        self.moved.emit()

    def fit(self, angle: float | None = None) -> None:
        self.fitted = True
        angle = self.camera.angle if angle is None else angle
        room = QRectF(self.viewport().rect()).marginsRemoved(self.margins)
        if isinstance(self.area, Fan):
            self._fit_fan(self.area, room)
            return
        extent = self.area.extent()
        is_round = self.area.area.outline == "round" and extent.width() == extent.height()
        box = extent if is_round else QTransform().rotate(angle).mapRect(extent)
        scale = max(0.001, min(room.width() / box.width(), room.height() / box.height(), MAX_SCALE))
        off = (QRectF(self.viewport().rect()).center() - room.center()) / scale
        dx, dy = turned(off.x(), off.y(), -angle)
        self.aim(Camera(extent.center().x() + dx, extent.center().y() + dy, scale, angle))

    def pan(self, by: QPointF) -> None:
        camera, self.fitted = self.camera, False
        dx, dy = turned(by.x() / camera.scale, by.y() / camera.scale, -camera.angle)
        self.aim(replace(camera, x=camera.x - dx, y=camera.y - dy))

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        """Zoom, keeping what is under the point `at` in its place."""
        camera, self.fitted = self.camera, False
        area = self.area.area
        least = min(camera.scale, 100 / max(area.width, area.height))
        scale = max(least, min(MAX_SCALE, camera.scale * factor))
        off = at - QRectF(self.viewport().rect()).center() if at else QPointF()
        dx, dy = turned(off.x(), off.y(), -camera.angle)
        shift = 1 / camera.scale - 1 / scale
        self.aim(Camera(camera.x + dx * shift, camera.y + dy * shift, scale, camera.angle))

    def turn(self, angle: float) -> None:
        if self.fitted:
            self.fit(angle % 360)
        else:
            self.aim(replace(self.camera, angle=angle % 360))

    def settle(self) -> None:
        """The camera is at rest: draw all that is in sight sharp."""
        self._settle.stop()
        self._frame = self._felt = None
        self.area.pixel_ratio = self.devicePixelRatioF()
        self.area.level = level_for(self.camera.scale * self.devicePixelRatioF())
        self.area.turn_to(self.camera.angle, self.area.upright)
        self.area.scale = self.camera.scale
        self.area.refresh(list(self.area.holders))
        self._sharpening = self._sharpen()
        self._slices.start()
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._felt = self._felt or self._draw_felt()
        self._show(painter, *self._felt)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._frame:
            with QPainter(self.viewport()) as painter:
                self._show(painter, *self._frame)
        else:
            super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._felt = None
        if self.fitted:
            self.fit()
        else:
            self.aim(self.camera)
        self.area.level = level_for(self.camera.scale * self.devicePixelRatioF())

    def event(self, event: QEvent) -> bool:
        if (
            event.type() in (QEvent.Type.DevicePixelRatioChange, QEvent.Type.PaletteChange)
            and self.isVisible()
        ):
            self._settle.start()
        return super().event(event)

    def _fit_fan(self, fan: Fan, room: QRectF) -> None:
        game = fan.channel.game
        fronts = [game.faces[kind.faces[0]] for kind in game.kinds if kind.back is not None]
        faces = [*fronts, *(fan.sprites.faces[piece.face] for piece in fan.order())]
        height = max((face.height for face in faces), default=45)
        scale = max(0.1, room.height() / (height * (1 + RISE)))
        if height < 50:
            # Tiles have no index in the corner to be read by, so a full hand of them must fit side by side.
            scale = min(
                scale, max(0.1, room.width() / (16 * max((face.width for face in faces), default=20)))
            )
        fan.room = room.width() / scale
        off = (self.viewport().width() / 2 - room.center().x()) / scale
        self.aim(Camera(off, -height * RISE / 2, scale))
        fan.refresh([], animate=False)

    def _ground(self) -> QColor:
        if isinstance(self.area, Fan):
            return QColor(self.area.channel.game.areas["table"].colour).darker(210)
        return self.palette().window().color().darker(118)

    def _show(self, painter: QPainter, picture: QPixmap, drawn_with: QTransform) -> None:
        """Paint a picture of the viewport that was drawn when the camera was elsewhere."""
        painter.save()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if drawn_with != self.viewportTransform():
            painter.fillRect(self.viewport().rect(), self._ground())
            painter.setTransform(drawn_with.inverted()[0] * self.viewportTransform())
        painter.drawPixmap(0, 0, picture)
        painter.restore()

    def _draw_felt(self) -> tuple[QPixmap, QTransform]:
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap(self.viewport().size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(self._ground())
        if not isinstance(self.area, Fan):
            with QPainter(pixmap) as painter:
                painter.setTransform(self.viewportTransform())
                paint_felt(painter, self.area.channel.game, self.area.area)
        return pixmap, self.viewportTransform()

    def _sharpen(self) -> Iterator[None]:
        scene, sprites = self.area, self.area.sprites
        sight = self.mapToScene(self.viewport().rect())
        seen = {
            item
            for item in self.items(self.viewport().rect(), Qt.ItemSelectionMode.IntersectsItemBoundingRect)
            if isinstance(item, Sprite) and item.look.face >= 0
        }
        for sprite in filter(isValid, seen):
            sprites.dress(sprite, sprite.look, scene.level)
            if sprite.level < scene.level:
                unscaled = QTransform.fromScale(sprite.scale(), sprite.scale())
                part = unscaled.mapRect(sprite.mapFromScene(sight).boundingRect())
                sprites.sharpen(sprite, part, self.camera.scale * self.devicePixelRatioF())
            elif sprite.close_up:
                sprite.drop_close_up()
            yield
        # What has gone out of sight gives its memory back.
        for sprite in self._sharp - seen:
            if isValid(sprite) and sprite.scene():
                face = sprites.faces[sprite.look.face]
                small = level_for(max(160 / max(face.width, face.height), 0.001))
                sprites.dress(sprite, sprite.look, min(sprite.level, small))
            yield
        self._sharp = seen

    def _sharpen_some(self) -> None:
        end = perf_counter() + _SLICE_SECONDS
        for _ in self._sharpening:
            if perf_counter() > end:
                return
        self._slices.stop()
