"""Wakes a room when something is due at its table: a step, a clock's end, or a round's deadline."""

from collections.abc import Callable
from typing import Any


class Alarm:
    def __init__(self, ring: Callable[[], None]) -> None:
        self.reactor: Any = None
        """Until it is given one, it never rings."""
        self._ring = ring
        self._call: Any = None

    def set(self, when: float | None) -> None:
        """Ring no later than this. It may ring early, since moving a timer at each move would cost more."""
        if when is None or not self.reactor:
            return
        if self._call and self._call.active():
            if self._call.getTime() <= when:
                return
            self._call.cancel()
        self._call = self.reactor.callLater(max(0, when - self.reactor.seconds()), self._ring)

    def stop(self) -> None:
        if self._call and self._call.active():
            self._call.cancel()
