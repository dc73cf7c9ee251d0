"""A search with no tree, for card games whose rules of thumb play well enough to be believed."""

from collections.abc import Sequence
from math import sqrt
from operator import sub
from typing import Any

from pot.bots.contract import Bot, Turn

DOUBT = 0.7
"""By how many standard errors an action must beat the heuristic's."""
HOPELESS = 2.0
"""An action drops out when it is so many standard errors behind the best."""
BATCH = 12
"""How many worlds are played between two such siftings."""


class Weigher(Bot):
    """It plays each sensible action out in the same sampled worlds, so that the luck of the cards cancels.

    The game's advice must have a heuristic.
    """

    def world(self, turn: Turn) -> Any:
        """A game may favour the worlds that explain how the others have played."""
        return self.rules.sample(turn.knowledge, self.dice)

    def choose(self, turn: Turn) -> Any:
        rules, advice, dice, seat = self.rules, self.advice, self.dice, turn.seat
        if len(turn.actions) == 1:
            return turn.actions[0]
        first = advice.heuristic(turn, dice)
        if advice.trusts(turn):
            return first
        rounds, world = turn.budget.rounds(), self.world(turn)
        actions = first, *advice.sensible(world, seat, turn.actions)
        results: dict[Any, list[float]] = {action: [] for action in actions}
        while len(results) > 1:
            for action, leads in results.items():
                if next(rounds, None) is None:
                    return max(results, key=lambda each: _gain(results[each], results[first], -DOUBT))
                state = rules.apply(world, seat, action, dice)
                scores = advice.scores(world, state) or advice.play_out(state, dice)
                leads.append(scores[seat - 1] - sum(scores) / len(scores))
            if len(results[first]) % BATCH == 0:
                best = max(results.values(), key=sum)
                results = {
                    action: leads
                    for action, leads in results.items()
                    if action == first or _gain(leads, best, HOPELESS) >= 0
                }
            world = self.world(turn)
        return first


def _gain(leads: Sequence[float], others: Sequence[float], errors: float) -> float:
    """The mean gain in the worlds that both have played, plus so many standard errors."""
    gains = list(map(sub, leads, others))
    if (count := len(gains)) < 2:
        return 0
    mean = sum(gains) / count
    return mean + errors * sqrt(sum([(gain - mean) ** 2 for gain in gains]) / (count - 1) / count)
