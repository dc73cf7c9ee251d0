"""A cap on the memory that all of a process's links take together, for one purpose."""

from typing import Protocol
from weakref import WeakSet


class Holder(Protocol):
    @property
    def buffered(self) -> int: ...
    def shed(self) -> None:
        """End the link, and free its bytes."""


class Buffers:
    """When they are too much together, the largest are shed. They are added up only now and then."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._holders: WeakSet[Holder] = WeakSet()
        self._uncounted = 0

    def grow(self, holder: Holder, size: int) -> None:
        self._holders.add(holder)
        self._uncounted += size
        if self._uncounted > self._most / 64:
            holders = sorted((each for each in self._holders if each.buffered), key=lambda it: it.buffered)
            total, largest = sum(each.buffered for each in holders), []
            while total > self._most:
                largest.append(holders.pop())
                total -= largest[-1].buffered
            self._holders, self._uncounted = WeakSet(holders), 0
            for each in largest:
                each.shed()
