"""Othello. An action is a square, counted along the rows from a1. A forced pass is no action."""

from msgspec import Struct

from pot.rules import Gesture, Laid, Layout, Rng, Rules, Scores, Seat

from .board import DISC, SQUARES, count, moves, outflanked

_TRAY = 30
_TRAYS = {1: "black-discs", 2: "white-discs"}
_BLACK, _WHITE = Laid("disc", "black"), Laid("disc", "white")
_SPOTS = {f"squares/{name}": disc for name, disc in zip(SQUARES, DISC, strict=True)}
_GESTURES = {seat: [Gesture(tray, spot) for spot in _SPOTS] for seat, tray in _TRAYS.items()}


class State(Struct, frozen=True, array_like=True, gc=False):
    own: int
    """The discs of the seat whose turn it is."""
    other: int
    seat: Seat
    moves: tuple[int, ...]
    """There are none once the game is over."""
    passed: bool
    """Whether the other seat has just had to pass."""
    lead: int
    """How many more moves this seat has made than the other."""

    @property
    def discs(self) -> tuple[int, int]:
        """Black's and White's."""
        return (self.own, self.other) if self.seat == 1 else (self.other, self.own)

    @property
    def score(self) -> tuple[int, int]:
        """Of a finished game: the empty squares go to the winner."""
        black, white = map(count, self.discs)
        return (64 - white, white) if black > white else (black, 64 - black) if black < white else (32, 32)

    def after(self, square: int) -> "State":
        own, other = self.own, self.other
        flipped = outflanked(own, other, square)
        own |= flipped | DISC[square]
        other ^= flipped
        if replies := moves(other, own):
            return State(other, own, 3 - self.seat, replies, False, -1 - self.lead)
        return State(own, other, self.seat, moves(own, other), True, self.lead + 1)

    def objection(self, square: int) -> str:
        """Why an illegal move is."""
        if not self.moves:
            return "The game is over."
        taken = (self.own | self.other) & DISC[square]
        return "That square is taken." if taken else "That would outflank no disc."


def _start() -> State:
    black, white = (sum(DISC[SQUARES.index(name)] for name in each) for each in (("d5", "e4"), ("d4", "e5")))
    return State(black, white, 1, moves(black, white), False, 0)


START = _start()


class Othello(Rules[State, int]):
    open = True
    timed = True

    def start(self, rng: Rng) -> State:
        return START

    def actors(self, state: State) -> tuple[Seat, ...]:
        return (state.seat,) if state.moves else ()

    def actions(self, state: State, seat: Seat) -> tuple[int, ...]:
        return state.moves if seat == state.seat else ()

    def apply(self, state: State, seat: Seat, action: int, rng: Rng) -> State:
        return state.after(action)

    def outcome(self, state: State) -> Scores | None:
        if state.moves:
            return None
        black, white = state.score
        return (1, 0) if black > white else (0, 1) if black < white else (0.5, 0.5)

    def layout(self, state: State) -> Layout:
        black, taken = state.discs[0], state.own | state.other
        layout = {spot: _BLACK if black & disc else _WHITE for spot, disc in _SPOTS.items() if taken & disc}
        # After passes a player may run out, and is handed one of the other's.
        if state.moves and (len(layout) - 4 + state.lead) // 2 >= _TRAY:
            layout[_TRAYS[state.seat]] = _BLACK if state.seat == 1 else _WHITE
        return layout

    def gesture(self, state: State, seat: Seat, action: int) -> Gesture:
        return _GESTURES[seat][action]

    def why_not(self, knowledge: State, seat: Seat, gesture: Gesture) -> str:
        if gesture.source in _SPOTS:
            return "A disc stays where it was placed. Take a new one from your tray."
        if gesture.source not in (_TRAYS[seat], ""):
            return "Take a disc from your own tray."
        if gesture.target not in _SPOTS:
            return "Place a disc on an empty square."
        square = list(_SPOTS).index(gesture.target)
        return "" if square in knowledge.moves else knowledge.objection(square)

    def notation(self, state: State, seat: Seat, action: int) -> str:
        return SQUARES[action]

    def tell(self, state: State, seat: Seat, action: int, after: State) -> str:
        return f"played {SQUARES[action]}, and {_passing(after)}" if after.passed and after.moves else ""

    def status(self, state: State) -> str:
        black, white = map(count, state.discs)
        if state.moves:
            return f"Black {black}, White {white}" + (f"; {_passing(state)}" if state.passed else "")
        empty = 64 - black - white
        counting = f", counting {empty} empty square{'s' * (empty > 1)}" if empty else ""
        return f"{max(state.score)}–{min(state.score)}{counting}"


def _passing(state: State) -> str:
    return f"{'White' if state.seat == 1 else 'Black'} has to pass"
