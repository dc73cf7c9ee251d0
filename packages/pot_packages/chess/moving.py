"""Makes a move and lists the replies, on the `chess` library's attack tables. Written for speed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import chess
from chess import BB_DIAG_ATTACKS as DIAG_ATTACKS
from chess import BB_DIAG_MASKS as DIAG_MASKS
from chess import BB_FILE_ATTACKS as FILE_ATTACKS
from chess import BB_FILE_MASKS as FILE_MASKS
from chess import BB_RANK_ATTACKS as RANK_ATTACKS
from chess import BB_RANK_MASKS as RANK_MASKS
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, SQUARES, scan_forward
from chess.polyglot import POLYGLOT_RANDOM_ARRAY
from msgspec.structs import replace

from pot_packages.chess.position import Position, action_of, board_of

PROMOTIONS = QUEEN, ROOK, BISHOP, KNIGHT
CLAIMABLE, FORCED = 100, 150
"""The plies with no capture or pawn move after which a draw may be claimed, and comes by itself."""

_JUMPS, _STEPS = chess.BB_KNIGHT_ATTACKS, chess.BB_KING_ATTACKS
_STRAIGHTS = [RANK_ATTACKS[at][0] | FILE_ATTACKS[at][0] for at in SQUARES]
_DIAGONALS = [DIAG_ATTACKS[at][0] for at in SQUARES]
_BETWEEN = [[chess.between(a, b) for b in SQUARES] for a in SQUARES]
_NOT_A, _NOT_H = chess.BB_ALL ^ chess.BB_FILE_A, chess.BB_ALL ^ chess.BB_FILE_H
_HOME = chess.BB_RANK_8, chess.BB_RANK_1
_KEYS = [POLYGLOT_RANDOM_ARRAY[64 * man : 64 * man + 64] for man in range(12)]
_TURN = POLYGLOT_RANDOM_ARRAY[-1]
_SHIFTS = {
    keys[a] ^ keys[b] ^ _TURN: (a | b << 6, b | a << 6)
    for a, b in combinations(SQUARES, 2)
    if (_STRAIGHTS[a] | _DIAGONALS[a] | _JUMPS[a]) >> b & 1
    for keys in _KEYS[2:]
}
"""By the difference between two positions' keys, the move that leads from one to the other, both ways."""


@lru_cache(1)
def play(at: Position, move: int) -> Position:
    """Remembered, since the notation of a move asks again, to see whether it gives check."""
    pawns, knights, diagonal, straight = at.pawns, at.knights, at.diagonal, at.straight
    ours, theirs, white, castling, taken = at.ours, at.theirs, at.white, at.castling, at.taken
    start, end = move & 63, move >> 6 & 63
    source, target = 1 << start, 1 << end
    both, quiet, passant = source | target, at.quiet + 1, 0
    victim = theirs & target
    if at.passant == end != 0 and pawns & source:
        victim = target >> 8 if white else target << 8
    if victim:
        letter = "p" if pawns & victim else "n" if knights & victim else "b" if diagonal & victim else "r"
        letter = "q" if diagonal & straight & victim else letter
        taken += letter if white else letter.upper()
        rest, quiet = ~victim, 0
        pawns, knights, diagonal, straight = pawns & rest, knights & rest, diagonal & rest, straight & rest
        theirs ^= victim
    ours ^= both
    if pawns & source:
        man, quiet = PAWN, 0
        if not (promotion := move >> 12):
            pawns ^= both
            if abs(end - start) == 16 and pawns & theirs & (target << 1 | target >> 1):
                passant = start + end >> 1
        else:
            pawns ^= source
            knights |= target * (promotion == KNIGHT)
            diagonal |= target * (promotion in (BISHOP, QUEEN))
            straight |= target * (promotion in (ROOK, QUEEN))
    elif knights & source:
        man, knights = KNIGHT, knights ^ both
    elif diagonal & source:
        man, diagonal = BISHOP, diagonal ^ both
        if straight & source:
            man, straight = QUEEN, straight ^ both
    elif straight & source:
        man, straight = ROOK, straight ^ both
    else:
        man, castling = KING, castling & ~_HOME[white]
        if abs(end - start) == 2:
            rook = source << 1 | source << 3 if end > start else source >> 1 | source >> 4
            ours, straight = ours ^ rook, straight ^ rook
    castling &= ~both

    seen: tuple[int, ...] = (0,)
    twice: tuple[int, ...] = ()
    # Past the 75th move a draw stands anyway, and a record that plays on must not grow its states for ever.
    if 0 < quiet <= FORCED and castling == at.castling and not at.passant:
        keys, seen, twice = _KEYS[2 * man - 2 + white], at.seen, at.twice
        key = seen[-1] ^ keys[start] ^ keys[end] ^ _TURN
        if key in seen and key not in twice:
            twice += (key,)
        seen += (key,)
    white = not white
    moves = _moves(pawns, knights, diagonal, straight, theirs, ours, white, castling)
    after = Position(
        pawns,
        knights,
        diagonal,
        straight,
        theirs,
        ours,
        white,
        castling,
        passant,
        quiet,
        seen,
        twice,
        taken,
        moves,
    )
    if passant:
        captures = tuple(map(action_of, board_of(after).generate_legal_ep()))
        return replace(after, passant=passant if captures else 0, moves=moves + captures)
    return after


def third_times(at: Position) -> Iterator[int]:
    """The moves that would bring about a position for the third time."""
    for key in () if at.passant else at.twice:
        for move in _SHIFTS.get(key ^ at.seen[-1], ()):
            # One that gives up a right to castle makes a new position.
            if move in at.moves and (not at.castling or play(at, move).castling == at.castling):
                yield move


def in_check(at: Position) -> bool:
    occupied = at.ours | at.theirs
    king = (at.ours & ~(at.pawns | at.knights | at.diagonal | at.straight)).bit_length() - 1
    lines = RANK_ATTACKS[king][RANK_MASKS[king] & occupied] | FILE_ATTACKS[king][FILE_MASKS[king] & occupied]
    sliders = lines & at.straight | DIAG_ATTACKS[king][DIAG_MASKS[king] & occupied] & at.diagonal
    steppers = _JUMPS[king] & at.knights | chess.BB_PAWN_ATTACKS[at.white][king] & at.pawns
    return bool((sliders | steppers) & at.theirs)


def _moves(
    pawns: int, knights: int, diagonal: int, straight: int, ours: int, theirs: int, white: bool, castling: int
) -> tuple[int, ...]:
    """All that are legal, but for captures en passant."""
    occupied = ours | theirs
    kings = occupied ^ (pawns | knights | diagonal | straight)
    crown = kings & ours
    king = crown.bit_length() - 1

    # What the other side attacks, looking through the king, who cannot hide behind himself.
    men, through = pawns & theirs, occupied ^ crown
    attacked = (
        (men & _NOT_A) >> 9 | (men & _NOT_H) >> 7 if white else (men & _NOT_A) << 7 | (men & _NOT_H) << 9
    )
    attacked |= _STEPS[(kings ^ crown).bit_length() - 1]
    men = knights & theirs
    while men:
        men ^= 1 << (at := men.bit_length() - 1)
        attacked |= _JUMPS[at]
    men = diagonal & theirs
    while men:
        men ^= 1 << (at := men.bit_length() - 1)
        attacked |= DIAG_ATTACKS[at][DIAG_MASKS[at] & through]
    men = straight & theirs
    while men:
        men ^= 1 << (at := men.bit_length() - 1)
        attacked |= RANK_ATTACKS[at][RANK_MASKS[at] & through] | FILE_ATTACKS[at][FILE_MASKS[at] & through]

    allowed = chess.BB_ALL ^ ours
    moves = _fan(king, _STEPS[king] & allowed & ~attacked)
    if attacked & crown:
        allowed = (_JUMPS[king] & knights | chess.BB_PAWN_ATTACKS[white][king] & pawns) & theirs or allowed
    elif rooks := castling & ours:
        if rooks & crown << 3 and not (occupied | attacked) & crown * 6:
            moves += (king | king + 2 << 6,)
        if rooks & crown >> 4 and not (occupied & (crown >> 3) * 7 or attacked & (crown >> 2) * 3):
            moves += (king | king - 2 << 6,)

    # A man in line with the king gives check, or pins the one man between them.
    pins, free = [], ours
    men = (_DIAGONALS[king] & diagonal | _STRAIGHTS[king] & straight) & theirs
    while men:
        men ^= 1 << (at := men.bit_length() - 1)
        line = _BETWEEN[king][at]
        if not (shield := line & occupied):
            allowed &= line | 1 << at
        elif shield & ours and not shield & shield - 1:
            pins.append((shield, line | 1 << at))
            free ^= shield
    pins.append((free, allowed))

    for group, reach in pins:
        reach &= allowed
        men = knights & group
        while men:
            men ^= 1 << (at := men.bit_length() - 1)
            moves += _fan(at, _JUMPS[at] & reach)
        men = diagonal & group
        while men:
            men ^= 1 << (at := men.bit_length() - 1)
            moves += _fan(at, DIAG_ATTACKS[at][DIAG_MASKS[at] & occupied] & reach)
        men = straight & group
        while men:
            men ^= 1 << (at := men.bit_length() - 1)
            moves += _fan(at, RANK_ATTACKS[at][RANK_MASKS[at] & occupied] & reach)
            moves += _fan(at, FILE_ATTACKS[at][FILE_MASKS[at] & occupied] & reach)
        if not (men := pawns & group):
            continue
        if white:
            ahead, one = 8, men << 8 & ~occupied
            two, west, east = one << 8 & chess.BB_RANK_4, (men & _NOT_A) << 7, (men & _NOT_H) << 9
        else:
            ahead, one = -8, men >> 8 & ~occupied
            two, west, east = one >> 8 & chess.BB_RANK_5, (men & _NOT_A) >> 9, (men & _NOT_H) >> 7
        moves += _march(ahead, one & reach)
        if two:
            moves += _march(2 * ahead, two & reach & ~occupied)
        if (west | east) & (prey := theirs & reach):
            moves += _march(ahead - 1, west & prey) + _march(ahead + 1, east & prey)
    return moves


@lru_cache(1 << 12)
def _fan(start: int, ends: int) -> tuple[int, ...]:
    return tuple(start | end << 6 for end in scan_forward(ends))


@lru_cache(1 << 11)
def _march(step: int, ends: int) -> tuple[int, ...]:
    """The moves of the pawns that reach these squares by one kind of step."""
    return tuple(
        end - step | end << 6 | man << 12
        for end in scan_forward(ends)
        for man in ((0,) if 8 <= end < 56 else PROMOTIONS)
    )
