"""The columns that a layer can be bound to, and the menus that offer them."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from pot.package.layers import BRACKETED
from pot.table.theme import menu_text
from pot_designer.editing.forms.choosing import to_colour
from pot_designer.editing.layout.bench import Bench

Suits = Callable[[str], bool]
"""Whether a cell can serve."""

_LOOKED_AT = 300
_NOT_COLUMNS = ("players", "index", "key")


def any_text(cell: str) -> bool:
    return True


def is_colour(cell: str) -> bool:
    return to_colour(cell).isValid()


def offer_columns(menu: QMenu, bench: Bench, suits: Suits, take: Callable[[str], object]) -> None:
    """An item for each column whose cells suit, with a sample. `take` gets its template."""
    if not (card := bench.card):
        return
    scopes = [{**card.scope, **bench.side.fields}, *(each.scope for each in bench.cards[:_LOOKED_AT])]
    offered = False
    for column in sorted(scopes[0], key=lambda name: name in _NOT_COLUMNS):
        cells = [cell for scope in scopes if (cell := scope.get(column, "").strip())]
        if (cells or suits is any_text) and all(map(suits, cells)):
            sample = menu_text(brief(cells[0], 28)) if cells else ""
            menu.addAction(f"{menu_text(column)}\t{sample}", partial(take, f"{{{column}}}"))
            offered = True
    if not offered:
        what = "colours" if suits is is_colour else "pictures' files"
        menu.addAction(f"No column holds {what}").setEnabled(False)


def bracketed(bench: Bench, template: str) -> list[str]:
    """Each `[word]` that the text has on any card."""
    columns = re.findall(r"\{([^{}]*)\}", template)
    texts = "\n".join([template, *(card.scope.get(column, "") for card in bench.cards for column in columns)])
    return list(dict.fromkeys(word[1:-1] for word in BRACKETED.findall(texts) if len(word) <= 42))


def brief(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"
