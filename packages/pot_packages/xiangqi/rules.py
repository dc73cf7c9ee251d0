"""Xiangqi: whose move it is, and how a game ends. An action is a move of board.py's, or a claim."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from pot.rules import BadOption, Gesture, Layout, Option, Rng, Rules, Scores, Seat

from . import fen, notation
from .board import EMPTY, MEN, NAMES, POINTS, SIDES, in_check, legal_moves, moved, objection

CLAIM = -1
CLAIMABLE, LIMIT = 60, 100
"""The moves by each side with no capture after which a draw may be claimed, and comes by itself."""
_NOTATIONS: dict[str, Callable[[str, int], str]] = {
    "WXF": notation.wxf,
    "Chinese": notation.chinese,
    "ICCS": lambda _, move: notation.iccs(move),
}
_SPOTS = [f"points/{'abcdefghi'[point % 9]}{point // 9 + 1}" for point in POINTS]
_KINDS = {man: f"{SIDES[seat].lower()}-{NAMES[man.lower()]}" for seat in MEN for man in MEN[seat]}
_DRAGS = [Gesture(source, target) for source in _SPOTS for target in _SPOTS]


class State(Struct, frozen=True, array_like=True, gc=False):
    board: str
    seat: Seat
    quiet: int
    """The plies since a capture."""
    seen: tuple[int, ...]
    """A digest of each position since the last move that cannot be undone, ending with this one."""
    checks: tuple[int, int]
    """How many moves running have given check: those of the seat that moved last, and of the other."""
    taken: str
    """The captured men, in order."""
    claimed: bool = False

    def after(self, action: int) -> "State":
        if action == CLAIM:
            return replace(self, claimed=True)
        source, target = divmod(action, 90)
        board, seat, taken = moved(self.board, action), 3 - self.seat, self.board[target].strip(EMPTY)
        advanced = board[target] in "Pp" and abs(target - source) == 9
        seen = (*(() if taken or advanced else self.seen), _digest(board))
        checks = self.checks[1] + 1 if in_check(board, seat) else 0, self.checks[0]
        return State(board, seat, 0 if taken else self.quiet + 1, seen, checks, self.taken + taken)

    @property
    def cycle(self) -> int:
        """If the position stands for the third time, the moves by each side since the first. Or else 0."""
        if len(self.seen) < 9 or (earlier := self.seen[-3::-2]).count(now := self.seen[-1]) < 2:
            return 0
        return earlier.index(now, earlier.index(now) + 1) + 1

    @property
    def checker(self) -> Seat:
        """The one seat that has brought a third repetition about by checks alone. Or else 0."""
        if not (cycle := self.cycle):
            return 0
        last, other = (checks >= cycle for checks in self.checks)
        return 0 if last == other else 3 - self.seat if last else self.seat


def _digest(board: str) -> int:
    return int.from_bytes(blake2b(board.encode(), digest_size=6).digest())


class Xiangqi(Rules[State, int]):
    open = True
    timed = True
    options: ClassVar[Mapping[str, Option]] = {
        "fen": Option("Start from FEN", about="Leave it empty for the usual start"),
        "notation": Option("Notation", tuple(_NOTATIONS), "In the move list: C2=5, 炮二平五 or h2e2"),
        "perpetual": Option(
            "Perpetual check",
            ("automatic", "claimed"),
            "Whether it loses by itself at the third repetition, or only when the other player claims",
        ),
    }

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen)
        board, seat, quiet = fen.read(chosen.get("fen", "").strip() or fen.START)
        self.first = State(
            board, seat, quiet, (_digest(board),), (int(in_check(board, seat)), 0), fen.missing(board)
        )
        self._strict = chosen.get("perpetual") != "claimed"
        self._written = _NOTATIONS[chosen.get("notation", "WXF")]
        if not self.actors(self.first):
            raise BadOption(f"In that FEN the game is already over, {self.status(self.first)}.")

    def start(self, rng: Rng) -> State:
        return self.first

    def actors(self, state: State) -> tuple[Seat, ...]:
        return () if self._stopped(state) or not legal_moves(state.board, state.seat) else (state.seat,)

    def actions(self, state: State, seat: Seat) -> tuple[int, ...]:
        if seat != state.seat or self._stopped(state):
            return ()
        moves = legal_moves(state.board, seat)
        claimable = (state.cycle or state.quiet >= 2 * CLAIMABLE) and state.checker != seat
        return (*moves, CLAIM) if claimable and moves else moves

    def apply(self, state: State, seat: Seat, action: int, rng: Rng) -> State:
        return state.after(action)

    def outcome(self, state: State) -> Scores | None:
        if self.actors(state):
            return None
        loser = state.checker if legal_moves(state.board, state.seat) else state.seat
        return ((0.5, 0.5), (0, 1), (1, 0))[loser]

    def layout(self, state: State) -> Layout:
        layout: dict[str, str | tuple[str, ...]] = {**_captures(state.taken)}
        for first in POINTS[::18]:
            layout |= _ranks(first, state.board[first : first + 18])
        return layout

    def gesture(self, state: State, seat: Seat, action: int) -> Gesture:
        if action == CLAIM:
            return Gesture(word="Claim the win" if state.checker else "Claim a draw")
        return _DRAGS[action]

    def why_not(self, knowledge: State, seat: Seat, gesture: Gesture) -> str:
        if not gesture.source:
            return f"A claim needs a third repetition, or {CLAIMABLE} moves with no capture." * bool(
                gesture.word
            )
        if gesture.source not in _SPOTS:
            return "A captured man stays off the board."
        source = _SPOTS.index(gesture.source)
        if knowledge.board[source] in MEN[3 - seat]:
            return "That is not your man."
        if gesture.target not in _SPOTS:
            return "Move a man to a point of the board."
        return objection(knowledge.board, seat, 90 * source + _SPOTS.index(gesture.target))

    def notation(self, state: State, seat: Seat, action: int) -> str:
        return "" if action == CLAIM else self._written(state.board, action)

    def tell(self, state: State, seat: Seat, action: int, after: State) -> str:
        return f"claimed {'the win' if state.checker else 'a draw'}" if action == CLAIM else ""

    def status(self, state: State) -> str:
        if not legal_moves(state.board, state.seat):
            return "by checkmate" if state.checks[0] else "by stalemate"
        idle = f"{state.quiet // 2} moves with no capture"
        if self._stopped(state):
            return (
                "by perpetual check" if state.checker else "by repetition" if state.cycle else f"after {idle}"
            )
        if state.checks[0]:
            # A warning, so that nobody loses by a rule that they have not heard of.
            return "Check; perpetual check loses" if state.seen[-1] in state.seen[-3::-2] else "Check"
        return "Third repetition" if state.cycle else idle if state.quiet >= 2 * CLAIMABLE else ""

    def _stopped(self, state: State) -> bool:
        """Whether the game is over, though there may be moves."""
        return state.claimed or state.quiet >= 2 * LIMIT or (self._strict and state.checker > 0)


@lru_cache(1 << 12)
def _ranks(first: int, men: str) -> dict[str, str]:
    """Remembered, since a move leaves most of them as they were."""
    return {_SPOTS[point]: _KINDS[man] for point, man in enumerate(men, first) if man != EMPTY}


@lru_cache(1 << 10)
def _captures(taken: str) -> dict[str, tuple[str, ...]]:
    return {f"captures:{seat}": tuple(_KINDS[man] for man in taken if man not in MEN[seat]) for seat in MEN}
