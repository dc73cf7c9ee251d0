"""Numbers a game's places. A grid's rows have a gap after each, so that a line is found by shifting bits."""

from collections.abc import Mapping
from typing import NamedTuple

from pot.model.game import BOX, COMMON, Container, Game
from pot.model.grid import Grid
from pot.rules.written.kinds import BACKED, BOUND, DOWN, OWNER, OWNER_AT, SHOWN, spelt
from pot.rules.written.world import OWNED

DIRECTIONS = ("", "up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left")
"""As seat 1 sees the table. A direction is an index into this."""
_BANDED = 400
_VECTORS = {
    "": {1: (0, 1), 2: (1, 1), 3: (1, 0), 4: (1, -1), 5: (0, -1), 6: (-1, -1), 7: (-1, 0), 8: (-1, 1)},
    "rows": {2: (1, 1), 3: (1, 0), 4: (0, -1), 6: (-1, -1), 7: (-1, 0), 8: (0, 1)},
    "columns": {1: (0, 1), 2: (1, 1), 4: (1, 0), 5: (0, -1), 6: (-1, -1), 8: (-1, 0)},
}


class Lattice(NamedTuple):
    """What a package knows of a grid, and the model does not."""

    cells: Mapping[str, tuple[int, int]]
    """Each point's column from the left, and its row from the far edge."""
    hex: str = ""
    """`rows` or `columns`."""

    def straightened(self) -> dict[str, tuple[int, int]]:
        """From 0, with y upwards. Hexagons are slanted, so that a direction is the same step everywhere."""
        rows, columns = self.hex == "rows", self.hex == "columns"
        cells = {name: (x - rows * (y // 2), columns * (x // 2) - y) for name, (x, y) in self.cells.items()}
        left, low = (min(each) for each in zip(*cells.values(), strict=True))
        return {name: (x - left, y - low) for name, (x, y) in cells.items()}

    @property
    def room(self) -> tuple[int, int]:
        """The width and the height that it is numbered in."""
        right, high = (max(each) for each in zip(*self.straightened().values(), strict=True))
        return right + 2, high + 1


class Family(NamedTuple):
    """The places that go by one name."""

    type: str
    copies: tuple[int, ...]
    """By seat, from nobody: a place, or a grid's points. All are the same unless it is repeated for each."""
    mask: int


def rotated(direction: int, angle: float) -> int:
    """Clockwise, by the nearest quarter turn."""
    return (direction - 1 + 2 * round(angle / 90)) % 8 + 1


class Places:
    def __init__(self, game: Game, lattices: Mapping[str, Lattice]) -> None:
        self._game = game
        self.first = OWNED + len(game.seats) + 1
        self.spots = [""] * self.first
        """By number. A gap has none."""
        self.grids: dict[str, int] = {}
        self.axes: list[tuple[int, tuple[int, ...]]] = []
        """The points of each grid, and how far apart the numbers along its lines are."""
        self.steps: list[dict[int, int]] = [{} for _ in DIRECTIONS]
        """By direction, the point that is next to each."""
        self.sides: dict[int, int] = {}
        """The points that share an edge with each."""
        self.cells: dict[int, tuple[int, int]] = {}
        """Column and row, from 1."""
        self.owners: dict[int, int] = {}
        """Whose a piece becomes by being put there. A shared point leaves it as it is."""
        self.keepers: dict[int, int] = {}
        """The only seat that sees a private place."""
        for grid in sorted(game.grids, key=lambda grid: grid.name):
            self._add_grid(grid, lattices[grid.name])
        self.points = sum(self.grids.values())
        points = sorted(self.cells) if len(self.cells) <= _BANDED else []
        self.bands = [sum(1 << point for point in points[at : at + 8]) for at in range(0, len(points), 8)]
        """The points by eights, so that a table can list any of them at once. Huge grids have none."""
        self.containers: dict[int, Container] = {}
        for spot in sorted({*game.areas, *game.containers}):
            place, container = len(self.spots), game.containers.get(spot)
            self.spots.append(spot)
            self.containers |= {place: container} if container else {}
            self.keepers |= {place: game.private[spot]} if spot in game.private else {}
            self.owners[place] = container.owner if container else game.areas[spot].seat
        self.numbers = {spot: place for place, spot in enumerate(self.spots) if spot}
        self.all = list(self.numbers.values())
        self.anywhere = sum(1 << place for place in self.all)
        self.box, self.table = self.numbers[BOX], self.numbers[COMMON]
        self.hands = {self.numbers[area] for area in game.areas if area != COMMON}
        self.secluded = sum(1 << place for place in self.keepers.keys() - self.hands)
        """The points and the containers within private areas."""
        containers = self.containers.items()
        self.supplies = {place for place, each in containers if each.supply is not None}
        self.unordered = {
            *self.hands,
            self.box,
            *(place for place, each in containers if each.order == "random"),
        }
        """They are kept sorted, so that equal positions are equal states."""
        self.queues = {place for place, each in containers if each.order == "fifo"}
        self.plain = {*self.all} - {*self.supplies, *self.unordered, *self.queues, self.table}
        self.trays = self.plain - self.cells.keys()
        self.facings = {place: each.facing == "down" for place, each in containers if each.facing}
        self.facings |= dict.fromkeys((*self.hands, self.box), False)
        self.families = self._families()

    def landed(self, token: int, source: int, place: int, down: bool = False) -> int:
        """A piece lands face up, unless it is told otherwise, or only goes from point to point."""
        if not token & BOUND and place in self.owners:
            token = token & ~OWNER | self.owners[place] << OWNER_AT
        if token & BACKED:
            stays = token & DOWN and source in self.cells and place in self.cells
            return token & ~(SHOWN | DOWN) | DOWN * self.facings.get(place, down or bool(stays))
        return token & ~SHOWN if token & SHOWN else token

    def label(self, place: int) -> str:
        if place in self.containers:
            return self.containers[place].label
        if place in self.hands:
            return f"{self._game.seats[self.keepers[place] - 1].name}'s hand"
        grid, _, point = self.spots[place].partition("/")
        return point or (f"the {grid}" if place else "nowhere")

    def _add_grid(self, grid: Grid, lattice: Lattice) -> None:
        game, base, (width, height) = self._game, len(self.spots), lattice.room
        cells = lattice.straightened()
        numbers = {(x, y): base + y * width + x for x, y in cells.values()}
        angle = grid.angle + (0 if grid.board is None else game.starts[grid.board].angle)
        vectors, near = _VECTORS[lattice.hex], max(row for _, row in lattice.cells.values())
        self.spots += [""] * (width * height)
        for name, (x, y) in cells.items():
            place, (column, row) = numbers[x, y], lattice.cells[name]
            self.spots[place], self.sides[place] = f"{grid.name}/{name}", 0
            self.cells[place] = column + 1, near - row + 1
            for direction, (across, up) in vectors.items():
                if other := numbers.get((x + across, y + up)):
                    self.steps[rotated(direction, angle)][place] = other
                    self.sides[place] |= bool(lattice.hex or direction % 2) << other
            if keeper := game.private.get(grid.area):
                self.keepers[place] = keeper
            if owner := keeper or _seat_of(grid.name):
                self.owners[place] = owner
        self.grids[grid.name] = sum(1 << place for place in numbers.values())
        shifts = {abs(across + up * width) for across, up in vectors.values()}
        self.axes.append((self.grids[grid.name], tuple(shifts)))

    def _families(self) -> dict[str, Family]:
        copies: dict[tuple[str, str], dict[int, int]] = {}
        holders = {spot: place for spot, place in self.numbers.items() if place not in self.cells}
        for sort, named in ("points", self.grids), ("place", holders):
            for name, value in named.items():
                copies.setdefault((spelt(name.partition(":")[0]), sort), {})[_seat_of(name)] = value
        seats = range(len(self._game.seats) + 1)
        return {
            name: Family(
                sort,
                tuple(values.get(seat, values.get(0, 0)) for seat in seats),
                sum(value if sort == "points" else 1 << value for value in values.values()),
            )
            for (name, sort), values in copies.items()
        }


def _seat_of(name: str) -> int:
    return int(name.partition(":")[2] or 0)
