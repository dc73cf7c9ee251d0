"""One mapping of package.yaml, seen with what it inherits."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pot.package.tree import KeyPath
from pot_designer.editing.document import Document
from pot_designer.editing.edit import Edit

NONE = "none"
"""The value that takes away what a family gives."""


@dataclass(frozen=True)
class Entry:
    document: Document
    path: KeyPath
    bare: str = ""
    """The key that the entry stands for if it is a single value, as a seat's name does."""

    @property
    def family(self) -> "Entry | None":
        path = self.path
        nested = len(path) >= 4 and path[0] == "pieces" and {*path[2::2]} <= {"kinds", "copies"}
        return Entry(self.document, path[:-2]) if nested and len(path) % 2 == 0 else None

    @property
    def is_row(self) -> bool:
        """One row of a sheet, whose entry holds only what was changed."""
        return self.path[-2:-1] == ("kinds",) and self.inherited("rows") is not None

    def own(self, key: str) -> Any:
        value = self.document.get((*self.path, key))
        if value is None and key == self.bare and isinstance(whole := self.document.get(self.path), str):
            return whole or None
        return value

    def inherited(self, key: str) -> Any:
        return family.value(key) if (family := self.family) else None

    def value(self, key: str) -> Any:
        """Its own value, merged over its family's."""
        return merged(self.inherited(key), self.own(key)) if self.family else self.own(key)

    def has(self, key: str) -> bool:
        return self.value(key) is not None

    def write(self, edit: Edit, key: str, value: Any) -> None:
        """None goes back to the family's value, or to the default."""
        if value == self.own(key):
            return
        whole = self.document.get(self.path) if self.bare else None
        if not isinstance(whole, str):
            edit.set((*self.path, key), value)
            self._tidy(edit)
        elif key == self.bare and value is not None:
            edit.set(self.path, value)
        else:
            both = {self.bare: whole, key: value}
            edit.set(self.path, {name: each for name, each in both.items() if each})

    def clear(self, edit: Edit, keys: Iterable[str]) -> None:
        """Leave these keys out, even if the family gives them."""
        for key in keys:
            self.write(edit, key, None if self.inherited(key) is None else NONE)

    def _tidy(self, edit: Edit) -> None:
        if edit.get(self.path) == {} and (self.is_row or self.path in (("table",), ("hand",))):
            edit.set(self.path, None)
            if edit.get(self.path[:-1]) == {}:
                edit.set(self.path[:-1], None)


def merged(base: Any, over: Any) -> Any:
    if over is None:
        return base
    if isinstance(base, dict) and isinstance(over, dict):
        both = {key: merged(base.get(key), over.get(key)) for key in base | over}
        return {key: value for key, value in both.items() if value is not None}
    return None if over == NONE else over
