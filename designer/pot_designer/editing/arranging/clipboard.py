"""Entries on their way through the clipboard, with the files that they use."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from operator import methodcaller
from typing import Any

import yaml
from msgspec import DecodeError, Struct, msgpack
from PySide6.QtCore import QMimeData

from pot.errors import PotError
from pot.model.face import Picture
from pot.model.game import COMMON, Kind
from pot.package.sources import MANIFEST
from pot.package.tree import KeyPath
from pot_designer.editing.arranging.entries import Entries, is_template, lineage, tidy
from pot_designer.editing.arranging.placing import joined, pair, spots_in
from pot_designer.editing.arranging.stage import Stage, Thing, by_entry, under
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms.entry import merged
from pot_designer.editing.opening import own_files
from pot_designer.editing.values import as_list, mapped, piece_entries, unseated, walk

MIME = "application/x-pot-entries"
SECTIONS = ("pieces", "grids", "containers")
_PICTURES = ("face", "faces", "back", "background", "layers", "image")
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
    options: dict[str, str]
    """The choices that were on show, for a game that does not have those options."""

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
    clipping, document = Clipping({}, {}, stage.options), entries.document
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
        for own in by_entry(thing for thing in stage.things if thing.seat <= 1 and under(thing.path, path)):
            spots = {thing.spot for thing in picked if thing.path == own[0].path}
            _pin(entry, path, [each for each in own if not spots or each.spot in spots], entries)
        key = next(step for step in reversed(path) if isinstance(step, str) and step != "copies")
        clipping.entries.setdefault(str(path[0]), {})[key] = entry
        for name in {*_texts(entry), *_pictures(stage, kinds)} & stage.package.files.keys() - {MANIFEST}:
            clipping.files[name] = document.read(name) or stage.package.files[name]
    sets = tuple(f"sets/{name}/" for name in _texts(clipping.entries))
    if any(name.startswith(sets) for name in stage.package.files):
        clipping.files |= {
            name: data for name, data in own_files(stage.package).items() if name.startswith(sets)
        }
    return clipping


def paste(edit: Edit, clipping: Clipping, shift: float, kinds: set[str]) -> list[str]:
    """Add the entries under free keys, and select them. Returns the names that meant nothing here."""
    moved = {path: _bring(edit, path, data) for path, data in clipping.files.items()}
    folder = _bring_aside(edit, clipping, moved)
    keys: dict[tuple[str, str], str] = {}
    added: list[KeyPath] = []
    known = {section: _known(edit, section, kinds) for section in SECTIONS}
    for section in SECTIONS:
        for old, entry in clipping.entries.get(section, {}).items():
            taken = known[section] if section == "pieces" else known["grids"] | known["containers"]
            if "rows" in entry and moved.get(entry["rows"]) in _sheets(edit):
                raise PotError(
                    f"The rows of {entry['rows']} are in this game already. Raise their count instead."
                )
            key = keys[section, old] = _free(old, taken)
            for name, choice in clipping.options.items():
                if edit.get(("options", name)) is None:
                    entry = mapped(entry, methodcaller("replace", f"{{{name}}}", choice))
            entry = _aside(mapped(entry, lambda text: moved.get(text, text)), folder)
            if section == "pieces":
                entry = _rekeyed(entry, old, key, taken)
            edit.set((section, key), entry)
            added.append((section, key))
            known[section] |= _keys(walk((section, key), entry))
    lost = [name for path in added for name in _mend(edit, path, keys, known, shift)]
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
    # Kinds that a template spreads over several points can only be given one between them.
    things = list({each.spot: each for each in things}.values())
    if not thing.kind or (not named and len(things) == len(spots_in(at))):
        return
    holder: Any = entry
    for step in thing.path[len(root) :]:
        if isinstance(step, str) and not holder.get(step):
            holder[step] = {}
        holder = as_list(holder)[step] if isinstance(step, int) else holder[step]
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


def _pictures(stage: Stage, kinds: list[Kind]) -> set[str]:
    """Those that templates name too. Of files with equal content, a face knows only the first."""
    files = stage.package.files
    layers = (layer for kind in kinds for face in kind.faces for layer in stage.game.faces[face].layers)
    contents = {files[layer.file] for layer in layers if isinstance(layer, Picture)}
    return {path for path, data in files.items() if data in contents and not path.startswith("sets/")}


def _bring(edit: Edit, path: str, data: bytes) -> str:
    """Under its own name if that is free, since a template may spell it."""
    if (own := edit.read(path)) is None:
        edit.write_file(path, data)
    elif own != data and not path.startswith("sets/"):
        return edit.add_file(path, data)
    return path


def _bring_aside(edit: Edit, clipping: Clipping, moved: dict[str, str]) -> str:
    """A template cannot follow one file to a new name, so then all that it may name get a folder."""
    files, spelled = clipping.files, {*_texts(clipping.entries)}
    if all(moved[path] == path or path in spelled for path in files):
        return ""
    folders = (f"pasted-{number}/" for number in count(1))
    folder = next(f for f in folders if all(edit.read(f + path) in (None, files[path]) for path in files))
    for path, data in files.items():
        edit.write_file(folder + path, data)
    return folder


def _aside(value: Any, folder: str, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _aside(each, folder, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_aside(each, folder, key) for each in value]
    return folder + value if key in _PICTURES and is_template(value) else value


def _sheets(edit: Edit) -> list[Any]:
    return [entry.get("rows") for _, entry in piece_entries(edit.get) if "rows" in entry]


def _free(key: str, taken: set[str]) -> str:
    stem, _, number = key.rpartition("-")
    names = (f"{stem if stem and number.isdecimal() else key}-{n}" for n in range(2, len(taken) + 3))
    return key if key not in taken else next(name for name in names if name not in taken)


def _known(edit: Edit, section: str, kinds: set[str]) -> set[str]:
    if section != "pieces":
        return set(edit.after.source.keys((section,)))
    return kinds | _keys(piece_entries(edit.get))


def _keys(written: Iterable[tuple[KeyPath, dict[str, Any]]]) -> set[str]:
    return {str(name) for path, entry in written for name in (path[-1], entry.get("set", path[-1]))}


def _rekeyed(entry: dict[str, Any], old: str, new: str, taken: set[str]) -> dict[str, Any]:
    """No two kinds may share a key, but each keeps the name and the art that its old key gave it."""
    if "set" in entry or "rows" in entry:
        return entry
    if isinstance(members := entry.get("kinds"), dict):
        shared = {key: value for key, value in entry.items() if key != "kinds" and "{key}" in str(value)}
        renamed: dict[str, Any] = {}
        for key, member in members.items():
            if (free := _free(key, taken | renamed.keys() | {new})) != key:
                inherited = shared | {name: entry[name] for name in ("name", "each", "key") if name in entry}
                member = _rekeyed(inherited | (member or {}), key, free, taken)
            renamed[free] = member
        return entry | {"kinds": renamed}
    if old == new:
        return entry
    pattern = entry.get("key") or "-".join(f"{{{name}}}" for name in entry.get("each", ())) or old
    entry = mapped(entry, lambda text: text.replace("{key}", pattern))
    if "name" not in entry and "name" not in entry.get("fields", ()):
        entry = {"name": pattern.replace("-", " "), **entry}
    return entry | ({"key": f"{pattern}-{new.rpartition('-')[2]}"} if pattern != old else {})


def _among(word: str, names: set[str]) -> bool:
    """A template may be any name that fits it, and a run is given the benefit of the doubt."""
    pattern = ".*".join(map(re.escape, re.split(r"\{.*?\}", unseated(word))))
    return ".." in word or any(re.fullmatch(pattern, name) for name in names)


def _mend(
    edit: Edit, root: KeyPath, keys: dict[tuple[str, str], str], known: dict[str, set[str]], shift: float
) -> list[str]:
    """Point a pasted entry at what came with it, drop what it names in vain, and move it a little."""
    lost, section = [], str(root[0])
    for path, _ in walk(root, edit.get(root)):
        carried = ("pieces", edit.get((*path, "on"))) in keys
        for key, where in _NAMING[section].items():
            if not (value := as_list(edit.get((*path, key)))):
                continue
            there = {"table", "hand", "box", *known[where]}
            names = [keys.get((where, each), each) if isinstance(each, str) else each for each in value]
            gone = [each for each in names if isinstance(each, str) and not _among(each, there)]
            kept = [each for each in names if each not in gone]
            edit.set((*path, key), joined(kept) if kept else None)
            lost += gone
        at, place = edit.get((*path, "at")), str(edit.get((*path, "in")) or COMMON)
        loose = unseated(place) in (COMMON, "hand") and "{" not in str(at)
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
