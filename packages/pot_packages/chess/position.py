"""A position is a frozen value that lists its own moves, since a Board is too slow to copy in a search.

It becomes the `chess` library's Board for whatever is rare, or is text.
A move is `from | to << 6 | promotion << 12`.
"""

from chess import Board, Move
from msgspec import Struct


class Position(Struct, array_like=True, gc=False, frozen=True):
    pawns: int
    knights: int
    diagonal: int
    """Bishops and queens."""
    straight: int
    """Rooks and queens."""
    ours: int
    """The men of the side to move. Its king is the one that is nothing else."""
    theirs: int
    white: bool
    castling: int
    """The rooks that may still castle."""
    passant: int
    """The square on which a pawn can legally capture en passant, or 0."""
    quiet: int
    """Plies since the last capture or pawn move."""
    seen: tuple[int, ...]
    """A key for each position that can still recur, ending with this one's."""
    twice: tuple[int, ...]
    """Those that have been seen twice."""
    taken: str
    """The captured men, as FEN's letters."""
    moves: tuple[int, ...]
    """There are none once the game is over."""


def action_of(move: Move) -> int:
    return move.from_square | move.to_square << 6 | (move.promotion or 0) << 12


def move_of(action: int) -> Move:
    return Move(action & 63, action >> 6 & 63, action >> 12 & 7 or None)


def position_of(board: Board) -> Position:
    return Position(
        board.pawns,
        board.knights,
        board.bishops | board.queens,
        board.rooks | board.queens,
        board.occupied_co[board.turn],
        board.occupied_co[not board.turn],
        board.turn,
        board.clean_castling_rights(),
        (board.ep_square or 0) * board.has_legal_en_passant(),
        board.halfmove_clock,
        (0,),
        (),
        "",
        tuple(map(action_of, board.legal_moves)),
    )


def men_of(at: Position) -> tuple[int, int, int, int, int, int]:
    """The pawns, knights, bishops, rooks, queens and kings."""
    queens = at.diagonal & at.straight
    kings = (at.ours | at.theirs) ^ (at.pawns | at.knights | at.diagonal | at.straight)
    return at.pawns, at.knights, at.diagonal ^ queens, at.straight ^ queens, queens, kings


def board_of(at: Position) -> Board:
    board = Board(None)
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = men_of(at)
    board.occupied = at.ours | at.theirs
    board.occupied_co[at.white], board.occupied_co[not at.white] = at.ours, at.theirs
    board.turn, board.castling_rights, board.ep_square = at.white, at.castling, at.passant or None
    board.halfmove_clock = at.quiet
    return board
