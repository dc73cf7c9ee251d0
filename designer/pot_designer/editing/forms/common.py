"""Fields that pieces, grids and containers have alike."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pot.package.seats import HAND
from pot.package.tree import KeyPath
from pot_designer.editing.document import Document
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms import sorts
from pot_designer.editing.forms.editor import Shown
from pot_designer.editing.forms.entry import Entry
from pot_designer.editing.forms.form import Field
from pot_designer.editing.renaming import rename

Sections = dict[str, Sequence[Field]]
"""Fields under their headings."""

KEY = Field(
    "",
    "Key",
    sorts.text(live=False),
    help="What the rest of the game calls it. All but the written rules follow a change.",
    when=lambda entry: len(entry.document.selection) == 1,
    required=True,
    read=lambda entry: Shown(entry.path[-1]),
    write=lambda edit, entry, key: rename(edit, entry.path, key),
)
ANGLE = Field("angle", "Angle", sorts.number(-360, 15, "°"), "0", "Degrees clockwise.")
OUTLINE = Field(
    "outline", "Shape", sorts.choice({"rect": "Rectangle", "round": "Round", "hex": "Hexagon"}), "rect"
)
CORNER = Field(
    "corner",
    "Corners",
    sorts.number(0, 0.5, "mm"),
    "0",
    "The radius of its corners.",
    when=lambda entry: entry.value("outline") in (None, "rect"),
)


def seat_colouring(document: Document, path: KeyPath, repeated: bool) -> dict[KeyPath, str]:
    """A new token is red. Repeated, it takes each seat's colour, or nobody could tell whose it is."""
    old, new = ("red", "{seat-colour}") if repeated else ("{seat-colour}", "red")
    face = document.get((*path, "face"))
    plain = isinstance(face, list) and face[:1] == [{"shape": "rect", "fill": old}]
    return {(*path, "face", 0, "fill"): new} if plain else {}


def _repeat(edit: Edit, entry: Entry, value: Any) -> None:
    entry.write(edit, "per-seat", value)
    if entry.inherited("per-seat") is None and entry.value("in") != HAND:
        for path, colour in seat_colouring(entry.document, entry.path, value in (True, "true")).items():
            edit.set(path, colour)


PER_SEAT = Field(
    "per-seat",
    "Repeat for every seat",
    sorts.FLAG,
    lambda entry: "true" if entry.value("in") == HAND else "false",
    "Place it for the first seat: it is turned round the table to the others.",
    write=_repeat,
)


def only(when: Callable[[Entry], object], *fields: Field) -> list[Field]:
    """The fields, with a further condition."""

    def both(field: Field) -> Field:
        return replace(field, when=lambda entry: when(entry) and (not field.when or field.when(entry)))

    return [both(field) for field in fields]
