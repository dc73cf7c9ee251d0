"""A file that is replaced whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from pot.errors import PotError


@contextmanager
def replacing(path: Path) -> Iterator[QSaveFile]:
    file = QSaveFile(str(path))
    if not file.open(QIODevice.OpenModeFlag.WriteOnly):
        raise PotError(f"Cannot write {path}: {file.errorString()}.")
    try:
        yield file
    except BaseException:
        file.cancelWriting()
        file.commit()  # Once cancelled, this only removes the draft.
        raise
    if not file.commit():
        raise PotError(f"Cannot write {path}: {file.errorString()}.")
