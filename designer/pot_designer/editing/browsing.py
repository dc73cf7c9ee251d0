"""Asks for files, starting where the designer has been working."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from pot.table.settings import remember, setting
from pot_designer.editing import recents
from pot_designer.editing.document import Document
from pot_designer.importing.cards.deck import slug
from pot_designer.importing.readers import READERS

_LAST = "browsed"


def _kinds(name: str, suffixes: list[str]) -> str:
    return f"{name} ({' '.join(f'*{each}' if each else 'buildFile' for each in suffixes)})"


SHEETS = _kinds("Spreadsheets", [suffix for suffix, reader in READERS.items() if reader == "spreadsheet"])
IMPORTS = _kinds("Spreadsheets and other tabletops' games", list(READERS))
GAMES = "POT games (package.yaml *.pot)"


def opened(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def near(widget: QWidget) -> Path:
    """Where a chooser starts: by this window's last file, its game, or else the last file or game of all."""
    window = _outermost(widget)
    document = getattr(window, "document", None)
    game = document.folder if isinstance(document, Document) else None
    places = (
        window.property(_LAST),
        game and game.parent,
        setting(_LAST),
        *(f.parent for f in recents.folders()),
    )
    return next((Path(place) for place in places if place and Path(place).is_dir()), Path.home())


def suggested(widget: QWidget, name: str, suffix: str = "") -> Path:
    """A place for a new file or folder, with a name that any system can hold."""
    return near(widget) / f"{slug(name) or 'game'}{suffix}"


def chosen(widget: QWidget, name: str | Path) -> Path:
    """Notes it for `near`."""
    path = Path(name)
    _outermost(widget).setProperty(_LAST, str(path.parent))
    remember(_LAST, str(path.parent))
    return path


def one_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    name = QFileDialog.getOpenFileName(parent, title, str(near(parent)), kinds)[0]
    return chosen(parent, name) if name else None


def old_file(parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    _ask(
        QFileDialog(parent, title, str(near(parent)), kinds, fileMode=QFileDialog.FileMode.ExistingFile), then
    )


def new_file(parent: QWidget, title: str, path: Path, kinds: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(path.parent), kinds, acceptMode=QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(path.suffix)
    dialog.selectFile(path.name)
    _ask(dialog, then)


def _outermost(widget: QWidget) -> QWidget:
    return _outermost(parent) if (parent := widget.parentWidget()) else widget


def _ask(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.accepted.connect(lambda: then(chosen(dialog, dialog.selectedFiles()[0])))
    opened(dialog)
