"""Where the other seats' plates go around the common area, however it is turned or zoomed."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QMarginsF, QPointF, QRect

from pot.model.geometry import turned
from pot.table.channel import Channel
from pot.table.felt import edge
from pot.table.plate import HEIGHT, WIDTH, Plate
from pot.table.surface import Surface


def room_for_plates(channel: Channel, seats: Iterable[int]) -> QMarginsF:
    """Around a table that is seen from the viewer's own seat."""
    own = channel.game.seats[channel.seat - 1].angle if channel.seat else 0
    ways = _directions(channel, seats, -own).values()
    side = WIDTH + 14 if any(abs(dx) > 0.5 for dx, _ in ways) else 10
    top, bottom = (HEIGHT if any(dy * way > 0.9 for _, dy in ways) else 10 for way in (-1, 1))
    return QMarginsF(side, top, side, bottom)


def place_plates(common: Surface, plates: Mapping[int, Plate]) -> None:
    channel = common.area.channel
    placed: list[QRect] = []
    for seat, (dx, dy) in _directions(channel, plates, common.camera.angle).items():
        at = common.to_screen(QPointF(*edge(common.area.area, channel.game.seats[seat - 1].angle)))
        out = max(abs(dx), abs(dy))
        x = at.x() + (WIDTH / 2 + 6) * dx / out - WIDTH / 2
        y = at.y() + (HEIGHT / 2 - 5) * dy / out - HEIGHT / 2
        x, y = min(x, common.width() - WIDTH - 4), min(y, common.height() - HEIGHT - 4)
        box = QRect(round(max(4, x)), round(max(4, y)), WIDTH, HEIGHT)
        # Seats that are out of sight can be pushed into one corner, where they queue.
        inwards = HEIGHT if box.center().y() < common.height() / 2 else -HEIGHT
        while not common.fitted and any(map(box.intersects, placed)):
            box.translate(0, inwards)
        placed.append(box)
        plates[seat].move(box.topLeft())


def _directions(channel: Channel, seats: Iterable[int], angle: float) -> dict[int, tuple[float, float]]:
    """Which way from the middle of the screen each other seat is."""
    others = (seat for seat in seats if seat != channel.seat)
    return {seat: turned(0, 1, channel.game.seats[seat - 1].angle + angle) for seat in others}
