"""What a complete hand is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from pot_packages.mahjong.shapes import Reading, is_seven_pairs, is_thirteen_orphans, readings
from pot_packages.mahjong.tiles import EAST, FLOWER, NAMES, ORPHANS, RED, SEASON, Meld, Tile, Tiles

Faan = tuple[tuple[str, int], ...]
"""Each thing that scores, with its worth."""

_GATES = (0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8)


class Win(NamedTuple):
    tiles: Tiles
    """Those in hand, sorted, with the last."""
    last: Tile
    melds: tuple[Meld, ...] = ()
    flowers: Tiles = ()
    seat_wind: int = 0
    """From 0 for East."""
    prevailing: int = 0
    self_drawn: bool = False
    first: bool = False
    """On the dealer's first tiles, or on their first discard."""
    wall_empty: bool = False
    kongs: int = 0
    """How many in a row led to the last tile."""
    robbed: bool = False


def count(win: Win, limit: int, seven_pairs: bool = False) -> Faan:
    """By the reading that is worth most. The hand is complete."""
    shapes = [(pair, (*win.melds, *sets)) for pair, sets in readings(win.tiles)]
    if name := next(_limit_hands(win, shapes), ""):
        return ((name, limit),)
    counts = [tuple(_of_sets(win, pair, sets)) for pair, sets in shapes]
    if seven_pairs and is_seven_pairs(win.tiles):
        counts.append((("Seven pairs", 4),))
    return (*max(counts, key=total), *_of_suits(win), *_of_flowers(win), *_of_winning(win))


def total(faan: Faan) -> int:
    return sum(worth for _, worth in faan)


def _limit_hands(win: Win, shapes: list[tuple[Tile, Reading]]) -> Iterator[str]:
    tiles = _all_tiles(win)
    if win.first:
        yield "Heavenly hand" if win.self_drawn else "Earthly hand"
    if is_thirteen_orphans(win.tiles):
        yield "Thirteen orphans"
    if not win.melds and _suits(win) in ({0}, {1}, {2}):
        ranks = [tile % 9 for tile in win.tiles]
        if all(ranks.count(rank) >= _GATES.count(rank) for rank in range(9)):
            yield "Nine gates"
    for pair, sets in shapes:
        pungs = _pungs(sets)
        if sum(EAST <= tile < RED for tile in pungs) == 4:
            yield "Great winds"
        if all(meld.sort == "kong" for meld in sets):
            yield "Four kongs"
        if len(pungs) == 4 and _is_concealed(win) and (win.self_drawn or win.last == pair):
            yield "Four concealed pungs"
    if min(tiles) >= EAST:
        yield "All honours"
    if tiles <= ORPHANS and max(tiles) < EAST:
        yield "All ones and nines"


def _of_sets(win: Win, pair: Tile, sets: Reading) -> Iterator[tuple[str, int]]:
    pungs = _pungs(sets)
    dragons, winds = [tile for tile in pungs if tile >= RED], [tile for tile in pungs if EAST <= tile < RED]
    if not pungs:
        yield "All chows", 1
    if len(pungs) == 4:
        yield "All pungs", 3
        if _all_tiles(win) <= ORPHANS:
            yield "Ones, nines and honours", 1
    if len(dragons) == 3:
        yield "Great dragons", 8
    elif len(dragons) == 2 and pair >= RED:
        yield "Small dragons", 5
    else:
        yield from ((NAMES[tile].capitalize(), 1) for tile in dragons)
    if len(winds) == 3 and EAST <= pair < RED:
        yield "Small winds", 6
    else:
        owned = ("Seat wind", win.seat_wind), ("Prevailing wind", win.prevailing)
        yield from ((name, 1) for name, wind in owned if EAST + wind in winds)


def _of_suits(win: Win) -> Iterator[tuple[str, int]]:
    suits = _suits(win)
    if len(suits - {3}) == 1:
        yield ("One suit with honours", 3) if 3 in suits else ("One suit only", 7)


def _of_flowers(win: Win) -> Iterator[tuple[str, int]]:
    if not win.flowers:
        yield "No flowers", 1
    for sort, first in ("flower", FLOWER), ("season", SEASON):
        if all(first + wind in win.flowers for wind in range(4)):
            yield f"All four {sort}s", 2
        elif first + win.seat_wind in win.flowers:
            yield f"Own {sort}", 1


def _of_winning(win: Win) -> Iterator[tuple[str, int]]:
    ways = (
        ("Self-drawn", 1, win.self_drawn),
        ("Concealed hand", 1, _is_concealed(win)),
        ("Last tile", 1, win.wall_empty),
        ("Kong's replacement", 1, win.kongs == 1),
        ("Kong upon kong", 8, win.kongs > 1),
        ("Robbing a kong", 1, win.robbed),
    )
    return ((name, worth) for name, worth, holds in ways if holds)


def _all_tiles(win: Win) -> set[Tile]:
    return {*win.tiles, *(tile for meld in win.melds for tile in meld.tiles)}


def _suits(win: Win) -> set[int]:
    """Honours are suit 3."""
    return {tile // 9 for tile in _all_tiles(win)}


def _pungs(sets: Reading) -> list[Tile]:
    return [meld.tile for meld in sets if meld.sort != "chow"]


def _is_concealed(win: Win) -> bool:
    return not any(meld.giver for meld in win.melds)
