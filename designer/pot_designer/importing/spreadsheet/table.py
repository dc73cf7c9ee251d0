"""The part of a file that lists the cards, and what its columns are for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pot.errors import PotError
from pot.package.limits import MAX_FIELDS
from pot_designer.importing.cards.rows import EXPORTED, Row, unguarded
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.spreadsheet import columns
from pot_designer.importing.spreadsheet.book import Rows
from pot_designer.importing.spreadsheet.columns import Column
from pot_designer.importing.spreadsheet.memory import Memory

ROLES = ("name", "count", "image", "text")
"""Those that the user may choose."""
_MOST_COLUMNS = MAX_FIELDS - 7  # Room for the fields that an import adds.


@dataclass
class Table:
    sheet: str
    heading_row: int
    """From 1, or 0 for none."""
    body: dict[int, list[str]]
    """The rows below it that are not empty, by number, all of one width."""
    columns: list[Column]
    exported: bool
    """POT wrote it, so every row is a card."""
    roles: dict[str, Column]


def read_table(
    path: Path, sheets: dict[str, Rows], choices: Choices, memory: Memory, made: Imported
) -> Table:
    """Without roles as yet, so that the user can still choose them if the guess fails."""
    name = memory.sheet = _sheet(path, sheets, choices, memory, made)
    width = max(map(len, sheets[name]))
    lines = [row + [""] * (width - len(row)) for row in sheets[name]]
    if (used := sum(map(any, zip(*lines, strict=True)))) > _MOST_COLUMNS:
        raise PotError(f"{path} has {used:,} columns; the most is {_MOST_COLUMNS}.")
    top = _heading_row(path, lines, choices, memory)
    if top:
        headings = lines[top - 1]
        made.guesses.append(f"The headings: row {top} (to change it: --heading-row)")
        made.left["rows above the headings"] = sum(map(any, lines[: top - 1]))
    else:
        made.guesses.append("The headings: none, so every row is a card (to change it: --heading-row)")
        headings = [""] * width
        first, cell = next((place, cell) for row in lines for place, cell in enumerate(row) if cell)
        if "name" in memory.fields if memory.fields else not cell.isdecimal():
            headings[first] = "Name"
    below = enumerate(lines[top:], top + 1)
    if not (body := {number: row for number, row in below if any(row) and (not top or row != headings)}):
        raise PotError(f"{path} has no cards under its headings, in row {top}.")
    if top and (long := [number for number, row in body.items() if any(row[len(sheets[name][top - 1]) :])]):
        what = f"rows with more cells than headings: from row {long[0]}; is a separator not in quotes?"
        made.left[what] = len(long)
    memory.headed, memory.headings = bool(top), [heading.casefold() for heading in headings]
    if exported := headings[: len(EXPORTED)] == EXPORTED:
        headings = list(map(unguarded, headings))
        body = {number: list(map(unguarded, row)) for number, row in body.items()}
    return Table(name, top, body, columns.named(headings, list(body.values())), exported, {})


def give_roles(table: Table, choices: Choices, memory: Memory, earlier: Sequence[Row]) -> list[str]:
    """Also gives the columns their fields. Says which have a new heading."""
    renamed = columns.follow_renamed(table.columns, memory, earlier)
    table.roles = columns.roles(table.columns, choices.columns, memory)
    columns.give_fields(table.columns, memory, table.exported)
    return renamed


def _sheet(path: Path, sheets: dict[str, Rows], choices: Choices, memory: Memory, made: Imported) -> str:
    if not sheets:
        raise PotError(f"{path} is empty.")
    wanted = choices.sheet or (memory.sheet if len(sheets) > 1 or memory.file == path.name else None)
    chosen = next((name for name in sheets if wanted and name.casefold() == wanted.casefold()), None)
    if chosen is None and (choices.sheet or (wanted and not _is_renamed(sheets, memory))):
        has = ", ".join(sheets) or "only one, with no name"
        raise PotError(
            f"{path} has no sheet '{wanted}' with cards in it. It has: {has}. Choose with --sheet."
        )
    if chosen is None and len(sheets) == 1:
        (chosen,) = sheets
    elif chosen is None:
        chosen = max(
            sheets, key=lambda name: (columns.lists_cards(sheets[name]), sum(map(any, sheets[name])))
        )
    if len(sheets) > 1:
        made.guesses.append(f"The sheet: {chosen} (to change it: --sheet)")
        others = [name for name in sheets if name != chosen]
        made.left[f"other sheets: {', '.join(others)}; drop the file on the designer to add one"] = len(
            others
        )
    return chosen


def _is_renamed(sheets: dict[str, Rows], memory: Memory) -> bool:
    """Whether the only sheet has the headings of the one that has gone."""
    rows, *others = sheets.values()
    return not others and any([cell.casefold() for cell in row] == memory.headings for row in rows[:20])


def _heading_row(path: Path, lines: Rows, choices: Choices, memory: Memory) -> int:
    if choices.heading_row is not None:
        if not 0 <= choices.heading_row <= len(lines):
            raise PotError(f"{path} has no row {choices.heading_row}: it has {len(lines):,}.")
        return choices.heading_row
    top = columns.heading_row(lines, memory.headings)
    headed = not columns.is_card(lines[top], choices.columns) if memory.headed is None else memory.headed
    return top + 1 if headed else 0
