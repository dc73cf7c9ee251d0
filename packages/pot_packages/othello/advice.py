"""What wins at othello: corners, having moves, and few discs beside empty squares. Discs count only late."""

from collections.abc import Hashable, Sequence

from pot.bots import Advice, Dice
from pot.rules import Scores, Seat

from .board import DISC, SQUARES, moves
from .rules import State

_SCALE = 10_000
"""A win, in the points of the evaluation."""
_LATE = 54
"""The discs on the board from which they count."""


def _bits(names: str) -> int:
    """One of each square's bits, so that they can be counted."""
    return sum(DISC[SQUARES.index(name)] & -DISC[SQUARES.index(name)] for name in names.split())


_ALL = _bits(" ".join(SQUARES))
_CORNERS = [
    (
        _bits(corner),
        _bits(diagonal),
        _bits(beside),
        [[_bits(name) for name in edge.split()] for edge in edges],
    )
    for corner, diagonal, beside, *edges in (
        ("a1", "b2", "a2 b1", "a2 a3 a4 a5 a6 a7", "b1 c1 d1 e1 f1 g1"),
        ("h1", "g2", "h2 g1", "h2 h3 h4 h5 h6 h7", "g1 f1 e1 d1 c1 b1"),
        ("a8", "b7", "a7 b8", "a7 a6 a5 a4 a3 a2", "b8 c8 d8 e8 f8 g8"),
        ("h8", "g7", "h7 g8", "h7 h6 h5 h4 h3 h2", "g8 f8 e8 d8 c8 b8"),
    )
]
_BOARD = sum(DISC)
_RINGS = (0, 4, 1, 2), (4, 5, 3, 3), (1, 3, 1, 2), (2, 3, 2, 2)
_RANK = [_RINGS[min(row, 7 - row)][min(column, 7 - column)] for row in range(8) for column in range(8)]
"""Of each square, from the corners down to those that give a corner away."""


class OthelloAdvice(Advice[State, int]):
    default = "minimax"

    def sensible(self, state: State, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        return sorted(actions, key=_RANK.__getitem__)

    def pick(self, state: State, seat: Seat, actions: Sequence[int], dice: Dice) -> int:
        return min(dice.choice(actions), dice.choice(actions), key=_RANK.__getitem__)

    def forcing(self, state: State, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        return [square for square in actions if not _RANK[square]]

    def key(self, state: State) -> Hashable:
        return state.own, state.other, state.seat

    def evaluate(self, state: State) -> Scores:
        own, other = state.own, state.other
        taken, ours, theirs = own | other, len(state.moves), len(moves(other, own))
        open_to = (_BOARD ^ taken) >> 1
        lead = 200 * (ours - theirs) / (ours + theirs + 4)
        lead += 2 * ((other & open_to).bit_count() - (own & open_to).bit_count())
        for corner, diagonal, beside, edges in _CORNERS:
            if taken & corner:
                holder, worth = (own, 1) if own & corner else (other, -1)
                lead += 90 * worth
                for edge in edges:
                    for disc in edge:
                        if not holder & disc:
                            break
                        lead += 14 * worth
            else:
                lead += 45 * (bool(other & diagonal) - bool(own & diagonal))
                lead += 12 * ((other & beside).bit_count() - (own & beside).bit_count())
        if (discs := (taken & _ALL).bit_count()) > _LATE:
            lead += (discs - _LATE) * (2 * (own & _ALL).bit_count() - discs)
        lead /= _SCALE if state.seat == 1 else -_SCALE
        return 0.5 + lead, 0.5 - lead
