"""Shares of the reactor's time, for work that no link's allowance pays for: joins, bots and timed steps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

BURST_SECONDS = 10
TIME_PRICE = 4
"""Seconds of allowance for one of the reactor's, so that nobody has more than a quarter of it for long."""
REST_SECONDS = 0.25
"""Until work that was put off asks again."""


class Ration:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._debt = 0.0
        self._since = clock()

    @property
    def spent(self) -> bool:
        self.charge(0)
        return self._debt >= BURST_SECONDS

    def charge(self, seconds: float) -> None:
        """Time pays the debt off. However much is charged at once, it is spent for one burst at most."""
        now = self._clock()
        left = max(0, self._debt - max(0, now - self._since))
        self._debt, self._since = min(left + max(0, seconds), 2 * BURST_SECONDS), now

    @contextmanager
    def counted(self) -> Iterator[None]:
        began = self._clock()
        try:
            yield
        finally:
            self.charge((self._clock() - began) * TIME_PRICE)
