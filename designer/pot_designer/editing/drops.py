"""Files that are dropped on the editor's windows."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget


def take_drops(window: QWidget) -> None:
    """Even over its text boxes and its dialogs', which would type the file's address and accept a move."""
    window.setAcceptDrops(True)
    window.setStyleSheet("QLineEdit, QPlainTextEdit { qproperty-acceptDrops: false }")


def dropped(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
