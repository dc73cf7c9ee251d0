"""Tiles are numbers: three suits of nine, the winds from East, the dragons, the flowers and the seasons."""

from collections.abc import Iterable
from typing import NamedTuple

from pot.rules import Seat

Tile = int
Tiles = tuple[Tile, ...]

NO_TILE = -1
EAST, RED, FLOWER, SEASON = 27, 31, 34, 38
WINDS = ("East", "South", "West", "North")
_SUITED = [(suit, rank) for suit in ("dots", "bamboo", "characters") for rank in range(1, 10)]
_HONOURS = [("wind", wind.lower()) for wind in WINDS] + [("dragon", ink) for ink in ("red", "green", "white")]
_BONUS = [(sort, rank) for sort in ("flower", "season") for rank in range(1, 5)]

KEYS = tuple(f"{suit}-{rank}" for suit, rank in (*_SUITED, *_HONOURS, *_BONUS))
NAMES = (
    *(f"{rank} of {suit}" for suit, rank in _SUITED),
    *(f"{rank} {sort}" for sort, rank in _HONOURS),
    *(f"{sort} {rank}" for sort, rank in _BONUS),
)
ALL: Tiles = (*sorted([*range(FLOWER)] * 4), *range(FLOWER, len(KEYS)))
ORPHANS = frozenset({0, 8, 9, 17, 18, 26, *range(EAST, FLOWER)})
"""The ones, nines and honours."""


class Meld(NamedTuple):
    sort: str
    """`chow`, `pung` or `kong`."""
    tile: Tile
    """A chow's lowest."""
    giver: Seat = 0
    """Whose discard was claimed for it. With none, it is concealed."""

    @property
    def tiles(self) -> Tiles:
        if self.sort == "chow":
            return self.tile, self.tile + 1, self.tile + 2
        return (self.tile,) * (3 if self.sort == "pung" else 4)


def without(tiles: Tiles, gone: Iterable[Tile]) -> Tiles:
    left = list(tiles)
    for tile in gone:
        left.remove(tile)
    return tuple(left)


def joined(tiles: Tiles, tile: Tile) -> Tiles:
    return tuple(sorted((*tiles, tile)))


def keys(tiles: Iterable[Tile]) -> tuple[str, ...]:
    return tuple(KEYS[tile] for tile in tiles)
