"""A game's state, and what a stone does to it. It knows which groups are in atari, for speed."""

from typing import Annotated

from msgspec import Meta, Struct

from pot.rules import Seat
from pot_packages.go.board import Board

# A saved table may come from anyone. A negative set has no end, and every prisoner is laid out.
Points = Annotated[int, Meta(ge=0)]
Prisoners = Annotated[int, Meta(ge=0, le=10_000)]


class Marking(Struct, array_like=True, gc=False, frozen=True):
    dead: Points = 0
    waiting: tuple[Seat, ...] = (1, 2)
    """Those who have yet to accept."""
    marks: tuple[int, int] = (0, 0)


class Position(Struct, array_like=True, gc=False, frozen=True):
    ours: Points
    """The stones of the seat whose turn it is."""
    theirs: Points
    turn: Seat
    atari: Points
    """The stones, of both colours, whose group has one liberty."""
    ko: Points = 0
    prisoners: tuple[Prisoners, Prisoners] = (0, 0)
    """How many each seat has taken."""
    passed: bool = False
    moves: int = 0
    resumed: int = 0
    lost: Points = 0
    """The points where stones were ever captured. Only a move on one of them can repeat a position."""
    seen: tuple[int, ...] = ()
    """Under superko, the keys of the positions so far."""
    marking: Marking | None = None

    @property
    def stones(self) -> tuple[int, int]:
        """Black's and White's."""
        return (self.ours, self.theirs) if self.turn == 1 else (self.theirs, self.ours)


def place(board: Board, state: Position, point: int) -> Position:
    stone, beside = 1 << point, board.beside[point]
    ours, theirs, atari = state.ours | stone, state.theirs, state.atari
    prisoners, lost, taken, ko = state.prisoners, state.lost, 0, 0
    if beside & atari:
        taken = board.joined(beside, theirs & atari)
        # Friends that it joins or frees are safe, unless its own group turns out to be in atari.
        atari ^= taken | board.joined(beside | board.around(taken), ours & atari)
    if taken:
        theirs, lost, count = theirs ^ taken, lost | taken, taken.bit_count()
        black, white = prisoners
        prisoners = (black + count, white) if state.turn == 1 else (black, white + count)
    empty = board.all ^ ours ^ theirs
    if (beside & empty).bit_count() < 2 and (group := board.in_atari(stone, ours, empty)):
        atari |= group
        ko = taken if group == stone and taken.bit_count() == 1 else 0
    enemies = beside & theirs
    while enemies:
        enemies ^= (enemy := 1 << enemies.bit_length() - 1)
        atari |= board.in_atari(enemy, theirs, empty)
    return Position(
        theirs,
        ours,
        3 - state.turn,
        atari,
        ko,
        prisoners,
        False,
        state.moves + 1,
        state.resumed,
        lost,
        state.seen,
    )
