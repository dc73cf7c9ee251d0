"""Writes down where things have been moved, turned and stretched to."""

from collections.abc import Iterator, Mapping
from math import dist, sqrt
from typing import Any

from pot.errors import PotError
from pot.model.game import COMMON
from pot.model.geometry import Point, from_board, to_board, turned
from pot.package.tree import KeyPath
from pot_designer.editing.arranging.entries import Changes, Entries, is_number, is_template, lineage, tidy
from pot_designer.editing.arranging.sizing import resized
from pot_designer.editing.arranging.stage import Box, Pose, Stage, Thing, by_entry, key_and_seat, under
from pot_designer.editing.values import as_list

_NEAR = 0.02


def pair(point: Point | Pose) -> list[float]:
    return [tidy(point[0]), tidy(point[1])]


def spots_in(at: Any) -> list[Any]:
    """The positions, points and blocks that an `at` lists."""
    is_point = isinstance(at, list) and any(map(is_number, at[:2]))
    return [["0", "0"]] if at is None else [at] if is_point else as_list(at)


def joined(spots: list[Any]) -> Any:
    return spots[0] if len(spots) == 1 else spots


class Placing:
    def __init__(self, stage: Stage, entries: Entries) -> None:
        self.stage, self.entries = stage, entries
        self._selection = set(entries.document.selection)

    def changes(self, before: Mapping[Thing, Box]) -> Changes:
        """What says that these things lie as they now do. Raises PotError where a template placed one."""
        changes: Changes = {}
        moved = [thing for thing, box in before.items() if dist(thing.pose[:2], box.pose[:2]) > 0.001]
        for own in by_entry(thing for thing in moved if thing.kind):
            changes |= self.relisted(own[0], {thing.spot: self.spot(thing) for thing in own})
        for thing, box in before.items():
            if thing.grid:
                changes |= self._grid(thing, box)
            elif not thing.kind and thing in moved:
                self.entries.numbers(thing.path, "at")
                changes[self.entries.home(thing.path, "at")] = pair(thing.pose.within(thing.frame))
            if not thing.grid and thing.box[1:] != box[1:]:
                changes |= resized(self.entries, thing, box)
            if turn := tidy(thing.pose.angle - box.pose.angle) % 360:
                path = self._owner(thing.path, "angle")
                angle = sum(self.entries.numbers(path, "angle")) + turn
                changes[self.entries.home(path, "angle")] = tidy(angle % 360)
        return changes

    def riders(self, grid: Thing) -> dict[Thing, str]:
        """The pieces that are placed by the name of one of a grid's points, each with that name."""
        names = {(round(x, 1), round(y, 1)): name for name, (x, y) in grid.spots().items()}
        found = {}
        for thing in self.stage.things:
            name = names.get((round(thing.pose.x, 1), round(thing.pose.y, 1)))
            if name and thing.kind and thing.area == grid.area and self._by_name(thing):
                found[thing] = name
        return found

    def dependants(self, things: list[Thing]) -> set[KeyPath]:
        """The entries of all that is attached to these things, is placed on them or starts in them."""
        stage = self.stage
        things = [*things, *(each for thing in things for each in stage.attached(thing))]
        things += [piece for thing in things if thing.grid for piece in self.riders(thing)]
        places = {thing.name for thing in things if thing.path[0] == "containers"}
        starts = zip(stage.game.starts, stage.origins, strict=True)
        held = {origin.path for start, origin in starts if start.place in places}
        return {thing.path for thing in things} | {self.entries.source(path, "in") or path for path in held}

    def relisted(self, entry: Thing, spots: Mapping[int, Any]) -> Changes:
        """Give some of an entry's positions new values, or drop those for which that is None."""
        path, entries = self._owner(entry.path, "at"), self.entries
        at = entries.value(path, "at")
        if is_template(at) and not self._overrides(path):
            raise entries.by_template(path, "at")
        copies = {each.spot: each for each in self.stage.copies(entry) if each.seat == entry.seat}
        written = spots_in(at)
        if len(written) != len(copies) or is_template(at):
            written = [self.spot(each) for each in copies.values()]
        kept = [each for spot, old in enumerate(written) if (each := spots.get(spot, old)) is not None]
        changes = {entries.home(path, "at"): joined(kept)}
        if entry.area != COMMON and entries.value(path, "in") is None:
            # It was in the private area only because its point is.
            changes[entries.home(path, "in")] = "hand" if entry.seat else entry.area
        return changes

    def spot(self, piece: Thing) -> Any:
        """The name of the point that a piece is on, if that will always find it; or else its position."""
        found = None if piece.is_board else self.stage.attraction(piece, *piece.pose[:2])
        if found and dist(found[2], piece.pose[:2]) < _NEAR and (name := self._name(piece, *found[:2])):
            return name
        return pair(piece.pose.within(piece.frame))

    def stowed(self, piece: Thing, container: Thing) -> Changes:
        """Have an entry's pieces start in a container."""
        path, entries = self._owner(piece.path, "at"), self.entries
        changes = entries.removal(path, "at")
        changes[entries.home(path, "in")] = self._reference(piece, container)
        return changes

    def takes(self, container: Thing, piece: Thing) -> bool:
        game = self.stage.game
        held = game.containers[container.name]
        kinds = (game.kinds[game.starts[number].kind] for number in piece.numbers)
        return (
            held.supply is None
            and not piece.is_board
            and bool(self._reference(piece, container))
            and sum(each.seat == piece.seat for each in self.stage.copies(piece)) == 1
            and all(held.accepts is None or kind.faces[0] in held.accepts for kind in kinds)
        )

    def point_moved(self, grid: Thing, name: str, to: Point) -> Changes:
        """Move a listed point, or add it if there is none of that name."""
        origin = Pose(*self._at(grid), grid.pose.within(grid.frame).angle).out_of(grid.frame)
        is_list = isinstance(self.entries.value(grid.path, "points"), list)
        home = self.entries.home(grid.path, "points")
        return {(*home, int(name) - 1 if is_list else name): [tidy(n, 1) for n in to_board(origin, *to)]}

    def point_removed(self, grid: Thing, name: str) -> Changes:
        if len(grid.points) == 1:
            raise PotError("A grid needs at least one point. To be rid of it, delete the grid.")
        changes = self.set_down([each for each, point in self.riders(grid).items() if point == name])
        home, points = self.entries.home(grid.path, "points"), self.entries.value(grid.path, "points")
        if not isinstance(points, list):
            found = self.entries.find(grid.path, "points", name)
            return changes | {(*home, name): None if found and not self.entries.layer_of(found) else "none"}
        if int(name) == len(points):
            return changes | {(*home, len(points) - 1): None}
        # The later points keep their names, since pieces may start on them.
        return changes | {home: {str(n): each for n, each in enumerate(points, 1) if str(n) != name}}

    def seat_moved(self, index: int, angle: float) -> Changes:
        found = self.entries.find(("seats",)) or ("seats",)
        written = as_list(self.entries.value(("seats",)))
        seats = [*written, *(seat.name for seat in self.stage.game.seats[len(written) : index + 1])]
        own: Any = seats[index] if isinstance(seats[index], dict) else {"name": seats[index]}
        seats[index] = own | {"angle": tidy(angle)}
        return {found: seats}

    def set_down(self, pieces: list[Thing]) -> Changes:
        """Place pieces by position, so that they stay when their points go."""
        changes: Changes = {}
        for own in by_entry(pieces):
            changes |= self.relisted(own[0], {each.spot: pair(each.pose.within(each.frame)) for each in own})
        return changes

    def _owner(self, path: KeyPath, key: str) -> KeyPath:
        """The entry to change: the selected family, if the value is the whole family's."""
        source = self.entries.source(path, key)
        shared = not is_template(self.entries.value(path, key))
        families = (
            each for each in reversed(lineage(path)) if each in self._selection and under(each, source)
        )
        return next(families, path) if shared else path

    def _overrides(self, path: KeyPath) -> bool:
        """Whether an entry is one kind, whose own `at` would leave its family's template as it is."""
        single = all(self.entries.value(path, key) is None for key in ("each", "set"))
        return single and self.entries.find(path, "at") != self.entries.home(path, "at")

    def _by_name(self, piece: Thing) -> bool:
        spots = spots_in(self.entries.value(piece.path, "at"))
        count = sum(each.seat == piece.seat for each in self.stage.copies(piece))
        return any(isinstance(each, str) for each in ([spots[piece.spot]] if len(spots) == count else spots))

    def _reference(self, piece: Thing, place: Thing) -> str:
        """What a piece's entry calls a grid or a container; nothing if some games would lack it."""
        key, seat = key_and_seat(place.name)
        if self.entries.document.get((place.path[0], key)) is None:
            return ""
        if seat in (0, piece.seat):
            return key
        return place.name if not piece.seat and seat <= self.stage.package.seats[0] else ""

    def _name(self, piece: Thing, grid: Thing, name: str) -> str:
        assert grid.grid
        if not (key := self._reference(piece, grid)) or self._varies(grid) or is_template(name):
            return ""
        if piece.turn and not grid.seat:
            # The entry names seat 1's point, which is turned to each of the others.
            wanted = turned(*grid.grid.points[name], -piece.turn)
            if not (nearest := grid.grid.nearest(*wanted)) or nearest[0] > _NEAR:
                return ""
            name = nearest[1]
        shared = any(name in other.points for other in self.stage.grids.values() if other.path != grid.path)
        return f"{key}/{name}" if shared or is_number(name) or "/" in name or ":" in key else name

    def _varies(self, grid: Thing) -> bool:
        """Whether the names of its points depend on the players or the options."""
        for layer in self.entries.every_layer:
            for key in "columns", "rows", "except":
                value = self.entries.document.get((*layer, *grid.path, key))
                if is_template(value) or (layer and value is not None):
                    return True
            if self.entries.document.get(layer + grid.path) == "none":
                return True
        return False

    def _at(self, grid: Thing) -> Point:
        x, y = self.entries.numbers(grid.path, "at") or (0, 0)
        return x, y

    def _grid(self, grid: Thing, before: Box) -> Changes:
        across, down = grid.box.stretch_from(before)
        x, y = to_board(before.pose, *from_board(grid.frame, *self._at(grid)))
        at = pair(to_board(grid.frame, *from_board(grid.pose, x * across, y * down)))
        changes = {self.entries.home(grid.path, "at"): at} if at != pair(self._at(grid)) else {}
        return changes | (dict(self._stretched(grid, across, down)) if (across, down) != (1, 1) else {})

    def _stretched(self, grid: Thing, across: float, down: float) -> Iterator[tuple[KeyPath, Any]]:
        entries, path = self.entries, grid.path
        if (points := entries.value(path, "points")) is not None:
            for key in range(len(points)) if isinstance(points, list) else grid.points:
                point = entries.value(path, "points", key)
                if not all(map(is_number, point)):
                    raise entries.by_template(path, "points")
                yield (
                    entries.home(path, "points", key),
                    pair((float(point[0]) * across, float(point[1]) * down)),
                )
            return
        steps, shifted = entries.numbers(path, "step"), entries.value(path, "hex")
        # One number stands for a regular grid, whose shifted lines lie closer together.
        shape = {"rows": (1, sqrt(3) / 2), "columns": (sqrt(3) / 2, 1)}.get(shifted, (1, 1))
        x, y = steps if len(steps) == 2 else (steps[0] * shape[0], steps[0] * shape[1])
        x, y = x * across, y * (down if grid.box.height > 0.01 else across)
        regular = abs(x / shape[0] - y / shape[1]) < 0.01
        yield entries.home(path, "step"), tidy(x / shape[0]) if regular else pair((x, y))
