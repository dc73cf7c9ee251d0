"""What the tests of the games' advice share."""

from random import Random

from pot.bots import Budget, Turn
from pot.bots.levels import Level
from pot.runner.bots import advice_of
from pot.runner.matches import Fixture, play
from pot.runner.standings import standing


def advised(loaded, state, seat, seed=0):
    """What the rules of thumb do for a seat, in turn or out of it."""
    rules, advice = loaded.rules, advice_of(loaded)
    turn = Turn(seat, rules.observe(state, seat), rules.actions(state, seat), Budget())
    return (advice.heuristic if seat in rules.actors(state) else advice.volunteer)(turn, Random(seed))


def lead(game, bots, games, seats=None, **options):
    """The first bot's, and its margin. An illegal action raises."""
    fixture = Fixture(game, tuple(Level(bot, iterations=6) for bot in bots), seats, options)
    return standing(play(fixture, games, jobs=1), 0, fixture.variant().rules.sides).lead
