"""What a position is worth, in hundredths of a pawn."""

from collections.abc import Callable
from functools import lru_cache

from chess import BB_FILES, BB_SQUARES, SQUARES, scan_forward, square_manhattan_distance

from pot_packages.chess.position import Position, men_of

WORTH = 100, 320, 330, 500, 920, 0
"""From the pawn to the king."""
_ENDING = 1700
"""With no more than this in pieces against him, a king comes out."""


def _central(file: int, rank: int) -> int:
    """From 0 in a corner to 6."""
    return min(file, 7 - file) + min(rank, 7 - rank)


def _table(bonus: Callable[[int, int], int]) -> tuple[list[int], list[int]]:
    """By colour and square, from a bonus by the file and the rank as its owner counts it."""
    return [bonus(at & 7, 7 - (at >> 3)) for at in SQUARES], [bonus(at & 7, at >> 3) for at in SQUARES]


_PIECES = (
    _table(lambda file, rank: 9 * _central(file, rank) - 30 - 12 * (rank == 0)),
    _table(lambda file, rank: 4 * min(_central(file, rank), 4) - 8 - 18 * (rank == 0)),
    _table(lambda file, rank: 3 * min(file, 7 - file) + 20 * (rank == 6)),
    _table(lambda file, rank: _central(file, rank)),
)
_SHELTER = _table(lambda file, rank: (20, 35, 25, -5, 0, -5, 40, 20)[file] - 30 * rank)
_ROAMING = _table(lambda file, rank: 8 * _central(file, rank))
_EARLY_PAWN = _table(lambda file, rank: (-3, -3, 2, 12, 12, -4, -6, -4)[file] * min(rank - 1, 2))
_LATE_PAWN = _table(lambda file, rank: 6 * rank)
_PASSED = 0, 5, 10, 20, 40, 70, 120
_BESIDE = [sum(BB_FILES[each] for each in (file - 1, file + 1) if 0 <= each < 8) for file in range(8)]
_AHEAD = [
    [(_BESIDE[at & 7] | BB_FILES[at & 7]) & ranks(at & 56) for at in SQUARES]
    for ranks in (lambda first: BB_SQUARES[first] - 1, lambda first: -1 << first + 8)
]
"""By colour and square, where a pawn would stop it from being passed."""


def lead(at: Position) -> float:
    """White's."""
    pawns, knights, bishops, rooks, queens, kings = men_of(at)
    white, black = (at.ours, at.theirs) if at.white else (at.theirs, at.ours)
    ours, placed = _pieces(True, knights & white, bishops & white, rooks & white, queens & white)
    theirs, answered = _pieces(False, knights & black, bishops & black, rooks & black, queens & black)
    king, other = (kings & white).bit_length() - 1, (kings & black).bit_length() - 1
    total = ours + placed - theirs - answered
    total += _pawns(True, pawns & white, pawns & black, theirs <= _ENDING)
    total -= _pawns(False, pawns & black, pawns & white, ours <= _ENDING)
    total += (_ROAMING if theirs <= _ENDING else _SHELTER)[True][king]
    total -= (_ROAMING if ours <= _ENDING else _SHELTER)[False][other]
    if abs(ours - theirs) > 400 and min(ours, theirs) <= WORTH[3]:
        # To mate, drive the king to a corner, bring up one's own, and leave him few moves.
        ahead, hunted = (1, other) if ours > theirs else (-1, king)
        total -= ahead * (
            10 * _central(hunted & 7, hunted >> 3) + 12 * square_manhattan_distance(king, other)
        )
        total += ahead * 200
    force, men = (ours, white) if total > 0 else (theirs, black)
    if force < WORTH[3] and not pawns & men:
        return total / 16  # One minor piece cannot mate.
    # A lead grows with each exchange, and fades while nothing happens.
    return total * (1.3 - (ours + theirs) / 20_000) * (1 - min(at.quiet, 100) / 400)


@lru_cache(1 << 14)
def _pieces(white: bool, *kinds: int) -> tuple[int, int]:
    """Their worth, and a bonus for where they stand."""
    force = sum(worth * men.bit_count() for worth, men in zip(WORTH[1:], kinds, strict=False))
    placed = sum(
        table[white][at] for table, men in zip(_PIECES, kinds, strict=True) for at in scan_forward(men)
    )
    return force, placed + 30 * (kinds[1].bit_count() > 1)


@lru_cache(1 << 14)
def _pawns(white: bool, own: int, other: int, late: bool) -> int:
    total = 0
    for at in scan_forward(own):
        total += WORTH[0] + (_LATE_PAWN if late else _EARLY_PAWN)[white][at]
        total -= 12 * (not own & _BESIDE[at & 7]) + 8 * ((own & BB_FILES[at & 7]).bit_count() > 1)
        if not other & _AHEAD[white][at]:
            total += _PASSED[at >> 3 if white else 7 - (at >> 3)]
    return total
