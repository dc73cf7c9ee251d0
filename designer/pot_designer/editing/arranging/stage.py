"""A game as it starts, before any shuffle or deal: each thing, with the entry that put it there."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pot.model.game import BOX, COMMON, Kind
from pot.model.geometry import Point, from_board, to_board, turned
from pot.model.grid import Grid, snap
from pot.model.sight import whole_view
from pot.model.state import EVERYONE, Piece
from pot.model.table import Table
from pot.package import Package
from pot.package.tree import KeyPath


class Pose(NamedTuple):
    x: float = 0
    y: float = 0
    angle: float = 0

    def within(self, frame: "Pose") -> "Pose":
        return Pose(*to_board(frame, self.x, self.y), self.angle - frame.angle)

    def out_of(self, frame: "Pose") -> "Pose":
        return Pose(*from_board(frame, self.x, self.y), self.angle + frame.angle)

    def moved(self, dx: float, dy: float) -> "Pose":
        return Pose(self.x + dx, self.y + dy, self.angle)


class Box(NamedTuple):
    """Where a thing lies, and how large it is."""

    pose: Pose
    width: float
    height: float

    def corners(self) -> list[Point]:
        ways = (-1, -1), (1, -1), (1, 1), (-1, 1)
        return [from_board(self.pose, x * self.width / 2, y * self.height / 2) for x, y in ways]

    def covers(self, point: Point) -> bool:
        x, y = to_board(self.pose, *point)
        return abs(x) <= self.width / 2 and abs(y) <= self.height / 2

    def stretch_from(self, earlier: "Box") -> Point:
        """How many times wider and higher it has become. A single row of points has no height."""
        return (
            self.width / earlier.width if earlier.width > 0.01 else 1,
            self.height / earlier.height if earlier.height > 0.01 else 1,
        )


@dataclass(eq=False)
class Thing:
    """A container, a grid, or the pieces that one entry stacks on one spot."""

    path: KeyPath
    seat: int
    """The seat that it was repeated for, or 0."""
    area: str
    box: Box
    turn: float
    """How far it has been turned to face that seat."""
    name: str
    """A container's or a grid's name in the game, or what a piece is called."""
    spot: int = 0
    board: "Thing | None" = None
    numbers: list[int] = field(default_factory=list)
    kind: Kind | None = None
    grid: Grid | None = None
    points: dict[str, Point] = field(default_factory=dict)
    """A grid's, from the centre of its box."""

    @property
    def pose(self) -> Pose:
        return self.box.pose

    @property
    def frame(self) -> Pose:
        """What its `at` and `angle` are measured from."""
        return Pose(angle=self.turn).out_of(self.board.pose if self.board else Pose())

    @property
    def is_board(self) -> bool:
        return bool(self.kind and self.kind.board)

    def put_point(self, name: str, spot: Point) -> None:
        self.points[name] = to_board(self.pose, *spot)

    def spots(self) -> dict[str, Point]:
        """Where in the area a grid's points lie."""
        return {name: from_board(self.pose, *point) for name, point in self.points.items()}


def under(path: KeyPath, ancestor: KeyPath) -> bool:
    return path[: len(ancestor)] == ancestor


def by_entry(things: Iterable[Thing]) -> list[list[Thing]]:
    groups: dict[KeyPath, list[Thing]] = {}
    for thing in things:
        groups.setdefault(thing.path, []).append(thing)
    return list(groups.values())


def key_and_seat(name: str) -> tuple[str, int]:
    key, _, seat = name.partition(":")
    return key, int(seat or 0)


class Stage:
    def __init__(self, package: Package, seats: int, options: Mapping[str, str]) -> None:
        self.package, self.options = package, dict(options)
        self.game = package.game(seats, options)
        self.origins = package.origins(seats, options)
        starts = enumerate(self.game.starts)
        pieces = [Piece(n, s.kind, s.place, s.x, s.y, n, s.angle, s.side, n + 1, s.locked) for n, s in starts]
        self.whole = whole_view(Table(self.game, pieces), EVERYONE)
        """All that any seat would see. A piece's handle is its number plus one."""
        self.pieces: dict[int, Thing] = {}
        """By number, for those that start in an area."""
        self.things = [*self._pieces(), *self._containers(), *self._grids()]
        self.grids = {thing.name: thing for thing in self.things if thing.grid}
        self.containers = {thing.name: thing for thing in self.things if thing.path[0] == "containers"}
        self._copies = {own[0].path: own for own in by_entry(self.things)}
        self._attached: dict[Thing | None, list[Thing]] = {}
        for thing in self.things:
            self._attached.setdefault(thing.board, []).append(thing)

    def copies(self, thing: Thing) -> list[Thing]:
        """All that its entry places, for every seat."""
        return self._copies[thing.path]

    def attached(self, board: Thing) -> list[Thing]:
        return self._attached.get(board, [])

    def kinds(self, path: KeyPath) -> list[Kind]:
        """Those that an entry makes, wherever they start."""
        starts = zip(self.game.starts, self.origins, strict=True)
        numbers = dict.fromkeys(start.kind for start, origin in starts if under(origin.path, path))
        supplied = [kind for kind in self.game.kinds if kind.key == path[-1]]
        return [self.game.kinds[number] for number in numbers] or supplied

    def attraction(self, piece: Thing, x: float, y: float) -> tuple[Thing, str, Point] | None:
        """The grid that would take a piece that is dropped there, with the point's name and place."""
        assert piece.kind
        face = piece.kind.faces[self.game.starts[piece.numbers[-1]].side]
        grids = self.game.grids_for(piece.area, face)
        grids = [grid for grid in grids if grid.board not in piece.numbers]
        if not (found := snap(grids, x, y, self._pose)):
            return None
        grid = next(grid for grid in grids if snap([grid], x, y, self._pose) == found)
        return self.grids[grid.name], found[2], found[:2]

    def put(self, thing: Thing, box: Box) -> list[Thing]:
        """Lay a thing elsewhere, with its twins at the other seats. Returns all that this moves."""
        local, moved = box.pose.within(thing.frame), []
        twins = [each for each in self.copies(thing) if each.spot == thing.spot and each.seat != thing.seat]
        for each in thing, *twins:
            moved += self._put(each, box._replace(pose=local.out_of(each.frame)))
        return moved

    def _put(self, thing: Thing, box: Box) -> list[Thing]:
        before, thing.box = thing.box, box
        across, down = box.stretch_from(before)
        if (across, down) != (1, 1):
            thing.points = {name: (x * across, y * down) for name, (x, y) in thing.points.items()}
        for each in self.attached(thing):
            x, y, angle = each.pose.within(before.pose)
            pose = Pose(x * across, y * down, angle).out_of(box.pose)
            wider, higher = (down, across) if 45 < angle % 180 < 135 else (across, down)
            self._put(each, Box(pose, each.box.width * wider, each.box.height * higher))
        return [thing, *self.attached(thing)]

    def _pose(self, number: int) -> Pose:
        return self.pieces[number].pose

    def _turn(self, area: str, seat: int, board: Thing | None = None) -> float:
        turns = seat and area == COMMON and not (board and board.seat)
        return self.game.seats[seat - 1].angle if turns else 0

    def _pieces(self) -> list[Thing]:
        game, found = self.game, dict[object, Thing]()
        for number, (start, origin) in enumerate(zip(game.starts, self.origins, strict=True)):
            if start.place in game.areas:
                if (key := (origin, start.place, start.x, start.y)) not in found:
                    kind = game.kinds[start.kind]
                    face = game.faces[kind.faces[start.side]]
                    box = Box(Pose(start.x, start.y, start.angle), face.width, face.height)
                    turn = self._turn(start.place, origin.seat)
                    found[key] = Thing(
                        origin.path, origin.seat, start.place, box, turn, kind.name, origin.spot, kind=kind
                    )
                found[key].numbers.append(number)
                self.pieces[number] = found[key]
        return list(found.values())

    def _fixture(self, section: str, name: str, area: str, box: Box, number: int | None) -> Thing:
        (key, seat), board = key_and_seat(name), None if number is None else self.pieces[number]
        box = box._replace(pose=box.pose.out_of(board.pose)) if board else box
        return Thing((section, key), seat, area, box, self._turn(area, seat, board), name, board=board)

    def _containers(self) -> Iterator[Thing]:
        for name, each in self.game.containers.items():
            if name != BOX:
                box = Box(Pose(each.x, each.y, each.angle), each.width, each.height)
                yield self._fixture("containers", name, each.area, box, each.board)

    def _grids(self) -> Iterator[Thing]:
        for grid in self.game.grids:
            upright = {name: turned(*point, -grid.angle) for name, point in grid.points.items()}
            xs, ys = zip(*upright.values(), strict=True)
            x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
            box = Box(Pose(*turned(x, y, grid.angle), grid.angle), max(xs) - min(xs), max(ys) - min(ys))
            thing = self._fixture("grids", grid.name, grid.area, box, grid.board)
            thing.grid = grid
            thing.points = {name: (point[0] - x, point[1] - y) for name, point in upright.items()}
            yield thing
