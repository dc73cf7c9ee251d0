"""Asks for files, without holding up the other windows."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from pot_designer.importing.readers import READERS


def _kinds(name: str, suffixes: list[str]) -> str:
    return f"{name} ({' '.join(f'*{each}' if each else 'buildFile' for each in suffixes)})"


SHEETS = _kinds("Spreadsheets", [suffix for suffix, reader in READERS.items() if reader == "spreadsheet"])
IMPORTS = _kinds("Spreadsheets and other tabletops' games", list(READERS))
GAMES = "POT games (package.yaml *.pot)"


def opened(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def old_file(parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    _ask(QFileDialog(parent, title, "", kinds, fileMode=QFileDialog.FileMode.ExistingFile), then)


def new_file(parent: QWidget, title: str, path: Path, kinds: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(path.parent), kinds, acceptMode=QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(path.suffix)
    dialog.selectFile(path.name)
    _ask(dialog, then)


def _ask(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    opened(dialog)
