"""Whose points are whose, once the dead stones are off the board."""

from typing import NamedTuple

from pot.rules import Scores
from pot_packages.go.board import Board

_ONE_EYE = 6
"""The largest space that may make only one eye."""


class Count(NamedTuple):
    territories: tuple[int, int]
    black: float
    white: float

    @property
    def scores(self) -> Scores:
        return (1, 0) if self.black > self.white else (0, 1) if self.white > self.black else (0.5, 0.5)

    def __str__(self) -> str:
        lead = self.black - self.white
        return f"{'Black' if lead > 0 else 'White'} by {abs(lead):g}" if lead else "a draw"


def territories(board: Board, black: int, white: int, seki_counts: bool) -> tuple[int, int]:
    """The empty points that only Black's living stones reach, and those that only White's do."""
    empty = board.all ^ black ^ white
    by_black, by_white = board.joined(board.around(black), empty), board.joined(board.around(white), empty)
    dame = by_black & by_white
    by_black, by_white = by_black ^ dame, by_white ^ dame
    if seki_counts or not dame:
        return by_black, by_white
    weak_black, weak_white = _weak(board, black, by_black, dame), _weak(board, white, by_white, dame)
    # Groups that lack two eyes, and yet are left alive beside each other, live in seki.
    shared = weak_black & weak_white & dame
    return by_black & ~board.joined(shared, weak_black), by_white & ~board.joined(shared, weak_white)


def _weak(board: Board, stones: int, territory: int, dame: int) -> int:
    """The groups that would lack two eyes even if they were given all the dame, with their points."""
    weak = 0
    for group in board.groups(stones | territory | dame):
        eyes = [eye for eye in board.groups(group & territory) if not _is_false(board, eye, group)]
        if len(eyes) < 2 and sum(eyes).bit_count() <= _ONE_EYE:
            weak |= group
    return weak


def _is_false(board: Board, eye: int, group: int) -> bool:
    """Whether it is a single point, and all that holds the group together."""
    return eye.bit_count() == 1 and len(board.groups(group ^ eye)) > 1
