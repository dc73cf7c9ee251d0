"""CSV, TSV, XLSX and ODS: one kind of card to a row."""

from collections.abc import Sequence
from pathlib import Path

from pot.errors import PotError
from pot.package.limits import MAX_FIELDS, MAX_NAME, MAX_VALUES, MAX_WORK
from pot_designer.importing.cards import deck
from pot_designer.importing.cards.art import Art
from pot_designer.importing.cards.layout import back
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.spreadsheet import cells, columns, looks, rows

_MOST_COLUMNS = MAX_FIELDS - 3  # Room for `section`, `ink` and `art`.
_MOST_CARDS = 100_000


def read(path: Path, choices: Choices) -> Imported:
    made = Imported({})
    headings, body = _table(path, choices, made)
    found = columns.named(headings, list(body.values()))
    if len(found) > _MOST_COLUMNS:
        raise PotError(f"{path} has {len(found):,} columns; the most is {_MOST_COLUMNS}.")
    made.left["empty columns"] = sum(not column.values for column in found)
    roles = columns.roles(found, choices.columns)
    found = [column for column in found if column.values]
    roles = {role: column for role, column in roles.items() if column.values}
    for column in found:
        if column.field == "name" and column is not roles.get("name"):
            column.field = "other_name"  # In a template, {name} is always the card's.
    for role in "name", "count", "image", "text":
        heading = roles[role].heading if role in roles else "none"
        made.guesses.append(f"The {role} column: {heading} (to change it: --{role}-column)")
    cards = rows.cards(body, found, roles, made)
    if not 0 < (total := sum(card.count for card in cards)) <= _MOST_CARDS:
        raise PotError(f"{path} makes {total:,} cards; a deck has from 1 to {_MOST_CARDS:,}.")
    art = Art(choices.art, path.parent)
    faces = looks.faces(cards, found, roles, art, made)
    made.files = art.files
    made.came.update({"cards": total, "kinds of card": len(cards), "pictures": len(art.files)})
    title = " ".join(path.stem.replace("_", " ").replace("-", " ").split())[:MAX_NAME] or "Cards"
    title = title[0].upper() + title[1:]
    made.manifest = {
        "name": title,
        "players": _players(path, cards, faces),
        "table": {"size": 600, "outline": "round"},
        "upright": True,
        "containers": deck.piles(),
        "setup": [{"shuffle": "deck"}],
        "pieces": {"cards": deck.family(cards, faces, back(title))},
    }
    return made


def _table(path: Path, choices: Choices, made: Imported) -> tuple[list[str], dict[int, list[str]]]:
    """The headings, and the rows below them by number, all of one width."""
    if not (sheets := cells.sheets(path, made)):
        raise PotError(f"{path} is empty.")
    chosen = max(sheets, key=lambda name: sum(map(any, sheets[name])))
    if len(sheets) > 1:
        made.guesses.append(f"The sheet: {chosen}, which is the longest")
        made.left.update(f"other sheet: {name}" for name in sheets if name != chosen)
    width = max(map(len, sheets[chosen]))
    lines = [row + [""] * (width - len(row)) for row in sheets[chosen]]
    top = columns.heading_row(lines)
    if columns.is_card(lines[top], choices.columns):
        made.guesses.append("The headings: none, so every row is a card (to change it, head a column Name)")
        first = next(place for place, cell in enumerate(lines[top]) if cell)
        headings = [""] * width
        if "name" not in choices.columns and not lines[top][first].isdecimal():
            headings[first] = "Name"
        return headings, {number: row for number, row in enumerate(lines, 1) if any(row)}
    made.guesses.append(f"The headings: row {top + 1}")
    made.left["rows above the headings"] = sum(map(any, lines[:top]))
    below = enumerate(lines[top + 1 :], top + 2)
    if not (body := {number: row for number, row in below if any(row) and row != lines[top]}):
        raise PotError(f"{path} has no cards under its headings, in row {top + 1}.")
    if long := [number for number, row in body.items() if any(row[len(sheets[chosen][top]) :])]:
        what = f"rows with more cells than headings, from row {long[0]}: is a separator not in quotes?"
        made.left[what] = len(long)
    return lines[top], body


def _players(path: Path, cards: Sequence[deck.Card], faces: Sequence[deck.Layers]) -> list[int]:
    """Loading builds the deck once for each count within one limit on work, so a long sheet gets fewer."""
    fields = sum(len(card.fields) for card in cards)
    letters = sum(len(text) for card in cards for text in card.fields.values())
    work = 70 * len(cards) + 18 * sum(map(len, faces)) + 4 * fields + letters // 12
    share = max(work / MAX_WORK, (2 * fields + 10 * len(cards)) / MAX_VALUES)
    if share > 1:
        raise PotError(
            f"{path} has {len(cards):,} different cards, and a package holds about "
            f"{int(len(cards) / share * 0.9) // 100 * 100:,} like these. Split the sheet."
        )
    return [4, 2, 3, 1, 5, 6, 7, 8][: MAX_WORK // work]
