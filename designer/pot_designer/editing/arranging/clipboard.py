"""Entries on their way through the clipboard, with the files that they use."""

from collections.abc import Callable, Iterator
from typing import Any

import yaml
from msgspec import DecodeError, Struct, msgpack
from PySide6.QtCore import QMimeData

from pot.errors import PotError
from pot.model.face import Picture
from pot.model.game import COMMON, Kind
from pot.package.files import MANIFEST
from pot.package.tree import KeyPath
from pot_designer.editing.arranging.entries import Entries, lineage, listed, tidy
from pot_designer.editing.arranging.placing import joined, pair, spots_in
from pot_designer.editing.arranging.stage import Stage, Thing, under
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms.entry import merged
from pot_designer.editing.references import piece_entries

MIME = "application/x-pot-entries"
SECTIONS = ("pieces", "grids", "containers")
_NAMING = {
    "pieces": {"in": "containers"},
    "grids": {"on": "pieces", "attracts": "pieces"},
    "containers": {"on": "pieces", "accepts": "pieces", "supply": "pieces", "refill": "containers"},
}
"""For each section, the keys that name an entry, and where such an entry is."""


class Clipping(Struct):
    entries: dict[str, dict[str, dict[str, Any]]]
    """By section and key. Each stands alone: what it inherited is written out."""
    files: dict[str, bytes]

    def packed(self) -> QMimeData:
        data = QMimeData()
        data.setData(MIME, msgpack.encode(self))
        data.setText(
            yaml.safe_dump(self.entries, sort_keys=False, allow_unicode=True, default_flow_style=None)
        )
        return data

    @classmethod
    def unpacked(cls, data: QMimeData) -> "Clipping":
        try:
            return msgpack.decode(data.data(MIME).data(), type=cls)
        except DecodeError as error:
            raise PotError("The clipboard holds nothing that was copied in the designer.") from error


def copyable(selection: list[KeyPath]) -> list[KeyPath]:
    paths = [path for path in selection if len(path) > 1 and path[0] in SECTIONS]
    chosen = set(paths)
    return [path for path in paths if chosen.isdisjoint(lineage(path)[1:])]


def copy(stage: Stage, entries: Entries, paths: list[KeyPath], picked: list[Thing]) -> Clipping:
    """Of an entry with several positions, only those of the `picked` things are taken, if there are any."""
    clipping, document = Clipping({}, {}), entries.document
    for path in paths:
        entry, kinds = _standing_alone(entries, path), stage.kinds(path) if path[0] == "pieces" else []
        if entries.is_row(path) and kinds:
            fields = {
                name: text.replace("{", "{{").replace("}", "}}") for name, text in kinds[0].fields.items()
            }
            entry = {
                key: value for key, value in entry.items() if key not in ("rows", "only", "except", "key")
            }
            entry = _filled(entry, kinds[0].fields) | {"fields": fields}
        things = [thing for thing in stage.things if under(thing.path, path) and thing.seat <= 1]
        for own in dict.fromkeys(thing.path for thing in things):
            seat_one = [thing for thing in things if thing.path == own]
            spots = {thing.spot for thing in picked if thing.path == own}
            _pin(entry, path, [each for each in seat_one if not spots or each.spot in spots], entries)
        key = next(step for step in reversed(path) if isinstance(step, str) and step != "copies")
        clipping.entries.setdefault(str(path[0]), {})[key] = entry
        for name in {*_texts(entry), *_pictures(stage, kinds)} & stage.package.files.keys() - {MANIFEST}:
            clipping.files[name] = document.read(name) or stage.package.files[name]
    return clipping


def paste(edit: Edit, clipping: Clipping, shift: float, kinds: set[str]) -> list[str]:
    """Add the entries under free keys, and select them. Returns the names that meant nothing here."""
    moved = {path: _bring(edit, path, data) for path, data in clipping.files.items()}
    keys: dict[tuple[str, str], str] = {}
    added: list[KeyPath] = []
    for section in SECTIONS:
        for old, entry in clipping.entries.get(section, {}).items():
            if "rows" in entry and moved.get(entry["rows"]) in _sheets(edit):
                raise PotError(
                    f"The rows of {entry['rows']} are in this game already. Raise their count instead."
                )
            key = keys[section, old] = _free(edit, section, old, kinds)
            entry = _mapped(entry, lambda text: moved.get(text, text))
            if section == "pieces":
                entry = _rekeyed(edit, entry, old, key, kinds)
            edit.set((section, key), entry)
            added.append((section, key))
    lost = [name for path in added for name in _mend(edit, path, keys, kinds, shift)]
    edit.select(added)
    return lost


def _standing_alone(entries: Entries, path: KeyPath) -> dict[str, Any]:
    whole: dict[str, Any] = {}
    for entry in reversed(lineage(path)):
        if "set" in whole and entry[-2] == "kinds":
            whole["only"] = entry[-1]
        whole.pop(str(entry[-2]), None)
        for layer in entries.layers:
            if isinstance(own := entries.document.get(layer + entry), dict):
                whole = merged(whole, own)
    return whole


def _pin(entry: dict[str, Any], root: KeyPath, things: list[Thing], entries: Entries) -> None:
    """Say by numbers where pieces are, since their points may not come along."""
    thing = things[0]
    at = entries.value(thing.path, "at")
    named = any(isinstance(spot, str) for spot in spots_in(at))
    if not thing.kind or len({each.spot for each in things}) < len(things):
        return
    if not named and len(things) == len(spots_in(at)):
        return
    holder: Any = entry
    for step in thing.path[len(root) :]:
        if isinstance(step, str) and not holder.get(step):
            holder[step] = {}
        holder = listed(holder)[step] if isinstance(step, int) else holder[step]
    holder["at"] = joined([pair(each.pose.within(each.frame)) for each in things])
    if thing.area != COMMON:
        holder.setdefault("in", "hand")


def _filled(entry: dict[str, Any], cells: dict[str, str]) -> dict[str, Any]:
    """An empty cell leaves a key to its default, which an empty field would not."""
    empty = {f"{{{name}}}" for name, text in cells.items() if not text}

    def kept(value: Any) -> Any:
        if isinstance(value, dict):
            wanted = (
                key
                for key in value
                if key in ("text", "image", "if", "unless") or str(value[key]) not in empty
            )
            return {key: kept(value[key]) for key in wanted}
        return [kept(each) for each in value] if isinstance(value, list) else value

    return dict(kept(entry))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_mapped(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _pictures(stage: Stage, kinds: list[Kind]) -> set[str]:
    """Those that templates name too. Of files with equal content, a face knows only the first."""
    files = stage.package.files
    layers = (layer for kind in kinds for face in kind.faces for layer in stage.game.faces[face].layers)
    contents = {files[layer.file] for layer in layers if isinstance(layer, Picture)}
    return {path for path, data in files.items() if data in contents and not path.startswith("sets/")}


def _bring(edit: Edit, path: str, data: bytes) -> str:
    """Under its own name if that is free, since a template may spell it."""
    if edit.read(path) not in (None, data):
        return edit.add_file(path, data)
    edit.write_file(path, data)
    return path


def _sheets(edit: Edit) -> list[Any]:
    return [entry.get("rows") for _, entry in piece_entries(edit.get) if "rows" in entry]


def _free(edit: Edit, section: str, key: str, kinds: set[str]) -> str:
    rivals = SECTIONS[:1] if section == "pieces" else SECTIONS[1:]
    taken = {name for each in rivals for name in _known(edit, each, kinds)}
    stem, _, number = key.rpartition("-")
    names = (f"{stem if stem and number.isdecimal() else key}-{n}" for n in range(2, len(taken) + 3))
    return key if key not in taken else next(name for name in names if name not in taken)


def _known(edit: Edit, section: str, kinds: set[str]) -> set[str]:
    if section != "pieces":
        return set(edit.after.source.keys((section,)))
    written = list(piece_entries(edit.get))
    return kinds | {str(name) for path, entry in written for name in (path[-1], entry.get("set", path[-1]))}


def _rekeyed(edit: Edit, entry: dict[str, Any], old: str, new: str, kinds: set[str]) -> dict[str, Any]:
    """No two kinds may share a key, but each keeps the name and the art that its old key gave it."""
    if "set" in entry or "rows" in entry:
        return entry
    if isinstance(members := entry.get("kinds"), dict):
        shared = {key: value for key, value in entry.items() if key != "kinds" and "{key}" in str(value)}
        renamed = {}
        for key, member in members.items():
            if (free := _free(edit, "pieces", key, kinds | renamed.keys() | {new})) != key:
                inherited = shared | {name: entry[name] for name in ("name", "each", "key") if name in entry}
                member = _rekeyed(edit, inherited | (member or {}), key, free, kinds)
            renamed[free] = member
        return entry | {"kinds": renamed}
    if old == new:
        return entry
    pattern = entry.get("key") or "-".join(f"{{{name}}}" for name in entry.get("each", ())) or old
    entry = _mapped(entry, lambda text: text.replace("{key}", pattern))
    if "name" not in entry and "name" not in entry.get("fields", ()):
        entry = {"name": pattern.replace("-", " "), **entry}
    return entry | ({"key": f"{pattern}-{new.rpartition('-')[2]}"} if pattern != old else {})


def _mend(
    edit: Edit, root: KeyPath, keys: dict[tuple[str, str], str], kinds: set[str], shift: float
) -> list[str]:
    """Point a pasted entry at what came with it, drop what it names in vain, and move it a little."""
    lost, section = [], str(root[0])
    inner = (each for each, _ in piece_entries(edit.get) if under(each, root))
    for path in list(inner) if section == "pieces" else [root]:
        carried = ("pieces", edit.get((*path, "on"))) in keys
        for key, where in _NAMING[section].items():
            if (value := edit.get((*path, key))) is None:
                continue
            known = {"table", "hand", "box", *_known(edit, where, kinds)}
            names = [
                keys.get((where, each), each) if isinstance(each, str) else each for each in listed(value)
            ]
            gone = [each for each in names if isinstance(each, str) and each.partition(":")[0] not in known]
            gone = [each for each in gone if "{" not in each and ".." not in each]
            kept = [each for each in names if each not in gone]
            edit.set((*path, key), joined(kept) if kept else None)
            lost += gone
        at, place = edit.get((*path, "at")), str(edit.get((*path, "in")) or COMMON)
        loose = place.partition(":")[0] in (COMMON, "hand") and "{" not in str(at)
        whole = path == root and not any(edit.get((*path, key)) for key in ("kinds", "copies"))
        if (
            shift
            and loose
            and not carried
            and (at or whole)
            and all(isinstance(s, list) for s in spots_in(at))
        ):
            spots = [[tidy(float(length) + shift) for length in spot] for spot in spots_in(at)]
            edit.set((*path, "at"), joined(spots))
    return lost
