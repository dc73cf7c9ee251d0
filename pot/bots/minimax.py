"""Alpha-beta search, ever deeper until the budget is spent, for open games of two players."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from pot.bots.contract import Advice, Bot, Dice, Turn
from pot.errors import PotError
from pot.rules import Rules, Seat

POSITIONS = 20
"""For each round of the budget. They cost about as much as a playout."""
DEEPEST = 100
FORCING = 6
"""How far past its depth it follows forcing actions."""
HASTE = 1e-6
"""The share of a result that each action's delay takes off, so that it wins soon and loses late."""
_NARROW = 1e-9


class _Spent(Exception):
    pass


class _Known(NamedTuple):
    depth: float
    """Infinite if every line was followed to its end."""
    least: float
    most: float
    action: Any


class Minimax(Bot):
    def __init__(self, rules: Rules[Any, Any], advice: Advice[Any, Any], dice: Dice) -> None:
        if not rules.open or rules.seats != 2:
            raise PotError("minimax plays only games of two players with nothing hidden. Try mcts.")
        super().__init__(rules, advice, dice)

    def choose(self, turn: Turn) -> Any:
        if self.advice.trusts(turn) and (trusted := self.advice.heuristic(turn, self.dice)) is not None:
            return trusted
        shuffled = list(turn.actions)
        self.dice.shuffle(shuffled)
        actions = list(self.advice.sensible(turn.knowledge, turn.seat, shuffled))
        if len(actions) > 1:
            with suppress(_Spent):
                _Search(self, turn).deepen(actions)
        return actions[0]


class _Search:
    """A value is a seat's score less the other's."""

    def __init__(self, bot: Bot, turn: Turn) -> None:
        self.rules, self.advice, self.dice = bot.rules, bot.advice, bot.dice
        self.root, self.seat, self.rounds = turn.knowledge, turn.seat, turn.budget.rounds()
        self.known: dict[Hashable, _Known] = {}
        self.killers: dict[int, Any] = defaultdict(lambda: None)
        """By ply, the action that last refuted a line."""
        self.positions = self.guesses = 0
        self.stoppable = False

    def deepen(self, actions: list[Any]) -> None:
        """Keeps the best so far in front. It always looks one action ahead, whatever the budget."""
        next(self.rounds)
        for depth in range(DEEPEST):
            best, guesses = -inf, self.guesses
            for action in tuple(actions):
                after = self.rules.apply(self.root, self.seat, action, self.dice)
                if (value := self.value(after, self.seat, depth, 1, best, inf)) > best:
                    best = value
                    actions.remove(action)
                    actions.insert(0, action)
            if self.guesses == guesses:
                return
            self.stoppable = True

    def value(self, state: Any, mover: Seat, depth: int, ply: int, low: float, high: float) -> float:
        """For the seat that has just moved, which may be the one to move again."""
        self.positions += 1
        if not self.positions % POSITIONS and next(self.rounds, None) is None and self.stoppable:
            raise _Spent
        if (scores := self.advice.scores(self.root, state)) is not None:
            return (scores[mover - 1] - scores[2 - mover]) * (1 - HASTE * ply)
        seat = self.rules.actors(state)[0]
        search = self._best if depth > 0 else self._settled
        if seat == mover:
            return search(state, seat, depth, ply, low, high)
        return -search(state, seat, depth, ply, -high, -low)

    def _best(self, state: Any, seat: Seat, depth: int, ply: int, low: float, high: float) -> float:
        key, first = self.advice.key(state), None
        if known := self.known.get(key):
            searched, least, most, first = known
            if searched >= depth and (least >= high or most <= low or least == most):
                self.guesses += searched != inf
                return most if most <= low else least
        actions = list(self.advice.sensible(state, seat, self.rules.actions(state, seat)))
        for place, action in (min(1, len(actions) - 1), self.killers[ply]), (0, first):
            if action is not None and action in actions[place:]:
                actions.remove(action)
                actions.insert(place, action)
        apply, value, dice, guesses = self.rules.apply, self.value, self.dice, self.guesses
        best, bar = -inf, low
        for action in actions:
            after = apply(state, seat, action, dice)
            # It is quicker to show that a later action is no better than to learn what it is worth.
            doubted = depth > 1 and best > -inf and high - bar > 2 * _NARROW
            worth = value(after, seat, depth - 1, ply + 1, bar, bar + _NARROW if doubted else high)
            if doubted and bar < worth < high:
                worth = value(after, seat, depth - 1, ply + 1, bar, high)
            if worth > best:
                best, first, bar = worth, action, max(bar, worth)
                if best >= high:
                    self.killers[ply] = action
                    break
        bounds = best if best > low else -inf, best if best < high else inf
        self.known[key] = _Known(depth if self.guesses > guesses else inf, *bounds, first)
        return best

    def _settled(self, state: Any, seat: Seat, depth: int, ply: int, low: float, high: float) -> float:
        self.guesses += 1
        scores = self.advice.evaluate(state)
        best = scores[seat - 1] - scores[2 - seat] if scores else 0
        if best < high and depth > -FORCING:
            for action in self.advice.forcing(state, seat, self.rules.actions(state, seat)):
                after = self.rules.apply(state, seat, action, self.dice)
                best = max(best, self.value(after, seat, depth - 1, ply + 1, max(low, best), high))
                if best >= high:
                    break
        return best
