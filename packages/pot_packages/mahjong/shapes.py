"""How the sorted tiles of a hand fall into sets and a pair, and how far they are from doing so."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from pot_packages.mahjong.tiles import EAST, FLOWER, ORPHANS, Meld, Tile, Tiles, joined, without

Reading = tuple[Meld, ...]


def readings(tiles: Tiles) -> Iterator[tuple[Tile, Reading]]:
    """Every way to read them as a pair and sets."""
    suits = _suits(tiles)
    odd = [suit for suit in suits if len(suit) % 3]
    if len(odd) != 1:
        return
    for pair in dict.fromkeys(odd[0]):
        if odd[0].count(pair) > 1:
            rest = (without(suit, (pair, pair)) if suit is odd[0] else suit for suit in suits)
            for parts in product(*map(_sets, rest)):
                yield pair, sum(parts, ())


def is_thirteen_orphans(tiles: Tiles) -> bool:
    return len(tiles) == 14 and set(tiles) == ORPHANS


def is_seven_pairs(tiles: Tiles) -> bool:
    return len(tiles) == 14 and tiles[::2] == tiles[1::2] and len(set(tiles)) == 7


def is_complete(tiles: Tiles, seven_pairs: bool = False) -> bool:
    return any(readings(tiles)) or is_thirteen_orphans(tiles) or (seven_pairs and is_seven_pairs(tiles))


@lru_cache(256)
def waits(tiles: Tiles, seven_pairs: bool = False) -> Tiles:
    """The tiles that would complete them."""
    others = (tile for tile in range(FLOWER) if tiles.count(tile) < 4)
    return tuple(tile for tile in others if is_complete(joined(tiles, tile), seven_pairs))


def distance(tiles: Tiles) -> int:
    """How many tiles they lack to be sets and a pair: 0 when complete, and 1 when waiting."""
    sets, best = len(tiles) // 3, 0
    for parts in product(*map(_beginnings, _suits(tiles))):
        whole, begun, pairs = map(sum, zip(*parts, strict=True))
        if pairs < 2:
            best = max(best, 2 * whole + min(begun, sets - whole) + pairs)
    return 2 * sets + 1 - best


def _suits(tiles: Tiles) -> tuple[Tiles, ...]:
    bamboo, characters, honours = bisect_left(tiles, 9), bisect_left(tiles, 18), bisect_left(tiles, EAST)
    return tiles[:bamboo], tiles[bamboo:characters], tiles[characters:honours], tiles[honours:]


@lru_cache(20_000)
def _sets(suit: Tiles) -> tuple[Reading, ...]:
    if not suit:
        return ((),)
    return tuple((meld, *rest) for meld in _melds(suit) for rest in _sets(without(suit, meld.tiles)))


def _melds(suit: Tiles) -> Iterator[Meld]:
    """The sets that the lowest tile can be in."""
    low = suit[0]
    if suit.count(low) > 2:
        yield Meld("pung", low)
    if low < EAST and low + 1 in suit and low + 2 in suit:
        yield Meld("chow", low)


@lru_cache(20_000)
def _beginnings(suit: Tiles) -> frozenset[tuple[int, int, int]]:
    """The best counts that it can give of whole sets, of two tiles towards a set, and of the pair."""
    if not suit:
        return frozenset({(0, 0, 0)})
    low, *others = suit
    takes = [((low,), 0, 0, 0), *((meld.tiles, 1, 0, 0) for meld in _melds(suit))]
    takes += [((low, near), 0, 1, 0) for near in range(low, low + (3 if low < EAST else 1)) if near in others]
    takes += [((low, low), 0, 0, 1)] * (low in others)
    most: dict[tuple[int, int], int] = {}
    for taken, whole, begun, pair in takes:
        for wholes, beguns, pairs in _beginnings(without(suit, taken)):
            if pair + pairs < 2:
                key = whole + wholes, pair + pairs
                most[key] = max(most.get(key, 0), begun + beguns)
    return frozenset((whole, begun, pair) for (whole, pair), begun in most.items())
