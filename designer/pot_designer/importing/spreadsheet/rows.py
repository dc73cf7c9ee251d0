"""Tells the rows that are cards from those that only arrange them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median

from pot.errors import PotError
from pot.package.limits import MAX_TEXT
from pot_designer.importing.cards.deck import Card, literal
from pot_designer.importing.imported import Imported
from pot_designer.importing.spreadsheet.columns import Column, is_prose

_COUNT = re.compile(r"[x×]?\s*\+?(\d{1,9}(?:[.,]\d\d?)?(?:e\+?0?\d)?)\s*[x×]?", re.IGNORECASE)
"""Not `1.000` or `1,000`, which may be one or a thousand."""
_TOTAL = re.compile(r"(sum|(grand |sub-?)?totals?( cards)?):?", re.IGNORECASE)
_MOST_WORDS = 4
"""In a name that stands alone. More make a note."""


def cards(
    body: Mapping[int, list[str]], columns: Sequence[Column], roles: Mapping[str, Column], made: Imported
) -> list[Card]:
    """`body` has the rows that are not empty, by their numbers. Equal rows become one card."""
    count, name, last = roles.get("count"), roles.get("name"), max(body)
    kept = [column for column in columns if column.values and column is not count]
    naming = [c for c in kept if c is not roles.get("image") and not is_prose(c) and c.values[0][0] != "#"]
    # A value that was filled down the whole sheet says nothing about a row.
    telling = [c for c in columns if c is count or c is name or c.values != c.values[:1] * len(body)]
    filled = {number: [row[c.place] for c in telling if row[c.place]] for number, row in body.items()}
    # In a sparse sheet a lone cell is just a card with little to say.
    has_sections = median(map(len, filled.values())) >= (2 if count else 3)
    lone = {number for number in body if has_sections and len(filled[number]) == 1}
    bare_names = _bare_names(body, lone, name)
    found: dict[tuple[str, ...], Card] = {}
    section = ""
    for number, row in body.items():
        first, alone = "".join(filled[number][:1]), number in lone and number not in bare_names
        bare_count = alone and count and row[count.place]
        # Among the cards, a row is a total only if it has nothing but that word and a count.
        may_be_total = number == last or (count and filled[number][1:] == [row[count.place]])
        if bare_count or (alone and number == last) or (may_be_total and _TOTAL.fullmatch(first)):
            made.left[f"row {number}, taken for a total or a note: {first[:60]}"] += 1
        elif alone:
            section = " ".join(first.split())[:60]
            made.came[f"section: {section}"] += 1
        else:
            if number in bare_names:
                made.came["rows with only a name, taken for cards and not for sections"] += 1
            fields = {column.field: _cut(row[column.place], made.left) for column in kept}
            called = row[name.place] if name else ""
            called = called or " ".join([row[c.place] for c in naming if row[c.place]][:2]) or "Card"
            card = found.setdefault((section, *fields.values()), Card(called, fields, 0, section))
            card.count += _count(row[count.place], count, number) if count else 1
            made.came["rows of cards"] += 1
    return list(found.values())


def _bare_names(body: Mapping[int, list[str]], lone: set[int], name: Column | None) -> set[int]:
    """The `lone` rows that are unfinished cards: a sheet with sections opens with one, and none is empty."""
    numbers = list(body)
    heads = {number for number, below in pairwise(numbers) if number in lone and below not in lone}
    if numbers[0] not in lone:
        heads.clear()
    elif numbers[0] not in heads:
        # A run of names at the top is the start of a list, unless sections follow.
        heads = heads if len(heads) > 1 else set()
    return {
        number
        for number in lone - heads
        if name and (cell := body[number][name.place]) and len(cell.split()) <= _MOST_WORDS
    }


def _count(cell: str, column: Column, number: int) -> int:
    match = _COUNT.fullmatch(cell or "1")
    if not match or not (copies := float(match[1].replace(",", "."))).is_integer():
        raise PotError(
            f"Row {number}: '{cell[:40]}' under '{column.heading}' is not a number of copies. "
            'Write plain digits there, or give --count-column another heading ("" for none).'
        )
    return int(copies)


def _cut(cell: str, left: Counter[str]) -> str:
    if (spare := MAX_TEXT - len(literal(cell))) >= 0:
        return cell
    left[f"cells cut to {MAX_TEXT:,} characters"] += 1
    return cell[: max(len(cell) + spare, MAX_TEXT // 2)]
