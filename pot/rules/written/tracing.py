"""For one who is trying rules out: which of them fire, and why a move cannot be made."""

from typing import NamedTuple

from pot.rules.contract import Rng, Seat
from pot.rules.written.gestures import move_of
from pot.rules.written.moves import Verdict
from pot.rules.written.parsing import Sentence
from pot.rules.written.program import Program
from pot.rules.written.refusing import reason
from pot.rules.written.showing import Showing
from pot.rules.written.world import PHASE, TURN, Action, State, Watch


class Reason(NamedTuple):
    sentence: Sentence
    """The move's own."""
    ways: int
    line: int = 0
    """If there are none, the line that refuses it."""
    message: str = ""


class _Tracer(Watch):
    def __init__(self) -> None:
        self.rules: list[Sentence] = []

    def fire(self, rule: Sentence) -> None:
        self.rules.append(rule)


def fired(
    program: Program, state: State, seat: Seat, action: Action, rng: Rng
) -> tuple[State, list[Sentence]]:
    """The next state; and the move, followed by each rule that it set off. Raises RuleError."""
    after = program.apply(state, seat, action, rng, tracer := _Tracer())
    move = move_of(program, action)
    return after, [*([move.sentence] if move else ()), *tracer.rules]


def reasons(rules: Showing, state: State, seat: Seat) -> list[Reason]:
    """One for each move. Of its refusals, that of the try which got furthest is given. Raises RuleError."""
    program = rules.program
    actions, verdicts = program.actions(state, seat), list(program.verdicts(state, seat))
    found = []
    for move in program.book.moves:
        refusals = [each for each in verdicts if each.move is move and each.refused]
        if ways := sum(action[0] == move.number for action in actions):
            found.append(Reason(move.sentence, ways))
        elif state[TURN] != seat:
            why = "It is another seat's turn." if state[TURN] else "The game is over."
            found.append(Reason(move.sentence, 0, move.sentence.line, why))
        elif move.phase not in (None, state[PHASE]):
            found.append(Reason(move.sentence, 0, move.sentence.line, "It belongs to another phase."))
        elif furthest := max(refusals, key=_progress, default=None):
            assert furthest.refused
            message = reason(furthest) or f"Nothing fits '{furthest.refused.text}'."
            found.append(Reason(move.sentence, 0, furthest.refused.line, message))
        else:
            found.append(Reason(move.sentence, 0, move.sentence.line, "Another move must be made."))
    return found


def _progress(verdict: Verdict) -> tuple[int, int]:
    """A refusal from outside the move, such as a forced one's, comes after all its own lines."""
    lines = [each.sentence for each in verdict.move.clauses]
    return lines.index(verdict.refused) if verdict.refused in lines else len(lines), len(verdict.action)
