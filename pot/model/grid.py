"""Grids: named points that attract pieces. The server and the clients snap with this same code."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from math import dist
from typing import TYPE_CHECKING

from pot.model.geometry import Point, Posed, on_board, to_board

if TYPE_CHECKING:
    from shapely import STRtree

# Up to this many points, comparing them all is quicker than asking a tree.
_FEW = 200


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
    angle: float = 0
    """How pieces lie that the set-up deals onto it."""

    def spot(self, point: Point, board: Callable[[int], Posed]) -> Point:
        """Where one of its points lies in the area; `board` finds a board by number."""
        return point if self.board is None else on_board(board(self.board), *point)

    def nearest(self, x: float, y: float) -> tuple[float, str] | None:
        """The distance to the nearest point within reach, and its name."""
        xs, spots, names = self._by_x
        first, last = bisect_left(xs, x - self.reach), bisect_right(xs, x + self.reach)
        if first == last:
            return None
        if last - first > _FEW:
            from shapely import points

            first = int(self._tree.nearest(points(x, y)))
            last = first + 1
        distances = list(map(dist, spots[first:last], repeat((x, y))))
        distance = min(distances)
        return (distance, names[first + distances.index(distance)]) if distance <= self.reach else None

    @cached_property
    def _by_x(self) -> tuple[list[float], list[Point], list[str]]:
        """The points' x, the points and their names, from the left: only a strip is ever within reach."""
        names = sorted(self.points, key=self.points.__getitem__)
        spots = [self.points[name] for name in names]
        return [x for x, _ in spots], spots, names

    @cached_property
    def _tree(self) -> "STRtree":
        # Imported late: shapely and numpy take longer to load than most commands take to run.
        from shapely import STRtree, points

        return STRtree(points(self._by_x[1]))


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
    return *grid.spot(grid.points[name], board), name
