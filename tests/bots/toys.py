"""Tiny games, each with one thing that a search can get wrong."""

from random import Random

from pot.bots import Advice, Budget, Turn
from pot.rules import Rules
from pot.runner.bots import make_bot


def turn_in(rules, state, iterations, seat=None):
    seat = seat or rules.actors(state)[0]
    return Turn(seat, rules.observe(state, seat), rules.actions(state, seat), Budget(iterations=iterations))


def choice(bot, rules, state, iterations=300, seed=0, seat=None):
    return bot(rules, Advice(rules), Random(seed)).choose(turn_in(rules, state, iterations, seat))


def move(name, loaded, state, iterations, seed=0):
    return make_bot(name, loaded, Random(seed)).choose(turn_in(loaded.rules, state, iterations))


class Toy(Rules):
    """A state is the actions so far. `order` says whose each is, `choices` what, and `pays` scores them."""

    open = True

    def __init__(self, order, choices, pays, seats=2):
        super().__init__(seats, {})
        self.order, self.choices, self.pays = order, choices, pays

    def start(self, rng):
        return ()

    def actors(self, state):
        return self.order[len(state) : len(state) + 1]

    def actions(self, state, seat):
        return self.choices if seat in self.actors(state) else ()

    def apply(self, state, seat, action, rng):
        return (*state, action)

    def outcome(self, state):
        return None if self.actors(state) else self.pays(*state)

    def layout(self, state):
        return {}

    def gesture(self, state, seat, action):
        raise NotImplementedError


class Together(Toy):
    """Both seats choose at once. A state is each one's choice, or None."""

    open = False

    def __init__(self, choices, pays, seconds=0):
        super().__init__((), choices, pays)
        self.seconds = seconds

    def start(self, rng):
        return None, None

    def actors(self, state):
        return tuple(seat for seat in (1, 2) if state[seat - 1] is None)

    def apply(self, state, seat, action, rng):
        assert not self.seconds or seat == self.actors(state)[0], "claims are applied in order"
        return (action, state[1]) if seat == 1 else (state[0], action)

    def window(self, state):
        return self.seconds

    def observe(self, state, seat):
        return seat, state[seat - 1], self.actors(state)

    def sample(self, knowledge, rng):
        own, chosen, waiting = knowledge
        return tuple(
            None if seat in waiting else chosen if seat == own else rng.choice(self.choices)
            for seat in (1, 2)
        )
