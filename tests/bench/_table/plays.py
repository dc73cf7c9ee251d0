"""What a player does, as events. Each play sets the scene, yields None, and then yields what is timed."""

from collections.abc import Callable, Iterator
from functools import partial
from math import cos, sin, tau

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pot.model import requests
from tests.bench._table.sides import Host, Side, in_window

Events = Iterator[Callable[[], object] | None]
_LEFT, _PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
_GROUP = 200


class Plays:
    def __init__(self, side: Side, host: Host, scale: float, steps: int) -> None:
        """`scale` shows the whole table."""
        self._side, self._host, self._scale, self._steps = side, host, scale, steps
        self._window = side.window.windowHandle()
        self._pieces = sorted(host.seated().welcome.view.pieces, key=lambda each: each.x**2 + each.y**2)

    def pan(self) -> Events:
        """Twice as close as shows it all, and so far round that most of the table passes by."""
        self._side.look(self._scale * 2)
        yield None
        # In a gap between the rows, where the plain view too takes it for a pan.
        start = next(
            point
            for x in range(400)
            if not self._side.view.items(self._side.view.viewport().rect().center() + QPoint(x, x // 3))
            and (point := self._middle() + QPoint(x, x // 3))
        )
        yield from self._stroke(self._side.pan_button, start, 600, 300)

    def zoom(self) -> Events:
        """In to three times the size, and out again."""
        self._side.look(self._scale)
        yield None
        at, half = QPointF(self._middle()), self._steps // 2
        for way in [1] * half + [-1] * half:
            turn, buttons = QPoint(0, way * (720 // half)), Qt.MouseButton.NoButton
            phase = Qt.ScrollPhase.NoScrollPhase
            event = QWheelEvent(
                at, self._window.mapToGlobal(at), QPoint(), turn, buttons, _PLAIN, phase, False
            )
            yield partial(QApplication.sendEvent, self._window, event)

    def turn(self) -> Events:
        self._side.look(self._scale)
        self._side.window.activateWindow()
        self._side.view.setFocus()
        yield None
        for _ in range(self._steps):
            yield partial(QTest.keyClick, self._window, Qt.Key.Key_E, Qt.KeyboardModifier.ShiftModifier)

    def drag(self, count: int = 1) -> Events:
        handles = [piece.handle for piece in self._pieces[:count]]
        self._side.look(self._scale)
        self._side.select(handles if count > 1 else [])
        yield None
        yield from self._stroke(_LEFT, in_window(self._side, self._side.place_of(handles[0])), 200, 100)
        yield from self._side.answers()

    def group_drag(self) -> Events:
        return self.drag(_GROUP)

    def remote_move(self, count: int = 1) -> Events:
        self._side.look(self._scale)
        self._side.select([])
        yield None
        for step in range(self._steps // 4):
            moved = self._pieces[-1 - step :][:1] if count == 1 else self._pieces[:count]
            spots = [(piece.handle, piece.x + 30 + step, piece.y + 150 * (-1) ** step) for piece in moved]
            yield partial(self._side.hear, self._host.play(2, requests.Move(spots)))

    def remote_group_move(self) -> Events:
        return self.remote_move(_GROUP)

    def _middle(self) -> QPoint:
        viewport = self._side.view.viewport()
        return viewport.mapTo(self._side.window, viewport.rect().center())

    def _stroke(self, button: Qt.MouseButton, start: QPoint, across: int, down: int) -> Events:
        """A figure of eight, which ends a little short of where it began."""
        QTest.mouseMove(self._window, at := start)
        yield partial(QTest.mousePress, self._window, button, _PLAIN, start)
        for step in range(1, self._steps):
            angle = tau * step / (self._steps + 1)
            at = start + QPoint(round(across * sin(angle)), round(down * 2 * sin(angle) * cos(angle)))
            yield partial(QTest.mouseMove, self._window, at)
        yield partial(QTest.mouseRelease, self._window, button, _PLAIN, at)
