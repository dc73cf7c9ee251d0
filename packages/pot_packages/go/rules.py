"""Go. An action is a point to play on, a pass, or one of the steps of agreeing which stones are dead."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar

from msgspec.structs import replace

from pot.rules import Gesture, Laid, Layout, Option, Rng, Rules, Scores, Seat
from pot_packages.go import terms
from pot_packages.go.board import board_of
from pot_packages.go.position import Marking, Position, place
from pot_packages.go.scoring import Count, territories

PASS, ACCEPT, RESUME = -1, -2, -3
MARK = 1000
"""Added to a stone's point, it marks that group dead, or alive again."""
MAX_MARKS = 50
"""For each seat at each count, so that nobody can go on disagreeing for ever."""
LAST_ROUND = 2
"""After play has resumed this often, a dispute is settled on the board: all stones live, and area counts."""
MOVES_PER_POINT = 10
"""A game as long as this can only be going round in circles, and is counted."""
COLOURS = "black", "white"
_BOWLS = "black-bowl", "white-bowl"
_BUTTONS = {PASS: Gesture(word="Pass"), RESUME: Gesture(word="Resume play")}
_PRIME = 0xE95C_7B3A_41D6_8F2D
"""A position's key is its bits modulo this."""


class Go(Rules[Position, int]):
    open = True
    timed = True
    options: ClassVar[Mapping[str, Option]] = terms.OPTIONS

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen)
        self.board = board = board_of(int(chosen["size"]))
        self.komi, self.handicap = terms.komi_in(chosen), int(chosen["handicap"])
        self._stones = terms.set_up(board, chosen)
        self._superko, self._situational = chosen["ko"] != "simple", chosen["ko"] == "situational superko"
        self._limit = MOVES_PER_POINT * len(board.names)
        self._spots, self._gestures = _spots(board.size), _gestures(board.size)

    def start(self, rng: Rng) -> Position:
        board, (black, white) = self.board, self._stones
        groups = board.groups(black) + board.groups(white)
        atari = sum(group for group in groups if (board.around(group) & ~(black | white)).bit_count() == 1)
        if {"black": False, "white": True}.get(self.chosen["first"], self.handicap):
            return self._noted(Position(white, black, 2, atari))
        return self._noted(Position(black, white, 1, atari))

    def actors(self, state: Position) -> tuple[Seat, ...]:
        return state.marking.waiting if state.marking else (state.turn,)

    def actions(self, state: Position, seat: Seat) -> Sequence[int]:
        board, ours, theirs, atari = self.board, state.ours, state.theirs, state.atari
        if marking := state.marking:
            if not marking.waiting:
                return ()
            stones = board.points(ours | theirs) if marking.marks[seat - 1] < MAX_MARKS else ()
            return [*[ACCEPT] * (seat in marking.waiting), RESUME, *[MARK + point for point in stones]]
        if seat != state.turn:
            return ()
        # A stone breathes beside an empty point, a friend with a liberty to spare, or an enemy that it takes.
        empty = board.all ^ ours ^ theirs
        legal = board.around(empty | ours ^ atari) & (empty ^ state.ko)
        if self._superko and legal & state.lost:
            legal ^= self._repeating(state, legal & state.lost)
        actions = board.points(legal)
        actions.append(PASS)
        return actions

    def apply(self, state: Position, seat: Seat, action: int, rng: Rng) -> Position:
        if state.marking:
            return self._mark(state, state.marking, seat, action)
        if action != PASS:
            after = place(self.board, state, action)
        else:
            turned = replace(state, ours=state.theirs, theirs=state.ours, turn=3 - seat)
            after = replace(turned, ko=0, passed=True, moves=state.moves + 1)
        if (after.passed and state.passed) or after.moves >= self._limit:
            after = replace(after, marking=Marking(waiting=(1, 2) if state.resumed < LAST_ROUND else ()))
        return self._noted(after) if self._superko else after

    def outcome(self, state: Position) -> Scores | None:
        return None if self.actors(state) else self.count(state).scores

    def count(self, state: Position) -> Count:
        """As the stones are marked now."""
        dead = state.marking.dead if state.marking else 0
        black, white = (stones & ~dead for stones in state.stones)
        by_area = self.chosen["scoring"] == "area" or state.resumed == LAST_ROUND
        lands = territories(self.board, black, white, by_area)
        if by_area:
            more = black.bit_count(), white.bit_count() + self.handicap
        else:
            taken, (all_black, all_white) = state.prisoners, state.stones
            more = taken[0] + (all_white & dead).bit_count(), taken[1] + (all_black & dead).bit_count()
        return Count(lands, lands[0].bit_count() + more[0], lands[1].bit_count() + more[1] + self.komi)

    def layout(self, state: Position) -> Layout:
        layout: dict[str, str | Laid | tuple[str, ...]] = {
            "prisoners:1": ("white",) * state.prisoners[0],
            "prisoners:2": ("black",) * state.prisoners[1],
        }
        sets: list[tuple[str | Laid, int]] = [*zip(COLOURS, state.stones, strict=True)]
        if state.marking:
            lands, taken = self.count(state).territories, state.ours | state.theirs
            for colour, stones, land in zip(COLOURS, state.stones, lands, strict=True):
                sets += (
                    (Laid(colour, "territory"), land & ~taken),
                    (Laid(colour, "dead"), stones & state.marking.dead),
                )
        for laid, bits in sets:
            layout.update(dict.fromkeys(map(self._spots.__getitem__, self.board.points(bits)), laid))
        return layout

    def gesture(self, state: Position, seat: Seat, action: int) -> Gesture:
        if action == ACCEPT:
            # It names the result, so that nobody accepts a marking that changed a moment before.
            return Gesture(word=f"Accept: {self.count(state)}")
        return self._gestures[seat - 1][action]

    def why_not(self, knowledge: Position, seat: Seat, gesture: Gesture) -> str:
        if marking := knowledge.marking:
            if gesture.word.startswith("Accept"):
                return "The marking has just changed. Look at it again."
            if marking.marks[seat - 1] == MAX_MARKS:
                return f"You have changed the marking {MAX_MARKS} times. Accept it, or resume play."
            return "Click a group to mark it dead or alive, then accept. To play on, resume first."
        if gesture.source in self._spots.values():
            return "Stones do not move once they are played."
        point = self.board.by_name.get(gesture.target.removeprefix("points/"))
        if gesture.source not in ("", _BOWLS[seat - 1]) or point is None:
            return "Put a stone from your own bowl on the board, or pass."
        return self.objection(knowledge, point)

    def objection(self, state: Position, point: int) -> str:
        """Why the seat whose turn it is cannot play there, if it cannot."""
        if (state.ours | state.theirs) >> point & 1:
            return "There is a stone there already."
        if state.ko >> point & 1:
            return "That is a ko: play elsewhere before you take back."
        if not self.board.beside[point] & (~(state.ours | state.theirs) | state.ours ^ state.atari):
            return "That would be suicide: your stones would have no liberty."
        if self._superko and self._repeating(state, 1 << point):
            return "That would repeat an earlier position, which superko forbids."
        return ""

    def notation(self, state: Position, seat: Seat, action: int) -> str:
        if action >= MARK and state.marking:
            fate = "alive" if state.marking.dead >> action - MARK & 1 else "dead"
            return f"{self.board.names[action - MARK]} {fate}"
        return self.board.names.get(action) or {PASS: "pass", ACCEPT: "accept", RESUME: "resume"}[action]

    def tell(self, state: Position, seat: Seat, action: int, after: Position) -> str:
        if action >= MARK:
            return f"marked the group at {self.notation(state, seat, action)}"
        if taken := after.prisoners[seat - 1] - state.prisoners[seat - 1]:
            return f"played {self.board.names[action]}, capturing {taken}"
        return {PASS: "passed", ACCEPT: "accepted the count", RESUME: "resumed play"}.get(action, "")

    def status(self, state: Position) -> str:
        if not state.marking:
            passed = f"{COLOURS[2 - state.turn].capitalize()} passed" * state.passed
            warning = "Capture all dead stones before you pass" * (state.resumed == LAST_ROUND)
            return ". ".join(filter(None, (passed, warning)))
        _, black, white = self.count(state)
        if state.marking.waiting:
            return f"Click the dead groups. Black {black:g}, White {white:g}"
        lead = abs(black - white)
        margin = f"by {lead:g} point{'s' * (lead != 1)}" if lead else "by jigo"
        return f"{margin} ({max(black, white):g} to {min(black, white):g})"

    def _mark(self, state: Position, marking: Marking, seat: Seat, action: int) -> Position:
        if action == RESUME:
            return replace(state, marking=None, passed=False, resumed=state.resumed + 1)
        if action == ACCEPT:
            waiting = tuple(each for each in marking.waiting if each != seat)
            return replace(state, marking=replace(marking, waiting=waiting))
        stone = 1 << action - MARK
        group = self.board.joined(stone, state.ours if state.ours & stone else state.theirs)
        marks = marking.marks[0] + (seat == 1), marking.marks[1] + (seat == 2)
        return replace(state, marking=Marking(marking.dead ^ group, (1, 2), marks))

    def _key(self, ours: int, theirs: int, turn: Seat) -> int:
        black, white = (ours, theirs) if turn == 1 else (theirs, ours)
        return ((black << 400 | white) << 2 | turn * self._situational) % _PRIME

    def _noted(self, state: Position) -> Position:
        return replace(
            state, seen=(*state.seen, self._key(state.ours, state.theirs, state.turn)) * self._superko
        )

    def _repeating(self, state: Position, points: int) -> int:
        board, seen, prey, found = self.board, set(state.seen), state.theirs & state.atari, 0
        for point in board.points(points):
            taken = board.joined(board.beside[point], prey) if board.beside[point] & prey else 0
            if self._key(state.theirs ^ taken, state.ours | 1 << point, 3 - state.turn) in seen:
                found |= 1 << point
        return found


@cache
def _spots(size: int) -> dict[int, str]:
    return {point: f"points/{name}" for point, name in board_of(size).names.items()}


@cache
def _gestures(size: int) -> list[dict[int, Gesture]]:
    """For each seat, by action."""
    spots = _spots(size).items()
    marks = {MARK + point: Gesture(spot) for point, spot in spots}
    return [{point: Gesture(bowl, spot) for point, spot in spots} | marks | _BUTTONS for bowl in _BOWLS]
