"""The bots that do not search."""

from collections.abc import Sequence
from typing import Any

from pot.bots.contract import Advice, Bot, Dice, Turn
from pot.rules import Rules


class AtRandom(Bot):
    """Any legal action is as likely."""

    def choose(self, turn: Turn) -> Any:
        return self.dice.choice(turn.actions)

    def volunteer(self, turn: Turn) -> None:
        return None


class Heuristic(Bot):
    """The game's rules of thumb, and where they are silent, the move of a playout."""

    def choose(self, turn: Turn) -> Any:
        action = self.advice.heuristic(turn, self.dice)
        return self.glance(turn) if action is None else action

    def glance(self, turn: Turn) -> Any:
        world = self.rules.sample(turn.knowledge, self.dice)
        return self.advice.pick(
            world, turn.seat, self.advice.sensible(world, turn.seat, turn.actions), self.dice
        )


class Hasty(Heuristic):
    """It makes a beginner's slips, where `random` would bid seven no trumps."""

    def choose(self, turn: Turn) -> Any:
        return super().choose(turn) if self.advice.trusts(turn) else self.glance(turn)


class Mix(Bot):
    """For each turn it draws one of several bots, by their weights."""

    def __init__(
        self, rules: Rules[Any, Any], advice: Advice[Any, Any], dice: Dice, parts: Sequence[tuple[Bot, float]]
    ) -> None:
        super().__init__(rules, advice, dice)
        self.parts = parts

    def choose(self, turn: Turn) -> Any:
        return self._drawn().choose(turn)

    def volunteer(self, turn: Turn) -> Any | None:
        return self._drawn().volunteer(turn)

    def _drawn(self) -> Bot:
        left = self.dice.random() * sum(weight for _, weight in self.parts)
        for bot, weight in self.parts:
            if (left := left - weight) < 0:
                return bot
        return self.parts[-1][0]
