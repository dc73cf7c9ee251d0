"""Imports a sheet again: only the deck's CSV and its changed art are rewritten."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path

import msgspec

from pot.errors import PotError
from pot.package import PackageError
from pot_designer.editing.source import Source
from pot_designer.importing.cards.art import Art, Reader, art_beside
from pot_designer.importing.cards.rows import Row, parsed, written
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.spreadsheet.cells import sheets
from pot_designer.importing.spreadsheet.deck import deck, stored
from pot_designer.importing.spreadsheet.framing import with_pictures
from pot_designer.importing.spreadsheet.icons import with_icons, words_of
from pot_designer.importing.spreadsheet.looks import ADDED
from pot_designer.importing.spreadsheet.memory import Memory, side_file
from pot_designer.importing.spreadsheet.merging import merged
from pot_designer.importing.spreadsheet.table import give_roles, read_table

_NAMED = 5


@dataclass
class Update:
    files: dict[str, bytes] = field(default_factory=dict)
    """To be written in this order: the art before the rows that name it."""
    news: list[str] = field(default_factory=list)
    """What changed. Empty if nothing did."""
    left: list[str] = field(default_factory=list)
    """What did not come across, as in a first import's report."""
    shrinks: bool = False
    """Cards, columns or pictures have gone, as they also would from a file that is half written."""
    layout: list[Callable[[Source], Source]] = field(default_factory=list)
    """Changes to the manifest, for the deck's first pictures and for new icons."""
    watched: set[str] = field(default_factory=set)

    def laid_out(self, source: Source) -> Source:
        for change in self.layout:
            source = change(source)
        return source


def again(path: Path, choices: Choices, rows: str, memory: Memory, read: Reader, *manifests: str) -> Update:
    """Writes nothing. `rows` is the deck's CSV, and `manifests` may use its fields, the latest first."""
    made, update = Imported({}), Update()
    earlier, same_file = _earlier(memory, rows), memory.file == path.name
    table = read_table(path, sheets(path, memory, made), choices, memory, made)
    renamed = give_roles(table, choices, memory, earlier)
    folder = choices.art or (art_beside(path) if memory.awaits_art else None)
    art, icons = Art(folder, path.parent, memory.pictures, read), memory.icons
    if memory.awaits_art and not folder:
        art.watched.add(str(path.parent))
    _, now = deck(path, table, art, memory, earlier, made, choices.progress)
    before = {row["key"]: row for row in earlier}
    if not same_file and sum(row["key"] in before for row in now) < min(len(now), len(before)) / 2:
        raise PotError(
            f"{path} has few of the cards in {rows}, so it seems to be another deck. Name a new folder."
        )
    columns = _columns(now, before, memory, "".join(manifests), update)
    update.news = _changes(now, before, update) + renamed + columns
    if art.files:
        update.news.append(_listed("Pictures copied", [name.removeprefix("art/") for name in art.files]))
    if any(row.get("art") in art.files for row in now):
        if not any(row.get("art") for row in earlier):
            update.layout.append(partial(with_pictures, rows=rows))
        if "{art}" not in update.laid_out(Source.of(manifests[0])).text:
            update.news.append("The layout shows no pictures yet: add an image of {art}")
    if memory.icons != icons:
        update.layout.append(partial(with_icons, rows=rows, icons=memory.icons, earlier=icons))
        if new := [word for word in words_of(memory.icons) if word not in words_of(icons)]:
            update.news.append(_listed("New icons", new))
    update.files, update.watched = dict(art.files), art.watched
    present, base, memory.rows = read(rows), memory.rows, stored(path, now)
    if present is None or (present == base.encode() and memory.rows != base):
        update.files[rows] = memory.rows.encode()
    elif memory.rows != base:
        update.files[rows] = _keeping_edits(earlier, now, rows, present, update).encode()
    if (side := msgspec.json.encode(memory)) != read(side_file(rows)):
        update.files[side_file(rows)] = side
    update.left = Imported({}, left=made.left).report()
    return update


def _earlier(memory: Memory, rows: str) -> list[Row]:
    try:
        earlier = parsed(memory.rows.encode())
    except PackageError:
        earlier = []
    if not earlier or not all("key" in row and "name" in row for row in earlier):
        raise PotError(f"{side_file(rows)} is damaged. Import into a new folder.")
    return earlier


def _columns(
    now: list[Row], before: dict[str, Row], memory: Memory, manifest: str, update: Update
) -> list[str]:
    """A field that the package still mentions keeps its last cells."""
    had, said = next(iter(before.values())), []
    titles = {name: title for title, name in memory.fields.items()}
    for name in now[0]:
        if name not in had and name not in ADDED:
            said.append(f"New column '{titles.get(name, name)}': show it in the layout as {{{name}}}")
    gone = [name for name in had if name not in now[0]]
    kept = [name for name in gone if re.search(rf"[{{ ]{re.escape(name)}[}}:]", manifest)]
    for name in gone:
        if name not in ADDED and (name not in memory.kept or name not in kept):
            fate = f"; the game uses {{{name}}}, so its last cells stay" if name in kept else ""
            said.append(f"The column '{titles.get(name, name)}' has gone{fate}")
            update.shrinks = True
    memory.kept = kept
    for row in now if kept else ():
        row.update({name: before.get(row["key"], {}).get(name, "") for name in kept})
    return said


def _changes(now: Sequence[Row], before: dict[str, Row], update: Update) -> list[str]:
    added, changed, left = [], [], dict(before)
    for row in now:
        if (old := left.pop(row["key"], None)) is None:
            added.append(row["name"])
        elif old != row and any(old.get(name, cell) != cell for name, cell in row.items()):
            changed.append(
                row["name"] if old["name"] == row["name"] else f"{row['name']} (was {old['name']})"
            )
            update.shrinks |= bool(old.get("art") and not row.get("art"))
    update.shrinks |= bool(left)
    lists = {"Added": added, "Changed": changed, "Removed": [row["name"] for row in left.values()]}
    return [_listed(what, names) for what, names in lists.items() if names]


def _keeping_edits(earlier: list[Row], now: list[Row], rows: str, present: bytes, update: Update) -> str:
    try:
        kept, lost = merged(earlier, parsed(present), now)
    except (PackageError, ValueError):
        kept, lost = now, ["all, as the file cannot be read"]
    if lost:
        copy = f"{rows.removesuffix('.csv')}.edited-{sha256(present).hexdigest()[:6]}.csv"
        update.files[copy] = present
        update.news.append(
            f"{_listed(f'Edits to {rows} that the sheet overruled', lost)}. They are saved in {copy}"
        )
    elif kept != now:
        update.news.append(f"Your own edits to {rows} are kept")
    return written(kept)


def _listed(what: str, names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return f"{what}: {', '.join(names[:_NAMED])}{more}"
