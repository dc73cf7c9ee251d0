"""Information-set Monte Carlo tree search.

The bot's own choice is a knock-out: each action that is still in is tried in the same sampled world, so that
the luck of the cards cancels, and the worst drop out as the budget runs down. Below it grows a UCB tree.
"""

from collections.abc import Sequence
from math import ceil, log, sqrt
from typing import Any

from pot.bots.contract import Advice, Bot, Dice, Turn
from pot.rules import Rules, Scores, Seat

RIPE = 8
"""The playouts through a node before it has children. Until then the advice's moves are the better guide."""
WIDEST = 40
"""The most actions that are weighed below the root."""
ENTRY = 0.35
"""The share of the budget in which actions may enter the knock-out, as there may be thousands."""
BOLDNESS = 1.0
"""How much the tree explores, in standard deviations of the scores."""


class _Node:
    __slots__ = ("children", "offered", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Seat, dict[Any, _Node]] = {}
        self.visits, self.offered, self.total = 0, 1, 0.0


class Mcts(Bot):
    def choose(self, turn: Turn) -> Any:
        rules, advice, dice, seat = self.rules, self.advice, self.dice, turn.seat
        if len(turn.actions) == 1:
            return turn.actions[0]
        if advice.trusts(turn) and (trusted := advice.heuristic(turn, dice)) is not None:
            return trusted
        world = rules.sample(turn.knowledge, dice)
        actions = advice.sensible(world, seat, turn.actions)
        if len(actions) == 1:
            return actions[0]
        order = list(range(len(actions)))
        if actions is turn.actions:
            dice.shuffle(order)

        tree, shares = _Tree(rules, advice, dice), turn.budget.shares()
        field: list[tuple[Any, _Node]] = []
        for at, spent in zip(order, shares, strict=False):
            field.append((actions[at], node := _Node()))
            tree.simulate(world, seat, actions[at], node)
            if spent >= ENTRY and len(field) > 1:
                break
        entered, begun = len(field), spent
        while True:
            # The sort is stable, so the advice's order breaks ties.
            field.sort(key=lambda entry: -entry[1].total / entry[1].visits)
            leaders = field[: max(2, ceil(entered ** ((1 - spent) / (1 - begun))))]
            # An action may come back when the leaders are refuted, unless it would be judged on other worlds.
            field = field if rules.open else leaders
            world = rules.sample(turn.knowledge, dice)
            for action, node in leaders:
                if (spent := next(shares, 1)) == 1:
                    return field[0][0]
                tree.simulate(world, seat, action, node)


class _Tree:
    def __init__(self, rules: Rules[Any, Any], advice: Advice[Any, Any], dice: Dice) -> None:
        self.rules, self.advice, self.dice = rules, advice, dice
        self._friends = {seat: [each - 1 for each in side] for side in rules.sides for seat in side}
        self._count, self._mean, self._squares = 0, 0.0, 0.0

    def simulate(self, world: Any, own: Seat, action: Any, node: _Node) -> None:
        rules, advice, dice = self.rules, self.advice, self.dice
        state, path = self._after(world, own, action), [(own, node)]
        # Those who choose at the same time must not answer what they cannot yet have seen.
        blind = set(rules.actors(world)) - {own}
        left = advice.longest_playout  # Moves that leave no choice may go round for ever.
        while (scores := advice.scores(world, state)) is None:
            if node.visits < RIPE or not (left := left - 1):
                scores = advice.evaluate(state) or advice.play_out(state, dice)
                break
            actors = rules.actors(state)
            seat = actors[0]
            actions = rules.actions(state, seat)
            blind = set(actors) if len(actors) > 1 else blind & {seat}
            if blind or len(actions) == 1:
                blind.discard(seat)
                action = advice.pick(state, seat, actions, dice)
            else:
                action, node = self._select(node, state, seat, actions)
                path.append((seat, node))
            state = rules.apply(state, seat, action, dice)
        for seat, node in path:
            node.visits += 1
            node.total += self._lead(scores, seat)
        self._track_spread(self._lead(scores, own))

    def _after(self, world: Any, own: Seat, action: Any) -> Any:
        """After the bot's action, which in a window for claims waits for those ahead of it."""
        rules, dice, state = self.rules, self.dice, world
        if rules.window(world) and own in (actors := rules.actors(world)):
            for seat in actors[: actors.index(own)]:
                answer = self.advice.pick(world, seat, rules.actions(world, seat), dice)
                state = rules.apply(state, seat, answer, dice)
        return rules.apply(state, own, action, dice)

    def _select(self, node: _Node, state: Any, seat: Seat, legal: Sequence[Any]) -> tuple[Any, _Node]:
        actions, children = self.advice.sensible(state, seat, legal), node.children.setdefault(seat, {})
        ranked = actions is not legal
        if (count := len(actions)) > WIDEST:
            kept = range(WIDEST) if ranked else range(0, count, ceil(count / WIDEST))
            actions = [actions[at] for at in kept]
        boldness = BOLDNESS * (sqrt(self._squares / self._count) or 1)
        best, highest, untried = None, float("-inf"), []
        for action in actions:
            if not (child := children.get(action)):
                untried.append(action)
                continue
            child.offered += 1
            bound = child.total / child.visits + boldness * sqrt(log(child.offered) / child.visits)
            if bound > highest:
                best, highest = action, bound
        if untried:
            best = untried[0] if ranked else self.advice.pick(state, seat, legal, self.dice)
            best = best if best in untried else self.dice.choice(untried)
            children[best] = _Node()
        return best, children[best]

    def _lead(self, scores: Scores, seat: Seat) -> float:
        """Over the average rival, since to hold a rival back is also to gain."""
        friends = self._friends[seat]
        if not (rivals := len(scores) - len(friends)):
            return scores[seat - 1]
        return scores[seat - 1] - (sum(scores) - sum([scores[at] for at in friends])) / rivals

    def _track_spread(self, lead: float) -> None:
        """The spread of the results, by Welford's method, makes the search the same on any scale."""
        self._count += 1
        gap = lead - self._mean
        self._mean += gap / self._count
        self._squares += gap * (lead - self._mean)
