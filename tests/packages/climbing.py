"""What the tests of climbing games share."""

from itertools import combinations
from random import Random

from pot.runner.loading import variant


def rules_of(game, seats=None, **options):
    return variant(game, seats, options).rules


def subsets(keys):
    return (part for size in range(1, len(keys) + 1) for part in combinations(keys, size))


def random_states(rules, seed):
    """Every state of one game."""
    rng = Random(seed)
    state = rules.start(rng)
    while waiting := rules.actors(state):
        yield state
        state = rules.apply(state, waiting[0], rng.choice(rules.actions(state, waiting[0])), rng)
    yield state
