"""Searches a game's tree."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from pot.rules import Rules


def count(
    rules: Rules[Any, Any], depth: int, seed: int = 0, progress: Callable[[int, int], object] | None = None
) -> int:
    """The sequences of exactly this many actions, by the seats that are waited for. Luck falls as seeded."""
    rng, actors, actions, apply = Random(seed), rules.actors, rules.actions, rules.apply

    def following(state: Any) -> Iterator[Any]:
        return (apply(state, seat, action, rng) for seat in actors(state) for action in actions(state, seat))

    def below(state: Any, depth: int) -> int:
        if depth <= 1:
            return sum(len(actions(state, seat)) for seat in actors(state)) if depth else 1
        return sum(below(after, depth - 1) for after in following(state))

    # The first two levels are listed, to have something to count progress by.
    listed, states, total = min(depth, 2), [rules.start(rng)], 0
    for _ in range(listed):
        states = [after for state in states for after in following(state)]
    for done, state in enumerate(states):
        if progress:
            progress(done, len(states))
        total += below(state, depth - listed)
    return total
