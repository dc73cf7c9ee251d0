"""What clicks, drags, the wheel and the touchpad do on the table."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QRubberBand

from pot.model import requests
from pot.model.notes import Label
from pot.table.drag import Drag
from pot.table.fan import Fan
from pot.table.pointing import Pointing
from pot.table.refereed.holding import Holding
from pot.table.refereed.play import Play
from pot.table.sprites import Key, Sprite
from pot.table.surface import Surface
from pot.table.tabletop import Tabletop

HOLD_MS = 350
"""A press that lasts this long before it moves takes a whole pile."""
_AIM_MS = 25
"""A mouse may report a thousand times a second. Where a drop would land is worked out less often."""
_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_ADD = Qt.KeyboardModifier.ShiftModifier


@dataclass
class _Press:
    surface: Surface
    button: Qt.MouseButton
    start: QPointF
    point: QPointF
    """Where `start` was in the area."""
    last: QPointF
    key: Key | None
    label: Label | None
    moved: bool = False
    double: bool = False
    held: bool = False

    def label_at(self, at: QPointF) -> QPointF:
        assert self.label
        return QPointF(self.label.x, self.label.y) + self.surface.to_area(at) - self.point


class Gestures(QObject):
    used = Signal()
    """The mouse moved or was pressed."""
    pressed = Signal()
    """A button went down, or a drag began."""
    menu_wanted = Signal(QPoint)
    felt_double_clicked = Signal()

    def __init__(self, tabletop: Tabletop, pointing: Pointing, play: Play, holding: Holding) -> None:
        super().__init__(tabletop)
        self._pointing, self._play, self._holding = pointing, play, holding
        self._tabletop = tabletop
        self._channel = tabletop.channel
        self._press: _Press | None = None
        self._drag: Drag | None = None
        self._band: QRubberBand | None = None
        self._hold = QTimer(self, singleShot=True, interval=HOLD_MS)
        self._hold.timeout.connect(self._held)
        self._aiming = QPointF(), Qt.KeyboardModifier.NoModifier
        self._aim = QTimer(self, singleShot=True, interval=_AIM_MS)
        self._aim.timeout.connect(self._take_aim)
        self._surfaces: dict[QObject, Surface] = {each.viewport(): each for each in tabletop.surfaces}
        self._handlers = {
            QEvent.Type.MouseButtonPress: self._pressed,
            QEvent.Type.MouseButtonDblClick: self._pressed,
            QEvent.Type.MouseMove: self._moved,
            QEvent.Type.MouseButtonRelease: self._released,
        }
        for viewport in self._surfaces:
            viewport.installEventFilter(self)
        for signal in self._channel.updated, self._channel.predicted, self._channel.held_changed:
            signal.connect(self._check)
        self._channel.renewed.connect(self.cancel)

    @property
    def drag(self) -> Drag | None:
        return self._drag if self._drag and not self._drag.over else None

    def cancel(self) -> None:
        """Call off whatever the button that is down has begun."""
        if self.drag:
            self.drag.cancel()
            if self._play.dragging:
                self._tabletop.select([])
        if self._press and self._press.label:
            self._tabletop.labels.redraw()
        self._end()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent) and kind in self._handlers:
            self._pointing.mouse = event.globalPosition()
            self.used.emit()
            self._handlers[kind](self._surfaces[watched], event)
        elif isinstance(event, QWheelEvent):
            self._zoom(self._surfaces[watched], 1.2 ** (event.angleDelta().y() / 120), event.position())
        elif (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._zoom(self._surfaces[watched], 1 + event.value(), event.position())
        else:
            if kind == QEvent.Type.Leave:
                self._pointing.leave(self._surfaces[watched])
            return False
        return True

    def _pressed(self, surface: Surface, event: QMouseEvent) -> None:
        self.cancel()
        self.pressed.emit()
        if event.buttons() != event.button():
            return  # A second button only calls the drag off.
        surface.setFocus()
        tabletop, at = self._tabletop, event.position()
        self._pointing.look(surface, at)
        double = event.type() == QEvent.Type.MouseButtonDblClick and event.button() == _LEFT
        label = tabletop.label if self._channel.seat and event.button() == _LEFT else None
        self._press = _Press(
            surface, event.button(), at, surface.to_area(at), at, tabletop.hovered, label, double=double
        )
        self._pointing.pressing = True
        if event.button() == _LEFT and isinstance(tabletop.hovered, str) and not self._play.on:
            self._hold.start()

    def _take_aim(self) -> None:
        if self.drag:
            self.drag.move(*self._aiming)

    def _held(self) -> None:
        press, summaries = self._press, self._channel.view.summaries
        if (
            press
            and not press.moved
            and press.key in summaries
            and (summaries[str(press.key)].count or 0) > 1
        ):
            press.held = True
            self._tabletop.light(press.key)

    def _moved(self, surface: Surface, event: QMouseEvent) -> None:
        if self._press and not event.buttons() & self._press.button:
            self.cancel()  # A menu, a dialog or another window got the release.
        press, at = self._press, event.position()
        if not press:
            self._pointing.roam(surface, at)
            return
        if not press.moved:
            if (at - press.start).manhattanLength() < 5:
                return
            press.moved = True
            if press.button == _LEFT and not press.label:
                self._begin(press)
        if self.drag:
            self._aiming = event.globalPosition(), event.modifiers()
            self.drag.follow(self._aiming[0])
            if not self._aim.isActive():
                self._aim.start()
        elif self._band:
            self._band.setGeometry(QRect(press.start.toPoint(), at.toPoint()).normalized())
        elif press.button != _LEFT:
            if not isinstance(surface.area, Fan):
                surface.pan(at - press.last)
        elif press.label:
            self._tabletop.labels.carry(press.label.key, press.label_at(at))
        press.last = at

    def _released(self, surface: Surface, event: QMouseEvent) -> None:
        press, tabletop = self._press, self._tabletop
        if not press or event.button() != press.button:
            return
        self._press = None
        adding = bool(event.modifiers() & _ADD)
        if drag := self.drag:
            drag.move(event.globalPosition(), event.modifiers())
            drag.drop(event.modifiers())
            # What was dropped is under the pointer, though it may still be gliding there.
            dropped = press.key if isinstance(press.key, int) and tabletop.surface_of(press.key) else None
            tabletop.hover(dropped)
        elif self._band:
            self._select_within(surface, self._band.geometry(), adding)
        elif self._refereed(press):
            spot = self._play.spot(None, surface.to_area(event.position()))
            # A slip within one square is still a click. The second of a double click is not another move.
            if not press.double and (not press.moved or spot == self._play.spot(None, press.point) != ""):
                self._play.click(press.key, press.point)
        elif press.moved:
            if press.label:
                tabletop.labels.drop(press.label.key, press.label_at(event.position()))
        elif self._play.on and press.button == _LEFT and press.surface is tabletop.private:
            if not press.double:
                self._holding.click(press.key, adding)
        elif press.double:
            self._use(press)
        elif press.button == _LEFT:
            self._click(press.key, adding)
        elif press.button == _RIGHT:
            if press.key not in tabletop.selection:
                tabletop.select([])
            self.menu_wanted.emit(event.globalPosition().toPoint())
        self._end()

    def _refereed(self, press: _Press) -> bool:
        on_table = press.surface is self._tabletop.common and not press.label
        return on_table and press.button == _LEFT and self._play.on

    def _end(self) -> None:
        self._play.dragging = self._pointing.pressing = False
        if self._band:
            self._band.hide()
            self._band.deleteLater()
        self._tabletop.light(None)
        self._press = self._drag = self._band = None

    def _begin(self, press: _Press) -> None:
        tabletop, surface, key = self._tabletop, press.surface, press.key
        self.pressed.emit()
        if isinstance(key, int) and tabletop.selectable(key) and not tabletop.movable(key):
            sealed = self._channel.view.pieces[key].details.sealed
            self._channel.refused.emit(
                "That is a sealed choice." if sealed else "That is locked. Right-click to unlock it."
            )
        elif key is None or not surface.area.sprite(key) or not tabletop.movable(key):
            if not self._refereed(press):
                self._band = QRubberBand(QRubberBand.Shape.Rectangle, surface)
                self._band.show()
        elif keys := tabletop.to_carry(key):
            if self._refereed(press):
                self._play.lift(key)
            self._drag = Drag(tabletop, surface.area, keys, press.point, press.held)
            tabletop.hover(None)

    def _click(self, key: Key | None, adding: bool) -> None:
        tabletop, selection = self._tabletop, self._tabletop.selection
        if key is None or not tabletop.selectable(key):
            tabletop.select(selection if adding else [])
        elif adding:
            tabletop.toggle(key)
        else:
            tabletop.select([] if selection == [key] else [key])

    def _use(self, press: _Press) -> None:
        self._tabletop.select([])
        if (key := press.key) is not None and self._tabletop.movable(key) and not self._play.on:
            view = self._channel.view
            if isinstance(key, str):
                self._channel.ask(requests.Draw(key))
            elif len(view.game.traits[view.pieces[key].face].sides) > 1:
                self._channel.ask(requests.NextFace([key]))
        elif press.surface is self._tabletop.common:
            self.felt_double_clicked.emit()

    def _select_within(self, surface: Surface, box: QRect, adding: bool) -> None:
        scene, tabletop = surface.area, self._tabletop
        touched = (item.key for item in surface.items(box) if isinstance(item, Sprite))
        inside = [
            key
            for key in touched
            if isinstance(key, int)
            and key in scene.pieces
            and tabletop.selectable(key)
            and (isinstance(scene, Fan) or box.contains(surface.to_screen(scene.pieces[key].pos()).toPoint()))
        ]
        tabletop.select([*tabletop.selection, *inside] if adding else inside)

    def _zoom(self, surface: Surface, factor: float, at: QPointF) -> None:
        if not isinstance(surface.area, Fan):
            surface.zoom(factor, at)

    def _check(self) -> None:
        if self.drag:
            self.drag.check()
