"""Our default beside OpenSpiel's C++ MCTS, which is given at least as much CPU time."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from time import process_time

import pyspiel

from pot.bots import Budget, Turn
from pot.bots.levels import Level
from pot.runner.bots import make_bot
from pot.runner.loading import Variant
from pot.runner.matches import Fixture, each_game
from pot.runner.standings import estimate
from tests.bench import Case

THINK = 0.02
_PASS = 64


def cases(quick: bool, seed: int) -> Iterator[Case]:
    fixture = Fixture("othello", (Level("default", THINK),), seed=seed)
    wins, ours, theirs = zip(*each_game(_game, fixture, 8 if quick else 40), strict=True)
    share = estimate(enumerate(100 * win for win in wins))
    yield Case(
        f"othello, wins against OpenSpiel's MCTS (± {share.margin:.0f})",
        "%",
        share.mean,
        80,
        "the bar",
        1,
        True,
    )
    spent = (round(1000 * fmean(each)) for each in (ours, theirs))
    yield Case("othello, CPU time in a game", "ms", next(spent), next(spent), "OpenSpiel's MCTS", 1)


def _game(fixture: Fixture, loaded: Variant, number: int) -> tuple[bool, float, float]:
    """Whether we won, and the seconds that each side took."""
    rules, dice, own = loaded.rules, Random(f"{fixture.seed} {number}"), 1 + number % 2
    game, bot = pyspiel.load_game("othello"), make_bot("default", loaded, dice)
    state, mirror, ours, theirs = rules.start(dice), game.new_initial_state(), 0.0, 0.0
    simulations, rate = 0, 5000.0
    while actors := rules.actors(state):
        if mirror.legal_actions() == [_PASS]:
            mirror.apply_action(_PASS)
        start, seat = process_time(), actors[0]
        if seat == own:
            action = bot.choose(Turn(seat, state, state.moves, Budget(THINK, process_time)))
            ours += process_time() - start
        else:
            # Its own limit is by the wall clock. So it gets what its last rate would do in our time.
            simulations = max(2, round(rate * max(THINK, ours + THINK - theirs)))
            evaluator = pyspiel.RandomRolloutEvaluator(1, dice.randrange(1 << 30))
            peer = pyspiel.MCTSBot(
                game, evaluator, 1.4, simulations, 1000, True, dice.randrange(1 << 30), False
            )
            action = peer.step(mirror)
            theirs += (spent := process_time() - start)
            rate = min(simulations / spent, 2 * rate, 100_000)  # Having solved the game, it stops early.
        state = rules.apply(state, seat, action, dice)
        mirror.apply_action(action)
    return rules.outcome(state)[own - 1] == 1, ours, theirs
