"""Sets of points as bits. Each row has a spare bit at its end, so that no shift wraps round the edge."""

from functools import cache

COLUMNS = "ABCDEFGHJKLMNOPQRST"


class Board:
    def __init__(self, size: int) -> None:
        self.size, self.width = size, size + 1
        self.names = {
            self.point(column, row): f"{COLUMNS[column]}{row + 1}"
            for row in range(size)
            for column in range(size)
        }
        self.by_name = {name: point for point, name in self.names.items()}
        self.all = sum(1 << point for point in self.names)
        self.beside = [self.around(1 << point) for point in range(size * self.width)]
        self._bytes = [
            [tuple(first + bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]
            for first in range(0, size * self.width, 8)
        ]

    def point(self, column: int, row: int) -> int:
        """Counted from 0, at the lower left."""
        return row * self.width + column

    def points(self, bits: int) -> list[int]:
        points: list[int] = []
        for table, byte in zip(self._bytes, bits.to_bytes(len(self._bytes), "little"), strict=True):
            points += table[byte]
        return points

    def around(self, bits: int) -> int:
        """The points that are next to any of these."""
        width = self.width
        return (bits << 1 | bits >> 1 | bits << width | bits >> width) & self.all

    def joined(self, seeds: int, within: int) -> int:
        """All of `within` that is connected to a seed inside it."""
        width, edge, rest = self.width, seeds & within, within
        while edge:
            rest ^= edge
            edge = (edge << 1 | edge >> 1 | edge << width | edge >> width) & rest
        return within ^ rest

    def groups(self, bits: int) -> list[int]:
        groups = []
        while bits:
            groups.append(self.joined(bits & -bits, bits))
            bits ^= groups[-1]
        return groups

    def in_atari(self, seed: int, stones: int, empty: int) -> int:
        """The seed's group if it has fewer than two liberties, or else 0. It stops at the second."""
        width, edge, rest, liberties = self.width, seed, stones, 0
        while edge:
            rest ^= edge
            edge = edge << 1 | edge >> 1 | edge << width | edge >> width
            liberties |= edge & empty
            if liberties.bit_count() > 1:
                return 0
            edge &= rest
        return stones ^ rest

    def stars(self, count: int) -> int:
        """Where handicap stones go, in the customary order."""
        near = 2 if self.size < 13 else 3
        middle, far = self.size // 2, self.size - 1 - near
        order = [(far, far), (near, near), (far, near), (near, far)]
        order += [(near, middle), (far, middle), (middle, far), (middle, near)]
        if count > 4 and count % 2:
            order[count - 1 :] = [(middle, middle)]
        return sum(1 << self.point(*star) for star in order[:count])


board_of = cache(Board)
