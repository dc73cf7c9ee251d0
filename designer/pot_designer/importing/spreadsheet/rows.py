"""Tells the rows that are cards from those that only arrange them."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from statistics import median

from pot.errors import PotError
from pot.package.limits import MAX_KINDS, MAX_TEXT
from pot.package.sheets import TOTAL
from pot_designer.importing.cards.deck import Card
from pot_designer.importing.imported import Imported
from pot_designer.importing.spreadsheet.columns import Column, is_prose
from pot_designer.importing.spreadsheet.memory import Memory
from pot_designer.importing.spreadsheet.table import Table

_COUNT = re.compile(r"[x×]?\s*\+?(\d{1,9}(?:[.,]\d\d?)?(?:e\+?0?\d)?)\s*[x×]?", re.IGNORECASE)
"""Not `1.000` or `1,000`, which may be one or a thousand."""
_MOST_WORDS = 4
"""In a name that stands alone. More make a note."""


def cards(table: Table, memory: Memory, made: Imported) -> list[Card]:
    """Equal rows become one card."""
    body, columns, roles = table.body, table.columns, table.roles
    count, name, last = roles.get("count"), roles.get("name"), max(body)
    kept = [column for column in columns if column is not count and column is not name]
    if memory.naming is None:
        plain = (c for c in kept if c.values and c is not roles.get("image") and c.values[0][0] != "#")
        memory.naming = [column.title for column in plain if not is_prose(column)]
    naming = [column for column in kept if column.title in memory.naming]
    # A value that was filled down the whole sheet says nothing about a row.
    telling = [c for c in columns if c is count or c is name or c.values != c.values[:1] * len(body)]
    filled = {number: [row[c.place] for c in telling if row[c.place]] for number, row in body.items()}
    if memory.sections is None:
        # In a sparse sheet a lone cell is just a card with little to say.
        memory.sections = not table.exported and median(map(len, filled.values())) >= (2 if count else 3)
    lone = {number for number in body if memory.sections and len(filled[number]) == 1}
    remarked = _remarked(body, filled, lone, count) if memory.sections and count else set()
    lone |= remarked
    bare_names = _bare_names(body, lone, name)
    found: dict[tuple[str, ...], Card] = {}
    section, sections = "", []
    for number, row in body.items():
        first, alone = "".join(filled[number][:1]), number in lone and number not in bare_names
        bare_count = alone and count and row[count.place] == first
        # Among the cards, a row is a total only if it has nothing but that word and a count.
        may_be_total = number == last or (count and filled[number][1:] == [row[count.place]])
        total = may_be_total and not table.exported and TOTAL.fullmatch(first)
        if bare_count or (alone and number == last) or total:
            made.left[f"rows taken for a total or a note: row {number}, {first[:60]}"] += 1
        elif alone:
            section = " ".join(first.split())[:60].rstrip()
            sections.append(section)
            made.left["remarks beside sections"] += number in remarked
        else:
            if number in bare_names:
                made.came["rows with only a name, taken for cards and not for sections"] += 1
            fields = {column.field: _cut(row[column.place], made.left) for column in kept}
            called = row[name.place] if name else ""
            called = called or " ".join([row[c.place] for c in naming if row[c.place]][:2]) or "Card"
            card = found.setdefault((section, called, *fields.values()), Card(called, fields, 0, section))
            card.count += _count(row[count.place], count, number) if count else 1
            made.came["rows of cards"] += 1
            if len(found) > MAX_KINDS:
                raise PotError(
                    f"Row {number}: a deck has at most {MAX_KINDS:,} different cards. Split the sheet."
                )
    made.came[f"sections: {', '.join(sections)}"] = len(sections)
    return list(found.values())


def _remarked(
    body: Mapping[int, list[str]], filled: Mapping[int, list[str]], lone: set[int], count: Column
) -> set[int]:
    """The sections with a remark beside them. Where an unfinished card could look the same, it is a card."""
    full = [number for number in body if len(filled[number]) > 2]
    if median(map(len, filled.values())) < 4 or not all(body[number][count.place] for number in full):
        return set()
    found = {
        number
        for number, cells in filled.items()
        if len(cells) == 2
        and not _COUNT.fullmatch(body[number][count.place])
        and (cells[1].startswith("(") or len(cells[1].split()) > _MOST_WORDS)
    }
    short, numbers = lone | found, list(body)
    between = zip([0, *numbers], numbers, numbers[1:], strict=False)
    heads = {
        number for above, number, below in between if number in short and short.isdisjoint((above, below))
    }
    return found & heads if numbers[0] in heads and len(heads) > 1 else set()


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
        if name and (cell := body[number][name.place].strip("`")) and len(cell.split()) <= _MOST_WORDS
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
    if len(cell) > MAX_TEXT:
        left[f"cells cut to {MAX_TEXT:,} characters"] += 1
    return cell[:MAX_TEXT].rstrip()
