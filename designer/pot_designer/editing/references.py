"""Finds all that refers to an entry, in the package itself and in its variants."""

from collections.abc import Collection
from typing import Any

from pot.package import PackageError
from pot.package.builder import Built
from pot.package.faults import Report
from pot.package.files import Files
from pot.package.manifest import Manifest
from pot.package.sources import MANIFEST
from pot.package.tree import KeyPath
from pot_designer.editing.edit import Edit
from pot_designer.editing.values import as_list, as_mapping, piece_entries, unseated

_SELECTIONS = {"grids": ("on", "attracts"), "containers": ("on", "accepts", "supply")}
STEP = ("shuffle", "from", "to")


def roots(edit: Edit) -> list[KeyPath]:
    """The package itself, and each of its variants."""
    return [(), *(("variants", index) for index in range(len(as_list(edit.get(("variants",))))))]


def sites_of(edit: Edit, section: str) -> list[KeyPath]:
    """The values that may name something of a section. Later steps come first, so that any can be dropped."""
    sites: list[KeyPath] = []
    for root in roots(edit):
        for part, keys in _SELECTIONS.items():
            keys = keys if section == "pieces" else ("refill",)
            sites += [
                (*root, part, name, key) for name in as_mapping(edit.get((*root, part))) for key in keys
            ]
        if section != "pieces":
            key = "at" if section == "grids" else "in"
            sites += [(*path, key) for path, entry in piece_entries(edit.get, root) if key in entry]
            steps = reversed(range(len(as_list(edit.get((*root, "setup"))))))
            sites += [(*root, "setup", index, key) for index in steps for key in STEP]
    return [site for site in sites if edit.get(site) is not None]


def piece_keys(edit: Edit) -> set[str]:
    entries = list(piece_entries(edit.get))
    sets = {entry["set"] for _, entry in entries if isinstance(entry.get("set"), str)}
    return sets | {key for path, _ in entries if isinstance(key := path[-1], str)}


def built_from(edit: Edit) -> Built | None:
    """The default game as the edit stands, faults and all."""

    class Edited:
        def read(self, path: str) -> bytes | None:
            return edit.after.source.text.encode() if path == MANIFEST else edit.read(path)

        def beside(self, path: str) -> list[str]:
            return []

    try:
        manifest = Manifest(Files(Edited()), Report())
        return manifest.game(*next(manifest.combinations()), Report())
    except PackageError:
        return None


def is_among(word: Any, keys: Collection[object]) -> bool:
    return isinstance(word, str) and unseated(word) in keys
