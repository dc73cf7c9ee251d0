"""Slow work, done off the window's thread."""

import atexit
import gc
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from threading import Lock, Thread, current_thread
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QAbstractEventDispatcher, QCoreApplication, QEventLoop, QObject, Qt, QTimer, Signal
from shiboken6 import isValid

T = TypeVar("T")
_PATIENCE = 5
"""Seconds for which the program's end waits for jobs, since one may be waiting for the network."""


def collect_only_here() -> None:
    """Collect garbage in this thread alone, between events: Qt crashes if another frees its objects."""

    def collect() -> None:
        due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if due[0]:
            gc.collect(2 if all(due) else 1 if due[1] else 0)

    gc.disable()
    gc.freeze()
    QAbstractEventDispatcher.instance().aboutToBlock.connect(collect)


def wait_while(busy: Callable[[], object]) -> None:
    """Handle events meanwhile."""
    # On Windows, Qt delivers what was posted and then waits, even if that has ended the work.
    alarm = QTimer(interval=10)
    alarm.start()
    while busy():
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    alarm.stop()


class _Letterbox(QObject):
    """The one way into the windows' thread. It outlives them: Qt crashes if a sender goes as it emits."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._open, self._lock = True, Lock()
        self.jobs: WeakSet[Thread] = WeakSet()
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        atexit.register(self._close)  # Which runs before PySide deletes every object.

    def post(self, courier: "Courier", call: Callable[[], object]) -> None:
        with self._lock:
            if self._open:
                self.posted.emit((courier, call))
            elif current_thread() in self.jobs:
                raise SystemExit  # It ends a job of many steps, and no other thread.

    def _deliver(self, letter: tuple["Courier", Callable[[], object]]) -> None:
        courier, call = letter
        if isValid(courier):
            call()

    def _close(self) -> None:
        with self._lock:
            self._open = False
        # Qt crashes if it is taken down while a job draws, and a save must reach its file.
        deadline = monotonic() + _PATIENCE
        for job in list(self.jobs):
            job.join(deadline - monotonic())


_letterbox = cache(_Letterbox)


class Courier(QObject):
    """Calls functions in the window's thread on behalf of other threads, until its parent is gone."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._letterbox = _letterbox()

    def call(self, function: Callable[..., object], *args: Any) -> None:
        self._letterbox.post(self, partial(function, *args))

    def later(self, job: Callable[[], T], then: Callable[["Future[T]"], object]) -> None:
        """Do a job in a new thread, and then hand its outcome to the window's thread."""

        def work() -> None:
            outcome: Future[T] = Future()
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)
            self.call(then, outcome)

        self._letterbox.jobs.add(thread := Thread(target=work, daemon=True))
        thread.start()
