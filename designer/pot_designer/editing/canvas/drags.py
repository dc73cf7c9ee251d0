"""One class for each thing that a drag can do. Points are in the area's millimetres."""

from math import atan2, degrees, hypot
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF

from pot.model.geometry import MAX_LENGTH, Point, from_board, to_board
from pot.package.limits import MAX_SIZE
from pot_designer.editing.arranging.entries import Entries, tidy
from pot_designer.editing.arranging.sizing import sized_entry
from pot_designer.editing.arranging.stage import Box, Pose, Thing
from pot_designer.editing.canvas.desk import Desk
from pot_designer.editing.canvas.handles import Handle
from pot_designer.editing.canvas.overlay import Overlay

_GUIDE_PIXELS = 5


class Pointer(NamedTuple):
    at: Point
    scale: float
    shift: bool = False
    free: bool = False
    """Alt is held, so nothing snaps."""

    def rounded(self, length: float) -> float:
        """To what can be told apart at this zoom."""
        return round(length, 0 if self.scale < 5 and not self.free else 1)

    def stepped(self, angle: float) -> float:
        step = 1 if self.free else 15
        return round(angle / step) * step % 360


class Drag:
    """Making one raises PotError if it could not be written down."""

    def __init__(self, desk: Desk, overlay: Overlay) -> None:
        self.desk, self.overlay = desk, overlay

    def move(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass

    def cancel(self) -> None:
        pass


class Band(Drag):
    def __init__(self, desk: Desk, overlay: Overlay, start: Pointer) -> None:
        super().__init__(desk, overlay)
        self._start, self._kept = QPointF(*start.at), desk.leaders if start.shift else []

    def move(self, pointer: Pointer) -> None:
        self.overlay.band = QRectF(self._start, QPointF(*pointer.at)).normalized()

    def finish(self) -> None:
        def caught(thing: Thing) -> bool:
            spots = thing.box.corners() if thing.is_board or thing.grid else [thing.pose[:2]]
            return all(self.overlay.band.contains(*spot) for spot in spots)

        # Backwards, so that of a thing's copies the first seat's leads.
        self.desk.pick([*self._kept, *reversed(list(filter(caught, self.desk.things)))])


class Arranging(Drag):
    verb = ""

    def __init__(self, desk: Desk, overlay: Overlay) -> None:
        super().__init__(desk, overlay)
        self.moving = desk.move()

    def finish(self) -> None:
        self.desk.finish(self.moving, self.verb)

    def cancel(self) -> None:
        self.moving.cancel()


class Carry(Arranging):
    verb = "Move"

    def __init__(self, desk: Desk, overlay: Overlay, thing: Thing, start: Pointer) -> None:
        desk.grab(thing)
        super().__init__(desk, overlay)
        self._placing = desk.placing()
        self._thing, self._from, self._start = thing, thing.pose, start.at
        selected = set(desk.selected)
        still = [each for each in desk.things if each not in selected and each.board is not thing]
        self._lines = [{0.0, *(each.pose[axis] for each in still[:200])} for axis in (0, 1)]
        alone = thing.kind and list(self.moving.start) == [thing]
        containers = (each for each in still if alone and each.path[0] == "containers")
        self._containers = [each for each in containers if self._placing.takes(each, thing)]
        self._into: Thing | None = None

    def move(self, pointer: Pointer) -> None:
        thing, overlay = self._thing, self.overlay
        spot = [self._from[axis] + pointer.at[axis] - self._start[axis] for axis in (0, 1)]
        x, y = to_board(thing.frame, *spot)
        spot = list(from_board(thing.frame, pointer.rounded(x), pointer.rounded(y)))
        point = self._placing.stage.attraction(thing, *spot) if thing.kind and not pointer.free else None
        overlay.guides = []
        for axis in () if point or pointer.free else (0, 1):
            line = min(self._lines[axis], key=lambda each: abs(each - spot[axis]))
            if abs(line - spot[axis]) * pointer.scale <= _GUIDE_PIXELS:
                spot[axis] = line
                ends = [(end, line) if axis else (line, end) for end in (-MAX_LENGTH / 10, MAX_LENGTH / 10)]
                overlay.guides.append(QLineF(*ends[0], *ends[1]))
        x, y = point[2] if point else spot
        self.moving.by(x - self._from.x, y - self._from.y)
        targets = (each for each in self._containers if each.box.covers(pointer.at))
        overlay.hovered = self._into = None if pointer.free else next(targets, None)
        where = "{:g}, {:g}".format(*(tidy(each, 1) for each in to_board(thing.frame, x, y)))
        overlay.note = f"into {self._into.name}" if self._into else point[1] if point else where, pointer.at

    def finish(self) -> None:
        if not (into := self._into):
            super().finish()
        elif not self.desk.write(f"Put in {into.name}", lambda: self._placing.stowed(self._thing, into)):
            self.cancel()


class Turn(Arranging):
    verb = "Rotate"

    def __init__(self, desk: Desk, overlay: Overlay, handle: Handle) -> None:
        super().__init__(desk, overlay)
        self._from, self._frame = handle.thing.pose, handle.thing.frame

    def move(self, pointer: Pointer) -> None:
        angle = degrees(atan2(pointer.at[0] - self._from.x, self._from.y - pointer.at[1]))
        angle = pointer.stepped(angle - self._frame.angle)
        self.moving.turn(angle + self._frame.angle - self._from.angle)
        self.overlay.note = f"{angle:g}°", pointer.at


class Stretch(Arranging):
    """A piece or a container grows about its centre. A grid is pulled away from its opposite corner."""

    def __init__(self, desk: Desk, overlay: Overlay, handle: Handle) -> None:
        super().__init__(desk, overlay)
        self._handle, self._from = handle, handle.thing.box
        self.verb = "Fit" if handle.thing.grid else "Resize"
        if not handle.thing.grid:
            sized_entry(Entries(desk.document), handle.thing)

    def move(self, pointer: Pointer) -> None:
        (_, thing, at, anchor, _), (pose, width, height) = self._handle, self._from
        was = at[0] - anchor[0], at[1] - anchor[1]
        now = [length - fixed for length, fixed in zip(to_board(pose, *pointer.at), anchor, strict=True)]
        across, down = (
            max(0.02, new / old) if abs(old) > 0.01 else 1 for new, old in zip(now, was, strict=True)
        )
        # A piece keeps its proportions unless Shift is held, and a grid only while it is.
        if all(was) and pointer.shift == bool(thing.grid):
            across = down = max(0.02, (now[0] * was[0] + now[1] * was[1]) / hypot(*was) ** 2)
        if thing.grid:
            centre = from_board(pose, anchor[0] * (1 - across), anchor[1] * (1 - down))
            box = Box(Pose(*centre, pose.angle), width * across, height * down)
        else:
            lengths = ((width, across), (height, down))
            box = Box(
                pose, *(n if k == 1 else min(MAX_SIZE, max(1, pointer.rounded(n * k))) for n, k in lengths)
            )
        self.moving.to({thing: box})
        self.overlay.note = f"{tidy(box.width, 1):g} × {tidy(box.height, 1):g} mm", pointer.at


class PointDrag(Drag):
    """Moves one of a grid's listed points, or places a new one."""

    def __init__(self, desk: Desk, overlay: Overlay, grid: Thing, name: str) -> None:
        super().__init__(desk, overlay)
        self._placing, self._grid, self._before = desk.placing(), grid, dict(grid.points)
        self._name = desk.point = name or _next_name(list(grid.points))
        self._to = grid.spots().get(name, grid.pose[:2])
        self._verb = "Move" if name else "Add"

    def move(self, pointer: Pointer) -> None:
        frame = self._grid.frame
        self._to = from_board(frame, *map(pointer.rounded, to_board(frame, *pointer.at)))
        self._grid.put_point(self._name, self._to)

    def finish(self) -> None:
        grid, name = self._grid, self._name
        if not self.desk.write(
            f"{self._verb} point {name}", lambda: self._placing.point_moved(grid, name, self._to)
        ):
            self.cancel()

    def cancel(self) -> None:
        self._grid.points = self._before


class SeatDrag(Drag):
    def __init__(self, desk: Desk, overlay: Overlay, index: int) -> None:
        super().__init__(desk, overlay)
        self._placing, self._index = desk.placing(), index

    def move(self, pointer: Pointer) -> None:
        angle = self.overlay.seat_angles[self._index] = pointer.stepped(
            degrees(atan2(-pointer.at[0], pointer.at[1]))
        )
        self.overlay.note = f"{angle:g}°", pointer.at

    def finish(self) -> None:
        angle = self.overlay.seat_angles[self._index]
        if not self.desk.write("Move a seat", lambda: self._placing.seat_moved(self._index, angle)):
            self.cancel()

    def cancel(self) -> None:
        self.overlay.seat_angles.clear()


def _next_name(names: list[str]) -> str:
    return str(max((int(name) for name in names if name.isdecimal()), default=len(names)) + 1)
