"""Writes down a new size, and stretches the face's layers to match."""

from collections.abc import Iterator
from typing import Any

from pot.errors import PotError
from pot.package.tree import KeyPath
from pot_designer.editing.arranging.entries import Changes, Entries, is_number, tidy
from pot_designer.editing.arranging.stage import Box, Thing, under

_FACES = ("face", "faces", "back", "background")
_CARD_CORNER = 3.5


def sized_entry(entries: Entries, thing: Thing) -> KeyPath:
    """The entry whose `size` a thing has: the cards of a deck keep one size, or their backs would tell."""
    path = thing.path[:-2] if thing.path[-2] == "copies" and len(thing.path) > 2 else thing.path
    if entries.value(path, "set") is not None:
        raise PotError(f"The size of {thing.name} is fixed by the shared set that it comes from.")
    return entries.source(path, "size") or path[:2]


def resized(entries: Entries, thing: Thing, before: Box) -> Changes:
    path, (_, width, height) = sized_entry(entries, thing), thing.box
    size = [tidy(width, 1), tidy(height, 1)]
    changes: Changes = {entries.home(path, "size"): size[0] if size[0] == size[1] else size}
    if not entries.numbers(path, "size") and thing.kind and entries.value(path, "corner") is None:
        changes[entries.home(path, "corner")] = _CARD_CORNER
    across, down = thing.box.stretch_from(before)
    for layer in entries.layers:
        # A size that a variant gives must not change the faces of the other games.
        if under(layer, entries.layer_of(entries.home(path, "size"))):
            changes |= dict(_entry(layer + path, entries.document.get(layer + path), across, down))
    return changes


def _entry(path: KeyPath, entry: Any, across: float, down: float) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(entry, dict):
        for key in _FACES:
            yield from _layers((*path, key), entry.get(key), across, down)
        for key, kind in (entry.get("kinds") or {}).items():
            if isinstance(kind, dict) and "size" not in kind:
                yield from _entry((*path, "kinds", key), kind, across, down)


def _layers(path: KeyPath, value: Any, across: float, down: float) -> Iterator[tuple[KeyPath, Any]]:
    for index, each in enumerate(value) if isinstance(value, list) else ():
        yield from _layers((*path, index), each, across, down)
    if isinstance(value, dict):
        yield from _layers((*path, "layers"), value.get("layers"), across, down)
        if isinstance(frame := value.get("frame"), list) and all(map(is_number, frame)):
            stretches = zip(frame, (across, down) * 2, strict=False)
            yield (*path, "frame"), [tidy(float(length) * stretch, 1) for length, stretch in stretches]
        if is_number(value.get("size")):
            yield (*path, "size"), max(0.5, tidy(float(value["size"]) * min(across, down), 1))
