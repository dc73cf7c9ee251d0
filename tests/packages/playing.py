"""A game of a bundled package, played by the words of its move list."""

from functools import cache
from random import Random

from pot.package import load

package = cache(load)


class Game:
    def __init__(self, name, moves="", **options):
        self.rules = package(name).module(2, package(name).chosen(options))
        self.rng = Random(0)
        self.state, self.plays = self.rules.start(self.rng), []
        self.play(moves)

    @classmethod
    def of(cls, name, record):
        game = cls(name, **record.options)
        for seat, action in record.plays:
            game.act(action, seat)
        return game

    @property
    def seat(self):
        return next(iter(self.rules.actors(self.state)), None)

    @property
    def status(self):
        return self.rules.status(self.state)

    @property
    def outcome(self):
        return self.rules.outcome(self.state)

    @property
    def layout(self):
        return self.rules.layout(self.state)

    def actions(self, seat=None):
        return self.rules.actions(self.state, seat or self.seat or 1)

    def gestures(self):
        return {self.rules.gesture(self.state, self.seat, action): action for action in self.actions()}

    def act(self, action, seat=None):
        seat = seat or self.seat
        assert action in self.actions(seat)
        self.plays.append((seat, action))
        self.state = self.rules.apply(self.state, seat, action, self.rng)

    def play(self, moves, seat=None):
        """An underscore stands for a space within a move."""
        for move in moves.replace(" ", "\n").replace("_", " ").splitlines():
            actor = seat or self.seat
            self.act(
                next(a for a in self.actions(actor) if self.rules.notation(self.state, actor, a) == move),
                actor,
            )
        return self

    def why_not(self, gesture):
        assert gesture not in self.gestures()
        return self.rules.why_not(self.state, self.seat, gesture)
