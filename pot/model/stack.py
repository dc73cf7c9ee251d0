"""A container's pieces during a request. Copying them would make every draw cost as much as the deck."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from math import inf, nextafter

from pot.model.chance import Chance
from pot.model.state import Piece
from pot.model.table import by_z


class Stack:
    """Removals and additions, laid over a list in the order of z that is only ever read."""

    __slots__ = ("_gone", "_high", "_low", "_new", "_old", "_ties", "watched")

    def __init__(self, pieces: Sequence[Piece], watched: bool = False) -> None:
        self.watched = watched
        """Whether anyone is looking inside."""
        self._old = pieces
        self._low, self._high = 0, len(pieces)
        self._gone: set[float] = set()
        self._new: list[Piece] = []
        self._ties: dict[float, float] = {}

    def __len__(self) -> int:
        return len(self._old) - len(self._gone) + len(self._new)

    def pieces(self) -> list[Piece]:
        """From the bottom up."""
        return sorted([piece for piece in self._old if piece.z not in self._gone] + self._new, key=by_z)

    def top(self) -> Piece:
        return max(self._ends(), key=by_z)

    def bottom(self) -> Piece:
        return min(self._ends(), key=by_z)

    def at_random(self, chance: Chance) -> Piece:
        while True:
            index = self._low + chance.below(self._high - self._low + len(self._new))
            if index >= self._high:
                return self._new[index - self._high]
            if self._old[index].z not in self._gone:
                return self._old[index]

    def free_z(self, wanted: float) -> float:
        """The wanted z, or the next above it that no piece has."""
        z = self._ties.get(wanted, wanted)
        while _index(self._new, z) is not None or (z not in self._gone and _index(self._old, z) is not None):
            z = self._ties[wanted] = nextafter(z, inf)
        return z

    def add(self, piece: Piece) -> None:
        insort(self._new, piece, key=by_z)

    def remove(self, piece: Piece) -> None:
        if (index := _index(self._new, piece.z)) is not None:
            del self._new[index]
            return
        self._gone.add(piece.z)
        while self._low < self._high and self._old[self._high - 1].z in self._gone:
            self._high -= 1
        while self._low < self._high and self._old[self._low].z in self._gone:
            self._low += 1

    def _ends(self) -> list[Piece]:
        old = [self._old[self._low], self._old[self._high - 1]] if self._low < self._high else []
        return old + self._new[:1] + self._new[-1:]


def _index(pieces: Sequence[Piece], z: float) -> int | None:
    index = bisect_left(pieces, z, key=by_z)
    return index if index < len(pieces) and pieces[index].z == z else None
