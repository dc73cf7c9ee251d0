"""Counts the sequences of moves in a game."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from pot.errors import PotError
from pot.rules import Rules

MAX_STEPS = 500
"""Of one move that is chosen in steps."""


def count(
    rules: Rules[Any, Any],
    depth: int,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
    start: Any = None,
) -> int:
    """The sequences of exactly this many moves, by the seats that are waited for. Luck falls as seeded."""
    rng, actors, actions, apply = Random(seed), rules.actors, rules.actions, rules.apply
    stepwise = type(rules).unfinished is not Rules.unfinished

    def following(state: Any, steps: int = 1) -> Iterator[Any]:
        if steps > MAX_STEPS:
            raise PotError(f"A move has not ended after {MAX_STEPS} steps.")
        for seat in actors(state):
            for action in actions(state, seat):
                if rules.unfinished(after := apply(state, seat, action, rng)):
                    yield from following(after, steps + 1)
                else:
                    yield after

    def below(state: Any, depth: int) -> int:
        if not depth:
            return 1
        if depth == 1 and not stepwise:
            return sum(len(actions(state, seat)) for seat in actors(state))
        return sum(below(after, depth - 1) for after in following(state))

    # The first two levels are listed, to have something to count progress by.
    listed, states, total = min(depth, 2), [rules.start(rng) if start is None else start], 0
    for _ in range(listed):
        states = [after for state in states for after in following(state)]
    for done, state in enumerate(states):
        if progress:
            progress(done, len(states))
        total += below(state, depth - listed)
    return total
