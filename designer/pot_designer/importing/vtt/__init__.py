"""VirtualTabletop.io's games."""

import re
from collections.abc import Callable
from pathlib import Path

from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.tabletop.art import Art, Folder
from pot_designer.importing.tabletop.looks import title
from pot_designer.importing.tabletop.loose import Loose, parse
from pot_designer.importing.tabletop.tally import Tally
from pot_designer.importing.tabletop.widgets import CLOTH, Room
from pot_designer.importing.tabletop.zipped import Zipped
from pot_designer.importing.vtt.css import unmarked
from pot_designer.importing.vtt.state import State
from pot_designer.importing.vtt.table import Table

_MAX_VARIANTS = 16
_MAX_PAGE = 15_000
"""Characters. Three such pages fit a package, whatever their script."""


def read(path: Path, choices: Choices) -> Imported:
    zipped = Zipped(path)
    names = [name for name in zipped.entries if name.endswith(".json") and "/" not in name]
    files = [parse(zipped.read(name) or b"", f"{name!r} in {path}") for name in names[:_MAX_VARIANTS]]
    if not (files := [file for file in files if any(key != "_meta" for key, _ in file.items())]):
        if any(name.endswith(".vtt") for name in zipped.entries):
            zipped.refuse("it is a collection of games; unzip it, and import one of its .vtt files")
        zipped.refuse("with no JSON file of widgets, it is not from VirtualTabletop.io")
    imported = _game(path, files, choices, zipped.read)
    imported.left["JSON files that are empty, or past the limit on variants"] += len(names) - len(files)
    return imported


def read_unzipped(path: Path, file: Loose, choices: Choices) -> Imported:
    """One variant, with its pictures beside it."""
    return _game(path, [file], choices, Folder(path.parent / "assets").named)


def _game(path: Path, files: list[Loose], choices: Choices, own: Callable[[str], bytes | None]) -> Imported:
    info = files[0]["_meta"]["info"]
    imported = Imported({"name": title(info["name"].text(path.stem)), "table": {"colour": CLOTH}})
    _pages(imported, info)
    tally = Tally(choices.progress, sum(len(file) - ("_meta" in file) for file in files))
    states = [State(file, path, tally) for file in files]
    art = Art(imported, choices, own, tally)
    tables = {}
    for number, (file, state) in enumerate(zip(files, states, strict=True), 1):
        room = Room(imported, art, tally)
        Table(room, state).lay()
        tables[f"{number} {_variant(file['_meta']['info'])}".strip()] = room.layout.manifest()
    imported.manifest["players"] = max(2, *(len(table.get("seats", ())) for table in tables.values()))
    if len(tables) == 1:
        imported.manifest |= tables.popitem()[1]
    else:
        imported.came["variants, as an option of the game"] += len(tables)
        variants = [{"when": {"variant": label}} | table for label, table in tables.items()]
        imported.manifest |= {"options": {"variant": list(tables)}, "pieces": {}, "variants": variants}
    return imported


def _variant(info: Loose) -> str:
    players = info["players"].text()
    return " ".join(re.findall(r"\w+", info["variant"].text(players and f"for {players} players")[:60]))


def _pages(imported: Imported, info: Loose) -> None:
    for key, name in ("ruleText", "Rules"), ("helpText", "Help"), ("attribution", "Credits"):
        if text := unmarked(info[key].text()).replace("\n", "\n\n"):
            imported.files[file := f"{name.lower()}.md"] = text[:_MAX_PAGE].encode(errors="replace")
            imported.left["characters at the end of the rules, help or credits"] += len(text[_MAX_PAGE:])
            if name == "Rules":
                imported.manifest["rules"] = file
            else:
                imported.manifest.setdefault("aids", {})[name] = file
