"""Short animations. The timer runs only while something moves."""

from collections.abc import Callable, Hashable
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QGraphicsItem

from pot.table.settings import setting

SECONDS = 0.18
# More than this many things at once simply appear where they belong.
MOST = 60


class Motion(QObject):
    rested = Signal()

    def __init__(self) -> None:
        super().__init__()
        hints = QGuiApplication.styleHints()  # Named, as PySide voids what a discarded wrapper returned.
        preference = hints.accessibility().motionPreference()
        self.enabled = (
            setting("motion", "off" if preference == Qt.MotionPreference.ReducedMotion else "on") == "on"
        )
        self._running: dict[Hashable, tuple[float, float, Callable[[float], object]]] = {}
        self.goals: dict[Hashable, tuple[float, float, float]] = {}
        """Where each item that glides will lie, and at what angle."""
        self._timer = QTimer(self, interval=15, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def play(
        self, key: Hashable, step: Callable[[float], object], seconds: float = SECONDS, delay: float = 0
    ) -> None:
        """Call `step` with numbers from 0 to 1, in place of any animation with this key."""
        self.stop(key)
        if not self.enabled or len(self._running) >= MOST:
            step(1)
            return
        self._running[key] = monotonic() + delay, seconds, step
        step(0)
        if not self._timer.isActive():
            self._timer.start()

    def stop(self, key: Hashable) -> None:
        self._running.pop(key, None)
        self.goals.pop(key, None)

    def finish(self, key: Hashable) -> None:
        if running := self._running.get(key):
            self.stop(key)
            running[2](1)

    def glide(
        self,
        item: QGraphicsItem,
        x: float,
        y: float,
        angle: float,
        then: Callable[[], object] | None = None,
        delay: float = 0,
        seconds: float = SECONDS,
    ) -> None:
        if not (seconds and self.enabled) or (item.x(), item.y(), item.rotation()) == (x, y, angle):
            self.stop(item)
            item.setPos(x, y)
            item.setRotation(angle)
            if then:
                then()
            return
        x0, y0, turn = item.x(), item.y(), (angle - item.rotation() + 180) % 360 - 180

        def step(done: float) -> None:
            left = (1 - done) ** 3
            item.setPos(x + (x0 - x) * left, y + (y0 - y) * left)
            item.setRotation(angle - turn * left)
            if done == 1 and then:
                then()

        self.play(item, step, seconds, delay)
        if item in self._running:
            self.goals[item] = x, y, angle

    def _tick(self) -> None:
        now = monotonic()
        for key, running in list(self._running.items()):
            start, seconds, step = running
            done = max(0, min(1, (now - start) / seconds))
            if self._running.get(key) is running:
                if done == 1:
                    self.stop(key)
                _vacate(key)
                step(done)
        if not self._running:
            self._timer.stop()
            self.rested.emit()


def _vacate(key: Hashable) -> None:
    """Qt forgets where a moved item was if it is painted early, as the window's other scene can cause."""
    if isinstance(key, QGraphicsItem) and (scene := key.scene()):
        scene.update(key.sceneBoundingRect())
