"""Keeps what was typed into a package's own CSV when its sheet changes."""

from collections.abc import Sequence

from pot_designer.importing.cards.rows import Row


def merged(base: Sequence[Row], edited: Sequence[Row], sheet: Sequence[Row]) -> tuple[list[Row], list[str]]:
    """Cell by cell. Where both changed, the sheet wins, and the card is listed.

    Raises ValueError unless each edited row has a key of its own.
    """
    before, mine, theirs = ({row.get("key", ""): row for row in rows} for rows in (base, edited, sheet))
    if "" in mine or len(mine) != len(edited):
        raise ValueError
    rows, lost = [], []
    for key, new in theirs.items():
        old, own = before.get(key, {}), mine.get(key)
        if own is None:
            if old != new:  # Otherwise it was deleted by hand, and stays so.
                rows.append(new)
            continue
        edits = {field: cell for field, cell in own.items() if cell != old.get(field, "")}
        kept = {
            field: cell for field, cell in edits.items() if new.get(field, "") in (cell, old.get(field, ""))
        }
        rows.append(new | {field: "" for field in own if field not in old and field not in new} | kept)
        if kept != edits:
            lost.append(new["name"])
    for key, own in mine.items():
        if key not in theirs and key not in before:
            rows.append(own)
        elif key not in theirs and any(cell != before[key].get(field, "") for field, cell in own.items()):
            lost.append(before[key]["name"])
    return rows, lost
