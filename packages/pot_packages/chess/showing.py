"""How a position lies on the table, and a move reads in the list. A server asks both after every move."""

from functools import lru_cache

import chess

from pot.rules import Laid, Layout
from pot_packages.chess.moving import in_check, play
from pot_packages.chess.position import Position, board_of, men_of, move_of

SPOTS = [f"squares/{name}" for name in chess.SQUARE_NAMES]
KINDS = {
    chess.Piece(man, colour).symbol(): f"{chess.COLOR_NAMES[colour]}-{chess.piece_name(man)}"
    for colour in chess.COLORS
    for man in chess.PIECE_TYPES
}
_LETTERS = "", *"NBRQK"


def layout(at: Position) -> Layout:
    laid: dict[str, str | tuple[str | Laid, ...]] = {**_captures(at.taken)}
    white, black = (at.ours, at.theirs) if at.white else (at.theirs, at.ours)
    for man, squares in zip("PNBRQK", men_of(at), strict=True):
        laid |= _men(man, squares & white)
        laid |= _men(man.lower(), squares & black)
    return laid


def san(at: Position, move: int) -> str:
    """The library takes several times as long, so it is left the moves that need more than a target."""
    start, end = move & 63, move >> 6 & 63
    kinds = zip(_LETTERS, men_of(at), strict=True)
    letter, men = next((each for each in kinds if each[1] >> start & 1), ("", 0))
    if letter:
        rivals = chess.scan_reversed(men & at.ours ^ 1 << start)
        castles = letter == "K" and abs(end - start) == 2
        plain = not (castles or any(rival | end << 6 in at.moves for rival in rivals))
    else:
        plain = start % 8 == end % 8 and not move >> 12
    if not (move and plain) or in_check(play(at, move)):
        return board_of(at).san(move_of(move))
    return f"{letter}{'x' * (at.theirs >> end & 1)}{chess.SQUARE_NAMES[end]}"


@lru_cache(1 << 11)
def _men(man: str, squares: int) -> dict[str, str]:
    return {SPOTS[square]: KINDS[man] for square in chess.scan_reversed(squares)}


@lru_cache(1 << 9)
def _captures(taken: str) -> dict[str, tuple[str | Laid, ...]]:
    return {
        "captures:1": tuple(KINDS[man] for man in taken if man.islower()),
        # Black's row is White's turned about, which would stand its men on their heads.
        "captures:2": tuple(Laid(KINDS[man], turn=180) for man in taken if man.isupper()),
    }
