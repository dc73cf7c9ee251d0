"""The fields of a piece: a kind, a family, a sheet or one row of it, pieces from a set, or some copies."""

from dataclasses import replace
from functools import partial
from typing import Any

from pot.model.game import BOX, COMMON
from pot.package.seats import HAND
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms import names, sorts
from pot_designer.editing.forms.common import ANGLE, CORNER, KEY, OUTLINE, PER_SEAT, Sections, only
from pot_designer.editing.forms.editor import Shown
from pot_designer.editing.forms.entry import Entry
from pot_designer.editing.forms.faces import Faces, Look, read_faces, write_faces
from pot_designer.editing.forms.form import Field
from pot_designer.editing.values import unseated


def has_looks(entry: Entry) -> bool:
    """A set says how its pieces look, and copies look like their kind."""
    return not entry.has("set") and not _is_copy(entry)


def _is_copy(entry: Entry) -> bool:
    return entry.path[-2] == "copies"


def _has_key(entry: Entry) -> bool:
    """Under a sheet or a set, a key only picks out what is there."""
    return not (_is_copy(entry) or entry.is_row or entry.inherited("set"))


def _name(entry: Entry) -> Any:
    if entry.own("kinds") or entry.has("each") or entry.own("rows"):
        return "Each kind's own"
    return kind.name if (kind := names.kind_of(entry)) else None


def _places(entry: Entry) -> dict[str, str]:
    return names.AREAS | names.containers(entry) | {BOX: "The box, out of play"}


def _in_area(entry: Entry) -> bool:
    return unseated(str(entry.value("in") or COMMON)) in (COMMON, HAND)


def _put(edit: Edit, entry: Entry, place: Any) -> None:
    """Pieces are repeated for as long as that is only to fill each seat's container."""
    document = entry.document
    was, now = (
        names.is_repeated(Entry(document, ("containers", str(each)))) for each in (entry.value("in"), place)
    )
    entry.write(edit, "in", place)
    if place in (None, *names.AREAS):
        return
    entry.clear(edit, ["at"])
    if now:
        Entry(document, entry.path[:-2] if _is_copy(entry) else entry.path).write(edit, "per-seat", True)
    elif was and not (_is_copy(entry) or _differs_by_seat(entry)):
        entry.clear(edit, ["per-seat"])


def _differs_by_seat(entry: Entry) -> bool:
    return any(
        "{seat" in str(entry.value(key)) for key in ("name", "face", "faces", "back", "fields", "kinds")
    )


def _sides(entry: Entry) -> dict[str, str]:
    sides = {"": "The usual side", "front": "Its front"}
    if (kind := names.kind_of(entry)) and (game := entry.document.game):
        for side, face in enumerate(kind.faces):
            name = game.faces[face].name
            if side == kind.back:
                sides["back"] = "Its back"
            elif name or side:
                sides[name or str(side + 1)] = name or f"Face {side + 1}"
    return sides


def _fields(entry: Entry) -> Shown:
    """A row starts from its cells."""
    kind = names.kind_of(entry) if entry.is_row else None
    return Shown(entry.own("fields"), kind.fields if kind else entry.inherited("fields"))


_SELECTED = "Keys, or fields such as {rank: 7..10}."

PIECE: Sections = {
    "": [
        *only(_has_key, KEY),
        Field("name", "Name", sorts.TEXT, _name, "What players and the log call it.", has_looks),
        Field("count", "Count", sorts.number(0), "1", "How many copies start at each position."),
        *only(
            lambda entry: entry.own("rows"),
            Field("rows", "Sheet", sorts.text(live=False), help="Each row makes a kind.", required=True),
        ),
        *only(
            lambda entry: entry.own("rows") or entry.own("set"),
            Field("only", "Only", sorts.several(names.within, "All of them"), help=_SELECTED),
            Field("except", "Leave out", sorts.several(names.within, "None"), help=_SELECTED),
        ),
        Field(
            "each",
            "One kind for every combination of",
            sorts.table("Field", "Values", "1..3", lists=True),
            when=lambda entry: entry.has("each"),
        ),
    ],
    "At the start": [
        Field("in", "Is in", sorts.choice(_places), COMMON, write=_put),
        Field(
            "at",
            "Position",
            sorts.words("0, 0"),
            help="x, y in mm from the centre; a grid's point, e4; a block, a2..h2; or a list of these.",
            when=_in_area,
        ),
        *only(_in_area, ANGLE),
        Field("shows", "Shows", sorts.choice(_sides)),
        Field("locked", "Locked in place", sorts.FLAG),
        *only(lambda entry: not _is_copy(entry), PER_SEAT),
    ],
    "Body": only(
        has_looks,
        Field("size", "Size", sorts.SIZE, ["63", "88"]),
        OUTLINE,
        replace(CORNER, default=lambda entry: "0" if entry.has("size") else "3.5"),
        Field(
            "board",
            "Board: carries other pieces",
            sorts.FLAG,
            help="It stays beneath them, and can have grids.",
        ),
        Field("die", "Die: is rolled", sorts.FLAG, help="It needs two faces or more."),
    ),
    "Sides": only(
        has_looks,
        Field("faces", "Face", Faces, rivals=("face",), read=read_faces, write=write_faces),
        Field("back", "Back", partial(Look, nothing="None: never hidden")),
    ),
    "Values": only(
        has_looks,
        Field(
            "fields",
            "Fields",
            sorts.table("Field", "Text"),
            help="Text that a face can show: the field cost is written {cost}.",
            read=_fields,
        ),
        Field(
            "marks",
            "Marks",
            sorts.table("Mark", "Starts at", "0"),
            help="Numbers that change in play, such as health.",
        ),
    ),
}
