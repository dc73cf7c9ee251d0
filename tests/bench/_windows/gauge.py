"""What the parts that run in a process of their own share: the real app, and readings of its memory."""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic, perf_counter, process_time

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QGraphicsScene

from pot.table.app import App
from pot.table.work import collect_only_here

_PATIENCE_SECONDS = 120


@contextmanager
def running() -> Iterator[App]:
    app = App("Ann")
    collect_only_here()
    heartbeat = QTimer(interval=5)  # So that `until` wakes for what other threads do.
    heartbeat.start()
    try:
        yield app
    finally:
        for visit in list(app.visits):
            visit.end()


def until(condition: Callable[[], object]):
    """It waits as the app's own loop does, which collects garbage only then."""
    deadline = monotonic() + _PATIENCE_SECONDS
    while not (found := condition()):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if monotonic() > deadline:
            raise TimeoutError("The window never got there.")
    return found


def megabytes(field: str = "VmRSS") -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


def qt_objects() -> int:
    """All that have a parent, and the items of all scenes."""
    gc.collect()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    roots = QApplication.instance(), *(each for each in QApplication.topLevelWidgets() if not each.parent())
    found = [each for root in roots for each in root.findChildren(QObject)]
    return len(found) + sum(len(each.items()) for each in found if isinstance(each, QGraphicsScene))


@contextmanager
def measured(figures: dict[str, float]) -> Iterator[None]:
    """Milliseconds by the clock and of CPU, and how far memory rose at its peak."""
    Path("/proc/self/clear_refs").write_text("5")  # Forgets the earlier peak.
    before, start, cpu = megabytes(), perf_counter(), process_time()
    yield
    figures["ms"], figures["cpu"] = 1000 * (perf_counter() - start), 1000 * (process_time() - cpu)
    figures["MB"] = megabytes("VmHWM") - before
