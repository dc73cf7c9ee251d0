"""The hands that a bot may steer for, and how far its tiles are from each."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from pot_packages.mahjong.shapes import distance
from pot_packages.mahjong.tiles import EAST, FLOWER, ORPHANS, Meld, Tile, Tiles

Melds = tuple[Meld, ...]
_ANY, _SUITED = frozenset(range(FLOWER)), frozenset(range(EAST))
_SUITS = [frozenset(range(first, first + 9)) for first in range(0, EAST, 9)]


class Aim(NamedTuple):
    faan: int
    pace: float
    """What each missing tile leaves of the chance to win."""
    tiles: frozenset[Tile] = _ANY
    """Those that it can use."""
    shape: Literal["sets", "pungs", "pairs", "orphans"] = "sets"
    honours: Tiles = ()
    """Those in hand, two or more of each, that must be pungs for their faan."""

    def lacks(self, held: Tiles) -> int:
        """How many tiles."""
        rest = tuple([tile for tile in held if tile in self.tiles and tile not in self.honours])
        short = sum([held.count(tile) < 3 for tile in self.honours])
        return short + _lacks(self.shape, rest, len(held) // 3 - len(self.honours))


def aims(melds: Melds, honours: dict[Tile, int], seven_pairs: bool) -> Iterator[Aim]:
    """Those that the melds allow. `honours` has the faan of each pung that is in hand, or a tile short."""
    laid, sorts = {meld.tile for meld in melds}, {meld.sort for meld in melds}
    suits = [suit | _ANY - _SUITED for suit in _SUITS]
    plain = [Aim(0, 0.52), *(Aim(3, 0.5, suit) for suit in suits), *(Aim(7, 0.42, suit) for suit in _SUITS)]
    if sorts <= {"chow"}:
        plain.append(Aim(1, 0.49, _SUITED))
    if "chow" not in sorts:
        plain += [Aim(3, 0.36, shape="pungs"), *(Aim(6, 0.34, suit, "pungs") for suit in suits)]
    best = tuple(sorted(honours, key=honours.__getitem__, reverse=True)[: 4 - len(melds)])
    for aim in plain:
        if laid <= aim.tiles:
            yield aim
            if EAST in aim.tiles:
                for kept in (best[: at + 1] for at in range(len(best))):
                    yield aim._replace(faan=aim.faan + sum(honours[tile] for tile in kept), honours=kept)
    if not melds:
        yield Aim(10, 0.25, ORPHANS, "orphans")
        if seven_pairs:
            yield Aim(4, 0.33, shape="pairs")


@lru_cache(20_000)
def _lacks(shape: str, tiles: Tiles, sets: int) -> int:
    whole = 3 * sets + 2
    if shape == "sets":
        # `distance` goes by the number of tiles, so some that fit with nothing make it up.
        padded = (*tiles, *range(FLOWER, FLOWER + 3 * sets - len(tiles)))
        if len(padded) > whole:
            return min(_lacks(shape, tiles[:at] + tiles[at + 1 :], sets) for at in range(len(tiles)))
        return max(distance(padded), whole - len(tiles))
    counts = sorted(Counter(tiles).values(), reverse=True)
    if shape == "orphans":
        return 14 - len(counts) - (len(tiles) > len(counts))
    return whole - sum(map(min, counts, (2,) * 7 if shape == "pairs" else (*(3,) * sets, 2)))
