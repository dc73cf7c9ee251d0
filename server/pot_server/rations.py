"""Shares of the reactor's time, so that a table takes no more of it for having many links or bots."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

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
        self.overdrawn = False
        """Whether it was spent when it was last charged. It is quicker to ask than `wait`."""

    @property
    def wait(self) -> float:
        """Seconds until more may be spent."""
        self.charge(0)
        return max(0, self._debt - BURST_SECONDS)

    @property
    def spent(self) -> bool:
        return self.wait > 0

    def charge(self, seconds: float) -> None:
        """Time pays the debt off. However much is charged at once, it is spent for one burst at most."""
        now = self._clock()
        left = max(0, self._debt - max(0, now - self._since))
        self._debt, self._since = min(left + max(0, seconds), 2 * BURST_SECONDS), now
        self.overdrawn = self._debt > BURST_SECONDS

    @contextmanager
    def counted(self) -> Iterator[None]:
        began = self._clock()
        try:
            yield
        finally:
            self.charge((self._clock() - began) * TIME_PRICE)


class Rations:
    """A table's. They are apart, so that those who watch hold up neither the game nor a player who comes."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.playing = Ration(clock)
        """The seated players' dear requests, the bots and the timed steps."""
        self.watching = Ration(clock)
        """The spectators' dear requests and their joins."""
        self.arriving = Ration(clock)
        """The joins of newcomers who may sit."""
        self.returning: defaultdict[int, Ration] = defaultdict(partial(Ration, clock))
        """The joins of the host and of each who has had a seat, by number."""
