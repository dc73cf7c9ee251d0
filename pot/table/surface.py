"""A view of one area, with a camera that pans, zooms and turns."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from time import perf_counter

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QTransform

from pot.model.geometry import turned
from pot.table.fan import RISE, Fan
from pot.table.scene import Scene
from pot.table.screen import Camera, Screen

__all__ = ["MAX_SCALE", "Camera", "Surface"]

MAX_SCALE = 40.0
"""Pixels to the millimetre."""
_SETTLE_MS = 110
_SLICE_SECONDS = 0.004
_PATIENCE_SECONDS = 0.3
"""How long a frozen table waits for its art, so as to be painted once and not for each face in turn."""
_MUCH_LARGER = 1.2


class Surface(Screen):
    moved = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.margins = QMarginsF(8, 8, 8, 8)
        """Pixels kept free around the area when it is fitted."""
        self.narrow_margins: Callable[[float], QMarginsF] = lambda angle: self.margins
        """Those to keep instead, at an angle of view, where that makes the area much larger."""
        self.narrow = False
        """Whether it does."""
        self.fitted = True
        """Whether it follows the window's size, as it does until the player pans or zooms."""
        self._steps: Iterator[bool | None] = iter(())
        """Work to do between frames. A step that yields True lets the event loop have a turn."""
        self._opening = True
        self._settle = QTimer(self, singleShot=True)
        self._settle.timeout.connect(self.settle)
        self._slices = QTimer(self, interval=1)
        self._slices.timeout.connect(self._work)
        scene.outgrown.connect(self._settle_soon)
        scene.stirred.connect(self._show_change)

    @property
    def busy(self) -> bool:
        return self._settle.isActive() or self._slices.isActive()

    def aim(self, camera: Camera) -> None:
        panned = (camera.scale, camera.angle) == (self.camera.scale, self.camera.angle)
        self.show_from(camera)
        if not self.frozen:
            self.area.turn_to(camera.angle, self.area.upright)
        if not panned:
            self._slices.stop()
        elif self.area.focus.lags(self.sight()):
            self._refocus()
            self._start(self.area.focus.sharpen(len(self.area.pieces)))
        elif not (self._slices.isActive() and self._settle.isActive()):
            self._start(iter(()))  # In place of what is left from the last rest, which would drop the tiles.
        self._settle_soon()
        self.moved.emit()

    def fit(self, angle: float | None = None) -> None:
        self.fitted = True
        angle = self.camera.angle if angle is None else angle
        if isinstance(self.area, Fan):
            self._fit_fan(self.area, self._room(self.margins))
            return
        self.narrow = self._is_narrow(angle)
        room = self._room(self.narrow_margins(angle) if self.narrow else self.margins)
        extent, scale = self.area.extent(), self._scale_to_fit(room, angle)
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
        self.area.pixel_ratio = self.devicePixelRatioF()
        self.area.scale = self.camera.scale
        self._refocus()
        self.area.turn_to(self.camera.angle, self.area.upright)
        self.area.show_holders()
        self._settle.stop()
        if self.area.lifted:
            self.thaw()
        self._start(self._sharpen())

    def revise(self, felt: bool) -> None:
        """The game has changed. Only a new felt moves the camera, and not once the player has."""
        if felt:
            self.forget_pictures()
        if self.fitted and (felt or isinstance(self.area, Fan)):
            self.fit()
        self._settle_soon()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.fitted:
            self.fit()
        else:
            self.narrow = self._is_narrow(self.camera.angle)
            self.aim(self.camera)

    def event(self, event: QEvent) -> bool:
        if (
            event.type() in (QEvent.Type.DevicePixelRatioChange, QEvent.Type.PaletteChange)
            and self.isVisible()
        ):
            self.forget_pictures()
            self._settle_soon()
        return super().event(event)

    def _room(self, margins: QMarginsF) -> QRectF:
        return QRectF(self.viewport().rect()).marginsRemoved(margins)

    def _scale_to_fit(self, room: QRectF, angle: float) -> float:
        extent = self.area.extent()
        is_round = self.area.area.outline == "round" and extent.width() == extent.height()
        box = extent if is_round else QTransform().rotate(angle).mapRect(extent)
        return max(0.001, min(room.width() / box.width(), room.height() / box.height(), MAX_SCALE))

    def _is_narrow(self, angle: float) -> bool:
        usual, other = self._room(self.margins), self._room(self.narrow_margins(angle))
        return self._scale_to_fit(other, angle) > _MUCH_LARGER * self._scale_to_fit(usual, angle)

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
        off = (QRectF(self.viewport().rect()).center() - room.center()) / scale
        self.aim(Camera(off.x(), off.y() - height * RISE / 2, scale))
        fan.refresh([], animate=False)

    def _settle_soon(self) -> None:
        self._settle.start(0 if self._opening and self.isVisible() else _SETTLE_MS)

    def _show_change(self) -> None:
        """A move matters more than a smooth redraw, though not more than a zoom that is under way."""
        if self.frozen and not self._settle.isActive():
            self.thaw()

    def _refocus(self) -> None:
        self.area.focus.aim(self.sight(), self.camera.scale * self.devicePixelRatioF())

    def _sharpen(self) -> Iterator[bool | None]:
        if self._opening:
            yield True  # For the first paint.
            self.freeze()
        yield from self.area.focus.sharpen(len(self.area.pieces))
        deadline = perf_counter() + _PATIENCE_SECONDS
        while self.frozen and self.area.sprites.busy and perf_counter() < deadline:
            yield True
        self._opening = False
        for _ in self.repaint_in_bands():
            yield True

    def _start(self, steps: Iterator[bool | None]) -> None:
        self._steps = steps
        self._slices.start()

    def _work(self) -> None:
        moving = self._settle.isActive()
        end = perf_counter() + _SLICE_SECONDS / (16 if moving else 1)  # The next frame must not have to wait.
        for pause in chain(self.draw_ahead() if moving else (), self._steps):
            if pause or perf_counter() > end:
                return
        self._slices.stop()
