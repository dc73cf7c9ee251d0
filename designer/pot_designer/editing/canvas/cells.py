"""The outlines of a grid's cells, for the editor to show and for a board to bear."""

from itertools import pairwise
from math import cos, radians, sin

from pot.errors import PotError
from pot.model.geometry import Point, from_board, to_board
from pot_designer.editing.arranging.entries import Entries
from pot_designer.editing.arranging.stage import Thing
from pot_designer.editing.edit import Edit
from pot_designer.editing.values import as_list

_LINES = "-grid-lines.svg"
_RING = [(4 * cos(radians(angle)), 4 * sin(radians(angle))) for angle in range(0, 360, 15)]
"""For a listed point, which has no cell."""


def cell_of(entries: Entries, grid: Thing) -> list[Point]:
    """The outline of one cell of a regular grid, which is what has to match the board's picture."""
    if entries.value(grid.path, "points") is not None:
        return []
    across, down = (_least_gap([point[axis] for point in grid.points.values()]) for axis in (0, 1))
    across, down = across or down, down or across
    match entries.value(grid.path, "hex"):
        case "rows":
            reach, start = (across / cos(radians(30)), down / 1.5), 30
        case "columns":
            reach, start = (across / 1.5, down / cos(radians(30))), 0
        case _:
            return [(x * across / 2, y * down / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return [(reach[0] * cos(radians(a)), reach[1] * sin(radians(a))) for a in range(start, 360, 60)]


def draw_on_board(edit: Edit, entries: Entries, board: Thing, grids: list[Thing]) -> None:
    """As a layer of its face, in place of any earlier drawing, so that it is printed too."""
    if (face := entries.value(board.path, "face")) is None:
        raise PotError("A grid can be drawn only on a board that has one face.")
    named = isinstance(face, dict) and "layers" in face
    layers = as_list(face["layers"] if named else face)
    if isinstance(face, dict) and not named and "name" in face:
        named, layers = True, [{key: each for key, each in face.items() if key != "name"}]
        face = {"name": face["name"]}
    file = f"art/{board.path[-1]}{_LINES}".lower()
    edit.write_file(file, _picture(entries, board, grids).encode())
    if {"image": file} not in layers:
        layers = [*(each for each in layers if not _is_lines(each)), {"image": file}]
        edit.set(entries.home(board.path, "face"), face | {"layers": layers} if named else layers)


def _is_lines(layer: object) -> bool:
    return isinstance(layer, dict) and str(layer.get("image")).endswith(_LINES)


def _picture(entries: Entries, board: Thing, grids: list[Thing]) -> str:
    outlines = []
    for grid in grids:
        cell = cell_of(entries, grid) or _RING
        for x, y in grid.points.values():
            corners = (to_board(board.pose, *from_board(grid.pose, x + dx, y + dy)) for dx, dy in cell)
            outlines.append(f"M{'L'.join(f'{left:.2f} {top:.2f}' for left, top in corners)}Z")
    width, height = board.box.width, board.box.height
    # Dark on light, so that it shows on any board.
    strokes = "".join(
        f'<path d="{"".join(outlines)}" stroke="{ink}" stroke-opacity="{strength}" stroke-width="{line}"/>'
        for ink, strength, line in (("#fff", 0.35, 1.4), ("#000", 0.6, 0.6))
    )
    view = f"{-width / 2:g} {-height / 2:g} {width:g} {height:g}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" fill="none">{strokes}</svg>\n'


def _least_gap(lengths: list[float]) -> float:
    lengths = sorted(set(lengths))
    return min((b - a for a, b in pairwise(lengths) if b - a > 0.01), default=0)
