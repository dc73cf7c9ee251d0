"""Written rules as a rule module, so that referees, bots and replays need not know the difference."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar
from zlib import crc32

from pot.rules.contract import Rng, RuleError, Rules, Scores, Seat, Seen
from pot.rules.written.knowing import unveil, veil
from pot.rules.written.program import Program
from pot.rules.written.showing import Showing
from pot.rules.written.vetting import is_sound
from pot.rules.written.world import GOING, RESULT, TURN, Action, State

ProgramFor = Callable[[int, Mapping[str, str]], Program]


class WrittenRules(Showing):
    program_for: ClassVar[ProgramFor]

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen)
        self.program = type(self).program_for(seats, chosen)
        self._waiting = dict(enumerate([(), *self.sides]))
        vars(self).update(actions=self.program.actions, apply=self.program.apply)  # Searches save a call.

    def start(self, rng: Rng) -> State:
        return self.program.start(rng)

    def vet(self, state: State) -> None:
        if not is_sound(self.program.book, state):
            raise RuleError("the stored position is not one of this game's")

    def actors(self, state: Any) -> Sequence[Seat]:
        return self._waiting[state[TURN]]

    def actions(self, state: State, seat: Seat) -> Sequence[Action]:
        return self.program.actions(state, seat)

    def apply(self, state: State, seat: Seat, action: Action, rng: Rng) -> State:
        return self.program.apply(state, seat, action, rng)

    def outcome(self, state: Any) -> Scores | None:
        return state[RESULT][1:] or None

    def unfinished(self, state: State) -> bool:
        return bool(state[GOING] and state[TURN])

    def observe(self, state: State, seat: Seat) -> Any:
        if self.open:
            return state
        w = list(state)
        unseen = veil(self.program.setting, w, seat)
        return Seen(seat, tuple(w), unseen)

    def sample(self, knowledge: Any, rng: Rng) -> State:
        if self.open:
            return super().sample(knowledge, rng)
        w = list(knowledge.state)
        unveil(self.program.setting, w, knowledge.seat, knowledge.sizes, rng)
        return tuple(w)


def module_for(program_for: ProgramFor, programs: Sequence[Program]) -> type[WrittenRules]:
    """The programs are those of all the package's games, and have no flaws."""
    own = {
        "program_for": staticmethod(program_for),
        "version": crc32(repr(sorted({_shape(program) for program in programs})).encode()),
        "open": all(program.setting.sight.open for program in programs),
        "timed": all(program.setting.players == 2 for program in programs),
    }
    if not any(program.book.going for program in programs):
        own["unfinished"] = Rules.unfinished  # Which spares a count the making of each last move.
    return type("WrittenRules", (WrittenRules,), own)


def _shape(program: Program) -> str:
    """All that a stored state means something by. Rules that keep it can take over a game in progress."""
    book, setting = program.book, program.setting
    return repr(
        (
            setting.places.spots,
            [kind.key for kind in setting.kinds.all],
            setting.kinds.mark_names,
            sorted((name, each.type, each.each) for name, each in book.variables.items()),
            setting.phases,
            [(number, book.moves[number].title) for number in sorted(book.going)],
        )
    )
