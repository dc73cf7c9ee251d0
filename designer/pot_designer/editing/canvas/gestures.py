"""Turns the mouse's events on the easel into selections, drags and moves of the camera."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from pot.errors import PotError
from pot_designer.editing.arranging.stage import Thing
from pot_designer.editing.canvas import drags
from pot_designer.editing.canvas.desk import Desk
from pot_designer.editing.canvas.drags import Drag, Pointer
from pot_designer.editing.canvas.easel import Easel
from pot_designer.editing.canvas.handles import handle_at, seat_plates, thing_at
from pot_designer.editing.canvas.overlay import Overlay

_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_KEYS, _CURSORS = Qt.KeyboardModifier, Qt.CursorShape


class Gestures(QObject):
    menu_wanted = Signal(QPointF)
    """At this point of the easel."""
    opened = Signal(object)
    """The path of what was double-clicked."""

    def __init__(self, desk: Desk, easel: Easel, overlay: Overlay) -> None:
        super().__init__(easel)
        self._desk, self._easel, self._overlay = desk, easel, overlay
        self._pressed: QPointF | None = None
        self._begin: Callable[[], Drag] | None = None
        """Makes the drag, should the press turn out to be one."""
        self._click: Callable[[], object] | None = None
        self._drag: Drag | None = None
        self._panned: QPointF | None = None
        easel.viewport().installEventFilter(self)
        easel.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, types = event.type(), QEvent.Type
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self._drag:
            event.accept()
            if kind == types.KeyPress:
                self._end(self._drag.cancel)
        elif isinstance(event, QKeyEvent) and self._drag:
            event.accept()  # No command may run in the middle of a drag.
        elif isinstance(event, QWheelEvent):
            self._easel.zoom(1.0015 ** event.angleDelta().y(), event.position())
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._easel.zoom(1 + event.value(), event.position())
        elif isinstance(event, QMouseEvent) and not watched.inherits("QGraphicsView"):
            if kind == types.MouseMove:
                self._move(event)
            elif kind == types.MouseButtonRelease:
                self._release(event)
            else:
                self._press(event)
        else:
            if kind == types.Leave and not self._drag:
                self._overlay.clear()
            return False
        return True

    def _pointer(self, event: QMouseEvent) -> Pointer:
        at, keys = self._easel.to_area(event.position()), event.modifiers()
        shift = bool(keys & (_KEYS.ShiftModifier | _KEYS.ControlModifier))
        return Pointer((at.x(), at.y()), self._easel.camera.scale, shift, bool(keys & _KEYS.AltModifier))

    def _seat_at(self, point: QPointF) -> int | None:
        plates = enumerate(seat_plates(self._easel, {}))
        return next((index for index, plate in plates if plate.contains(point)), None)

    def _press(self, event: QMouseEvent) -> None:
        if self._drag:
            return
        desk, overlay, pointer = self._desk, self._overlay, self._pointer(event)
        self._easel.setFocus()
        self._pressed, self._begin, self._click = event.position(), None, None
        handle, thing = handle_at(desk, pointer.scale, pointer.at), thing_at(desk, self._easel, pointer.at)
        desk.point = handle.name if handle else ""
        desk.holding = event.button() == _LEFT
        if event.button() != _LEFT:
            self._panned = event.position()
            if event.button() == _RIGHT:
                self._click = partial(self._menu, handle.thing if handle else thing, event.position())
        elif handle and handle.job == "point":
            self._begin = partial(drags.PointDrag, desk, overlay, handle.thing, handle.name)
        elif handle:
            if (
                thing and not thing.is_board and thing not in desk.selected
            ):  # The handle lies over a neighbour.
                self._click = partial(self._toggle, thing) if pointer.shift else partial(desk.pick, [thing])
            self._begin = partial(
                drags.Turn if handle.job == "turn" else drags.Stretch, desk, overlay, handle
            )
        elif desk.adding_points and (grid := desk.listed_grid):
            self._begin = partial(drags.PointDrag, desk, overlay, grid, "")
            self._start(pointer)
        elif (seat := self._seat_at(event.position())) is not None:
            desk.document.select([("seats", seat)])
            self._begin = partial(drags.SeatDrag, desk, overlay, seat)
        elif thing and event.type() == QEvent.Type.MouseButtonDblClick and not pointer.shift:
            self._click = partial(self.opened.emit, thing.path)
        else:
            self._take(thing, pointer)
        desk.marked.emit()

    def _take(self, thing: Thing | None, pointer: Pointer) -> None:
        desk = self._desk
        self._begin = partial(drags.Band, desk, self._overlay, pointer)
        if pointer.shift:
            self._click = partial(self._toggle, thing) if thing else None
            return
        self._click = partial(desk.pick, [thing] if thing else [])
        # Until it is selected, a locked board is part of the felt, as it is in play.
        felt = thing and thing.is_board and self._easel.stage.game.starts[thing.numbers[0]].locked
        if thing and (thing in desk.selected or not felt):
            if thing not in desk.selected:
                desk.pick([thing])
            self._begin = partial(drags.Carry, desk, self._overlay, thing, pointer)

    def _toggle(self, thing: Thing) -> None:
        others = [each for each in self._desk.leaders if (each.path, each.spot) != (thing.path, thing.spot)]
        self._desk.pick(others if thing in self._desk.selected else [*others, thing])

    def _menu(self, thing: Thing | None, point: QPointF) -> None:
        if thing not in self._desk.selected:
            self._desk.pick([thing] if thing else [])
        self.menu_wanted.emit(point)

    def _start(self, pointer: Pointer) -> None:
        begin, self._begin, self._click = self._begin, None, None
        try:
            self._drag = begin() if begin else None
        except PotError as error:
            self._desk.said.emit(str(error))
        if self._drag:
            self._overlay.hovered = None
            self._drag.move(pointer)

    def _move(self, event: QMouseEvent) -> None:
        pointer, point = self._pointer(event), event.position()
        if self._drag:
            self._drag.move(pointer)
        elif self._pressed is None:
            self._hover(pointer, point)
            return
        elif self._click is None and self._panned is not None:
            self._easel.pan(point - self._panned)
            self._panned = point
        elif (point - self._pressed).manhattanLength() >= QApplication.startDragDistance() / 2:
            self._start(pointer)
        self._overlay.update()

    def _hover(self, pointer: Pointer, point: QPointF) -> None:
        desk, overlay = self._desk, self._overlay
        handle, seat = handle_at(desk, pointer.scale, pointer.at), self._seat_at(point)
        busy = handle or desk.adding_points or seat is not None
        if (thing := None if busy else thing_at(desk, self._easel, pointer.at)) is not overlay.hovered:
            overlay.hovered = thing
            overlay.update()
        shape = _CURSORS.OpenHandCursor if seat is not None else _CURSORS.ArrowCursor
        self._easel.viewport().setCursor(_CURSORS.CrossCursor if handle or desk.adding_points else shape)

    def _release(self, event: QMouseEvent) -> None:
        if self._drag and event.button() != _LEFT:
            return
        self._end(self._drag.finish if self._drag else self._click)

    def _end(self, action: Callable[[], object] | None) -> None:
        desk = self._desk
        self._pressed = self._panned = self._begin = self._click = self._drag = None
        desk.holding = False
        if action:
            action()
        self._overlay.clear()
        if desk.stage and desk.stage.game is not desk.document.game:
            desk.restage()  # It was built while the button was down.
