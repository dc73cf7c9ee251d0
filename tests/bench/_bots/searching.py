"""How many simulations our `mcts` runs at the first free choice of a hand of hearts, with random playouts."""

from collections.abc import Iterator
from random import Random
from time import process_time

import pyspiel
from numpy.random import RandomState
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from pot.bots import Advice, Budget, Turn
from pot.bots.mcts import Mcts
from pot.runner.loading import variant
from tests.bench import Case

SIMULATIONS = 1000
_PLAYED = 4
"""The cards of the first trick."""


def cases(quick: bool, seed: int) -> Iterator[Case]:
    deals = range(seed, seed + (2 if quick else 6))
    seconds = zip(*((_ours(Random(deal)), _theirs(Random(deal))) for deal in deals), strict=True)
    ours, theirs = (round(SIMULATIONS * len(deals) / sum(each), -1) for each in seconds)
    yield Case("hearts, simulations of plain mcts", "/s", ours, theirs, "its Python ISMCTS", 2, True)


def _ours(dice: Random) -> float:
    rules = variant("hearts", 4, {"to": "one deal"}).rules
    state = rules.start(dice)
    for _ in range(rules.seats + _PLAYED):
        seat = rules.actors(state)[0]
        state = rules.apply(state, seat, dice.choice(rules.actions(state, seat)), dice)
    seat, start = rules.actors(state)[0], process_time()
    turn = Turn(seat, rules.observe(state, seat), rules.actions(state, seat), Budget(iterations=SIMULATIONS))
    assert len(turn.actions) > 1
    Mcts(rules, Advice(rules), dice).choose(turn)
    return process_time() - start


def _theirs(dice: Random) -> float:
    game, luck = pyspiel.load_game("hearts"), RandomState(0)
    state = game.new_initial_state()
    state.apply_action(1)  # Passing left.
    for _ in range(52 + 4 * 3 + _PLAYED):
        state.apply_action(dice.choice(state.legal_actions()))
    bot, start = (
        ISMCTSBot(game, RandomRolloutEvaluator(1, luck), 20, SIMULATIONS, random_state=luck),
        process_time(),
    )
    bot.step(state)
    return process_time() - start
