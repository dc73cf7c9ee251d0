"""Hearts beside OpenSpiel's information-set searches, with both engines playing each deal in step.

OpenSpiel's sampled worlds break in mid-pass. So all four pass by our heuristic, and only play is compared.
"""

from functools import partial
from random import Random
from statistics import fmean
from time import process_time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from pot.bots import Budget, Turn
from pot.bots.levels import Level
from pot.rules.cards import each_of
from pot.rules.match import Progress
from pot.runner.bots import advice_of, make_bot
from pot.runner.matches import Fixture, each_game
from pot.runner.standings import estimate
from tests.bench import Case

THINK = 0.02
EXPLORATION, FINAL = 10.0, "MAX_VISIT_COUNT"
"""The peer's best, of constants from 2 to 40 with the final choice by visits or by value."""

_THEIRS = [card % 13 * 4 + card // 13 for card in range(52)]
_rates = {}
"""The peer's simulations a second, by trick. Its own limit is by the wall clock, so it is given a count."""


def cases(quick, seed):
    fixture = Fixture("hearts", (Level("default", THINK),), 4, {"to": "one deal"}, seed)
    ours, theirs = simulations(fixture, 1 if quick else 4)
    yield Case("hearts, mcts simulations", "/s", ours, theirs, "Python ISMCTS", 2, True)
    ours, theirs, *spent = zip(*each_game(duel, fixture, 12 if quick else 120), strict=True)
    peer = "C++ ISMCTS"
    yield Case(
        "hearts, penalty points in a deal", "", round(fmean(ours), 2), round(fmean(theirs), 2), peer, 1
    )
    lead, margin = estimate(enumerate(map(float.__sub__, theirs, ours)))
    yield Case(
        f"hearts, default's lead over {peer}", "", round(lead, 2), round(margin, 2), "95% margin", 1, True
    )
    yield Case("hearts, CPU time in a deal", "ms", *(round(500 * fmean(each)) for each in spent), peer, 1)


class Deal:
    """Both engines' states, from the first lead on. Its number also sets the way of passing."""

    def __init__(self, loaded, seed, number):
        self.rules, self.luck = loaded.rules, Random(f"{seed} {number}")
        terms = self.rules._deal(number)
        self.state = Progress(terms, self.rules.rules(terms).start(self.luck))
        self.game = pyspiel.load_game("hearts", {"qs_breaks_hearts": False})
        self.mirror = self.game.new_initial_state()
        self.mirror.apply_action((1, 3, 2, 0)[number % 4])
        for dealt in zip(*map(each_of, self.state.play.hands), strict=True):
            for card in dealt:
                self.mirror.apply_action(_THEIRS[card])
        while self.state.terms[1]:
            turn = self.turn(Budget())
            self.play(turn.seat, advice_of(loaded).heuristic(turn, self.luck))

    def turn(self, budget):
        seat = self.rules.actors(self.state)[0]
        assert seat == self.mirror.current_player() + 1
        return Turn(seat, self.rules.observe(self.state, seat), self.rules.actions(self.state, seat), budget)

    def play(self, seat, action):
        for card in each_of(action) if self.state.terms[1] else [action]:
            self.mirror.apply_action(_THEIRS[card])
        self.state = self.rules.apply(self.state, seat, action, self.luck)


def duel(fixture, loaded, number, exploration=EXPLORATION, final=FINAL):
    """Two of ours sit between two of theirs, and then swap. Each side's mean points, then its seconds."""
    level, dice = fixture.bots[0], Random(f"bots {fixture.seed} {number}")
    bot, points, spent = make_bot(level.bot, loaded, dice), [0.0, 0.0], [0.0, 0.0]
    peer = partial(_search, dice, level.seconds, exploration, getattr(pyspiel.ISMCTSFinalPolicyType, final))
    for swap in 0, 1:
        deal = Deal(loaded, fixture.seed, number)
        while deal.state.play.waiting:
            turn = deal.turn(level.budget(process_time))
            action, side, start = turn.actions[0], (turn.seat + swap) % 2, process_time()
            if len(turn.actions) > 1:
                action = peer(deal) if side else bot.choose(turn)
            spent[side] += process_time() - start
            deal.play(turn.seat, action)
        scores = deal.rules.outcome(deal.state)
        assert [26 + score for score in scores] == deal.mirror.returns()
        for seat, score in enumerate(scores, 1):
            points[(seat + swap) % 2] -= score / 4
    return *points, *spent


def _search(dice, seconds, exploration, final, deal):
    trick, seed = len(deal.state.play.done), dice.randrange(1 << 30)
    count = max(30, round(_rates.get(trick, 35_000) * seconds))
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), exploration, count, -1, final)
    start = process_time()
    card = bot.step(deal.mirror)
    rate = count / (process_time() - start)
    _rates[trick] = (_rates.get(trick, rate) + rate) / 2
    return _THEIRS.index(card)


def simulations(fixture, deals, count=300):
    """A second, for our `mcts` and for the Python search, at the same choices all through some deals."""
    loaded = fixture.variant()
    bot, spent, searches = make_bot("mcts", loaded, Random(fixture.seed)), [0.0, 0.0], 0
    for number in range(deals):
        deal, luck = Deal(loaded, fixture.seed, number), np.random.RandomState(number)
        rollouts = mcts.RandomRolloutEvaluator(1, luck)
        peer = ismcts.ISMCTSBot(deal.game, rollouts, EXPLORATION, count, random_state=luck)
        while deal.state.play.waiting:
            turn, start = deal.turn(Budget(iterations=count)), process_time()
            action, middle = bot.choose(turn), process_time()
            # With one sensible card, ours does not search.
            if len(bot.advice.sensible(deal.state, turn.seat, turn.actions)) > 1:
                peer.step(deal.mirror)
                spent[0] += middle - start
                spent[1] += process_time() - middle
                searches += 1
            deal.play(turn.seat, action)
    return [round(searches * count / seconds) for seconds in spent]
