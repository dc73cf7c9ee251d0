"""Where the other seats' plates go around the common area, however it is turned or zoomed."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QMarginsF, QPointF, QRect

from pot.model.geometry import turned
from pot.table.channel import Channel
from pot.table.felt import edge
from pot.table.plate import HEIGHT, WIDTH, Plate
from pot.table.surface import Surface

_ROW = HEIGHT + 28
"""A plate, and a tag beneath it."""
_Ways = dict[int, tuple[float, float]]


def room_for_plates(channel: Channel, seats: Iterable[int]) -> QMarginsF:
    """Around a table that is seen from the viewer's own seat."""
    own = channel.game.seats[channel.seat - 1].angle if channel.seat else 0
    ways = _directions(channel, seats, -own)
    side = WIDTH + 14 if any(abs(dx) > 0.5 for dx, _ in ways.values()) else 10
    return QMarginsF(side, _end(ways, -1), side, _end(ways, 1))


def room_for_lists(channel: Channel, seats: Iterable[int], angle: float) -> QMarginsF:
    """The same in a narrow window, where the side seats are listed below the table."""
    ways = _directions(channel, seats, angle)
    top = HEIGHT if any(dy < 0 and abs(dx) <= 0.5 for dx, dy in ways.values()) else 10
    return QMarginsF(10, top, 10, _end(ways, 1) + _ROW * max(map(len, _sides(ways))))


def place_plates(common: Surface, plates: Mapping[int, Plate]) -> None:
    channel = common.area.channel
    ways = _directions(channel, plates, common.camera.angle)
    placed = _below(common, ways) if common.narrow else {}
    for seat, (dx, dy) in ways.items():
        if seat in placed:
            continue
        at = common.to_screen(QPointF(*edge(common.area.area, channel.game.seats[seat - 1].angle)))
        out = max(abs(dx), abs(dy))
        x = at.x() + (WIDTH / 2 + 6) * dx / out - WIDTH / 2
        y = at.y() + (HEIGHT / 2 - 5) * dy / out - HEIGHT / 2
        x, y = min(x, common.width() - WIDTH - 4), min(y, common.height() - HEIGHT - 4)
        box = QRect(round(max(4, x)), round(max(4, y)), WIDTH, HEIGHT)
        # Seats that are out of sight can be pushed into one corner, where they queue.
        inwards = HEIGHT if box.center().y() < common.height() / 2 else -HEIGHT
        while (common.narrow or not common.fitted) and any(map(box.intersects, placed.values())):
            box.translate(0, inwards)
        placed[seat] = box
    for seat, box in placed.items():
        plates[seat].move(box.topLeft())


def at_head(common: Surface, seat: int) -> bool:
    """Whether a seat's plate has the table straight below it, however much room is left above."""
    return _end(_directions(common.area.channel, [seat], common.camera.angle), -1) == HEIGHT


def _below(common: Surface, ways: _Ways) -> dict[int, QRect]:
    """In a narrow window, each side's seats are listed under the table's corner."""
    table = common.mapFromScene(common.area.extent()).boundingRect()
    foot = table.bottom() + _end(ways, 1)
    boxes: dict[int, QRect] = {}
    for left, seats in zip((4, common.width() - WIDTH - 4), _sides(ways), strict=True):
        top = max(4, min(foot, common.height() - len(seats) * _ROW))
        boxes |= {seat: QRect(left, top + row * _ROW, WIDTH, HEIGHT) for row, seat in enumerate(seats)}
    return boxes


def _end(ways: _Ways, way: int) -> int:
    """The room needed above the table, for -1, or below it, for 1."""
    return HEIGHT if any(dy * way > 0.9 for _, dy in ways.values()) else 10


def _sides(ways: _Ways) -> list[list[int]]:
    """Those on the left and on the right, from the top down: all but the head and the very foot."""
    downwards = sorted(ways.items(), key=lambda each: each[1][1])
    return [
        [seat for seat, (dx, dy) in downwards if dx * side > (0.5 if dy < 0 else 0.05)] for side in (-1, 1)
    ]


def _directions(channel: Channel, seats: Iterable[int], angle: float) -> _Ways:
    """Which way from the middle of the screen each other seat is."""
    others = (seat for seat in seats if seat != channel.seat)
    return {seat: turned(0, 1, channel.game.seats[seat - 1].angle + angle) for seat in others}
