"""Luck that is written down, so that a search can try each way that it falls, and a replay can repeat one."""

from collections.abc import Callable, Iterable, MutableSequence, Sequence
from math import prod
from random import Random
from typing import Any, TypeVar

from pot.errors import PotError
from pot.model.chance import Chance

T = TypeVar("T")


class Luck(Chance):
    """The rules are given the numbers of the script, and then whatever `otherwise` says."""

    def __init__(self, script: Iterable[int], otherwise: Callable[[int], int] | None = None) -> None:
        super().__init__(b"", 0)
        self._script, self._otherwise = iter(script), otherwise
        self.fell: list[int] = []
        self.stops: list[int] = []
        """How many ways each number could have fallen."""

    def randrange(self, stop: int, /) -> int:
        if stop == 1:
            return 0
        if (number := next(self._script, None)) is None and self._otherwise:
            number = self._otherwise(stop)
        if number is None or not 0 <= number < stop:
            raise PotError("its luck is not what the rules ask for")
        self.fell.append(number)
        self.stops.append(stop)
        return number

    def choice(self, items: Sequence[T], /) -> T:
        return items[self.randrange(len(items))]

    def shuffle(self, items: MutableSequence[Any], /) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.randrange(last + 1)
            items[last], items[other] = items[other], items[last]


class Falls:
    """Tries something with each fall of its luck, or with one at random where there are over `most`."""

    def __init__(self, most: int, seed: int) -> None:
        self._most, self._random = most, Random(seed)
        self.used = self.sampled = False

    def of(self, act: Callable[[Luck], T]) -> list[tuple[T, tuple[int, ...]]]:
        """Each result, with the script that repeats it."""
        results: list[tuple[T, tuple[int, ...]]] = []
        script: list[int] = []
        while True:
            result = act(luck := Luck(script, _first))
            if not luck.fell:
                return [(result, ())]
            self.used = True
            if prod(luck.stops) > self._most:
                self.sampled = True
                return [*results, (act(luck := Luck((), self._random.randrange)), tuple(luck.fell))]
            results.append((result, tuple(script := luck.fell)))
            # It turns like an odometer, whose later wheels may depend on the earlier.
            while script and script[-1] + 1 == luck.stops[len(script) - 1]:
                script.pop()
            if not script:
                return results
            script[-1] += 1


def _first(stop: int) -> int:
    return 0
