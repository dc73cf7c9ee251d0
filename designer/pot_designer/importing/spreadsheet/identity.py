"""Which card of the sheet is which card of the last import."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from hashlib import sha256
from itertools import product

from pot.package.limits import MAX_KINDS
from pot_designer.importing.cards.deck import Card, keys
from pot_designer.importing.cards.rows import Row
from pot_designer.importing.spreadsheet.looks import ADDED
from pot_designer.importing.spreadsheet.memory import Memory

_KEY = re.compile(r"[^\s:]{1,64}")
_MOST_PAIRS = 2_500
"""Among namesakes that all changed. More are paired in order, as comparing them would take too long."""


def keyed(cards: Sequence[Card], own: str, earlier: Sequence[Row], memory: Memory) -> list[Row]:
    """The cards as rows with keys. `own` is the field in which the sheet gives keys, if it does."""
    rows = [{"key": "", **card.row()} | {"key": ""} for card in cards]
    given = [card.fields.get(own, "") for card in cards]
    uses = Counter(given)
    for row, key in zip(rows, given, strict=True):
        if uses[key] == 1 and _KEY.fullmatch(key):
            row["key"] = memory.prefix + key
    if earlier:
        _inherit(rows, earlier)
        _retire(rows, earlier, memory)
    fresh = [(card, row) for card, row in zip(cards, rows, strict=True) if not row["key"]]
    taken = {row["key"] for row in (*rows, *earlier)}
    for (_, row), key in zip(fresh, keys([card for card, _ in fresh], taken, memory.prefix), strict=True):
        row["key"] = key
    return rows


def _retire(rows: Sequence[Row], earlier: Sequence[Row], memory: Memory) -> None:
    """Notes the keys of the cards that have gone, and gives theirs to those that are back."""

    def digest(row: Row) -> str:
        cells = sorted(pair for pair in row.items() if pair[0] not in ADDED)
        return sha256(repr(cells).encode()).hexdigest()[:16]

    used = {row["key"] for row in rows}
    for row in rows:
        if not row["key"] and (key := memory.retired.pop(digest(row), "")) not in used:
            row["key"] = key
            used.add(key)
    memory.retired |= {digest(row): row["key"] for row in earlier if row["key"] not in used}
    memory.retired = dict(list(memory.retired.items())[-MAX_KINDS:])


def _picture(row: Row) -> str:
    return row.get("art") or row.get("missing", "")


def _inherit(rows: Sequence[Row], earlier: Sequence[Row]) -> None:
    rest = [field for field in rows[0] if field in earlier[0] and field not in (*ADDED, "name", "count")]

    def cells(row: Row) -> tuple[str, ...]:
        return tuple(row.get(field, "") for field in rest)

    def unmatched(trait: Callable[[Row], Hashable]) -> list[tuple[list[Row], list[Row]]]:
        """The new rows and the old that share a trait."""
        groups: dict[Hashable, tuple[list[Row], list[Row]]] = {}
        used = {row["key"] for row in rows}
        sides = [row for row in rows if not row["key"]], [row for row in earlier if row["key"] not in used]
        for side, some in enumerate(sides):
            for row in some:
                groups.setdefault(trait(row), ([], []))[side].append(row)
        return [(new, old) for new, old in groups.values() if new and old]

    def likeness(new: Row, old: Row) -> float:
        """From 0 to 1, over the cells that either has filled."""
        pairs = [pair for pair in zip(cells(new), cells(old), strict=True) if any(pair)]
        ratios = [SequenceMatcher(None, a.split()[:100], b.split()[:100]).ratio() for a, b in pairs]
        return sum(ratios) / len(ratios) if ratios else 1

    for new, old in unmatched(lambda row: (row["name"], cells(row))):
        new[0]["key"] = old[0]["key"]
    for new, old in unmatched(lambda row: row["name"].casefold()):
        pairs = list(zip(new, old, strict=False))
        if 1 < len(new) * len(old) <= _MOST_PAIRS:
            pairs = sorted(product(new, old), key=lambda pair: -likeness(*pair))
        used = set[str]()
        for row, before in pairs:
            if not row["key"] and before["key"] not in used:
                row["key"] = before["key"]
                used.add(before["key"])
    for new, old in unmatched(cells):
        if len(new) == len(old) == 1:
            new[0]["key"] = old[0]["key"]
    # A picture that several cards share says nothing about which is which.
    uses = Counter(map(_picture, rows)) | Counter(map(_picture, earlier))
    for new, old in unmatched(_picture):
        if (picture := _picture(new[0])) and uses[picture] == 1:
            new[0]["key"] = old[0]["key"]
    for new, old in unmatched(lambda row: None):
        if len(new) == len(old) == 1 and likeness(new[0], old[0]) > 0.6:
            new[0]["key"] = old[0]["key"]
