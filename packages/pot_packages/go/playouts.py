"""Plays a position out at random, to see whose each point and stone is likely to be."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from pot.bots import Dice
from pot_packages.go.board import Board
from pot_packages.go.position import Position, place

_SACRIFICE = 4
"""The most stones that are put into atari, as in killing an eye. More would throw a seki away."""


@cache
def lines(board: Board) -> list[int]:
    """The points of the first line, of the second, and so on."""
    found, last = [0] * 10, board.size - 1
    for point in board.names:
        row, column = divmod(point, board.width)
        found[min(row, column, last - row, last - column)] |= 1 << point
    return found


def playable(board: Board, state: Position) -> int:
    """The points that are legal, superko apart, and are not the mover's own eyes."""
    ours, theirs, width = state.ours, state.theirs, board.width
    empty = board.all ^ ours ^ theirs
    legal = board.around(empty | ours ^ state.atari) & (empty ^ state.ko)
    if not (eyes := legal & ~board.around(empty | theirs | state.atari)):
        return legal
    a, b, c, d = theirs << width + 1, theirs << width - 1, theirs >> width + 1, theirs >> width - 1
    false = a & b | c & d | (a | b) & (c | d) | (a | b | c | d) & lines(board)[0]
    return legal ^ eyes & ~false


def passed(state: Position) -> Position:
    return replace(state, ours=state.theirs, theirs=state.ours, turn=3 - state.turn, ko=0)


def quick_move(board: Board, state: Position, dice: Dice) -> tuple[int, Position] | None:
    """Mostly a capture or an escape if there is one, and else any. None is a pass."""
    left = playable(board, state)
    urgent = board.around(state.atari) & left if state.atari and dice.random() < 0.9 else 0
    while left:
        point = dice.choice(board.points(urgent & left or left))
        after = place(board, state, point)
        if not after.atari >> point & 1 or board.joined(1 << point, after.theirs).bit_count() <= _SACRIFICE:
            return point, after
        left ^= 1 << point
    return None


def played_out(board: Board, state: Position, dice: Dice) -> tuple[int, int]:
    """Black's area and White's."""
    passes = 0
    for _ in range(2 * len(board.names)):
        move = quick_move(board, state, dice)
        state, passes = (move[1], 0) if move else (passed(state), passes + 1)
        if passes == 2:
            break
    black, white = state.stones
    by_black, by_white = board.around(black), board.around(white)
    return black | by_black & ~by_white & ~white, white | by_white & ~by_black & ~black


class Survey:
    """What some playouts say for the seat whose turn it is."""

    def __init__(self, board: Board, state: Position, areas: Sequence[tuple[int, int]]) -> None:
        self.board, self.state = board, state
        ours = Counter(point for each in areas for point in board.points(each[state.turn - 1]))
        ours.subtract(Counter(point for each in areas for point in board.points(each[2 - state.turn])))
        self.hold = {point: ours[point] / max(1, len(areas)) for point in board.names}
        """From -1 for a point that is surely the other's, to 1."""

    def dying(self, doubt: float) -> int:
        """The stones of both colours whose group's hold on its points is below this."""
        found = 0
        for stones, sign in (self.state.ours, 1), (self.state.theirs, -1):
            for group in self.board.groups(stones):
                if sign * sum(self.hold[at] for at in self.board.points(group)) < doubt * group.bit_count():
                    found |= group
        return found
