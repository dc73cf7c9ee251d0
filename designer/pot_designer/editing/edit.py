"""One step of the undo history: the text, the files and the selection, before and after."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from unicodedata import normalize

from PySide6.QtGui import QUndoCommand

from pot.errors import PotError
from pot.package.files import path_fault
from pot.package.tree import KeyPath
from pot_designer.editing.source import Source


@dataclass
class State:
    source: Source
    selection: list[KeyPath]
    files: dict[str, bytes | None] = field(default_factory=dict)
    """Only those that the step changes."""


class Edit:
    """Each change sees the earlier ones. The document takes them all, or none if one raises an error."""

    def __init__(self, source: Source, selection: list[KeyPath], read: Callable[[str], bytes | None]) -> None:
        self.before = State(source, selection)
        self.after = State(source, selection)
        self._read = read

    def get(self, path: KeyPath) -> Any:
        return self.after.source.get(path)

    def read(self, path: str) -> bytes | None:
        return self.after.files[path] if path in self.after.files else self._read(path)

    def free_key(self, path: KeyPath, name: str) -> str:
        return free_key(self.after.source, path, name)

    def set(self, path: KeyPath, value: object) -> None:
        self.after.source = self.after.source.set(path, value)

    def insert(self, path: KeyPath, value: object) -> None:
        self.after.source = self.after.source.insert(path, value)

    def rename(self, path: KeyPath, key: str) -> None:
        self.after.source = self.after.source.rename(path, key)

    def move(self, path: KeyPath, place: int) -> None:
        self.after.source = self.after.source.move(path, place)

    def set_text(self, text: str) -> None:
        if text != self.after.source.text:
            self.after.source = Source.of(text)

    def select(self, paths: Iterable[KeyPath]) -> None:
        self.after.selection = list(paths)

    def add_file(self, path: str, data: bytes) -> str:
        """The path that it got: no other file is replaced, and the name is one that any system can hold."""
        folder, slash, name = normalize("NFC", path).rpartition("/")
        stem, dot, suffix = re.sub(r"[^\w.()+-]+", "-", name).rpartition(".")
        # In lower case, or two files of a package could be one on Windows and macOS.
        names = _numbered(stem.lower()[:40].strip("-.") or "file")
        paths = (f"{folder}{slash}{each}{dot}{suffix.lower()}" for each in names)
        path = next(each for each in paths if self.read(each) in (None, data))
        self.write_file(path, data)
        return path

    def write_file(self, path: str, data: bytes) -> None:
        if fault := path_fault(path):
            raise PotError(f"'{path}' {fault}.")
        if (old := self.read(path)) != data:
            self.before.files.setdefault(path, old)
            self.after.files[path] = data


class Step(QUndoCommand):
    def __init__(self, text: str, edit: Edit, merge: object, show: Callable[[State], None]) -> None:
        super().__init__(text.replace("\n", " "))
        self._before, self._after = edit.before, edit.after
        self._merge = merge
        self._show = show

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Step) or other._merge != self._merge:
            return False
        before, after = self._before, other._after
        if after.files.keys() - before.files.keys():
            return False
        self._after = State(after.source, after.selection, self._after.files | after.files)
        self.setObsolete(self._after.files == before.files and after.source.text == before.source.text)
        return True

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)


def free_key(source: Source, path: KeyPath, name: str) -> str:
    """Pieces share their keys across families, and grids with containers, so it is free in all of them."""
    taken = {
        "table",
        "box",
        "hand",
        *source.keys(path),
        *source.keys(("grids",)),
        *source.keys(("containers",)),
    }
    families: list[KeyPath] = [("pieces",)] if path[:1] == ("pieces",) else []
    while families:
        keys = source.keys(family := families.pop())
        taken.update(keys)
        families += [(*family, key, "kinds") for key in keys]
    words = re.findall(r"[^\W_]+", normalize("NFC", name).lower())
    return next(key for key in _numbered("-".join(words)[:40] or "item") if key not in taken)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
