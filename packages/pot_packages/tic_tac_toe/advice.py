"""The game is small enough to search to its end."""

from pot.bots import Advice

from .rules import State


class TicTacToeAdvice(Advice[State, int]):
    default = "minimax"
