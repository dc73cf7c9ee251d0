"""What is wrong with a move or a position, as a chess player would say it."""

import chess
from chess import Board, Move, Square, Status, square_name

from pot.rules import BadOption

_WAYS = {
    chess.PAWN: "A pawn moves one square forward, or two on its first move, and captures diagonally.",
    chess.KNIGHT: "A knight jumps two squares one way and one to the side.",
    chess.BISHOP: "A bishop moves along diagonals.",
    chess.ROOK: "A rook moves along ranks and files.",
    chess.QUEEN: "A queen moves along ranks, files and diagonals.",
    chess.KING: "A king moves one square any way.",
}
_FLAWS = {
    Status.MISSING_KING | Status.TOO_MANY_KINGS: "each side needs exactly one king",
    Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    Status.TOO_MUCH_MATERIAL: "one side has more men than promotions could give it",
    Status.INVALID_CASTLING_RIGHTS: "it allows castling with a king or rook that is not at home",
    Status.INVALID_EP_SQUARE: "no pawn has just passed its en passant square",
    Status.OPPOSITE_CHECK: "the side that is not to move is in check",
    Status.IMPOSSIBLE_CHECK: "no move could have given that check",
}


def read_fen(fen: str) -> Board:
    """The usual start if it is empty. Raises BadOption."""
    try:
        board = Board(fen.strip() or chess.STARTING_FEN)
    except ValueError as error:
        raise BadOption(f"That FEN cannot be read: {error}.") from None
    status = board.status()
    if flaw := next((words for flaw, words in _FLAWS.items() if status & flaw), ""):
        raise BadOption(f"That FEN cannot be played: {flaw}.")
    return board


def why_not(board: Board, start: Square, end: Square) -> str:
    if not (man := board.piece_at(start)):
        return f"There is no man on {square_name(start)}."
    if man.color != board.turn:
        return f"That {chess.piece_name(man.piece_type)} is {chess.COLOR_NAMES[man.color].capitalize()}'s."
    if start == end:
        return "Move it to another square."
    home = chess.E1 if board.turn else chess.E8
    if man.piece_type == chess.KING and start == home and end - start in (-4, -2, 2, 3):
        return why_not_castle(board, end > start) or "To castle, move your king two squares towards the rook."
    if man.piece_type == chess.KING and end - start in (-2, 2) and chess.square_distance(start, end) == 2:
        return f"{_WAYS[chess.KING]} He can castle only from {square_name(home)}."
    promotes = man.piece_type == chess.PAWN and chess.square_rank(end) in (0, 7)
    move = Move(start, end, chess.QUEEN if promotes else None)
    if board.is_legal(move):
        return "A pawn becomes a queen, rook, bishop or knight." if promotes else ""
    if board.is_pseudo_legal(move):
        return f"Your king would {'still ' * board.is_check()}be in check."
    return _obstacle(board, man, start, end)


def why_not_castle(board: Board, kingside: bool) -> str:
    """Empty if the side to move may."""
    king, step = chess.E1 if board.turn else chess.E8, 1 if kingside else -1
    rook = king + (3 if kingside else -4)
    if not board.clean_castling_rights() >> rook & 1:
        return "You cannot castle once your king or that rook has moved."
    if men := chess.between(king, rook) & board.occupied:
        return f"You cannot castle while the {_named(board, chess.lsb(men))} is in the way."
    for square, how in (king, "out of"), (king + step, "through"), (king + 2 * step, "into"):
        if attackers := board.attackers_mask(not board.turn, square):
            attacker = _named(board, chess.lsb(attackers))
            return f"You cannot castle {how} check: the {attacker} attacks {square_name(square)}."
    return ""


def why_not_san(board: Board, san: str) -> str:
    """Why a written move names no one legal move."""
    if san in ("O-O", "O-O-O"):
        return why_not_castle(board, san == "O-O")
    if san == "--":
        return "You cannot pass while in check."
    if not (parts := chess.SAN_REGEX.match(san)):
        return "That is not a move in English algebraic notation, such as Nf3."
    letter, file, rank, target, _ = parts.groups()
    man, end = (
        chess.Piece(chess.Piece.from_symbol(letter or "P").piece_type, board.turn),
        chess.parse_square(target),
    )
    name, file = chess.piece_name(man.piece_type), file or ("" if letter else target[0])
    named = [
        each for each in board.pieces(man.piece_type, man.color) if file + (rank or "") in square_name(each)
    ]
    near = [each for each in named if _in_reach(man, each, end)]
    legal = {move.from_square for move in board.legal_moves if move.to_square == end} & {*near}
    if len(legal) > 1:
        return f"More than one {name} can go to {target}."
    if legal:
        return why_not(board, legal.pop(), end) or "Only a pawn on the last rank is promoted."
    return why_not(board, near[0], end) if near else f"No {name} can go to {target}."


def _in_reach(man: chess.Piece, start: Square, end: Square) -> bool:
    """Whether it could ever make that move, were nothing in its way."""
    alone = chess.BaseBoard(None)
    alone.set_piece_at(start, man)
    ahead = (end - start) * (1 if man.color else -1)
    first = chess.square_rank(start) == (1 if man.color else 6)
    pushed = man.piece_type == chess.PAWN and (ahead == 8 or (ahead == 16 and first))
    return pushed or end in alone.attacks(start)


def _obstacle(board: Board, man: chess.Piece, start: Square, end: Square) -> str:
    if not _in_reach(man, start, end):
        return _WAYS[man.piece_type]
    if men := chess.between(start, end) & board.occupied:
        return f"The {_named(board, chess.lsb(men) if end > start else chess.msb(men))} is in the way."
    if board.color_at(end) == board.turn:
        return f"Your own {_named(board, end)} is in the way."
    if board.piece_at(end):
        return "A pawn cannot capture straight ahead."
    return "A pawn moves diagonally only to capture, and en passant only straight after the double step."


def _named(board: Board, square: Square) -> str:
    return f"{chess.piece_name(board.piece_type_at(square) or chess.PAWN)} on {square_name(square)}"
