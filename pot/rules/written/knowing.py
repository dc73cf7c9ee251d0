"""What a seat knows of a state, and the states that agree with that."""

from collections import defaultdict
from collections.abc import Iterator

from pot.rules.contract import Rng
from pot.rules.written.handling import lay
from pot.rules.written.kinds import BACKED, BOUND, DOWN, KIND, OWNER, OWNER_AT, SHOWN, rank
from pot.rules.written.setting import Setting
from pot.rules.written.world import HEIGHT_BITS, World


def veil(setting: Setting, w: World, seat: int) -> tuple[int, ...]:
    """Makes each piece that the seat cannot see the first kind with its back. Gives the real kinds."""
    kinds, places, unseen = setting.kinds, setting.places, []
    for place, stack, heights in _hidden(setting, w, seat):
        for height in heights:
            token = stack[height]
            unseen.append(token & KIND)
            kept = token & (OWNER | BOUND) if token & BACKED else places.owners.get(place, 0) << OWNER_AT
            stack[height] = kinds.likes[token & KIND] | kept | token & (BACKED | DOWN | SHOWN)
        _lay(setting, w, place, stack)
    for points in _private_grids(setting, seat):
        _spread(setting, w, points, sorted(w[point] for point in points))
    return tuple(sorted(unseen))


def unveil(setting: Setting, w: World, seat: int, unseen: tuple[int, ...], rng: Rng) -> None:
    """Deals the unseen kinds out at random, each to a piece with its back."""
    kinds, pools = setting.kinds, defaultdict(list)
    for kind in unseen:
        pools[kinds.likes[kind]].append(kind)
    for pool in pools.values():
        rng.shuffle(pool)
    for place, stack, heights in _hidden(setting, w, seat):
        for height in heights:
            fresh = kinds.fresh[pools[stack[height] & KIND].pop()]
            stack[height] = fresh | stack[height] & (DOWN | SHOWN | (0 if fresh & BOUND else OWNER))
        _lay(setting, w, place, stack)
    for points in _private_grids(setting, seat):
        rng.shuffle(stacks := [w[point] for point in points])
        _spread(setting, w, points, stacks)


def _hidden(setting: Setting, w: World, seat: int) -> Iterator[tuple[int, list[int], list[int]]]:
    sees = setting.sight.sees
    for place in () if setting.sight.open else setting.places.all:
        first = place << HEIGHT_BITS
        if heights := [height for height in range(len(w[place])) if not sees(w, first + height, seat)]:
            yield place, list(w[place]), heights


def _lay(setting: Setting, w: World, place: int, stack: list[int]) -> None:
    lay(
        w,
        setting.places,
        place,
        tuple(sorted(stack, key=rank) if place in setting.places.unordered else stack),
    )


def _private_grids(setting: Setting, seat: int) -> Iterator[list[int]]:
    """Those of the other seats, where not even which points are taken can be seen."""
    for grid in setting.game.grids:
        if setting.game.private.get(grid.area, seat) != seat:
            yield [setting.places.numbers[spot] for spot in setting.spots.rows[grid.name]]


def _spread(setting: Setting, w: World, points: list[int], stacks: list[tuple[int, ...]]) -> None:
    for point, stack in zip(points, stacks, strict=True):
        lay(w, setting.places, point, stack)
