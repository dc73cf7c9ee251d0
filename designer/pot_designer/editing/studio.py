"""The editor's windows: the welcome page, and one for each game that is open."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from pot.errors import PotError
from pot.model.game import COMMON
from pot.package import Package, load
from pot.table import dialogs
from pot.table.app import App
from pot_designer.editing import browsing, recents
from pot_designer.editing.document import Document
from pot_designer.editing.opening import folder_of, is_game, own_files
from pot_designer.editing.recovery import Unsaved, unsaved
from pot_designer.editing.waiting import complain, wait_for
from pot_designer.editing.welcome import Welcome
from pot_designer.importing.dialog import ImportDialog, can_import

if TYPE_CHECKING:  # They are slow to load, and the welcome shows without them.
    from pot_designer.editing.adding.placing import At
    from pot_designer.editing.window import DesignWindow


class Studio(QObject):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        self.windows: list[DesignWindow] = []
        self.welcome: Welcome | None = None

    def begin(self, game: str | None) -> None:
        """Open what the command line names. Raises PotError."""
        if not game:
            self.greet()
        elif folder := folder_of(game):
            self._edit_folder(folder)
        elif can_import(Path(game)):
            self.import_file(Path(game), self.greet())
        else:
            self.copy(load(game))

    def greet(self) -> Welcome:
        self.welcome = self.welcome or Welcome(self)
        self.welcome.list_games()
        _bring_up(self.welcome)
        return self.welcome

    def new(self) -> DesignWindow:
        return self.edit(Document.untitled())

    def copy(self, package: Package) -> DesignWindow:
        return self.edit(Document.untitled(own_files(package)))

    def recover(self, work: Unsaved, parent: QWidget) -> None:
        _trying(parent, lambda: self.edit(Document.recovered(work)))

    def open(self, path: Path, parent: QWidget) -> None:
        """A folder, a `.pot` file, or any file that can be imported."""
        if folder := folder_of(path):
            _trying(parent, partial(self._edit_folder, folder))
        elif can_import(path):
            self.import_file(path, parent)
        else:
            wait_for(parent, f"Opening {path.name}", lambda _: load(path), self.copy)

    def take(self, paths: list[Path], parent: QWidget, at: At = (COMMON, 0, 0)) -> None:
        """What was dropped on a window. Pictures and sheets join its game, and others get a window each."""
        from pot_designer.editing.adding.files import add_files

        window, pictures = next((each for each in self.windows if each is parent), None), []
        for path in paths:
            if is_game(path):
                self.open(path, parent)
            elif can_import(path):
                self.import_file(path, parent, window.document if window else None)
            else:
                pictures.append(path)
        if pictures:
            window = window or self.new()
            add_files(window, window.document, pictures, at)

    def browse(self, parent: QWidget) -> None:
        browsing.old_file(parent, "Open a game", browsing.GAMES, lambda path: self.open(path, parent))

    def browse_imports(self, parent: QWidget) -> None:
        browsing.old_file(parent, "Import", browsing.IMPORTS, lambda path: self.import_file(path, parent))

    def import_file(self, file: Path, parent: QWidget, document: Document | None = None) -> None:
        """Given a document, a spreadsheet is added to it as a deck."""
        dialog = ImportDialog(parent, file, document)
        dialog.imported.connect(lambda folder: self.open(folder, parent))
        browsing.opened(dialog)

    def edit(self, document: Document) -> DesignWindow:
        from pot_designer.editing.window import DesignWindow

        window = DesignWindow(document, self)
        self.windows.append(window)
        window.closed.connect(partial(self.windows.remove, window))
        window.show()
        if self.welcome:
            self.welcome.hide()
        return window

    def _edit_folder(self, folder: Path) -> None:
        folder = folder.resolve()
        if window := next((each for each in self.windows if each.document.folder == folder), None):
            _bring_up(window)
            return
        window = self.edit(Document(folder))
        recents.note(folder)
        if work := next((each for each in unsaved() if each.folder == folder), None):
            question = (
                "This game has changes that were never saved, because the designer stopped. Recover them?"
            )
            dialogs.ask(window, question, "Recover", partial(self._recover_instead, work, window))

    def _recover_instead(self, work: Unsaved, window: DesignWindow) -> None:
        self.recover(work, window)
        if self.windows[-1] is not window:
            QTimer.singleShot(0, window, window.close)


def _trying(parent: QWidget, action: Callable[[], object]) -> None:
    try:
        action()
    except PotError as error:
        complain(parent, str(error))


def _bring_up(window: QWidget) -> None:
    window.show()
    window.raise_()
    window.activateWindow()
