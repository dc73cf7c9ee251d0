"""One colour's discs as one integer, in which a single addition looks in all eight directions.

Every row, column and diagonal is written into it both ways, with a gap after each. Add a bit at the start of
a run of discs, and the carry runs along it and stops on the square beyond.
"""

from collections.abc import Iterator
from itertools import product

SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]


def _lines() -> Iterator[list[int]]:
    inside = set(product(range(8), repeat=2))
    for (across, down), (x, y) in product(product((-1, 0, 1), repeat=2), sorted(inside)):
        if (x - across, y - down) not in inside:
            points = ((x + across * far, y + down * far) for far in range(8))
            if len(line := [8 * y + x for x, y in points if (x, y) in inside]) > 2:
                yield line


_GAP = -1
_SQUARE_AT = [square for line in _lines() for square in (*line, _GAP)]
DISC = [sum(1 << bit for bit, each in enumerate(_SQUARE_AT) if each == square) for square in range(64)]
"""All the bits of each square."""
_BOARD = sum(DISC)
_ONCE = sum(disc & -disc for disc in DISC)
_NEXT = [disc << 1 for disc in DISC]
_LAST = [(_GAP, 0), *((square, _BOARD ^ DISC[square]) for square in _SQUARE_AT)]
"""By `bit_length`, the square of the highest bit, and all the others."""


def _runs() -> list[dict[int, tuple[int, int]]]:
    """From each square, by the `bit_length` of a run's far end: that bit, and the discs between."""
    runs: list[dict[int, tuple[int, int]]] = [{} for _ in SQUARES]
    for start, square in enumerate(_SQUARE_AT):
        between = 0
        for end in range(start + 1, _SQUARE_AT.index(_GAP, start)):
            runs[square][end + 1] = 1 << end, between
            between |= DISC[_SQUARE_AT[end]]
    return runs


_RUNS = _runs()


def moves(own: int, other: int) -> tuple[int, ...]:
    found, squares = (other + (own << 1 & other)) & (_BOARD ^ own ^ other), []
    while found:
        square, others = _LAST[found.bit_length()]
        squares.append(square)
        found &= others
    return tuple(squares)


def outflanked(own: int, other: int, square: int) -> int:
    ends, runs, discs = (other + (_NEXT[square] & other)) & own, _RUNS[square], 0
    while ends:
        end, between = runs[ends.bit_length()]
        ends ^= end
        discs |= between
    return discs


def count(discs: int) -> int:
    return (discs & _ONCE).bit_count()
