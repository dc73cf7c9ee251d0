"""Rations what a table does by itself: rules may be slow, and no client pays for bots or timers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pot_server.door import TIME_PRICE, Door

_REST = 0.25
"""Seconds until an overworked table asks again."""


class Toil:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._ration = Door(clock())

    def rest(self) -> float:
        """The seconds for which work must be put off, if any."""
        return 0 if self._ration.is_open(self._clock()) else _REST

    @contextmanager
    def counted(self) -> Iterator[None]:
        began = self._clock()
        yield
        now = self._clock()
        self._ration.charge((now - began) * TIME_PRICE, now)
