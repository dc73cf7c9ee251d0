"""What a move is worth at a glance: the ground that it claims, and the stones it takes, saves or risks."""

from functools import cache

from pot_packages.go.board import Board
from pot_packages.go.playouts import lines, passed, playable
from pot_packages.go.position import Position, place

_REACH = 3
"""How far a stone's influence goes."""
_PERIL = {1: 0.5, 2: 0.35, 3: 0.18, 4: 0.08}
"""By its liberties, the share of a group that is at risk though it cannot be taken by force."""
_LADDER = 80
"""The most positions that are read for one group."""


def standing(board: Board, state: Position, near: int, dead: int) -> float:
    """In points, for the seat that has just moved. Only living groups that touch `near` are read."""
    empty = board.all ^ state.ours ^ state.theirs
    total, living = 0.0, []
    for stones, sign in (state.theirs, 1), (state.ours, -1):
        alive = stones & ~dead
        for group in board.groups(board.joined(near, alive)):
            around = board.around(group)
            liberties = (around & empty).bit_count()
            if _is_caught(board, state, group, [_LADDER]):
                alive ^= group
                total -= sign * _stake(group)
            elif around & (board.all ^ empty ^ stones):
                total -= sign * _PERIL.get(liberties, 0) * _stake(group)
        living.append(alive)
    return total + _influence(board, *living)


def _stake(group: int) -> int:
    """Its stones, the points under them, and the strength that goes with them."""
    return 2 * group.bit_count() + 4


def _influence(board: Board, ours: int, theirs: int) -> float:
    """Each point goes to the nearer colour, and counts for more the nearer it is, and the nearer the edge."""
    total, free, sides = 0, board.all ^ ours ^ theirs, _sides(board)
    for _ in range(_REACH):
        by_us, by_them = board.around(ours) & free, board.around(theirs) & free
        ours, theirs, free = ours | by_us & ~by_them, theirs | by_them & ~by_us, free & ~(by_us | by_them)
        total += ours.bit_count() + (ours & sides).bit_count() - theirs.bit_count()
        total -= (theirs & sides).bit_count()
    return total / _REACH / 1.5


@cache
def _sides(board: Board) -> int:
    return sum(lines(board)[: 3 if board.size > 9 else 2])


def _is_caught(board: Board, state: Position, group: int, reading: list[int]) -> bool:
    """Whether ataris alone take it, as in a ladder. `reading` counts down the positions that are left."""
    liberties, stone = board.around(group) & ~(state.ours | state.theirs), group & -group
    hunted = bool(group & state.ours)
    reading[0] -= 1
    if liberties.bit_count() > 2 - hunted or reading[0] < 0:
        return False
    if not hunted and liberties.bit_count() == 1:
        return liberties != state.ko
    if hunted:
        liberties |= board.around(board.joined(board.around(group), state.theirs & state.atari))
    tries = (place(board, state, point) for point in board.points(liberties & playable(board, state)))
    caught = (
        _is_caught(board, after, board.joined(stone, after.theirs if hunted else after.ours), reading)
        for after in tries
    )
    return all(caught) if hunted else any(caught)


def style(board: Board, state: Position, point: int) -> float:
    """The proverbs: corners first, the edge last, no lone stone against the other's, and no clumps."""
    stone, stones, beside = 1 << point, state.ours | state.theirs, board.beside[point]
    edge, second, third, fourth, *_ = lines(board)
    early = max(0, 1 - 2 * stones.bit_count() / len(board.names))
    near = board.around(beside) | beside
    low = 2 * bool(edge & stone) + bool(second & stone)
    worth = -low * (0.3 + early * (2 if beside & stones else 4))
    if not beside & state.ours and beside & state.theirs and not beside & state.atari:
        worth -= early * (3 if near & state.ours else 6)
    if not near & state.theirs:
        worth -= (beside & state.ours).bit_count()
    row, column = (min(each, board.size - 1 - each) for each in divmod(point, board.width))
    if max(row, column) < 4 and (third | fourth) & stone and not board.around(near) & stones:
        worth += 4
    return worth


def gain(board: Board, state: Position, point: int, dead: int) -> float:
    """Over passing. A stone that can be taken at once gains nothing for itself."""
    after = place(board, state, point)
    taken = state.theirs ^ after.ours
    near = 1 << point | board.beside[point] | board.around(taken)
    near |= board.around(board.around(near) & state.atari)
    before = standing(board, passed(state), near, dead)
    return (
        standing(board, after, near, dead)
        - before
        + sum(_stake(group) + 1 for group in board.groups(taken & ~dead))
    )
