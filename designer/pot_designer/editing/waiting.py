"""Long work behind a progress bar, off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QProgressBar, QProgressDialog, QWidget

from pot.errors import PotError
from pot.table.theme import label
from pot.table.work import Courier
from pot_designer.progress import Cancelled, Progress

T = TypeVar("T")


def complain(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "POT", text, QMessageBox.StandardButton.Close, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def wait_for(
    parent: QWidget, title: str, job: Callable[[Progress], T], then: Callable[[T], object]
) -> QProgressDialog:
    """A PotError is shown, and `then` is not called. Quick work shows no dialog."""
    dialog = QProgressDialog(parent, minimumDuration=300, autoReset=False, autoClose=False, maximum=0)
    words = label(title)
    dialog.setLabel(words)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(380)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setValue(0)  # Starts the wait before it shows.
    cancelled = Event()
    dialog.canceled.connect(lambda: cancelled.set())
    dialog.destroyed.connect(lambda: cancelled.set())
    # Else Python would wait at its exit for any worker processes to finish.
    if app := QCoreApplication.instance():
        app.aboutToQuit.connect(dialog.canceled)
    latest = 0, 0, title

    def progress(done: int, total: int, what: str) -> None:
        nonlocal latest
        if cancelled.is_set():
            raise Cancelled
        latest = done, total, what

    def show() -> None:
        done, total, what = latest
        words.setText(f"{what}: {done:,} of {total:,}" if total else what)
        # Not the dialog's `setValue`, which would run the event loop from within.
        if bar := dialog.findChild(QProgressBar):
            bar.setMaximum(total)
            bar.setValue(done)

    def finish(outcome: Future[T]) -> None:
        ticker.stop()
        dialog.reset()
        dialog.hide()
        dialog.deleteLater()
        try:
            result = outcome.result()
        except Cancelled:
            return
        except PotError as error:
            complain(parent, str(error))
        else:
            then(result)

    ticker = QTimer(dialog, interval=100)
    ticker.timeout.connect(show)
    ticker.start()
    Courier(dialog).later(lambda: job(progress), finish)
    return dialog
