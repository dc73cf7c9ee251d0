"""The Add menu: all that the palette offers, and a deck from a spreadsheet."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pot_designer.editing import browsing
from pot_designer.editing.adding.offers import ADDITIONS, Addition
from pot_designer.editing.commands.registry import Command

if TYPE_CHECKING:
    from pot_designer.editing.window import DesignWindow

MENU = "&Add"


def _add(addition: Addition, ui: DesignWindow) -> None:
    addition(ui, ui.document, ui.canvas.place(ui.menus.opened_at))


for _text, _addition in ADDITIONS:
    Command(MENU, _text, context=True)(partial(_add, _addition))


@Command(MENU, "Deck from a spreadsheet…", "Ctrl+Shift+I", context=True, tool="import", group=1)
def add_sheet(ui: DesignWindow) -> None:
    browsing.old_file(
        ui, "Add a deck", browsing.SHEETS, lambda file: ui.studio.import_file(file, ui, ui.document)
    )
