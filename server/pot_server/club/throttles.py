"""How often something may be done, by whom."""

from collections.abc import Callable, Hashable

RATES = {
    "chatter": (10, 2),  # For whatever a member does that others are told of.
    "newcomers": (500, 120),  # A whole club signs up, behind one router.
}
"""How many at once, and the seconds for each after that."""
_REMEMBERED = 50_000


class Throttle:
    """Each key may spend `burst` at once, and earns one back in so many seconds."""

    def __init__(self, clock: Callable[[], float], burst: int, seconds: float) -> None:
        self._clock = clock
        self._burst = burst
        self._seconds = seconds
        self._clear_at: dict[int, float] = {}
        """By the hashes of keys, which strangers choose. The latest spender is last."""

    def allows(self, key: Hashable) -> bool:
        return self._clear_at.get(hash(key), 0) - self._clock() <= (self._burst - 1) * self._seconds

    def spend(self, key: Hashable, amount: int = 1) -> None:
        clear_at = max(self._clear_at.pop(hash(key), 0), self._clock())
        self._clear_at[hash(key)] = clear_at + amount * self._seconds
        if len(self._clear_at) > _REMEMBERED:
            del self._clear_at[next(iter(self._clear_at))]

    def take(self, key: Hashable) -> bool:
        if allowed := self.allows(key):
            self.spend(key)
        return allowed


class Guesses:
    """Wrong passwords count against one name from one source: an address, or a computer that is known.

    Many against a name, or from an address, make each dearer. A source that has made no wrong guess at a name
    can always try it, so neither a member nor a whole address can be shut out from elsewhere.
    """

    TRIES = 5

    def __init__(self, clock: Callable[[], float]) -> None:
        self._pairs = Throttle(clock, self.TRIES, 180)
        self._names = Throttle(clock, 30, 120)
        self._sources = Throttle(clock, 200, 10)

    def allows(self, source: str, name: str) -> bool:
        return self._pairs.allows((source, name))

    def wrong(self, source: str, name: str) -> None:
        usual = self._names.take(name) & self._sources.take(source)
        self._pairs.spend((source, name), 1 if usual else 2 * self.TRIES)
