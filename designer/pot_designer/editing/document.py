"""A package while it is being edited. All parts of the window read it, and change it only by `editing`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QUndoStack

from pot.errors import PotError
from pot.package import Package
from pot.package.faults import BadFile
from pot.package.limits import MAX_NAME
from pot.package.sources import MANIFEST
from pot.package.tree import KeyPath
from pot.table.work import wait_while
from pot_designer.editing.building import Builder
from pot_designer.editing.disk import Overlay, Spelling, write_into, write_new
from pot_designer.editing.edit import Edit, State, Step, free_key
from pot_designer.editing.reconciling import reconciled, reconciled_file
from pot_designer.editing.recovery import Keeper, Unsaved, Work
from pot_designer.editing.source import Source
from pot_designer.editing.watching import FolderWatcher

NEW_GAME = {MANIFEST: b"format: 1\nname: New game\nplayers: [2, 1..4]\npieces: {}\n"}
_TAKE_IN, _KEEP = "Take in the file's changes", "Keep unsaved edits"
_CLASH = "Your edits replace what another program wrote in {}. Undo shows it."


class Document(Builder):
    changed = Signal()
    """The text or the files."""
    selected = Signal()
    saved = Signal()
    refreshed = Signal()
    """Files of the folder may have been changed by another program."""
    failed = Signal(str)

    def __init__(
        self, folder: Path | None, files: Mapping[str, bytes] = {}, kept: Path | None = None
    ) -> None:
        """`files` lie over those of the folder until they are saved. Raises PotError."""
        super().__init__()
        self.folder = folder and folder.resolve()
        self._files = dict(files)
        self._beneath: dict[str, bytes | None] = {}
        """What the folder held of each unsaved file when it was first changed."""
        if (data := self._files.pop(MANIFEST, None) or self._on_disk()) is None:
            raise PotError(f"{folder} has no {MANIFEST} that can be read.")
        self._spelling, text = Spelling.read(data)
        self.source = self._saved = Source.of(text)
        self.undo_stack = QUndoStack(self, undoLimit=1000)
        self.selection: list[KeyPath] = []
        self._keeper = Keeper(partial(self._courier.call, self.failed.emit), kept)
        self._keeping = QTimer(self, singleShot=True, interval=300)
        self._keeping.timeout.connect(self._keep)
        self._watcher = FolderWatcher(self)
        self._watcher.changed.connect(self.refresh)
        self.built.connect(self._watch)
        self._build()

    @classmethod
    def untitled(cls, files: Mapping[str, bytes] = NEW_GAME) -> "Document":
        return cls(None, files)

    @classmethod
    def recovered(cls, unsaved: Unsaved) -> "Document":
        """The work as one step that can be undone, over whatever the folder holds by now."""
        work, files = unsaved.work, unsaved.files()
        # An untitled game has its art nowhere else, so that is no part of the step.
        beneath, added = ({}, files) if unsaved.folder else (files, {})
        document = cls(unsaved.folder, beneath | {MANIFEST: work.saved.encode()}, unsaved.home)
        if beneath:
            document.undo_stack.resetClean()
        with document.editing("Recover unsaved work") as edit:
            edit.set_text(work.text)
            for path, data in added.items():
                edit.write_file(path, data)
        document.refresh()
        return document

    @property
    def name(self) -> str:
        """The game's, even if it has never been free of faults."""
        if self.package:
            return self.package.name
        written = self.get(("name",))
        words = " ".join(written.split())[:MAX_NAME] if isinstance(written, str) else ""
        return words or (self.folder.name if self.folder else "Untitled")

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def written(self) -> str:
        """The path of the written rules, or nothing."""
        return path if isinstance(path := self.get(("written",)), str) else ""

    @property
    def modified(self) -> bool:
        return self.text != self._saved.text or not self.undo_stack.isClean()

    def get(self, path: KeyPath) -> Any:
        return self.source.get(path)

    def line_of(self, path: KeyPath) -> int:
        return self.source.line_of(path)

    def path_at(self, line: int) -> KeyPath:
        return self.source.path_at(line)

    def free_key(self, path: KeyPath, name: str) -> str:
        return free_key(self.source, path, name)

    def read(self, path: str) -> bytes | None:
        if path == MANIFEST:
            return self._spelling.write(self.text)
        try:
            return Overlay(self._files, self.folder).read(path)
        except BadFile:
            return None

    @contextmanager
    def editing(self, text: str, merge: object = None) -> Iterator[Edit]:
        """One step to undo. A PotError inside changes nothing, and is told by `failed`."""
        edit = Edit(self.source, self.selection, self.read)
        try:
            yield edit
        except PotError as error:
            self.failed.emit(str(error))
            return
        if edit.after.files or edit.after.source.text != self.text:
            self.undo_stack.push(Step(text, edit, merge, self._show))
        else:
            self.select(edit.after.selection)

    def select(self, paths: Iterable[KeyPath]) -> None:
        if (selection := list(dict.fromkeys(paths))) != self.selection:
            self.selection = selection
            self.selected.emit()

    def building(self, files: Mapping[str, bytes]) -> Callable[[], Package]:
        """A job for any thread: the package as it would be with these files."""
        return partial(Package, Overlay({**self._unsaved(), **files}, self.folder), self.package)

    def settle(self) -> None:
        """Wait until the package is built, and the work is safe from a crash."""
        wait_while(lambda: self.busy)
        if self._keeping.isActive():
            self._keep()
        self._keeper.wait()

    def refresh(self) -> None:
        """Take in what other programs changed. Unsaved edits are made again on top of it."""
        if self.folder and not self._closed:
            self._watcher.catch_up(self.folder, self._names())
            try:
                self._take_in()
            except PotError as error:
                self.failed.emit(str(error))
            self._build()
            self.refreshed.emit()

    def save(self) -> None:
        if not self.folder:
            raise PotError("Choose a folder to save the game in.")
        self._take_in()
        files = self._unsaved()
        if files[MANIFEST] == self._on_disk():
            del files[MANIFEST]
        write_into(self.folder, files)
        self._was_saved()

    def save_as(self, folder: Path) -> None:
        if folder.resolve() == self.folder:
            self.save()
            return
        write_new(folder, self._unsaved(), self.folder)
        self.folder = folder.resolve()
        self._was_saved()

    def close(self) -> None:
        """What is unsaved is given up."""
        if not self._closed:
            self._closed = True
            self._keeping.stop()
            self._keeper.close()

    def _files_now(self, earlier: Overlay | None = None) -> Overlay:
        return Overlay(self._unsaved(), self.folder, earlier)

    def _unsaved(self) -> dict[str, bytes]:
        return self._files | {MANIFEST: self._spelling.write(self.text)}

    def _on_disk(self, path: str = MANIFEST) -> bytes | None:
        try:
            return Overlay({}, self.folder).read(path)
        except BadFile:
            return None

    def _was_saved(self) -> None:
        self._saved, self._files, self._beneath = self.source, {}, {}
        self.undo_stack.setClean()
        self._keep()
        self._watch()
        self.saved.emit()

    def _take_in(self) -> None:
        for path, base in list(self._beneath.items()):
            if (theirs := self._on_disk(path)) and theirs != base:
                self._take_in_file(path, base or b"", theirs)
        self._take_in_manifest()

    def _take_in_file(self, path: str, base: bytes, theirs: bytes) -> None:
        self._beneath[path] = theirs
        if (mine := self._files[path]) == theirs:
            return
        both = reconciled_file(path, base, mine, theirs)
        for step, data in (_TAKE_IN, theirs), (_KEEP, both or mine):
            with self.editing(step) as edit:
                edit.write_file(path, data)
        if not both:
            self.failed.emit(_CLASH.format(path))

    def _take_in_manifest(self) -> None:
        """Raises PotError if the file is no text, so that a save does not replace it unread."""
        # It is empty or missing for a moment while some editors save it.
        if not (data := self._on_disk()):
            return
        self._spelling, text = Spelling.read(data)
        base, mine = self._saved, self.source
        if text == base.text:
            return
        self._saved = theirs = Source.of(text)
        with self.editing(_TAKE_IN) as edit:
            edit.after.source = theirs
        if not self._files:
            self.undo_stack.setClean()
        if mine.text != base.text:
            both = reconciled(base, mine, theirs)
            with self.editing(_KEEP) as edit:
                edit.after.source = both or mine
            if not both:
                self.failed.emit(_CLASH.format(MANIFEST))

    def _show(self, state: State) -> None:
        self.source = state.source
        for path, data in state.files.items():
            # What is saved already must not hide a later change on disk.
            if data is None or data == (saved := self._on_disk(path)):
                self._files.pop(path, None)
                self._beneath.pop(path, None)
            else:
                self._files[path] = data
                self._beneath.setdefault(path, saved)
        moved, self.selection = state.selection != self.selection, state.selection
        self._build()
        if not self._keeping.isActive():
            self._keeping.start()
        self.changed.emit()
        if moved:
            self.selected.emit()

    def _keep(self) -> None:
        self._keeping.stop()
        if self._closed:
            return
        if self.modified:
            work = Work(self.name, str(self.folder or ""), self._saved.text, self.text)
            self._keeper.keep(work, dict(self._files))
        else:
            self._keeper.forget()

    def _watch(self) -> None:
        """The folders too, as a missing file may turn up in any of them."""
        if self.folder:
            self._watcher.watch(self.folder, self._names())

    def _names(self) -> set[str]:
        """The package's files, and their folders."""
        names = {
            MANIFEST,
            *(self.package.files if self.package else ()),
            *(each.file for each in self.faults),
        }
        return names | {name.rpartition("/")[0] for name in names}
