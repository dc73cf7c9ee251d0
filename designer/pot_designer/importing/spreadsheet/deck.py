"""From a sheet's table to the rows of a package, the first time and every later time."""

from collections.abc import Sequence
from pathlib import Path

from pot.errors import PotError
from pot.package.limits import MAX_SHEET
from pot_designer.importing.cards.art import Art
from pot_designer.importing.cards.deck import Card
from pot_designer.importing.cards.rows import Row, written
from pot_designer.importing.imported import Imported
from pot_designer.importing.spreadsheet import looks, rows
from pot_designer.importing.spreadsheet.icons import find_icons
from pot_designer.importing.spreadsheet.identity import keyed
from pot_designer.importing.spreadsheet.memory import Memory
from pot_designer.importing.spreadsheet.table import Table
from pot_designer.progress import Progress

_MOST_CARDS = 100_000


def deck(
    path: Path,
    table: Table,
    art: Art,
    memory: Memory,
    earlier: Sequence[Row],
    made: Imported,
    progress: Progress,
) -> tuple[list[Card], list[Row]]:
    cards = rows.cards(table, memory, made)
    if not 0 < (total := sum(card.count for card in cards)) <= _MOST_CARDS:
        raise PotError(f"{path} makes {total:,} cards; a deck has from 1 to {_MOST_CARDS:,}.")
    memory.icons = find_icons(cards, art, made)
    looks.colour(cards, table, memory)
    lacking = looks.illustrate(cards, table, art, progress, optional=bool(memory.icons or memory.awaits_art))
    own = table.roles["key"].field if "key" in table.roles else ""
    now = keyed(cards, own, earlier, memory)
    looks.follow_renames(now, earlier, art, memory)
    looks.report_placeholders(now, lacking, made)
    if memory.back or not earlier:
        memory.back = looks.back_picture(now, art) or memory.back
    made.came.update({"cards": total, "kinds of card": len(cards), "pictures": len(art.files)})
    made.left["pictures compressed: the art folder is more than a package holds"] = art.lightened
    memory.file = path.name
    return cards, now


def stored(path: Path, cards: Sequence[Row]) -> str:
    """The deck's CSV."""
    if len((text := written(cards)).encode()) > MAX_SHEET:
        raise PotError(f"The cards of {path} take more than {MAX_SHEET:,} bytes. Split the sheet.")
    return text
