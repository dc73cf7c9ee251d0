"""A move that is shown at once, and written down when it ends."""

from collections.abc import Callable, Mapping

from pot.model.geometry import from_board
from pot_designer.editing.arranging.entries import Changes
from pot_designer.editing.arranging.placing import Placing
from pot_designer.editing.arranging.stage import Box, Pose, Thing


class Move:
    """Some things on their way, with their twins and what is attached to them or placed on them."""

    def __init__(self, placing: Placing, things: list[Thing], show: Callable[[list[Thing]], object]) -> None:
        self._placing, self._stage, self._show = placing, placing.stage, show
        twins = {each for thing in things for each in self._stage.copies(thing) if each.spot == thing.spot}
        carried = {each for thing in twins for each in self._stage.attached(thing)}
        self._riders = {
            piece: (grid, name)
            for grid in self._stage.grids.values()
            if grid in twins or grid in carried
            for piece, name in placing.riders(grid).items()
            if grid.board is not piece
        }
        self.start = {
            thing: thing.box for thing in things if thing not in carried and thing not in self._riders
        }
        self._attached = {each: each.box for thing in self.start for each in self._stage.attached(thing)}

    def to(self, boxes: Mapping[Thing, Box]) -> None:
        moved = [each for thing, box in boxes.items() for each in self._stage.put(thing, box)]
        for piece, (grid, name) in self._riders.items():
            pose = Pose(*from_board(grid.pose, *grid.points[name]), piece.pose.angle)
            piece.box = piece.box._replace(pose=pose)
        self._show([*moved, *self._riders])

    def by(self, dx: float, dy: float) -> None:
        self.to({thing: box._replace(pose=box.pose.moved(dx, dy)) for thing, box in self.start.items()})

    def turn(self, angle: float) -> None:
        """Each on its own spot."""
        poses = {thing: box.pose._replace(angle=box.pose.angle + angle) for thing, box in self.start.items()}
        self.to({thing: thing.box._replace(pose=pose) for thing, pose in poses.items()})

    def cancel(self) -> None:
        self.to(self.start)

    def changes(self) -> Changes:
        """Raises PotError if it cannot be written down."""
        # A stretched board stays where it is, and what is on it is stretched too.
        stretched = {
            each: box
            for each, box in self._attached.items()
            if each.board and each.board.box[1:] != self.start[each.board][1:]
        }
        return self._placing.changes(self.start | stretched)


def _span(box: Box, axis: int) -> tuple[float, float]:
    lengths = [corner[axis] for corner in box.corners()]
    return min(lengths), max(lengths)


def _shifted(box: Box, axis: int, by: float) -> Box:
    return box._replace(pose=box.pose.moved(*((0, by) if axis else (by, 0))))


def aligned(boxes: Mapping[Thing, Box], axis: int, side: float) -> dict[Thing, Box]:
    """Line up near edges (`side` 0), centres (0.5) or far edges (1). One alone goes to the middle."""
    spans = {thing: _span(box, axis) for thing, box in boxes.items()}
    low, high = min(each[0] for each in spans.values()), max(each[1] for each in spans.values())
    line = low + (high - low) * side if len(boxes) > 1 else 0
    return {
        thing: _shifted(boxes[thing], axis, line - first - (last - first) * side)
        for thing, (first, last) in spans.items()
    }


def distributed(boxes: Mapping[Thing, Box], axis: int) -> dict[Thing, Box]:
    """Leave equal gaps between them. The outermost two stay."""
    spans = sorted(((_span(box, axis), thing) for thing, box in boxes.items()), key=lambda each: sum(each[0]))
    edge, end = spans[0][0][0], spans[-1][0][1]
    gap = (end - edge - sum(last - first for (first, last), _ in spans)) / max(1, len(spans) - 1)
    spread = {}
    for (first, last), thing in spans:
        spread[thing] = _shifted(boxes[thing], axis, edge - first)
        edge += last - first + gap
    return spread
