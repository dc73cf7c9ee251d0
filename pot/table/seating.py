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


def room_for_plates(channel: Channel, seats: Iterable[int]) -> tuple[QMarginsF, QMarginsF]:
    """Around a table seen from the viewer's seat: with the side seats beside it, and with them below it."""
    own = channel.game.seats[channel.seat - 1].angle if channel.seat else 0
    ways = _directions(channel, seats, -own)
    rows = max(map(len, _sides(ways)))
    side = WIDTH + 14 if rows else 10
    top, bottom = (HEIGHT if any(dy * way > 0.9 for _, dy in ways.values()) else 10 for way in (-1, 1))
    return QMarginsF(side, top, side, bottom), QMarginsF(10, top, 10, bottom + rows * _ROW)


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
    return any(dy < -0.9 for _, dy in _directions(common.area.channel, [seat], common.camera.angle).values())


def _below(common: Surface, ways: _Ways) -> dict[int, QRect]:
    """In a narrow window, each side's seats are listed under the table's corner."""
    table = common.mapFromScene(common.area.extent()).boundingRect()
    foot = table.bottom() + (HEIGHT if any(dy > 0.9 for _, dy in ways.values()) else 10)
    boxes: dict[int, QRect] = {}
    for left, seats in zip((4, common.width() - WIDTH - 4), _sides(ways), strict=True):
        top = max(4, min(foot, common.height() - len(seats) * _ROW))
        boxes |= {seat: QRect(left, top + row * _ROW, WIDTH, HEIGHT) for row, seat in enumerate(seats)}
    return boxes


def _sides(ways: _Ways) -> list[list[int]]:
    """The seats on the left, and those on the right, from the top down."""
    downwards = sorted(ways, key=lambda seat: ways[seat][1])
    return [[seat for seat in downwards if ways[seat][0] * side > 0.5] for side in (-1, 1)]


def _directions(channel: Channel, seats: Iterable[int], angle: float) -> _Ways:
    """Which way from the middle of the screen each other seat is."""
    others = (seat for seat in seats if seat != channel.seat)
    return {seat: turned(0, 1, channel.game.seats[seat - 1].angle + angle) for seat in others}
