"""Where a game's spots are. Under rules no board moves, so they stay where the package puts them."""

from functools import cached_property
from typing import NamedTuple

from pot.model.game import Game
from pot.model.grid import snap


class Point(NamedTuple):
    area: str
    x: float
    y: float
    angle: float


class Spots:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.points: dict[str, Point] = {}
        self.rows: dict[str, list[str]] = {}
        """Each grid's points, in order."""
        for grid in game.grids:
            row = self.rows[grid.name] = [f"{grid.name}/{name}" for name in grid.points]
            angle = 0 if game.upright else grid.angle
            for spot, point in zip(row, grid.points.values(), strict=True):
                self.points[spot] = Point(grid.area, *grid.spot(point, game.starts.__getitem__), angle)

    def at(self, place: str, x: float, y: float) -> str:
        """The spot of a piece that lies so. Empty for one that is loose on the table."""
        if spot := self._by_position.get((place, round(x, 1), round(y, 1))):
            return spot
        return place if place in self.game.containers or place in self.game.private else ""

    def near(self, area: str, face: int, x: float, y: float) -> str:
        """The spot that a piece with this face would land on."""
        found = snap(self.game.grids_for(area, face), x, y, self.game.starts.__getitem__)
        return self.at(area, *(found[:2] if found else (x, y)))

    @cached_property
    def _by_position(self) -> dict[tuple[str, float, float], str]:
        points = reversed(self.points.items())
        return {(area, round(x, 1), round(y, 1)): spot for spot, (area, x, y, _) in points}
