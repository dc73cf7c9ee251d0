"""The fields of grids and containers."""

from functools import partial
from typing import Any

from pot.model.game import COMMON
from pot.model.geometry import turned
from pot.package.seats import HAND
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms import names, sorts
from pot_designer.editing.forms.common import ANGLE, CORNER, KEY, OUTLINE, PER_SEAT, Sections, only
from pot_designer.editing.forms.editor import Shown
from pot_designer.editing.forms.entry import Entry
from pot_designer.editing.forms.faces import Look
from pot_designer.editing.forms.form import Field
from pot_designer.editing.values import piece_entries, point

_REGULAR = ("columns", "rows", "step", "hex", "except")
_PATTERNS = {
    "square": "Squares",
    "rows": "Hexes in rows",
    "columns": "Hexes in columns",
    "listed": "Listed points",
}
_WHO = sorts.choice({"all": "Everyone", "owner": "Its owner", "nobody": "Nobody"})
_ORDERS = {
    "filo": "The last put in",
    "fifo": "The first put in",
    "z": "The topmost",
    "random": "One at random",
}
_SELECTED = "Keys of pieces, families or sets, or fields such as {suit: hearts}."


def _stand(edit: Edit, entry: Entry, where: Any) -> None:
    board = None if where in (None, *names.AREAS) else where
    entry.write(edit, "in", None if board else where)
    entry.write(edit, "on", board)
    boards = (Entry(entry.document, path) for path, _ in piece_entries(edit.get) if path[-1] == board)
    if any(map(names.is_repeated, boards)):
        entry.write(edit, "per-seat", True)
    if where == HAND:
        Entry(entry.document, (HAND,)).write(edit, "fanned", None)


def _pattern(entry: Entry) -> Shown:
    return Shown("listed" if entry.has("points") else entry.own("hex") or "square")


def _set_pattern(edit: Edit, entry: Entry, pattern: Any) -> None:
    if pattern == "listed":
        if not entry.has("points"):
            entry.write(edit, "points", _points(entry) or [[0, 0]])
            entry.clear(edit, _REGULAR)
        return
    if entry.has("points"):
        for key, value in {"columns": 3, "rows": 3, "step": 40, "points": None}.items():
            entry.write(edit, key, value)
    entry.write(edit, "hex", None if pattern == "square" else pattern)


def _points(entry: Entry) -> dict[str, Any]:
    """Where a regular grid's points are, from its own centre and before it is turned."""
    game, key = entry.document.game, entry.path[-1]
    if not game or not (grid := next((each for each in game.grids if each.name in (key, f"{key}:1")), None)):
        return {}
    own = point([entry.own("angle"), "0"])[0]
    left, top = turned(*point(entry.own("at")), grid.angle - own)
    points = {name: turned(x - left, y - top, -grid.angle) for name, (x, y) in grid.points.items()}
    return {name: [round(x, 2), round(y, 2)] for name, (x, y) in points.items()}


def _label(entry: Entry) -> str:
    words = str(entry.path[-1]).replace("-", " ")
    return words[:1].upper() + words[1:]


def _room(entry: Entry) -> list[str] | None:
    key, game = entry.path[-1], entry.document.game
    found = game and (game.containers.get(str(key)) or game.containers.get(f"{key}:1"))
    return [f"{found.width:g}", f"{found.height:g}"] if found else None


def _owners(entry: Entry) -> dict[str, str]:
    seats = entry.document.game.seats if entry.document.game else ()
    usual = "The seat that it is for" if names.is_repeated(entry) else "Nobody"
    return {"": usual} | {str(number): seat.name for number, seat in enumerate(seats, 1)}


def _order(entry: Entry) -> Shown:
    return Shown("filo" if entry.own("order") == "lifo" else entry.own("order"), "filo")


_PLACE = [
    Field(
        "on",
        "Stands on",
        sorts.choice(lambda entry: names.AREAS | names.boards(entry)),
        help="On a board, it moves and turns with that board.",
        rivals=("in",),
        read=lambda entry: Shown(entry.own("on") or entry.own("in"), COMMON),
        write=_stand,
    ),
    Field("at", "Position", sorts.POINT, ["0", "0"], "From the centre of what it stands on."),
    ANGLE,
    PER_SEAT,
]

GRID: Sections = {
    "": [
        KEY,
        Field("hex", "Pattern", sorts.choice(_PATTERNS), required=True, read=_pattern, write=_set_pattern),
        *only(
            lambda entry: not entry.has("points"),
            Field("columns", "Columns", sorts.words(), help="How many, or their names: A..H.", required=True),
            Field(
                "rows", "Rows", sorts.words("One"), help="How many, or their names from the far edge: 1..8."
            ),
            Field(
                "step",
                "Spacing",
                sorts.numbers("across", "down", one=True, low=1, unit="mm"),
                help="The distance between neighbours.",
                required=True,
            ),
            Field("except", "Leave out", sorts.words("None"), help="Points or blocks: c3, a1..b2."),
        ),
        Field(
            "points",
            "Points",
            sorts.table("Name", "x, y", "0, 0", lists=True),
            when=lambda entry: entry.has("points"),
            required=True,
        ),
    ],
    "Place": _PLACE,
    "Snapping": [
        Field("attracts", "Attracts", sorts.several(names.selectable, "All but boards"), help=_SELECTED),
        Field(
            "reach",
            "Reach",
            sorts.number(0, unit="mm", hint="To a cell's corner"),
            lambda entry: "30" if entry.has("points") else None,
            "A piece that is dropped further from every point stays where it is.",
        ),
    ],
}

CONTAINER: Sections = {
    "": [KEY, Field("label", "Name", sorts.TEXT, _label, "What players see.")],
    "Pieces": [
        Field(
            "supply",
            "Supply of",
            sorts.choice(lambda entry: {"": "Nothing"} | names.kinds(entry)),
            help="A piece that it never runs out of.",
            rivals=("accepts", "refill"),
        ),
        *only(
            lambda entry: not entry.has("supply"),
            Field("accepts", "Accepts", sorts.several(names.selectable, "Everything"), help=_SELECTED),
            Field("order", "A draw takes", sorts.choice(_ORDERS), read=_order),
            Field(
                "refill",
                "Refill from",
                sorts.choice(lambda entry: {"": "Nowhere"} | names.containers(entry)),
                help="It is shuffled into this one when a draw finds this one empty.",
            ),
        ),
        Field(
            "facing", "Pieces land", sorts.choice({"": "As they are", "up": "Face up", "down": "Face down"})
        ),
    ],
    "Players": [
        Field("owner", "Owner", sorts.choice(_owners)),
        Field("draw", "May draw", _WHO, "all"),
        Field("look", "May look", _WHO, "all", "Who may look through it."),
    ],
    "Place": _PLACE,
    "Body": [
        Field(
            "size", "Size", sorts.SIZE, _room, "Unless you say, that of the largest piece that it accepts."
        ),
        OUTLINE,
        CORNER,
        Field("background", "Background", partial(Look, nothing="None")),
    ],
}

ANYTHING: Sections = {"": [ANGLE, *only(lambda entry: entry.path[-2] != "copies", PER_SEAT)]}
"""What is left when things of different sorts are selected together."""
