"""What the men are worth and where they stand well, and which moves to look at first."""

from collections.abc import Hashable, Sequence
from operator import getitem

from pot.bots import Advice, Dice
from pot.rules import Scores, Seat

from .board import EMPTY, MEN, POINTS, legal_moves, seen_by
from .rules import CLAIM, State

_SCALE = 50_000
"""A win, in hundredths of a soldier."""
_KINDS = {"k": 0, "a": 200, "b": 200, "n": 420, "r": 950, "c": 450, "p": 100}
_WORTH = _KINDS | {kind.upper(): worth for kind, worth in _KINDS.items()}
_FEW = 14
"""With no more men on the board, the game is won by leaving the other side no move."""


def _bonus(kind: str, file: int, rank: int) -> int:
    central = 4 - abs(file - 5)
    match kind:
        case "p" if rank > 5:
            return (60, 80, 90, 90, 10)[rank - 6] + 12 * central
        case "p":
            return 10 * (rank == 5 and file in (3, 7)) + 20 * (file == 5)
        case "n":
            return 8 * min(central, 2) + (-15, -5, 10, 12, 20, 25, 32, 38, 32, 5)[rank - 1]
        case "r":
            return 6 * min(central, 3) + (-10, 0, 0, 5, 12, 14, 14, 10, 14, 10)[rank - 1]
        case "c":
            return 25 * (file == 5 and rank < 8) + 2 * central
        case "k":
            return -20 * (rank - 1) - 8 * (file != 5)
    return 8 * (file == 5)


_TABLES = [
    {EMPTY: 0}
    | {
        man: sign * (_WORTH[man] + _bonus(man.lower(), *seen_by(seat, point)))
        for seat, sign in ((1, 1), (2, -1))
        for man in MEN[seat]
    }
    for point in POINTS
]
"""For each point, what each man on it adds to Red's lead."""


class XiangqiAdvice(Advice[State, int]):
    default = "minimax"

    def sensible(self, state: State, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        board, sign = state.board, 1 if seat == 1 else -1

        def loss(move: int) -> int:
            if move == CLAIM:
                return -_SCALE
            source, target = divmod(move, 90)
            man, there = board[source], _TABLES[target]
            return sign * (_TABLES[source][man] - there[man] + there[board[target]])

        return sorted(actions, key=loss)

    def forcing(self, state: State, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        board = state.board
        captures = [move for move in actions if move != CLAIM and board[move % 90] != EMPTY]
        return sorted(captures, key=lambda move: _WORTH[board[move // 90]] - 16 * _WORTH[board[move % 90]])

    def pick(self, state: State, seat: Seat, actions: Sequence[int], dice: Dice) -> int:
        board = state.board
        captures = self.forcing(state, seat, actions)
        gains = (move for move in captures if _WORTH[board[move % 90]] >= _WORTH[board[move // 90]])
        return next(gains, dice.choice(actions))

    def key(self, state: State) -> Hashable:
        return state.board, state.seat

    def scores(self, start: State, state: State) -> Scores | None:
        """A position that has come twice can come again, which loses for a side that only checks."""
        if not self.rules.actors(state):
            return self.rules.outcome(state)
        if state.seen[-1] not in state.seen[-3::-2]:
            return None
        last, other = (checks >= 2 for checks in state.checks)
        # Short of a real result, so that a claim or a mate comes first.
        ahead = 0.4 * (last - other) * (1 if state.seat == 1 else -1)
        return 0.5 + ahead, 0.5 - ahead

    def evaluate(self, state: State) -> Scores:
        board = state.board
        lead, men = sum(map(getitem, _TABLES, board)), 90 - board.count(EMPTY)
        if men <= _FEW or abs(lead) > _KINDS["r"]:
            hunted, sign = (2, 1) if lead > 0 else (1, -1)
            general = board.index(MEN[hunted][0])
            lead -= 25 * sign * sum(move // 90 == general for move in legal_moves(board, hunted))
        # A lead grows with each exchange, and fades while nothing happens.
        ahead = lead * (1.3 - men / 100) * (1 - state.quiet / 800) / _SCALE
        return 0.5 + ahead, 0.5 - ahead
