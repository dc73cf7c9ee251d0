"""Each thing that can be added, declared once for the Add menu and the palette."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QWidget

from pot.package.sources import installed
from pot.table.theme import menu_text
from pot_designer.editing.adding import things
from pot_designer.editing.adding.files import Meant, add_files
from pot_designer.editing.adding.placing import At, Placer, placing
from pot_designer.editing.adding.sets import add_from_set
from pot_designer.editing.browsing import chosen, near
from pot_designer.editing.document import Document
from pot_designer.editing.forms.art import choose_picture, picture_filter

Addition = Callable[[QWidget, Document, At], None]


class Offer(NamedTuple):
    key: str
    text: str
    help: str
    add: Addition


def _made(key: str, text: str, help: str, make: Callable[[Placer], None]) -> Offer:
    def add(parent: QWidget, document: Document, at: At) -> None:
        with placing(document, f"Add {text[0].lower()}{text[1:]}", at) as placer:
            make(placer)

    return Offer(key, text, help, add)


def _piece(key: str, help: str) -> Offer:
    return _made(key, key.capitalize(), help, partial(things.piece, key))


def _files(meant: Meant, parent: QWidget, document: Document, at: At) -> None:
    if meant:
        files = [file] if (file := choose_picture(parent, f"Choose a {meant}")) else []
    else:
        start = str(near(parent))
        names, _ = QFileDialog.getOpenFileNames(parent, "Choose pictures", start, picture_filter())
        files = [Path(name) for name in names]
    if files:
        add_files(parent, document, [chosen(parent, files[0]), *files[1:]], at, meant)


def _folder(parent: QWidget, document: Document, at: At) -> None:
    if folder := QFileDialog.getExistingDirectory(parent, "Choose a folder of cards", str(near(parent))):
        add_files(parent, document, [chosen(parent, folder)], at)


def from_set(name: str, only: str | None = None, text: str = "") -> Offer:
    text = text or f"{name.capitalize()} set"
    return _made(
        only or name, text, f"Add {text}" if only else "The whole set.", partial(add_from_set, name, only)
    )


_FITTED = "It is fitted to the selected board, if there is one."
OWN = [
    _piece("card", "A card with a title, a text and a back."),
    _piece("token", "A round piece in one colour."),
    _piece("board", "It stays beneath other pieces, and carries them."),
    _piece("die", "A die whose faces you can change."),
    _piece("counter", "It shows a number that players change."),
    _made("squares", "Square grid", _FITTED, things.square_grid),
    _made("hexes", "Hex grid", _FITTED, things.hex_grid),
    _made("points", "Listed points", f"A grid with points where you like. {_FITTED}", things.listed_grid),
    _made("deck", "Deck", "An empty, face-down pile that is shuffled at the start.", things.deck),
    _made("discards", "Discard pile", "Cards land in it face up.", things.discard_pile),
    _made("row", "Row of cards", "A grid with room for five, such as a market.", things.card_row),
    _made("bag", "Bag", "Pieces come out of it at random.", things.bag),
    _made("supply", "Supply", "It never runs out of the selected piece, or else of coins.", things.supply),
    Offer("pictures", "Pictures…", "A piece from each picture.", partial(_files, "")),
    Offer("map", "Board from a picture…", "A board in the picture's proportions.", partial(_files, "board")),
    Offer("folder", "Folder of cards…", "A deck. 'back' is its back, and 'goblin x3' three cards.", _folder),
    Offer("sheet", "Sprite sheet…", "A piece from each cell of one picture.", partial(_files, "sheet")),
]
SETS = [from_set(name) for name in sorted(installed("pot.sets"))]

ADDITIONS: list[tuple[str, Addition]] = [(menu_text(offer.text), offer.add) for offer in OWN + SETS]
