"""Keeps a document's decks in step with the designer's own spreadsheets and art."""

from collections import Counter
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import sleep

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from pot.errors import PotError
from pot.package.files import path_fault
from pot.package.sources import MANIFEST, Folder
from pot.table.work import Courier
from pot_designer.editing.disk import write_into
from pot_designer.editing.document import Document
from pot_designer.editing.watching import stamp, watch_only
from pot_designer.importing.cards.art import Reader
from pot_designer.importing.imported import Choices
from pot_designer.importing.readers import reading
from pot_designer.importing.spreadsheet.again import Update, again
from pot_designer.importing.spreadsheet.memory import Link, link, linked, recall, side_file

_QUIET = 25
"""Milliseconds for which the files must be still. A program saves in several steps."""
_RETRIES = (100, 300, 900)
"""Milliseconds before each further look at a sheet that is locked, missing or unreadable."""
_DOUBT = 0.15
"""Seconds for which a sheet that has lost something must be still, in case the rest is yet to come."""


@dataclass(frozen=True)
class _Deck:
    rows: str
    token: str
    source: Link


class SheetWatcher(QObject):
    said = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._folder = document, document.folder
        self._named: list[str] = []
        self._decks: list[_Deck] = []
        self._stamps: dict[str, object] = {}
        self._art: dict[_Deck, set[str]] = {}
        self._due: dict[_Deck, None] = {}
        self._failures = Counter[_Deck]()
        self._working = False
        self._courier = Courier(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._next)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._notice)
        self._watcher.directoryChanged.connect(self._notice)
        document.changed.connect(self._follow_edit)
        document.saved.connect(self._follow)
        document.refreshed.connect(self._follow)
        self._follow()

    @property
    def busy(self) -> bool:
        return self._working or bool(self._due)

    def _rows_named(self) -> list[str]:
        named = (
            self._document.get(("pieces", key, "rows")) for key in self._document.source.keys(("pieces",))
        )
        return sorted({rows for rows in named if isinstance(rows, str) and rows and not path_fault(rows)})

    def _follow_edit(self) -> None:
        if self._rows_named() != self._named:
            self._follow()

    def _follow(self) -> None:
        """Finds the decks that this user imported. A new one is looked at, as its sheet may have changed."""
        folder, self._named, decks = self._document.folder, self._rows_named(), []
        for rows in self._named:
            try:
                memory = recall(self._document.read, rows)
                # The link goes with the game when it is saved in another folder.
                if memory and (source := linked(memory.token, self._folder)):
                    link(memory.token, folder, source)
                    decks.append(_Deck(rows, memory.token, source))
            except PotError as error:
                self._courier.call(self.said.emit, str(error))
        self._due = dict.fromkeys(deck for deck in decks if deck in self._due or deck not in self._decks)
        changed, self._decks, self._folder = decks != self._decks, decks, folder
        if changed:
            self._watch()
            self._timer.start(0)

    def _watch(self) -> None:
        """A sheet that is saved by renaming is a new file, which only its folder tells of."""
        wanted = set[str]()
        for deck in self._decks:
            wanted |= {deck.source.sheet, str(Path(deck.source.sheet).parent), *self._art.get(deck, ())}
        watch_only(self._watcher, wanted)

    def _notice(self, path: str) -> None:
        for deck in self._decks:
            file = deck.source.sheet
            if path == file or path in self._art.get(deck, ()) or stamp(file) != self._stamps.get(file):
                self._due[deck] = None
                self._failures[deck] = 0
                self._timer.start(_QUIET)

    def _next(self) -> None:
        if self._working or not self._due:
            return
        del self._due[deck := next(iter(self._due))]
        document, folder = self._document, self._document.folder
        side = side_file(deck.rows)
        # A deck that has not been saved yet is changed as an edit, and not on disk.
        if folder and not (folder / side).exists():
            folder = None
        self._working, self._stamps[deck.source.sheet] = True, stamp(deck.source.sheet)
        self._courier.later(
            partial(_update, deck, folder, document.read, document.text), partial(self._take, deck, folder)
        )

    def _take(self, deck: _Deck, folder: Path | None, outcome: Future[Update | None]) -> None:
        self._working, wait, name = False, _QUIET, Path(deck.source.sheet).name
        try:
            update = outcome.result()
        except PotError as error:
            if self._failures[deck] < len(_RETRIES):
                self._due[deck], wait = None, _RETRIES[self._failures[deck]]
            else:
                self.said.emit(f"The cards stay as they were. {error}")
            self._failures[deck] += 1
        else:
            if update is None:
                self._due[deck] = None
            elif deck in self._decks:
                self._art[deck] = update.watched
                self._show(update, folder, name)
        self._watch()
        if self._due:
            self._timer.start(wait)

    def _show(self, update: Update, folder: Path | None, name: str) -> None:
        if folder and update.files:
            self._document.refresh()
        elif update.files:
            with self._document.editing(f"Import {name} again") as edit:
                for path, data in update.files.items():
                    edit.write_file(path, data)
        if update.layout:
            with self._document.editing("Show the pictures") as edit:
                edit.set_text(update.laid_out(edit.after.source).text)
        if update.news:
            self.said.emit(f"{name}: {'. '.join(update.news)}.")


def _update(deck: _Deck, folder: Path | None, read: Reader, manifest: str) -> Update | None:
    """None if the sheet is still being written."""
    file, before = Path(deck.source.sheet), stamp(deck.source.sheet)
    with reading(file):
        if not (memory := recall(read, deck.rows)):
            return Update()
        if folder:
            memory.forget_lost(folder)
        # A field that only the saved text uses must stay too.
        saved = (folder and Folder(folder).read(MANIFEST)) or b""
        texts = manifest, saved.decode(errors="replace")
        update = again(file, Choices(deck.source.art_folder), deck.rows, memory, read, *texts)
    if update.shrinks:
        sleep(_DOUBT)
    if stamp(deck.source.sheet) != before:
        return None
    if folder:
        write_into(folder, update.files)
    return update
