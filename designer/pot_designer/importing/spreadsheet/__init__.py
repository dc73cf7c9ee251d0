"""CSV, TSV, XLSX and ODS: one kind of card to a row."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from pot.package.limits import MAX_NAME
from pot.package.looks import CARD
from pot_designer.importing.cards.art import Art, Reader, art_beside
from pot_designer.importing.cards.deck import piles
from pot_designer.importing.cards.layout import back, tidy
from pot_designer.importing.cards.rows import Row
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.spreadsheet import cells, looks
from pot_designer.importing.spreadsheet.deck import deck, stored
from pot_designer.importing.spreadsheet.icons import shown_by
from pot_designer.importing.spreadsheet.memory import Memory, side_file
from pot_designer.importing.spreadsheet.table import ROLES, Table, give_roles, read_table


@dataclass
class ImportedSheet(Imported):
    memory: Memory = field(default_factory=Memory)
    rows: list[Row] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    table: Table | None = None


def read(path: Path, choices: Choices, key: str = "cards", game: Reader | None = None) -> ImportedSheet:
    """`game` reads the package that the deck will join, under `key`."""
    made = ImportedSheet({})
    fill(made, path, choices, key, game)
    return made


def fill(
    made: ImportedSheet, path: Path, choices: Choices, key: str = "cards", game: Reader | None = None
) -> None:
    """If it fails, `made` still holds what was read so far, from which to choose better."""
    memory, size = made.memory, choices.size or CARD
    memory.prefix = f"{key[:18]}-" if game else ""
    memory.awaits_art = not (choices.art or art_beside(path))
    choices.progress(0, 1, "Reading the sheet")
    sheets = cells.sheets(path, memory, made)
    made.sheets = list(sheets)
    table = made.table = read_table(path, sheets, choices, memory, made)
    give_roles(table, choices, memory, ())
    for role in ROLES:
        heading = table.roles[role].heading if role in table.roles else "none"
        made.guesses.append(f"The {role} column: {heading} (to change it: --{role}-column)")
    art = Art(choices.art, path.parent, memory.pictures, game or (lambda _: None))
    cards, made.rows = deck(path, table, art, memory, (), made, choices.progress)
    memory.rows = stored(path, made.rows)
    rows = f"{key}.csv"
    made.files = art.files | {rows: memory.rows.encode(), side_file(rows): msgspec.json.encode(memory)}
    layout = looks.layout(cards, table, size, made)
    missing = "{missing}" if "missing" in made.rows[0] else ""
    name = title(path)
    entry: dict[str, Any] = {"rows": rows, "count": "{count}", "in": "deck"}
    if size != CARD:
        entry |= {"size": list(map(tidy, size)), "corner": tidy(min(size) / 18)}
    only_icons = art.files.keys() - {row.get("art") for row in made.rows}
    entry["face"] = layout.face(art.aspects(only_icons), missing, may_fill=not (layout.text or layout.stats))
    for layer in entry["face"]:
        if icons := shown_by(layer, memory.icons):
            layer["icons"] = icons
    entry["back"] = memory.back or back(table.sheet if game and len(sheets) > 1 else name, size=size)
    made.manifest = {
        "name": name,
        "players": [4, "1..8"],
        "table": {"size": max(600, round(5 * max(size))), "outline": "round"},
        "upright": True,
        "containers": piles(size[0]),
        "setup": [{"shuffle": "deck"}],
        "pieces": {key: entry},
    }


def title(path: Path) -> str:
    words = " ".join(path.stem.replace("_", " ").replace("-", " ").split())[:MAX_NAME] or "Cards"
    return words[0].upper() + words[1:]
