"""A player's private notes. They never leave this machine."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from pot.whole import replacing


class Notepad(QPlainTextEdit):
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__(placeholderText="Notes that only you see.", tabChangesFocus=True)
        self.setAccessibleName("Private notes")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._path: Path | None = None
        self._soon = QTimer(self, singleShot=True, interval=500)
        self._soon.timeout.connect(self.save)
        self.textChanged.connect(self._soon.start)

    def keep_in(self, path: Path) -> None:
        try:
            self.setPlainText(path.read_text("utf-8", "replace") if path.exists() else "")
            self._path = path  # Only now, so that notes that cannot be read are not written over.
        except OSError as error:
            self.failed.emit(f"Cannot read your notes, so new ones will not be kept: {error.strerror}.")

    def save(self) -> None:
        if self._path and self.document().isModified():
            try:
                with replacing(self._path) as file:
                    file.write(self.toPlainText().encode())
            except OSError as error:
                self.failed.emit(f"Cannot save your notes: {error.strerror}.")
            else:
                self.document().setModified(False)
