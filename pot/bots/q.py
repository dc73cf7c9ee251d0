"""A bot that plays by learned values. An action's value is the sum of those of its keys."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from itertools import combinations
from math import fsum
from typing import Any

from msgspec import json

from pot.bots.contract import Advice, Bot, Dice, Turn
from pot.rules import Rules

_encode = json.Encoder(order="deterministic").encode


class Keys:
    """Names what is learned about an action, in the same way on any machine."""

    def __init__(self, advice: Advice[Any, Any], combine: int) -> None:
        """Each choice of up to `combine` features is a key. With 0, or no features, the exact state is."""
        self._features, self._combine = advice.features, combine

    def of(self, turn: Turn) -> tuple[str, list[list[str]]]:
        """A name for the kind of situation, and the keys of each action."""
        if self._combine:
            facts = [self._features(turn.knowledge, turn.seat, action) for action in turn.actions]
            if all(facts):
                return f"{len(facts)} actions", [self._combined(each) for each in facts]
        state = blake2b(_encode((turn.seat, turn.knowledge)), digest_size=8).hexdigest()
        return state, [[f"{state} {_encode(action).decode()}"] for action in turn.actions]

    def _combined(self, facts: Sequence[Any]) -> list[str]:
        names = [f"{at}={_encode(fact).decode()}" for at, fact in enumerate(facts)]
        return names + [
            " ".join(each) for size in range(2, self._combine + 1) for each in combinations(names, size)
        ]


def worth(values: Mapping[str, float], keys: Sequence[str]) -> float:
    """`fsum` is exact, where `sum` rounds differently from one Python to the next."""
    return fsum([values.get(key, 0) for key in keys])


def best(worths: Sequence[float], dice: Dice) -> int:
    """The place of the greatest. Lots are drawn among equals, as in a state that was never met."""
    most = max(worths)
    return dice.choice([at for at, each in enumerate(worths) if each == most])


class Q(Bot):
    def __init__(
        self,
        rules: Rules[Any, Any],
        advice: Advice[Any, Any],
        dice: Dice,
        values: Mapping[str, float],
        combine: int,
    ) -> None:
        super().__init__(rules, advice, dice)
        self._values, self._keys = values, Keys(advice, combine)

    def choose(self, turn: Turn) -> Any:
        if len(turn.actions) == 1:
            return turn.actions[0]
        _, keys = self._keys.of(turn)
        return turn.actions[best([worth(self._values, each) for each in keys], self.dice)]
