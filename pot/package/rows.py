"""The kinds that an entry makes from the rows of a sheet."""

from pot.package.designs import LOOKS, PLACING, Design, check_design
from pot.package.files import Files
from pot.package.foresight import foresee
from pot.package.index import Index
from pot.package.sheets import Row
from pot.package.tree import Node, merged
from pot.package.values import Value

_CHANGES = tuple(key for key in (*LOOKS, *PLACING) if key not in ("key", "each", "kinds"))


def row_designs(path: tuple[str, ...], entry: Value, files: Files) -> list[Design]:
    entry.one_of("rows", "each")
    rows = files.sheet(entry["rows"])
    entry.report.spend(len(rows) * (2 + len(rows[0].cells) // 10) if rows else 0)
    keys = [_key(entry, row) for row in rows]
    changes = {}
    for key, change in entry["kinds"].items():
        change.allow(_CHANGES)
        if change.is_mapping:
            changes[key] = merged(entry.node, change.node, entry.report)
    designs = [
        _design(path, entry, changes.get(key, entry.node), rows[number], key, number + 1)
        for number in _wanted(entry, rows, keys)
        if (key := keys[number])
    ]
    foresee(entry, designs)
    return designs


def _key(entry: Value, row: Row) -> str:
    """It comes from the row's own cells and never from `{index}`, so rows may be sorted freely."""
    if key := row.cells.get("key"):
        return " ".join(key.split())
    scoped = Value(entry.node, entry.key, {**entry.scope, **row.cells}, entry.report, row)
    name = "" if (key := scoped["key"].name()) else scoped["name"].name(row.cells.get("name", ""))
    if not (key := key or " ".join(name.replace(":", " ").split())):
        if "key" in row.cells or "name" in row.cells or "key" in entry or "name" in entry:
            entry.report.add(row.file, row.line, "the row needs a key or a name")
        else:
            entry["rows"].fault(f"the first line of '{row.file}' must head a column 'name' or 'key'")
    return key


def _wanted(entry: Value, rows: list[Row], keys: list[str]) -> list[int]:
    wanted = set(range(len(rows)))
    if rows and ("only" in entry or "except" in entry):
        index = Index()
        for number, row in enumerate(rows):
            index.add(number, (keys[number],), row.cells)
        if "only" in entry:
            wanted = index.select(entry["only"])
        # A row that was left out may since have been deleted.
        wanted -= index.select(entry["except"], strict=False)
    return sorted(wanted)


def _design(path: tuple[str, ...], entry: Value, node: Node, row: Row, key: str, index: int) -> Design:
    fields = row.cells
    scope = {**entry.scope, **fields, "index": str(index), "key": key}
    scoped = Value(node, key, scope, entry.report, row)
    if "fields" in scoped:
        more = scoped["fields"].fields()
        fields, scoped = fields | more, scoped.knowing(more)
    design = Design(key, path, fields, scoped)
    check_design(design)
    return design
