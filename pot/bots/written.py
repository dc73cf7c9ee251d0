"""What bots are told of a game with written rules."""

from collections.abc import Callable, MutableSequence, Sequence
from contextlib import suppress
from math import inf
from statistics import fmean
from typing import Any, NoReturn

from pot.bots.contract import Advice, Bot, Dice, Turn
from pot.bots.mcts import Mcts
from pot.bots.minimax import Minimax
from pot.rules import Rules, Scores, Seat
from pot.rules.contract import RuleError
from pot.rules.written.world import NoLuck

_CLEAR_LEAD = 10
"""A lead of so much in the rules' estimate counts as three chances in four."""


class _Luckless:
    """Dice that order a bot's moves, but give the rules no luck."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def shuffle(self, items: MutableSequence[Any], /) -> None:
        self._dice.shuffle(items)

    def randrange(self, *_: int | Sequence[Any]) -> NoReturn:
        raise NoLuck

    choice = random = randrange


class Reckoner(Bot):
    """It looks ahead by minimax, unless something is hidden or it meets luck on the way."""

    def choose(self, turn: Turn) -> Any:
        if self.rules.open and self.rules.seats == 2:
            with suppress(NoLuck):
                return Minimax(self.rules, self.advice, _Luckless(self.dice)).choose(turn)
        return Mcts(self.rules, self.advice, self.dice).choose(turn)


class Wary(Bot):
    """For rules that fail somewhere ahead. It goes by the playouts that end, and shuns a move that fails."""

    def choose(self, turn: Turn) -> Any:
        rules, advice, actions = self.rules, self.advice, list(turn.actions)
        self.dice.shuffle(actions)
        ends: dict[int, list[float]] = {}
        for done in turn.budget.rounds():
            at, world = done % len(actions), rules.sample(turn.knowledge, self.dice)
            scores = ends.setdefault(at, [])
            try:
                after = rules.apply(world, turn.seat, actions[at], self.dice)
            except RuleError:
                scores.append(-inf)
                continue
            with suppress(RuleError):
                scores.append(
                    (advice.scores(world, after) or advice.play_out(after, self.dice))[turn.seat - 1]
                )
        return actions[max(range(len(actions)), key=lambda at: fmean(ends.get(at) or [0]))]


class WrittenAdvice(Advice[Any, Any]):
    """Nothing promises that a designer's game ends, so it is not played far."""

    longest_playout = 400
    longest_game = 1_000


class Estimating(WrittenAdvice):
    """An estimate has a scale of its own, so both it and the result are told as a chance of winning."""

    default = Reckoner

    def __init__(self, rules: Rules[Any, Any], estimate: Callable[[Any, Seat], int]) -> None:
        super().__init__(rules)
        self._estimate = estimate

    def evaluate(self, state: Any) -> Scores:
        guesses = [self._estimate(state, seat) for seat in range(1, self.rules.seats + 1)]
        rivals = [max(guesses[:at] + guesses[at + 1 :], default=0) for at in range(len(guesses))]
        leads = (own - rival for own, rival in zip(guesses, rivals, strict=True))
        return tuple((1 + lead / (abs(lead) + _CLEAR_LEAD)) / 2 for lead in leads)

    def heuristic(self, turn: Turn, dice: Dice) -> Any:
        """The action that looks best at once, in one world that the seat may be in."""
        rules, seat = self.rules, turn.seat
        world = rules.sample(turn.knowledge, dice)

        def worth(action: Any) -> tuple[float, float]:
            after = rules.apply(world, seat, action, dice)
            return (self.scores(world, after) or self.evaluate(after))[seat - 1], dice.random()

        return max(turn.actions, key=worth)

    def scores(self, start: Any, state: Any) -> Scores | None:
        if (scores := super().scores(start, state)) is None or len(scores) == 1:
            return scores
        return tuple((score == max(scores)) / scores.count(max(scores)) for score in scores)
