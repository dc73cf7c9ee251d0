"""Chess by FIDE's laws. An action is a move, a claim of a draw, or both at once."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import ClassVar

import chess
from msgspec.structs import replace

from pot.rules import BadOption, Gesture, Layout, Option, Rng, Rules, Scores, Seat
from pot_packages.chess import showing, words
from pot_packages.chess.moving import CLAIMABLE, FORCED, in_check, play, third_times
from pot_packages.chess.position import Position, board_of, move_of, position_of
from pot_packages.chess.showing import KINDS, SPOTS

CLAIM = 1 << 15
"""Alone, or added to the move that earns it."""
PASS = 0
"""A null move, with which annotators show a threat."""
DRAW = 0.5, 0.5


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
        if self._passing and moves and not in_check(state):
            moves += (PASS,)
        if (self._automatic and state.quiet < CLAIMABLE - 1 and not state.twice) or not moves:
            return moves
        if _claim(state):
            return (*moves, CLAIM)
        return moves + _claims_by_moving(state) + (CLAIM,) * bool(not self._automatic and forced_draw(state))

    def apply(self, state: Position, seat: Seat, action: int, rng: Rng) -> Position:
        if action >= CLAIM:
            return replace(state if action == CLAIM else play(state, action ^ CLAIM), moves=())
        after = play(state, action) if action else _passed(state)
        # Only the positions that might be drawn pay for a closer look.
        doubtful = after.twice or after.quiet >= FORCED or not (after.quiet or after.pawns or after.straight)
        return replace(after, moves=()) if doubtful and self._automatic and forced_draw(after) else after

    def outcome(self, state: Position) -> Scores | None:
        if state.moves:
            return None
        return DRAW if not board_of(state).is_checkmate() else (0, 1) if state.white else (1, 0)

    def forfeit(self, state: Position, seat: Seat, on_time: bool) -> Scores:
        """Nobody loses to a player who could never mate, even by resigning (articles 5.1.2 and 6.9)."""
        if board_of(state).has_insufficient_material(seat == 2):
            return DRAW
        return super().forfeit(state, seat, on_time)

    def layout(self, state: Position) -> Layout:
        return showing.layout(state)

    def gesture(self, state: Position, seat: Seat, action: int) -> Gesture:
        claimable = (state.twice or state.quiet == CLAIMABLE - 1) and action | CLAIM in _claims_by_moving(
            state
        )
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
        return "" if action == CLAIM else showing.san(state, action & ~CLAIM)

    def tell(self, state: Position, seat: Seat, action: int, after: Position) -> str:
        if action <= CLAIM:
            return "claimed a draw" if action == CLAIM else ""
        return f"claimed a draw with {self.notation(state, seat, action)}"

    def status(self, state: Position) -> str:
        if state.moves:
            return "Check" if in_check(state) else ""
        if not board_of(state).legal_moves:
            return "by checkmate" if in_check(state) else "by stalemate"
        return f"by {forced_draw(state) or _claim(state)}"


def forced_draw(state: Position) -> str:
    """Why the game is drawn with no claim, if it is."""
    if not (state.pawns or state.straight) and board_of(state).is_insufficient_material():
        return "insufficient material"
    if state.seen.count(state.seen[-1]) >= 5:
        return "fivefold repetition"
    return "the 75-move rule" if state.quiet >= FORCED else ""


def _claim(state: Position) -> str:
    if state.seen.count(state.seen[-1]) >= 3:
        return "threefold repetition"
    return "the 50-move rule" if state.quiet >= CLAIMABLE else ""


def _passed(state: Position) -> Position:
    board = board_of(state)
    board.push(chess.Move.null())
    return replace(position_of(board), taken=state.taken)


@lru_cache(8)
def _claims_by_moving(state: Position) -> tuple[int, ...]:
    """Remembered, since the gesture of every move asks. A claim that already stands needs no move."""
    if _claim(state):
        return ()
    if state.quiet < CLAIMABLE - 1:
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
