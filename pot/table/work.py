"""Slow work, done off the window's thread."""

import gc
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QAbstractEventDispatcher, QObject, Qt, Signal

T = TypeVar("T")


def collect_only_here() -> None:
    """Collect garbage in this thread alone, between events: Qt crashes if another frees its objects."""

    def collect() -> None:
        due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if due[0]:
            gc.collect(2 if all(due) else 1 if due[1] else 0)

    gc.disable()
    gc.freeze()
    QAbstractEventDispatcher.instance().aboutToBlock.connect(collect)


class Courier(QObject):
    """Calls functions in the window's thread on behalf of other threads, until its parent is gone."""

    _called = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def call(self, function: Callable[..., object], *args: Any) -> None:
        try:
            self._called.emit((function, args))
        except RuntimeError:
            return  # The window has closed.

    def later(self, job: Callable[[], T], then: Callable[["Future[T]"], object]) -> None:
        """Do a job in a new thread, and then hand its outcome to the window's thread."""

        def work() -> None:
            outcome: Future[T] = Future()
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)
            self.call(then, outcome)

        Thread(target=work, daemon=True).start()

    def _call(self, call: tuple[Callable[..., object], tuple[Any, ...]]) -> None:
        call[0](*call[1])
