"""The table and the private areas, sized to what is on them unless the package says otherwise."""

from collections.abc import Iterator
from math import ceil, hypot

from pot.model.game import COMMON, Area, Game, hand
from pot.model.geometry import Point, from_board, turned
from pot.package.layers import OUTLINES
from pot.package.values import Value

_MARGIN = 15
_LEAST_TABLE = (400, 240)
_LEAST_HAND = (600, 120)


def read_areas(root: Value, game: Game) -> dict[str, Area]:
    """`game` has everything but its areas."""
    table, private = root["table"], root["hand"]
    table.allow(("size", "outline", "colour"))
    private.allow(("size", "fanned", "colour"))
    outline, colour = table["outline"].choice(OUTLINES, "rect"), table["colour"].colour(Area.colour)
    common: list[Point] = []
    held: list[Point] = []
    hands = {hand(seat): seat for seat in range(1, len(game.seats) + 1)}
    for place, corner in _corners(game):
        if place == COMMON or place in hands:
            (common if place == COMMON else held).append(corner)
    size = _around(common, _LEAST_TABLE)
    if outline != "rect":
        # A hexagon's sides are nearer to its centre than its corners are.
        radius = max((hypot(*corner) for corner in common), default=0) * (1.16 if outline == "hex" else 1)
        across = max(2 * ceil(radius + _MARGIN), _LEAST_TABLE[0])
        size = across, round(across * 0.866) if outline == "hex" else across
    areas = {COMMON: Area(COMMON, *table["size"].size(size), outline=outline, colour=colour)}
    furnished = any(grid.area in hands for grid in game.grids) or any(
        container.area in hands for container in game.containers.values()
    )
    fanned = private["fanned"].flag(not furnished)
    if fanned and furnished:
        private["fanned"].fault("a fanned hand cannot have grids or containers")
    size, colour = private["size"].size(_around(held, _LEAST_HAND)), private["colour"].colour(colour)
    return areas | {name: Area(name, *size, seat, fanned, colour=colour) for name, seat in hands.items()}


def _around(corners: list[Point], least: Point) -> Point:
    width, height = (
        2 * ceil(max((abs(each[axis]) for each in corners), default=0) + _MARGIN) for axis in (0, 1)
    )
    return max(width, least[0]), max(height, least[1])


def _corners(game: Game) -> Iterator[tuple[str, Point]]:
    containers = game.containers
    for start in {start for start in game.starts if start.place not in containers}:
        face = game.faces[game.kinds[start.kind].faces[start.side]]
        for corner in _box(face.width, face.height):
            yield start.place, from_board(start, *corner)
    for each in game.containers.values():
        for corner in _box(each.width, each.height):
            x, y = turned(*corner, each.angle)
            yield each.area, _on_area(game, each.board, each.x + x, each.y + y)
    for grid in game.grids:
        if grid.points:
            xs, ys = zip(*grid.points.values(), strict=True)
            # A grid on a board has the board for its margin.
            room = min(grid.reach, 50) if grid.board is None else 0
            for x in (min(xs) - room, max(xs) + room):
                for y in (min(ys) - room, max(ys) + room):
                    yield grid.area, _on_area(game, grid.board, x, y)


def _box(width: float, height: float) -> list[Point]:
    return [(x * width / 2, y * height / 2) for x in (-1, 1) for y in (-1, 1)]


def _on_area(game: Game, board: int | None, x: float, y: float) -> Point:
    return (x, y) if board is None else from_board(game.starts[board], x, y)
