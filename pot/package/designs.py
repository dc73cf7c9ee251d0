"""Writes out the `pieces` of a package or a set: families, and decks that are said once."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class Design:
    """One kind as it is written. It costs no faces or files until a game uses it."""

    key: str
    families: tuple[str, ...]
    """The keys of the entries that it comes from, outermost first."""
    fields: dict[str, str]
    entry: Value


def leaves(pieces: Value, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Value]]:
    """Each entry that has no `kinds`, with the keys of its families filled in, and the path to it."""

    def walk(path: tuple[str, ...], entry: Value) -> Iterator[tuple[tuple[str, ...], Value]]:
        entry.allow(BORROWING + PLACING if "set" in entry and "set" in keys else keys)
        if not isinstance(content := entry.node.content, dict) or "kinds" not in content:
            yield path, entry
            return
        shared = {key: node for key, node in content.items() if key != "kinds"}
        for key, child in entry["kinds"].items():
            file, line = child.node.file, child.node.line
            if "set" in shared:
                shared["only"] = Node(key, file, line)
            own = child.node if child.node.content else Node({}, file, line)
            yield from walk((*path, key), child.holding(merged(Node(shared, file, line), own, entry.report)))

    for key, entry in pieces.items():
        yield from walk((key,), entry)


def designs(path: tuple[str, ...], entry: Value) -> Iterator[Design]:
    for index, (values, fields) in enumerate(entry["each"].combinations(MAX_KINDS), 1):
        fields |= entry.knowing(fields)["fields"].fields()
        if len(fields) > MAX_FIELDS:
            entry.fault(f"more than {MAX_FIELDS} fields")
            return
        scoped = entry.knowing({**fields, "index": str(index)})
        key = scoped["key"].name(values or path[-1])
        if ":" in key or len(key) > MAX_NAME:
            entry.fault(f"the key '{key[:MAX_NAME]}' must have no ':' and at most {MAX_NAME} characters")
        yield Design(key, path, fields, scoped.knowing({"key": key}))


class Index:
    """Finds numbered kinds by key, family, set or field, without going through them all."""

    def __init__(self) -> None:
        self.names: dict[str, set[int]] = {}
        self._fields: dict[str, dict[str, set[int]]] = {}

    def add(self, number: int, names: Iterable[str], fields: Mapping[str, str]) -> None:
        for name in names:
            self.names.setdefault(name, set()).add(number)
        for field, text in fields.items():
            self._fields.setdefault(field, {}).setdefault(text, set()).add(number)

    def select(self, value: Value) -> set[int]:
        """The kinds that match any entry of a selection: a name, or `{field: values}` for all its fields."""
        found: set[int] = set()
        for entry in value.entries():
            if not entry.is_mapping:
                found |= _union(entry, self.names, "no piece, family or set is called")
            elif matches := [self._having(field, texts) for field, texts in entry.items()]:
                found |= set.intersection(*matches)
        return found

    def _having(self, field: str, texts: Value) -> set[int]:
        if field not in self._fields:
            texts.fault(f"no piece has the field '{field}'", field, self._fields)
            return set()
        return _union(texts, self._fields[field], f"no piece has the {field}")


def _union(value: Value, index: dict[str, set[int]], complaint: str) -> set[int]:
    found: set[int] = set()
    for word in value.words():
        if word in index:
            value.report.spend(len(index[word]) // 4)
            found |= index[word]
        else:
            value.fault(f"{complaint} '{word}'", word, index)
    return found
