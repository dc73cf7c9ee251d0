"""The parts of the canvas that the pointer can take hold of."""

from math import dist
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from pot.model.game import COMMON
from pot.model.geometry import Point, from_board, to_board, turned
from pot.table.felt import edge
from pot_designer.editing.arranging.stage import Thing
from pot_designer.editing.canvas.desk import Desk
from pot_designer.editing.canvas.easel import Easel

_REACH = 7
"""In pixels, as are the other two."""
_STALK = 15
_SMALLEST = 20
"""A thing that is smaller on the screen would be all handles, and could not be picked up."""
_WAYS = (-1, -1), (1, -1), (1, 1), (-1, 1)


class Handle(NamedTuple):
    job: Literal["stretch", "fit", "turn", "point"]
    thing: Thing
    at: Point
    """On the thing, from its centre."""
    anchor: Point = (0, 0)
    """The point of the thing that stays while this is dragged."""
    name: str = ""

    @property
    def spot(self) -> Point:
        return from_board(self.thing.pose, *self.at)


def handles(desk: Desk, scale: float) -> list[Handle]:
    if not (thing := desk.only) or desk.document.faults:
        return []
    right, bottom = thing.box.width / 2, thing.box.height / 2
    turn = Handle("turn", thing, (0, -bottom - _STALK / scale))
    if desk.listed_grid:
        return [Handle("point", thing, point, name=name) for name, point in thing.points.items()]
    if thing.grid:
        # The outermost points, which in a hex grid are not quite at the corners of its box.
        points = thing.points.values()
        ends = [max(points, key=lambda point: point[0] * x * 0.9 + point[1] * y) for x, y in _WAYS]
        pairs = dict.fromkeys(zip(ends, ends[2:] + ends[:2], strict=True))
        return [turn, *(Handle("fit", thing, at, anchor) for at, anchor in pairs if at != anchor)]
    pixels = 2 * min(right, bottom) * scale
    ways = [*_WAYS, *([(0, -1), (1, 0), (0, 1), (-1, 0)] if pixels > 3 * _SMALLEST else [])]
    stretches = [Handle("stretch", thing, (x * right, y * bottom)) for x, y in ways]
    return [turn, *(stretches if pixels > _SMALLEST else [])]


def handle_at(desk: Desk, scale: float, at: Point) -> Handle | None:
    nearest = min(handles(desk, scale), key=lambda each: dist(each.spot, at), default=None)
    return nearest if nearest and dist(nearest.spot, at) * scale <= _REACH else None


def thing_at(desk: Desk, easel: Easel, at: Point) -> Thing | None:
    """A selected piece comes first, then the others, then a grid's points, and last the board."""
    stage, reach = easel.stage, _REACH / easel.camera.scale
    keys = easel.area.things_at(QPointF(*at))
    found = [stage.containers[key] if isinstance(key, str) else stage.pieces[key - 1] for key in keys]
    grids = []
    for grid in (each for each in stage.grids.values() if each.area == desk.area):
        x, y = spot = to_board(grid.pose, *at)
        within = abs(x) <= grid.box.width / 2 + reach and abs(y) <= grid.box.height / 2 + reach
        if within and (
            grid in desk.selected or any(dist(spot, each) <= reach for each in grid.points.values())
        ):
            grids.append(grid)
    ordered = [*(each for each in found if not each.is_board), *grids, *found]
    small = (each for each in found if not each.is_board and each in desk.selected)
    return next(small, ordered[0] if ordered else None)


def seat_font() -> QFont:
    font = QFont()
    font.setPixelSize(12)
    font.setBold(True)
    return font


def seat_plates(easel: Easel, angles: dict[int, float]) -> list[QRectF]:
    """Where on the screen each seat's name goes. `angles` has those of the seats that are being dragged."""
    game, plates = easel.stage.game, []
    for index, seat in enumerate(game.seats if easel.area.area.name == COMMON else ()):
        plate = QRectF(0, 0, min(130, QFontMetricsF(seat_font()).horizontalAdvance(seat.name)) + 38, 26)
        angle = angles.get(index, seat.angle)
        dx, dy = turned(0, 1, angle)
        beyond = QPointF(dx * (plate.width() / 2 - 8), dy * 7)
        plate.moveCenter(easel.to_screen(QPointF(*edge(game.areas[COMMON], angle))) + beyond)
        plates.append(plate)
    return plates
