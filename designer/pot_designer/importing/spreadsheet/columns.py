"""Finds the heading row, and guesses what the columns are for."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pot.errors import PotError
from pot_designer.importing.cards.deck import slug
from pot_designer.importing.cards.rows import EXPORTED, Row
from pot_designer.importing.spreadsheet.book import Rows
from pot_designer.importing.spreadsheet.memory import Memory

# The likeliest first. "Number" and "value" are missing because they are more often a rank than a count.
_USUAL = {
    "name": "name title label card nom nombre nome titel titre naam",
    "count": "count qty quantity copies duplication duplicates numberofcopies numberofcards numcopies "
    "ofcopies amount anzahl menge quantité cantidad quantidade aantal",
    "image": "image img art artwork picture illustration imagelink imageurl imagefile imagepath bild imagen",
    "text": "text description rules rulestext effect ability body desc texte texto beschreibung",
    "type": "type category faction suit class kind typ tipo",
    "key": "key",
    "colour": "ink",
    "note": "flavor flavour flavortext flavourtext quote",
}
_RANKS = {role: {word: rank for rank, word in enumerate(words.split())} for role, words in _USUAL.items()}
_PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif")
_FIELD = re.compile(r"[\w -]{1,80}")
_AGAIN = re.compile(r"(.*) \(\d+\)")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_OURS = ("key", "index", "name", "count", "section", "ink", "art", "missing")
"""Names that a template already has a use for."""


@dataclass(eq=False)
class Column:
    heading: str
    field: str
    place: int
    values: list[str]
    """Its cells that are not empty."""

    @property
    def title(self) -> str:
        """What it is remembered by."""
        return self.heading.casefold()


def heading_row(rows: Rows, earlier: Sequence[str]) -> int:
    """A title above it has fewer cells, and a card below it has fewer of the usual words."""

    def likeness(number: int) -> tuple[int, int, int]:
        cells = [_word(cell) for cell in rows[number] if cell]
        usual = sum(not ranks.keys().isdisjoint(cells) for ranks in _RANKS.values())
        return len({cell.casefold() for cell in rows[number] if cell} & set(earlier)), usual, len(cells)

    return max([number for number, row in enumerate(rows) if any(row)][:20], key=likeness)


def lists_cards(rows: Rows) -> int:
    """How surely, by its headings: a log of changes or of playtests may be longer than the deck."""
    headings = set(map(_word, rows[heading_row(rows, ())]))
    return sum(not headings.isdisjoint(_RANKS[role]) for role in ("name", "count"))


def is_card(row: Sequence[str], chosen: Mapping[str, str]) -> bool:
    """Whether the likeliest row of headings is rather a card: one of a plain list, or one with a number."""
    cells = [cell for cell in row if cell]
    known = {word for ranks in _RANKS.values() for word in ranks} | set(map(_word, chosen.values())) - {""}
    return known.isdisjoint(map(_word, cells)) and (len(cells) == 1 or any(map(str.isdecimal, cells)))


def named(headings: Sequence[str], body: Rows) -> list[Column]:
    """The columns that have a heading or a value, as yet without fields."""
    columns, uses = [], Counter[str]()
    for place, cell in enumerate(headings):
        values = [row[place] for row in body if row[place]]
        if cell or values:
            heading = " ".join(cell.split()) or f"column-{place + 1}"
            uses[heading.casefold()] += 1
            again = f" ({uses[heading.casefold()]})" if uses[heading.casefold()] > 1 else ""
            columns.append(Column(heading + again, "", place, values))
    return columns


def follow_renamed(columns: Sequence[Column], memory: Memory, earlier: Sequence[Row]) -> list[str]:
    """A new heading over a vanished column's cells is the same column. Says which were found."""
    said = []
    titles = {column.title for column in columns}
    for title in [title for title in memory.fields if title not in titles]:
        stored = next((role for role in ("name", "count") if memory.roles.get(role) == title), None)
        had = Counter(filter(None, (row.get(stored or memory.fields[title]) for row in earlier)))
        filled = had.total() - (had["1"] if stored == "count" else 0)  # A blank count was stored as 1.
        alike = {c: (had & Counter(c.values)).total() for c in columns if c.title not in memory.fields}
        best = max(alike, key=alike.__getitem__, default=None)
        if best and alike[best] >= 0.7 * max(filled, len(best.values), 1):
            memory.rename(title, best.title)
            said.append(f"The column '{title}' is now headed '{best.heading}'")
    return said


def roles(columns: Sequence[Column], chosen: Mapping[str, str], memory: Memory) -> dict[str, Column]:
    """`chosen` gives headings in place of guesses; an empty one means that no column has the role.

    What was guessed before stays, and only a column that is new can take a vacant role.
    """
    by_title = {column.title: column for column in columns}
    found = {role: _called(heading, columns) for role, heading in chosen.items() if heading}
    for role, title in memory.roles.items():
        if role not in chosen and title in by_title:
            found[role] = by_title[title]
        elif role not in chosen and title and role in ("name", "count"):
            raise PotError(
                f"The {role} column, '{title}', has gone, so nothing was changed. "
                f"Put it back, or import with --{role}-column."
            )
    for role in ("name", "count", "image") if memory.fields else _RANKS:
        ranks = _RANKS[role]
        free = [c for c in columns if c not in found.values() and c.title not in memory.fields]
        usual = [column for column in free if _word(column.heading) in ranks]
        usual.sort(key=lambda column: ranks[_word(column.heading)])
        usual += [column for column in free if column.values and _looks_like(role, column)]
        usual.sort(key=lambda column: not column.values)
        if role == "key":
            usual = [column for column in usual if len(set(column.values)) == len(column.values)]
        if usual and role not in chosen and role not in found and memory.roles.get(role) != "":
            found[role] = usual[0]
    memory.roles |= dict.fromkeys(chosen, "") | {role: column.title for role, column in found.items()}
    return found


def give_fields(columns: Sequence[Column], memory: Memory, exported: bool) -> None:
    """Each keeps the field that it had. An export's headings are fields already."""
    taken = {*_OURS, *memory.fields.values()}
    for column in columns:
        if column.title not in memory.fields:
            field = slug(column.heading) or f"column-{column.place + 1}"
            while field in taken:
                field += "_"
            taken.add(field)
            own = column.heading
            if (twin := _AGAIN.fullmatch(own)) and twin[1].casefold() not in EXPORTED:
                own = twin[1]  # Fields may differ only in their case.
            free = exported and _FIELD.fullmatch(own) and own not in memory.fields.values()
            memory.fields[column.title] = own if free else field
        column.field = memory.fields[column.title]


def _looks_like(role: str, column: Column) -> bool:
    match role:
        case "image":
            return all(value.lower().endswith(_PICTURES) for value in column.values)
        case "colour":
            return all(map(is_colour, column.values))
    return role == "text" and is_prose(column)


def is_colour(cell: str) -> bool:
    return bool(_COLOUR.fullmatch(cell))


def is_prose(column: Column) -> bool:
    return sum(value.count(" ") for value in column.values) > 3 * len(column.values)


def is_stat(column: Column) -> bool:
    short = sum(len(value) <= 4 for value in column.values)
    return short > 0.8 * len(column.values) and _word(column.heading) != "id"


def _called(heading: str, columns: Sequence[Column]) -> Column:
    for column in columns:
        if column.heading.casefold() == heading.strip().casefold():
            return column
    raise PotError(
        f"No column is headed '{heading}'. The sheet has: {', '.join(c.heading for c in columns)}."
    )


def _word(heading: str) -> str:
    word = slug(heading).replace("-", "")
    return word.removeprefix("card") or word
