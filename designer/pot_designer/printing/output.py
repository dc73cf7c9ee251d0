"""A file that is replaced whole or not at all, and the progress towards it."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QIODevice, QSaveFile

from pot.errors import PotError

Item = TypeVar("Item")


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


def counted(items: Sequence[Item], what: str) -> Iterator[Item]:
    """The items, with a count on a terminal that is wiped at the end."""
    if not sys.stderr.isatty():
        yield from items
        return
    line = ""
    try:
        for number, item in enumerate(items, 1):
            line = f"{what} {number:,} of {len(items):,}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
