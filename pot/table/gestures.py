"""What the mouse, the wheel and the touchpad do on the table."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QRubberBand

from pot.model import requests
from pot.table.drag import Drag
from pot.table.fan import Fan
from pot.table.sprites import Key
from pot.table.surface import Surface
from pot.table.tabletop import Tabletop

_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_ADD = Qt.KeyboardModifier.ShiftModifier


@dataclass
class _Press:
    surface: Surface
    button: Qt.MouseButton
    start: QPointF
    last: QPointF
    key: Key | None
    moved: bool = False
    double: bool = False


class Gestures(QObject):
    menu_wanted = Signal(QPoint)

    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(tabletop)
        self._tabletop = tabletop
        self._channel = tabletop.channel
        self._press: _Press | None = None
        self._drag: Drag | None = None
        self._band: QRubberBand | None = None
        self._surfaces: dict[QObject, Surface] = {
            surface.viewport(): surface for surface in tabletop.surfaces
        }
        for viewport in self._surfaces:
            viewport.installEventFilter(self)
        for signal in self._channel.updated, self._channel.renewed, self._channel.held_changed:
            signal.connect(self._check)

    @property
    def dragging(self) -> bool:
        return bool(self._drag and not self._drag.over)

    def cancel(self) -> None:
        if self._drag and self.dragging:
            self._drag.cancel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            handlers = {
                QEvent.Type.MouseButtonPress: self._pressed,
                QEvent.Type.MouseButtonDblClick: self._double_clicked,
                QEvent.Type.MouseMove: self._moved,
                QEvent.Type.MouseButtonRelease: self._released,
            }
            if kind in handlers:
                handlers[kind](self._surfaces[watched], event)
            return kind in handlers
        if isinstance(event, QWheelEvent):
            self._zoom(self._surfaces[watched], 1.2 ** (event.angleDelta().y() / 120), event.position())
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._zoom(self._surfaces[watched], 1 + event.value(), event.position())
            return True
        if kind == QEvent.Type.Leave and not self._press and not QApplication.activePopupWidget():
            self._tabletop.hover(None)
        return False

    def _key_at(self, surface: Surface, at: QPointF) -> Key | None:
        return next(surface.area.things_at(surface.to_area(at)), None)

    def _pressed(self, surface: Surface, event: QMouseEvent) -> None:
        if self._press and event.buttons() != event.button():
            self.cancel()  # A second button calls the drag off.
            return
        self.cancel()
        surface.setFocus()
        key = self._key_at(surface, event.position())
        self._tabletop.hover(key)
        self._press = _Press(surface, event.button(), event.position(), event.position(), key)

    def _double_clicked(self, surface: Surface, event: QMouseEvent) -> None:
        self._pressed(surface, event)
        if self._press and event.button() == _LEFT:
            self._press.double = True

    def _moved(self, surface: Surface, event: QMouseEvent) -> None:
        press, at = self._press, event.position()
        if not press:
            self._tabletop.hover(self._key_at(surface, at))
            return
        if not press.moved:
            if (at - press.start).manhattanLength() < 5:
                return
            press.moved = True
            if press.button == _LEFT:
                self._begin(press)
        if self._drag and self.dragging:
            self._drag.move(event.globalPosition().toPoint(), event.modifiers())
        elif self._band:
            self._band.setGeometry(QRect(press.start.toPoint(), at.toPoint()).normalized())
        elif press.button != _LEFT and not isinstance(surface.area, Fan):
            surface.pan(at - press.last)
        press.last = at

    def _released(self, surface: Surface, event: QMouseEvent) -> None:
        press = self._press
        if not press or event.button() != press.button:
            return
        self._press = None
        adding = bool(event.modifiers() & _ADD)
        if self._drag and self.dragging:
            self._drag.move(event.globalPosition().toPoint(), event.modifiers())
            self._drag.drop(event.modifiers())
        elif self._band:
            self._select_within(surface, self._band.geometry(), adding)
            self._band.deleteLater()
        elif press.double and not press.moved:
            self._use(press.key)
        elif press.button == _LEFT and not press.moved:
            self._click(press.key, adding)
        elif press.button == _RIGHT and not press.moved:
            if press.key not in self._tabletop.selection:
                self._tabletop.select([])
            self.menu_wanted.emit(event.globalPosition().toPoint())
        self._drag = self._band = None

    def _begin(self, press: _Press) -> None:
        tabletop, scene, key = self._tabletop, press.surface.area, press.key
        if key is None or not scene.sprite(key) or not self._movable(key):
            self._band = QRubberBand(QRubberBand.Shape.Rectangle, press.surface)
            self._band.show()
        elif holder := self._channel.holder_of(key):
            self._channel.refused.emit(f"{holder.name} is holding that.")
        else:
            if key not in tabletop.selection:
                tabletop.select([])
            others = [
                each
                for each in tabletop.selection
                if each in scene.pieces and each != key and self._movable(each)
            ]
            keys: list[Key] = [key, *others] if isinstance(key, int) else [key]
            self._drag = Drag(tabletop, scene, keys, press.surface.to_area(press.start))
            tabletop.hover(None)

    def _movable(self, key: Key) -> bool:
        view = self._channel.view
        if not self._channel.seat:
            return False
        if isinstance(key, int):
            return key in view.pieces and not view.pieces[key].details.locked
        return view.summaries[key].count != 0 or view.container(key).refill is not None

    def _click(self, key: Key | None, adding: bool) -> None:
        selection = self._tabletop.selection
        if (
            key is None
            or not self._tabletop.surface_of(key)
            or (isinstance(key, int) and not self._movable(key))
        ):
            self._tabletop.select(selection if adding else [])
        elif adding:
            self._tabletop.select(
                [each for each in selection if each != key] if key in selection else [*selection, key]
            )
        else:
            self._tabletop.select([] if selection == [key] else [key])

    def _use(self, key: Key | None) -> None:
        self._tabletop.select([])
        if key is not None and self._tabletop.surface_of(key) and self._movable(key):
            self._channel.ask(requests.NextFace([key]) if isinstance(key, int) else requests.Draw(key))

    def _select_within(self, surface: Surface, box: QRect, adding: bool) -> None:
        scene = surface.area
        touched = {getattr(item, "key", None) for item in surface.items(box)}
        inside = [
            handle
            for handle, sprite in scene.pieces.items()
            if handle in touched
            and self._movable(handle)
            and (isinstance(scene, Fan) or box.contains(surface.to_screen(sprite.pos()).toPoint()))
        ]
        self._tabletop.select([*self._tabletop.selection, *inside] if adding else inside)

    def _zoom(self, surface: Surface, factor: float, at: QPointF) -> None:
        if not isinstance(surface.area, Fan):
            surface.zoom(factor, at)

    def _check(self) -> None:
        if self._drag and self.dragging:
            self._drag.check()
