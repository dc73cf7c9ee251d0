"""One player's pointer, slowed to what the others need to see. It is never stored."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

from pot.model.state import SPECTATOR
from pot.protocol.messages import Point, Pointer
from pot_server.client import Client
from pot_server.frames import framed

if TYPE_CHECKING:
    from pot_server.room import Room

POINT_SECONDS = 1 / 30
PING_SECONDS = 0.5


def show_pointer(room: "Room", client: Client, point: Point) -> None:
    """Show a seated player's pointer to those who keep up. All are told when it goes."""
    if client.viewer == SPECTATOR:
        return
    data, clogged = framed(Pointer(client.player, point.at, point.ping)), room.outbox.clogged
    for other in room.clients.values():
        if other is not client and not (point.at and (clogged or other.lagging)):
            room.send(other, data)


class Pointing:
    """Passes a point on at once if it can. Of those that come too soon, only the latest is kept."""

    def __init__(self, reactor: Any, pass_on: Callable[[Point], None]) -> None:
        self._reactor = reactor
        self._pass_on = pass_on
        self._passed = self._pinged = -inf
        self._showing = False
        self._latest = Point()
        self._timer: Any = None

    def point(self, point: Point) -> None:
        now = self._reactor.seconds()
        # With `abs`, a clock that is set back silences nobody.
        if point.ping and point.at and abs(now - self._pinged) >= PING_SECONDS:
            self._pinged = now
            self._pass(point)
        elif abs(now - self._passed) >= POINT_SECONDS:
            self._pass(Point(point.at))
        else:
            self._latest = Point(point.at)
            wait = min(POINT_SECONDS, self._passed + POINT_SECONDS - now)
            self._timer = self._timer or self._reactor.callLater(wait, lambda: self._pass(self._latest))

    def stop(self) -> None:
        self._pass(Point())

    def _pass(self, point: Point) -> None:
        timer, self._timer = self._timer, None
        if timer and timer.active():
            timer.cancel()
        if point.at or self._showing:
            self._passed, self._showing = self._reactor.seconds(), point.at is not None
            self._pass_on(point)
