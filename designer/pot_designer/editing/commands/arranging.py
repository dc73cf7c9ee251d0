"""Commands that move the selection, line it up, and repeat it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pot.package.tree import KeyPath
from pot_designer.editing.arranging.clipboard import copyable
from pot_designer.editing.arranging.entries import Changes, Entries
from pot_designer.editing.arranging.moving import aligned, distributed
from pot_designer.editing.arranging.ordering import reorder
from pot_designer.editing.arranging.stage import Thing
from pot_designer.editing.canvas.cells import draw_on_board
from pot_designer.editing.commands.editing import entries
from pot_designer.editing.commands.registry import Command, as_at_table
from pot_designer.editing.forms.common import seat_colouring
from pot_designer.editing.values import is_on

if TYPE_CHECKING:
    from pot_designer.editing.window import DesignWindow

MENU = "A&rrange"


def _any(ui: DesignWindow) -> bool:
    return bool(ui.desk.selected)


def _several(least: int, ui: DesignWindow) -> bool:
    return len(ui.desk.leaders) >= least


def _align(axis: int, side: float, ui: DesignWindow) -> None:
    ui.desk.arrange("Align", lambda move: move.to(aligned(move.start, axis, side)))


def _distribute(axis: int, ui: DesignWindow) -> None:
    ui.desk.arrange("Distribute", lambda move: move.to(distributed(move.start, axis)))


def _turn(angle: float, ui: DesignWindow) -> None:
    ui.desk.arrange("Rotate", lambda move: move.turn(angle), merge="turn")


def _nudge(dx: float, dy: float, ui: DesignWindow) -> None:
    desk = ui.desk
    if (grid := desk.listed_grid) and (name := desk.point) in grid.points:
        x, y = grid.spots()[name]
        placing = desk.placing()
        if desk.write(f"Move point {name}", lambda: placing.point_moved(grid, name, (x + dx, y + dy)), name):
            grid.put_point(name, (x + dx, y + dy))
    else:
        desk.arrange("Nudge", lambda move: move.by(dx, dy), merge="nudge")


for _axis, _names in enumerate((("left", "centres", "right"), ("top", "middles", "bottom"))):
    for _side, _name in zip((0, 0.5, 1), _names, strict=True):
        Command(
            f"{MENU}/&Align",
            f"Align {_name}",
            enabled=partial(_several, 1 if _side == 0.5 else 2),
            tool=_name,
            context=True,
        )(partial(_align, _axis, _side))

for _axis, _name in enumerate(("across", "down")):
    Command(
        f"{MENU}/&Distribute", f"Distribute {_name}", enabled=partial(_several, 3), tool=_name, context=True
    )(partial(_distribute, _axis))

for _text, _key, _angle in (
    (*as_at_table("rotate_left", "Shift+R"), -90),
    (*as_at_table("rotate_right", "R"), 90),
    ("Rotate left by 15°", "[", -15),
    ("Rotate right by 15°", "]", 15),
):
    Command(f"{MENU}/&Rotate", _text, _key, _any, scope="canvas", context=True)(partial(_turn, _angle))

for _length, _shift in (1, ""), (10, "Shift+"):
    for _key, _dx, _dy in ("Left", -1, 0), ("Right", 1, 0), ("Up", 0, -1), ("Down", 0, 1):
        Command(f"{MENU}/&Nudge", f"{_key} {_length} mm", _shift + _key, _any, scope="canvas", group=_length)(
            partial(_nudge, _dx * _length, _dy * _length)
        )


def _pieces(ui: DesignWindow) -> list[KeyPath]:
    return [path for path in entries(ui) if path[0] == "pieces"]


@Command(MENU, *as_at_table("to_front"), enabled=_pieces, scope="canvas", context=True, group=1)
def to_front(ui: DesignWindow) -> None:
    with ui.document.editing("Bring to front") as edit:
        for path in _pieces(ui):
            reorder(edit, path, last=True)


@Command(MENU, *as_at_table("to_back"), enabled=_pieces, scope="canvas", context=True, group=1)
def to_back(ui: DesignWindow) -> None:
    with ui.document.editing("Send to back") as edit:
        for path in _pieces(ui):
            reorder(edit, path, last=False)


def _repeated(ui: DesignWindow) -> bool:
    written, paths = Entries(ui.document), entries(ui)[:50]
    return bool(paths) and all(is_on(written.value(path, "per-seat")) for path in paths)


@Command(MENU, "Repeat for &every seat", "Ctrl+G", entries, _repeated, tool="seats", context=True, group=2)
def repeat(ui: DesignWindow) -> None:
    placing, ending = ui.desk.placing(), _repeated(ui)
    changes: Changes = {}
    for path in copyable([*entries(ui), *placing.dependants(ui.desk.selected)]):
        entry = path[:-2] if len(path) > 2 and path[-2] == "copies" else path
        written = placing.entries
        changes |= written.removal(entry, "per-seat") if ending else {written.home(entry, "per-seat"): True}
        changes |= seat_colouring(ui.document, entry, not ending)
    ui.desk.write("Stop repeating" if ending else "Repeat for every seat", lambda: changes)


@Command(
    MENU,
    "Add &points by clicking",
    "P",
    lambda ui: ui.desk.listed_grid,
    lambda ui: ui.desk.adding_points,
    scope="canvas",
    tool="points",
    context=True,
    group=2,
)
def add_points(ui: DesignWindow) -> None:
    ui.desk.add_points(not ui.desk.adding_points)
    ui.canvas.setFocus()


def _ruled_board(ui: DesignWindow) -> Thing | None:
    return thing.board if (thing := ui.desk.only) and thing.grid and not ui.document.faults else None


@Command(MENU, "Draw the &grid on its board", "L", _ruled_board, scope="canvas", context=True, group=2)
def draw_grid(ui: DesignWindow) -> None:
    ui.document.settle()
    if board := _ruled_board(ui):
        grids = [thing for thing in ui.desk.things if thing.grid and thing.board is board]
        with ui.document.editing("Draw the grid") as edit:
            draw_on_board(edit, Entries(ui.document), board, grids)
            ui.say("Players will see these lines. Draw them again if you change the grid.")
