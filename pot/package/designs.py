"""Writes out the `pieces` of a package or a set: families, and decks that are said once."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from pot.package.limits import MAX_FIELDS, MAX_KINDS, MAX_NAME
from pot.package.tree import Node, merged
from pot.package.values import Value

LOOKS = (
    *("name", "key", "size", "outline", "corner", "fields", "marks"),
    *("face", "faces", "back", "board", "die", "each", "kinds"),
)
SPOT = ("count", "in", "at", "angle", "shows", "locked")
PLACING = (*SPOT, "per-seat", "copies")
BORROWING = ("set", "only", "except", "kinds")


class Design(Struct, gc=False):
    """One kind as it is written. It costs no faces or files until a game uses it."""

    key: str
    families: tuple[str, ...]
    """The keys of the entries that it comes from, outermost first."""
    fields: dict[str, str]
    entry: Value

    @property
    def written(self) -> tuple[str, int]:
        """Its file and line."""
        where = self.entry.row or self.entry.node
        return where.file, where.line

    def fault(self, message: str) -> None:
        self.entry.report.add(*self.written, message)


def leaves(
    pieces: Iterable[tuple[str, Value]], keys: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Value]]:
    """Each entry that has no `kinds`, with the keys of its families filled in, and the path to it."""

    def walk(path: tuple[str, ...], entry: Value) -> Iterator[tuple[tuple[str, ...], Value]]:
        sheet = "rows" in entry and "rows" in keys
        borrowed = "set" in entry and "set" in keys
        entry.allow(BORROWING + PLACING if borrowed else (*keys, "only", "except") if sheet else keys)
        # Beside `rows`, the `kinds` are changes to single rows.
        if not isinstance(content := entry.node.content, dict) or "kinds" not in content or sheet:
            yield path, entry
            return
        shared = {key: node for key, node in content.items() if key != "kinds"}
        for key, child in entry["kinds"].items():
            file, line = child.node.file, child.node.line
            if "set" in shared:
                shared["only"] = Node(key, file, line)
            own = child.node if child.node.content else Node({}, file, line)
            yield from walk((*path, key), child.holding(merged(Node(shared, file, line), own, entry.report)))

    for key, entry in pieces:
        yield from walk((key,), entry)


def designs(path: tuple[str, ...], entry: Value) -> Iterator[Design]:
    for index, (values, fields) in enumerate(entry["each"].combinations(MAX_KINDS), 1):
        fields |= entry.knowing(fields)["fields"].fields()
        if len(fields) > MAX_FIELDS:
            entry.fault(f"more than {MAX_FIELDS} fields")
            return
        scoped = entry.knowing({**fields, "index": str(index)})
        key = scoped["key"].name(values or path[-1])
        design = Design(key, path, fields, scoped.knowing({"key": key}))
        check_design(design)
        yield design


def check_design(design: Design) -> None:
    if ":" in design.key or len(design.key) > MAX_NAME:
        design.fault(f"the key '{design.key[:MAX_NAME]}' must have no ':' and at most {MAX_NAME} characters")
    if len(design.fields) > MAX_FIELDS:
        design.entry.fault(f"more than {MAX_FIELDS} fields")
