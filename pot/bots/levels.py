"""How strong a bot is: which one plays, and how long it thinks."""

from collections.abc import Callable
from typing import NamedTuple

from pot.bots.contract import Budget


class Level(NamedTuple):
    bot: str
    seconds: float = 0
    iterations: int = 0
    """Used where there are no seconds."""

    def budget(self, clock: Callable[[], float]) -> Budget:
        return Budget(self.seconds, clock) if self.seconds else Budget(iterations=self.iterations)


LEVELS = {
    "easy": Level("mix:default=3+hasty=1", iterations=12),
    "normal": Level("default", seconds=0.2),
    "hard": Level("default", seconds=2),
}
