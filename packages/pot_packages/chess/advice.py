"""Which moves to look at first, which captures to follow up, and when a line is as good as drawn."""

from collections.abc import Hashable, Sequence

from chess import QUEEN

from pot.bots import Advice, Dice
from pot.rules import Scores, Seat
from pot_packages.chess.evaluation import WORTH, lead
from pot_packages.chess.position import Position, board_of
from pot_packages.chess.rules import CLAIM, DRAW, PASS

_SCALE = 50_000
"""A win, in hundredths of a pawn."""


class ChessAdvice(Advice[Position, int]):
    default = "minimax"

    def sensible(self, state: Position, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        first = [move for move in actions if move >= CLAIM] + self.forcing(state, seat, actions)
        return first + [move for move in actions if move not in first and move != PASS]

    def forcing(self, state: Position, seat: Seat, actions: Sequence[int]) -> list[int]:
        """Queenings, and captures that do not plainly lose, the greatest prize first."""
        theirs, found = state.theirs, []
        for move in actions:
            if (theirs >> (move >> 6 & 63) & 1 or move >> 12) and move >> 12 in (0, QUEEN) and move != PASS:
                prize = _worth(state, move >> 6 & 63) + WORTH[4] * (move >> 12 == QUEEN)
                stake = _worth(state, move & 63)
                if prize + 50 > stake or not board_of(state).is_attacked_by(not state.white, move >> 6 & 63):
                    found.append((stake - 16 * prize, move))
        return [move for _, move in sorted(found)]

    def pick(self, state: Position, seat: Seat, actions: Sequence[int], dice: Dice) -> int:
        return (self.forcing(state, seat, actions) or [dice.choice(state.moves)])[0]

    def key(self, state: Position) -> Hashable:
        men = state.pawns, state.knights, state.diagonal, state.straight, state.ours, state.theirs
        return men, state.white, state.castling, state.passant

    def scores(self, start: Position, state: Position) -> Scores | None:
        """A position that has come twice can come again."""
        if not state.moves:
            return self.rules.outcome(state)
        return DRAW if state.seen[-1] in state.twice else None

    def evaluate(self, state: Position) -> Scores:
        ahead = lead(state) / _SCALE
        return 0.5 + ahead, 0.5 - ahead


def _worth(at: Position, square: int) -> int:
    man = 1 << square
    if at.straight & man:
        return WORTH[4] if at.diagonal & man else WORTH[3]
    return WORTH[0] if at.pawns & man else WORTH[1] if (at.knights | at.diagonal) & man else 0
