"""Q-learning, backward from the end of each game or deal."""

from collections.abc import Mapping, Sequence
from math import tanh
from typing import Annotated, Any

from msgspec import Meta, Struct

from pot.bots.contract import Advice, Bot, Budget, Dice, Turn
from pot.bots.q import Keys, best, worth
from pot.rules import Rules, Scores, Seat
from pot.rules.match import Match

MAX_KEYS = 1_000_000
"""Once there are so many, those that there are go on learning, and no more are added."""

_COOLING, _POWER = 20, 0.75
"""The rate of a key falls with a power of its updates, counted in lots of this size."""
_TRACE = 0.25
"""With features, how much of a target is what then happened, rather than the next turn's best value."""
_LEAST_EXPLORATION = {False: 0.05, True: 0.35}
"""By whether states are exact. Those say nothing of each other, so all must be met again and again."""
_UNREST = 0.02
"""A change of about this share of the range of rewards keeps a situation explored."""
_ECHO = 0.9
"""How much of an exact state's exploration passes to the one before, through which it is reached."""

Value = Annotated[float, Meta(ge=-1e15, le=1e15)]


class Learned(Struct, forbid_unknown_fields=True):
    values: dict[str, Value] = {}
    updates: dict[str, Annotated[int, Meta(ge=0, le=2**53)]] = {}
    """How often each value was updated."""
    exploration: dict[str, Annotated[float, Meta(ge=0, le=1)]] = {}
    """For each kind of situation, the chance of trying something other than the best."""
    stakes: Annotated[float, Meta(ge=0, le=1e15)] = 0
    """The greatest reward so far, won or lost."""

    def absorb(self, lessons: Sequence["Learned"]) -> None:
        """Take in what several learners made of this. Each has a say by the number of its updates."""
        says: dict[str, int] = {}
        for lesson in lessons:
            for key, count in lesson.updates.items():
                if key in self.values or len(self.values) < MAX_KEYS:
                    say = says[key] = says.get(key, 0) + count
                    value = self.values.get(key, 0)
                    self.values[key] = value + (lesson.values[key] - value) * count / say
                    self.updates[key] = self.updates.get(key, 0) + count
            if len(self.exploration) < MAX_KEYS:
                self.exploration |= lesson.exploration
            self.stakes = max(self.stakes, lesson.stakes)


_Choice = tuple[Seat, str, list[list[str]], int]
"""Who chose, in what kind of situation, the keys of each action, and which was taken."""


class Learner:
    """It changes `learned` as it plays."""

    def __init__(
        self, rules: Rules[Any, Any], advice: Advice[Any, Any], dice: Dice, learned: Learned, combine: int
    ) -> None:
        self._rules, self._dice, self._learned, self._keys = rules, dice, learned, Keys(advice, combine)
        self._longest = advice.longest_game
        self._updates: dict[str, int] = {}
        self._situations: dict[str, None] = {}
        self.choices = self.explored = 0

    def play(self, opponents: Mapping[Seat, Bot], budget: Budget) -> None:
        """One game, in which it takes every seat that has no opponent."""
        rules, dice = self._rules, self._dice
        state, lines, banked = rules.start(dice), 0, (0.0,) * rules.seats
        paths: dict[Seat, list[_Choice]] = {}
        # In an open duel with itself, a move is worth the opposite of the best reply, and not of the one
        # that was tried. So both sides share one path.
        duel = rules.open and rules.seats == len(rules.sides) == 2 and not opponents
        for _ in range(self._longest):
            if not (actors := rules.actors(state)):
                break
            seat = actors[0]
            actions = rules.actions(state, seat)
            if len(actions) == 1:
                action = actions[0]
            else:
                turn = Turn(seat, rules.observe(state, seat), actions, budget)
                if bot := opponents.get(seat):
                    action = bot.choose(turn)
                else:
                    action = self._choose(turn, paths.setdefault(1 if duel else seat, []))
            state = rules.apply(state, seat, action, dice)
            # In a match each deal is a lesson of its own, or one good play would drown in the luck of many.
            if isinstance(rules, Match) and len(sheet := rules.sheet(state)) > lines and rules.actors(state):
                scores = rules.scores(sheet)
                self._learn(paths, scores, banked)
                paths, lines, banked = {}, len(sheet), scores
        self._learn(paths, rules.outcome(state) or banked, banked)

    def lesson(self) -> Learned:
        """Only what it has changed, for `absorb`."""
        learned = self._learned
        values = {key: learned.values[key] for key in self._updates}
        exploration = {key: learned.exploration[key] for key in self._situations}
        return Learned(values, self._updates, exploration, learned.stakes)

    def _choose(self, turn: Turn, path: list[_Choice]) -> Any:
        learned, (situation, keys) = self._learned, self._keys.of(turn)
        self.choices += 1
        least = _LEAST_EXPLORATION[exact := len(keys[0]) == 1]
        if self._dice.random() < max(learned.exploration.get(situation, 1), least):
            self.explored += 1
            # Of exact actions the least tried is taken. Features are shared, so their counts tell little.
            taken = best([-learned.updates.get(each[0], 0) * exact for each in keys], self._dice)
        else:
            taken = best([worth(learned.values, each) for each in keys], self._dice)
        path.append((turn.seat, situation, keys, taken))
        return turn.actions[taken]

    def _learn(self, paths: Mapping[Seat, list[_Choice]], scores: Scores, banked: Scores) -> None:
        learned = self._learned
        gains = [now - before for now, before in zip(scores, banked, strict=True)]
        par = sum(gains) / len(gains) if len(self._rules.sides) > 1 else 0
        for seat, path in paths.items():
            target, later = gains[seat - 1] - par, 0.0
            learned.stakes = max(learned.stakes, abs(target))
            for mover, situation, keys, taken in reversed(path):
                sign = 1 if mover == seat else -1
                worths = [worth(learned.values, each) for each in keys]
                error = sign * target - worths[taken]
                change = self._update(keys[taken], error)
                worths[taken] += change
                later = self._adapt(situation, keys, change, later)
                # Features blur states, so their best value is a poorer guide than an exact state's.
                target = sign * (max(worths) + _TRACE * (error - change) * (len(keys[taken]) > 1))

    def _update(self, keys: Sequence[str], error: float) -> float:
        """Gives how far the action's value moved."""
        values, updates, share, change = self._learned.values, self._learned.updates, error / len(keys), 0.0
        for key in keys:
            if (count := updates.get(key, 0)) or len(values) < MAX_KEYS:
                step = share * (1 + count / _COOLING) ** -_POWER
                values[key], updates[key] = values.get(key, 0) + step, count + 1
                self._updates[key] = self._updates.get(key, 0) + 1
                change += step
        return change

    def _adapt(self, situation: str, keys: Sequence[Sequence[str]], change: float, later: float) -> float:
        """A situation is explored while its values move, or those after it do. Gives its new chance."""
        learned = self._learned
        chance = learned.exploration.get(situation, 1)
        tried = all(each[0] in learned.updates for each in keys)
        if tried and (situation in learned.exploration or len(learned.exploration) < MAX_KEYS):
            unrest = max(tanh(abs(change) / (2 * _UNREST * learned.stakes or 1)), later * _ECHO)
            chance = learned.exploration[situation] = chance + (unrest - chance) / len(keys)
            self._situations[situation] = None
        return chance * (len(keys[0]) == 1)
