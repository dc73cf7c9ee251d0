"""Tries a policy against every line of play."""

from functools import cache

from pot.bots import Advice, Budget, Turn
from pot.bots.q import Keys, worth


def losing_lines(rules, policy):
    """How many it loses from either seat, whichever way it breaks ties, and how many there are."""
    keys = Keys(Advice(rules), 0)

    @cache
    def below(state, own):
        if scores := rules.outcome(state):
            return int(scores[own - 1] < max(scores)), 1
        [seat] = rules.actors(state)
        actions = rules.actions(state, seat)
        if seat == own:
            worths = [
                worth(policy.learned.values, each)
                for each in keys.of(Turn(seat, state, actions, Budget()))[1]
            ]
            actions = [action for action, each in zip(actions, worths, strict=True) if each == max(worths)]
        return total(below(rules.apply(state, seat, action, None), own) for action in actions)

    return total(below(rules.start(None), own) for own in (1, 2))


def total(pairs):
    return tuple(map(sum, zip(*pairs, strict=True)))
