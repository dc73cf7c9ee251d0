"""Chess by FIDE's laws. An action is a move, a claim of a draw, or both at once."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import ClassVar

import chess
from msgspec.structs import replace

from pot.rules import BadOption, Gesture, Laid, Layout, Option, Rng, Rules, Scores, Seat
from pot_packages.chess import words
from pot_packages.chess.moving import play, third_times
from pot_packages.chess.position import Position, board_of, move_of, position_of

CLAIM = 1 << 15
"""Alone, or added to the move that earns it."""
PASS = 0
"""A null move, with which annotators show a threat."""
DRAW = 0.5, 0.5
SPOTS = [f"squares/{name}" for name in chess.SQUARE_NAMES]
KINDS = {
    chess.Piece(man, colour).symbol(): f"{chess.COLOR_NAMES[colour]}-{chess.piece_name(man)}"
    for colour in chess.COLORS
    for man in chess.PIECE_TYPES
}


class Chess(Rules[Position, int]):
    open = True
    timed = True
    options: ClassVar[Mapping[str, Option]] = {
        "fen": Option("Start from FEN", about="Leave it empty for the usual start"),
        "draws": Option(
            "Forced draws",
            ("automatic", "claimed"),
            "Whether a fifth repetition, 75 moves or too few men to mate end the game without a claim",
        ),
        "passing": Option("Passing", ("forbidden", "allowed"), "Null moves, for analysis"),
    }

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen)
        self._automatic = chosen["draws"] == "automatic"
        self._passing = chosen["passing"] == "allowed"
        self._start = position_of(words.read_fen(chosen["fen"]))
        if not self._start.moves or (self._automatic and forced_draw(self._start)):
            how = self.status(replace(self._start, moves=()))
            raise BadOption(f"In that FEN the game is already over, {how}.")

    def start(self, rng: Rng) -> Position:
        return self._start

    def actors(self, state: Position) -> tuple[Seat, ...]:
        return () if not state.moves else (1,) if state.white else (2,)

    def actions(self, state: Position, seat: Seat) -> tuple[int, ...]:
        moves = state.moves
        if seat != 2 - state.white:
            return ()
        if self._passing and moves and not board_of(state).is_check():
            moves += (PASS,)
        if (self._automatic and state.quiet < 99 and not state.twice) or not moves:
            return moves
        if _claim(state):
            return (*moves, CLAIM)
        return moves + _claims_by_moving(state) + (CLAIM,) * bool(not self._automatic and forced_draw(state))

    def apply(self, state: Position, seat: Seat, action: int, rng: Rng) -> Position:
        if action >= CLAIM:
            return replace(state if action == CLAIM else play(state, action ^ CLAIM), moves=())
        after = play(state, action) if action else _passed(state)
        # Only the positions that might be drawn pay for a closer look.
        doubtful = after.twice or after.quiet >= 150 or not (after.quiet or after.pawns or after.straight)
        return replace(after, moves=()) if doubtful and self._automatic and forced_draw(after) else after

    def outcome(self, state: Position) -> Scores | None:
        if state.moves:
            return None
        return DRAW if not board_of(state).is_checkmate() else (0, 1) if state.white else (1, 0)

    def forfeit(self, state: Position, seat: Seat, on_time: bool) -> Scores:
        if on_time and board_of(state).has_insufficient_material(seat == 2):
            return DRAW
        return super().forfeit(state, seat, on_time)

    def layout(self, state: Position) -> Layout:
        board = board_of(state)
        men = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        sides = board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK]
        layout: dict[str, str | tuple[str | Laid, ...]] = {
            SPOTS[square]: kind
            for kind, squares in zip(KINDS.values(), (a & b for a in sides for b in men), strict=True)
            for square in chess.scan_reversed(squares)
        }
        layout["captures:1"] = tuple(KINDS[man] for man in state.taken if man.islower())
        # Black's row is White's turned about, which would stand its men on their heads.
        layout["captures:2"] = tuple(Laid(KINDS[man], turn=180) for man in state.taken if man.isupper())
        return layout

    def gesture(self, state: Position, seat: Seat, action: int) -> Gesture:
        claimable = (state.twice or state.quiet == 99) and action | CLAIM in _claims_by_moving(state)
        return _gesture(seat, action, bool(claimable))

    def why_not(self, knowledge: Position, seat: Seat, gesture: Gesture) -> str:
        if gesture.word == "Pass":
            return "You cannot pass while in check." if self._passing else "A player may not pass."
        if not (gesture.source or gesture.target):
            return "A draw can be claimed after a third repetition, or 50 moves with no capture or pawn move."
        if gesture.source not in SPOTS:
            return "Move one of your men on the board."
        if gesture.target not in SPOTS:
            return "Move it to a square of the board."
        return words.why_not(board_of(knowledge), SPOTS.index(gesture.source), SPOTS.index(gesture.target))

    def notation(self, state: Position, seat: Seat, action: int) -> str:
        return "" if action == CLAIM else board_of(state).san(move_of(action))

    def tell(self, state: Position, seat: Seat, action: int, after: Position) -> str:
        if action <= CLAIM:
            return "claimed a draw" if action == CLAIM else ""
        return f"claimed a draw with {self.notation(state, seat, action)}"

    def status(self, state: Position) -> str:
        board = board_of(state)
        if state.moves:
            return "Check" if board.is_check() else ""
        if not board.legal_moves:
            return "by checkmate" if board.is_check() else "by stalemate"
        return f"by {forced_draw(state) or _claim(state)}"


def forced_draw(state: Position) -> str:
    """Why the game is drawn with no claim, if it is."""
    if not (state.pawns or state.straight) and board_of(state).is_insufficient_material():
        return "insufficient material"
    if state.seen.count(state.seen[-1]) >= 5:
        return "fivefold repetition"
    return "the 75-move rule" if state.quiet >= 150 else ""


def _claim(state: Position) -> str:
    if state.seen.count(state.seen[-1]) >= 3:
        return "threefold repetition"
    return "the 50-move rule" if state.quiet >= 100 else ""


def _passed(state: Position) -> Position:
    board = board_of(state)
    board.push(chess.Move.null())
    return replace(position_of(board), taken=state.taken)


@lru_cache(8)
def _claims_by_moving(state: Position) -> tuple[int, ...]:
    """Remembered, since the gesture of every move asks. A claim that already stands needs no move."""
    if _claim(state):
        return ()
    if state.quiet < 99:
        return tuple(move | CLAIM for move in third_times(state))
    return tuple(move | CLAIM for move in state.moves if (after := play(state, move)).quiet and after.moves)


@cache
def _gesture(seat: Seat, action: int, claimable: bool) -> Gesture:
    if action in (CLAIM, PASS):
        return Gesture(word="Claim a draw" if action else "Pass")
    move = move_of(action)
    source, target = SPOTS[move.from_square], SPOTS[move.to_square]
    if move.promotion:
        kind = KINDS[chess.Piece(move.promotion, seat == 1).symbol()]
        return Gesture(source, target, chess.piece_name(move.promotion).capitalize(), picture=kind)
    return Gesture(source, target, "Claim a draw" if action > CLAIM else "Play on" * claimable)
