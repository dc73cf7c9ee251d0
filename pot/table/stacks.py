"""Which pieces lie exactly on each spot. Each wears their number, lest one hide the rest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QPointF, QRectF

from pot.model.geometry import Point

TALLEST = 99
"""The highest number that is shown."""


class Stacks:
    def __init__(self) -> None:
        self._spots: dict[int, Point] = {}
        self._stacks: defaultdict[Point, set[int]] = defaultdict(set)
        self._box: QRectF | None = None

    def height(self, handle: int) -> int:
        return len(self._stacks[spot]) if (spot := self._spots.get(handle)) else 1

    def box(self) -> QRectF:
        """Around all the spots, and the origin."""
        if self._box is None:
            self._box = _around([(0, 0), *self._stacks])
        return self._box

    def around(self, handles: Iterable[int]) -> QRectF:
        return _around([*filter(None, map(self._spots.get, handles))])

    def move(self, spots: Mapping[int, Point | None]) -> set[int]:
        """Note where these pieces now lie, if anywhere. Returns those whose number that may change."""
        touched = set()
        for handle, now in spots.items():
            if (was := self._spots.get(handle)) != now:
                self._box = None
                if was:
                    self._stacks[self._spots.pop(handle)].remove(handle)
                    touched.add(was)
                if now:
                    self._spots[handle] = now
                    self._stacks[now].add(handle)
                    touched.add(now)
        changed: set[int] = set()
        for spot in touched:
            if not (stack := self._stacks[spot]):
                del self._stacks[spot]
            elif len(stack) <= TALLEST + len(spots):
                changed |= stack
        return changed


def _around(spots: list[Point]) -> QRectF:
    if not spots:
        return QRectF()
    xs, ys = zip(*spots, strict=True)
    return QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys))).adjusted(-1, -1, 1, 1)
