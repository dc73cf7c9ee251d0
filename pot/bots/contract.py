"""What a bot is, and what a game may tell bots of itself in an `advice.py` beside its `rules.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from pot.rules import Rng, Rules, Scores, Seat
from pot.rules.match import Match

State = TypeVar("State")
Action = TypeVar("Action")


class Dice(Rng, Protocol):
    """A bot's own randomness, such as a `random.Random`."""

    def random(self) -> float: ...


class Budget(NamedTuple):
    """How long to think: by a clock, or by a count that gives the same move on any machine."""

    seconds: float = 0
    clock: Callable[[], float] | None = None
    iterations: int = 0
    """Playouts, or a like amount of other work."""

    def rounds(self) -> Iterator[int]:
        """Counts from 0 until it is spent. There is always one round."""
        if not self.clock:
            yield from range(max(1, self.iterations))
            return
        end = self.clock() + self.seconds
        for done in count():
            yield done
            if self.clock() >= end:
                return

    def shares(self) -> Iterator[float]:
        """As `rounds`, but each is told as the share that has been spent, from 0 to below 1."""
        if not self.clock:
            yield from (done / max(1, self.iterations) for done in self.rounds())
            return
        start = self.clock()
        yield 0
        while (spent := self.clock() - start) < self.seconds:
            yield spent / self.seconds


class Unfinished(tuple[float, ...]):
    """The scores of a game that was stopped for its length."""

    @classmethod
    def of(cls, rules: Rules[Any, Any]) -> "Unfinished":
        return cls([0.5] * rules.seats)


class Turn(NamedTuple):
    seat: Seat
    knowledge: Any
    """What the rules' `observe` gives for the seat."""
    actions: Sequence[Any]
    """The legal ones. There is at least one."""
    budget: Budget


class Advice(Generic[State, Action]):
    """All of it is optional. With none, a game still gets a bot that searches."""

    default: ClassVar["str | type[Bot]"] = "mcts"
    """The game's strongest bot: a name, or a class of its own."""
    longest_playout: ClassVar[int] = 5_000
    """The actions after which a playout is guessed at, or else taken for a draw."""
    longest_game: ClassVar[int] = 200_000
    """The actions after which a game among bots is stopped, and counts as a draw."""

    def __init__(self, rules: Rules[State, Action]) -> None:
        self.rules = rules

    def sensible(self, state: State, seat: Seat, actions: Sequence[Action]) -> Sequence[Action]:
        """Those worth searching, the likeliest first, by what the seat knows. Never none."""
        return actions

    def evaluate(self, state: State) -> Scores | None:
        """A guess at the scores of an unfinished game, on the scale of its outcome; or None, to play on."""
        return None

    def forcing(self, state: State, seat: Seat, actions: Sequence[Action]) -> Sequence[Action]:
        """Those, such as captures, that `minimax` follows past its depth before it believes `evaluate`."""
        return ()

    def key(self, state: State) -> Hashable:
        """Equal for states that `minimax` may take as one, however they came about."""
        return state

    def pick(self, state: State, seat: Seat, actions: Sequence[Action], dice: Dice) -> Action:
        """A quick move for a playout. It should look only at what the seat could know."""
        return dice.choice(actions)

    def play_out(self, state: State, dice: Dice) -> Scores:
        """Play on by `pick` to the end of the game or, in a match, of the deal. A game may do it quicker."""
        rules, pick = self.rules, self.pick
        actors, actions, apply, sheet = rules.actors, rules.actions, rules.apply, rules.sheet
        start, lines, whole = state, len(sheet(state)), not isinstance(rules, Match)
        for _ in range(self.longest_playout):
            if not ((waiting := actors(state)) and (whole or len(sheet(state)) == lines)):
                break
            seat = waiting[0]
            state = apply(state, seat, pick(state, seat, actions(state, seat), dice), dice)
        return self.scores(start, state) or self.evaluate(state) or Unfinished.of(rules)

    def scores(self, start: State, state: State) -> Scores | None:
        """What a search from `start` has won on reaching a state, or None if it must go on."""
        rules, lines = self.rules, self.rules.sheet
        if isinstance(rules, Match) and len(sheet := lines(state)) > len(lines(start)):
            return rules.scores(sheet)
        return None if rules.actors(state) else rules.outcome(state)

    def heuristic(self, turn: Turn, dice: Dice) -> Action | None:
        """The game's rules of thumb, or None where it has none."""
        return None

    def trusts(self, turn: Turn) -> bool:
        """Whether a search should leave this turn to the heuristic, as in an auction."""
        return False

    def features(self, knowledge: Any, seat: Seat, action: Action) -> Sequence[Hashable]:
        """Small facts about taking an action, for a learner to combine. With none it learns exact states."""
        return ()

    def volunteer(self, turn: Turn, dice: Dice) -> Action | None:
        """What a seat that is not waited for does, such as a call or a bomb. By default, nothing."""
        return None


class Bot(ABC):
    """It keeps nothing that it needs from one turn to the next, since it may be made anew for any."""

    def __init__(self, rules: Rules[Any, Any], advice: Advice[Any, Any], dice: Dice) -> None:
        self.rules, self.advice, self.dice = rules, advice, dice

    @abstractmethod
    def choose(self, turn: Turn) -> Any:
        """One of the turn's actions. Where its gesture has a range, the rules' `sized` may make another."""

    def volunteer(self, turn: Turn) -> Any | None:
        """An action out of turn, or None."""
        return self.advice.volunteer(turn, self.dice)
