"""Three in a row. A state is the squares of X and of O, as bits; an action is a square."""

from pot.rules import Gesture, Layout, Rng, Rules, Scores, Seat

State = tuple[int, int]
SQUARES = [column + row for row in "123" for column in "abc"]
LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
WON = [any(marks & line == line for line in LINES) for marks in range(512)]
FREE = [tuple(square for square in range(9) if not taken >> square & 1) for taken in range(512)]


class TicTacToe(Rules[State, int]):
    open = True

    def start(self, rng: Rng) -> State:
        return 0, 0

    def actors(self, state: State) -> tuple[Seat, ...]:
        x, o = state
        return () if WON[x] or WON[o] or x | o == 0o777 else (1 + (x | o).bit_count() % 2,)

    def actions(self, state: State, seat: Seat) -> tuple[int, ...]:
        return FREE[state[0] | state[1]] if seat in self.actors(state) else ()

    def apply(self, state: State, seat: Seat, action: int, rng: Rng) -> State:
        x, o = state
        return (x | 1 << action, o) if seat == 1 else (x, o | 1 << action)

    def outcome(self, state: State) -> Scores | None:
        if self.actors(state):
            return None
        return (1, 0) if WON[state[0]] else (0, 1) if WON[state[1]] else (0.5, 0.5)

    def layout(self, state: State) -> Layout:
        marks = zip("xo", state, strict=True)
        return {f"squares/{SQUARES[at]}": kind for kind, own in marks for at in range(9) if own >> at & 1}

    def gesture(self, state: State, seat: Seat, action: int) -> Gesture:
        return Gesture("crosses" if seat == 1 else "noughts", f"squares/{SQUARES[action]}")

    def why_not(self, knowledge: State, seat: Seat, gesture: Gesture) -> str:
        return "That square is taken." if gesture.target in self.layout(knowledge) else "Place a new mark."

    def notation(self, state: State, seat: Seat, action: int) -> str:
        return SQUARES[action]
