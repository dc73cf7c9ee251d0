"""Finds the heading row, and guesses what the columns are for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pot.errors import PotError
from pot_designer.importing.cards.deck import slug
from pot_designer.importing.spreadsheet.cells import Rows

# The likeliest first. "Number" and "value" are missing because they are more often a rank than a count.
_USUAL = {
    "name": "name title label card nom nombre nome titel titre naam",
    "count": "count qty quantity copies duplication duplicates numberofcopies numberofcards numcopies "
    "ofcopies amount anzahl menge quantité cantidad quantidade aantal",
    "image": "image img art artwork picture illustration imagelink imageurl imagefile imagepath bild imagen",
    "text": "text description rules rulestext effect ability body desc texte texto beschreibung",
    "type": "type category faction suit class kind typ tipo",
    "note": "flavor flavour flavortext flavourtext quote",
}
_RANKS = {role: {word: rank for rank, word in enumerate(words.split())} for role, words in _USUAL.items()}
_PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif")
_OURS = ("key", "index", "ink", "art")
"""Names that a template already has a use for."""


@dataclass(eq=False)
class Column:
    heading: str
    field: str
    place: int
    values: list[str]
    """Its cells that are not empty."""


def heading_row(rows: Rows) -> int:
    """A title above it has fewer cells, and a card below it has fewer of the usual words."""

    def likeness(number: int) -> tuple[int, int]:
        cells = [_word(cell) for cell in rows[number] if cell]
        return sum(not ranks.keys().isdisjoint(cells) for ranks in _RANKS.values()), len(cells)

    return max([number for number, row in enumerate(rows) if any(row)][:20], key=likeness)


def is_card(row: Sequence[str], chosen: Mapping[str, str]) -> bool:
    """Whether the likeliest row of headings is rather a card: one of a plain list, or one with a number."""
    cells = [cell for cell in row if cell]
    known = {word for ranks in _RANKS.values() for word in ranks} | set(map(_word, chosen.values())) - {""}
    return known.isdisjoint(map(_word, cells)) and (len(cells) == 1 or any(map(str.isdecimal, cells)))


def named(headings: Sequence[str], body: Rows) -> list[Column]:
    """The columns that have a heading or a value, each with a field of its own."""
    columns, taken = [], set(_OURS)
    for place, heading in enumerate(headings):
        values = [row[place] for row in body if row[place]]
        if heading or values:
            field = slug(heading) or f"column-{place + 1}"
            while field in taken:
                field += "_"
            taken.add(field)
            columns.append(Column(" ".join(heading.split()) or field, field, place, values))
    return columns


def roles(columns: Sequence[Column], chosen: Mapping[str, str]) -> dict[str, Column]:
    """`chosen` gives headings in place of guesses; an empty one means that no column has the role."""
    found = {role: _called(heading, columns) for role, heading in chosen.items() if heading}
    for role, ranks in _RANKS.items():
        free = [column for column in columns if column.values and column not in found.values()]
        usual = [column for column in free if _word(column.heading) in ranks]
        usual.sort(key=lambda column: ranks[_word(column.heading)])
        if role == "image":
            usual += [each for each in free if all(v.lower().endswith(_PICTURES) for v in each.values)]
        if role == "text":
            usual += [each for each in free if is_prose(each)]
        if usual and role not in chosen:
            found[role] = usual[0]
    return found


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
