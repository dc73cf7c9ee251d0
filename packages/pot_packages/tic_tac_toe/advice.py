"""The game is small enough to search to its end, and quickly so once the forced moves are known."""

from collections.abc import Sequence

from pot.bots import Advice
from pot.rules import Seat

from .rules import LINES, WON, State

_THROUGH = [sum(line >> square & 1 for line in LINES) for square in range(9)]


class TicTacToeAdvice(Advice[State, int]):
    default = "minimax"

    def sensible(self, state: State, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        """A win, or else a block, or else the squares on the most lines first."""
        for marks in state[seat - 1], state[2 - seat]:
            if thirds := [square for square in actions if WON[marks | 1 << square]]:
                return thirds
        return sorted(actions, key=_THROUGH.__getitem__, reverse=True)
