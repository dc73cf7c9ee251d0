"""A stopwatch on the event loop."""

from collections.abc import Callable
from time import perf_counter, sleep

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

from tests.bench import CannotMeasure

_FRAME_SECONDS = 1 / 60
_PATIENCE_SECONDS = 120


class Watch(QObject):
    """All its times are in milliseconds."""

    def __init__(self, viewport: QWidget) -> None:
        super().__init__()
        self.answers: list[float] = []
        """From each event to the end of the paint that it caused."""
        self.frames: list[float] = []
        """Those, and every other turn of the event loop that painted."""
        self.turns: list[float] = []
        """Those, and every turn that did not."""
        self.paints = 0
        viewport.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.paints += event.type() == QEvent.Type.Paint
        return False

    def time(self, event: Callable[[], object]) -> None:
        """Send an event, and let the window be until the next of 60 frames a second is due."""
        start, paints = perf_counter(), self.paints
        event()
        # A scene posts its changes to its view, which posts a paint.
        for _ in range(3):
            if self.paints == paints:
                QApplication.sendPostedEvents()
        if self._note(start, paints):
            self.answers.append(self.frames[-1])
        self.until(lambda: perf_counter() > start + _FRAME_SECONDS)

    def until(self, condition: Callable[[], object]) -> None:
        deadline = perf_counter() + _PATIENCE_SECONDS
        while True:
            start, paints = perf_counter(), self.paints
            QApplication.processEvents()
            if worked := perf_counter() - start > 0.0001 or self.paints > paints:
                self._note(start, paints)
            if condition():
                return
            if start > deadline:
                raise CannotMeasure("The window never came to rest.")
            if not worked:
                sleep(0.0005)

    def rest(self, busy: Callable[[], bool]) -> None:
        """Until it is no longer busy, and has painted all that it did."""
        for _ in range(3):
            self.until(lambda: not busy())

    def _note(self, start: float, paints: int) -> bool:
        self.turns.append(1000 * (perf_counter() - start))
        if painted := self.paints > paints:
            self.frames.append(self.turns[-1])
        return painted
