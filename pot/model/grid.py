"""Grids: named points that attract pieces. The server and the clients snap with this same code."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import TYPE_CHECKING

from pot.model.geometry import Point, Posed, from_board, to_board

if TYPE_CHECKING:
    from shapely import STRtree

# Up to this many points, comparing them all is quicker than asking a tree.
_FEW = 100


@dataclass(frozen=True)
class Grid:
    """Square, hex and listed grids differ only in how a package lays out their points."""

    name: str
    area: str
    points: dict[str, Point]
    """By name. On the board's own coordinates if the grid is attached to one."""
    reach: float
    """A drop further than this from every point is left where it is."""
    attracts: frozenset[int] | None = None
    """The faces that snap, or None for all but boards. Going by kind would give a face-down piece away."""
    board: int | None = None
    """The number of the piece that the grid moves and turns with."""

    def nearest(self, x: float, y: float) -> tuple[float, str] | None:
        """The distance to the nearest point within reach, and its name."""
        left, top, right, bottom = self._bounds
        if not (left <= x <= right and top <= y <= bottom):
            return None
        names = self._names
        if len(names) > _FEW:
            from shapely import points

            names = [names[self._tree.nearest(points(x, y))]]
        found = min((dist(self.points[name], (x, y)), name) for name in names)
        return found if found[0] <= self.reach else None

    @cached_property
    def _names(self) -> list[str]:
        return list(self.points)

    @cached_property
    def _bounds(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.points.values(), strict=True)
        return min(xs) - self.reach, min(ys) - self.reach, max(xs) + self.reach, max(ys) + self.reach

    @cached_property
    def _tree(self) -> "STRtree":
        # Imported late: shapely and numpy take longer to load than most commands take to run.
        from shapely import STRtree, points

        return STRtree(points(list(self.points.values())))


def snap(
    grids: Iterable[Grid], x: float, y: float, board: Callable[[int], Posed]
) -> tuple[float, float, str] | None:
    """The nearest point that attracts a drop at x, y, with its name; `board` finds a board by number."""
    best: tuple[float, str, Grid] | None = None
    for grid in grids:
        local = (x, y) if grid.board is None else to_board(board(grid.board), x, y)
        if (found := grid.nearest(*local)) and (best is None or found[0] < best[0]):
            best = (*found, grid)
    if best is None:
        return None
    _, name, grid = best
    point = grid.points[name]
    return *(point if grid.board is None else from_board(board(grid.board), *point)), name
