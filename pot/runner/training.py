"""Trains a policy in rounds: each process learns on a copy, and then the copies are merged."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from copy import copy
from functools import partial
from random import Random
from time import process_time
from typing import Any, NamedTuple

from msgspec.structs import astuple

from pot.bots.learning import Learned, Learner
from pot.runner import charts
from pot.runner.bots import advice_of, make_bot
from pot.runner.games import Player, play_game
from pot.runner.matches import Fixture
from pot.runner.policies import Point, Policy
from pot.runner.standings import estimate
from pot.runner.workers import cores, processes

SELF = "self"
_ROUND = 1000, 16_000
"""The choices that a process makes in the first round, and in the longest. Copies soon drift apart."""
_TRIAL = 8
"""There is one trial game for so many games of training."""


class _Lesson(NamedTuple):
    learned: Learned
    games: int
    choices: int
    explored: int


def train(policy: Policy, fixture: Fixture, games: int, jobs: int | None = None) -> Iterator[Point]:
    """Changes the policy, and gives each round's point. Raises PotError.

    The fixture's one bot is the yardstick, and also the opponent unless the policy is trained against itself.
    """
    make_bot(fixture.bots[0].bot, fixture.variant(), Random(0))
    jobs, goal, (first, longest) = jobs or cores(), policy.games + games, _ROUND
    with _mapper(jobs) as spread:
        while (left := goal - policy.games) > 0:
            choices = min(first * (len(policy.curve) + 1), longest) + len(policy.learned.values) // 4
            shares = [(job, len(range(job, left, jobs))) for job in range(jobs)]
            lessons = list(spread(partial(_learn, policy, fixture, choices), shares))
            policy.learned.absorb([each.learned for each in lessons])
            policy.games += (played := sum(each.games for each in lessons))
            trials = [range(job, max(4, played // _TRIAL), jobs) for job in range(jobs)]
            scores = [each for part in spread(partial(_try, policy, fixture), trials) for each in part]
            explored = sum(each.explored for each in lessons) / (sum(each.choices for each in lessons) or 1)
            policy.curve.append(Point(policy.games, *estimate(scores), explored))
            yield policy.curve[-1]


def plot(policy: Policy, yardstick: str) -> str:
    """The learning curve, as SVG."""
    curve = policy.curve
    return charts.curves(
        "Games of training",
        {
            f"{policy.game}: mean score against {yardstick}, with its 95% interval": [
                (each.games, each.score, each.margin) for each in curve
            ],
            "Choices that were experiments, per cent": [
                (each.games, 100 * each.explored, 0) for each in curve
            ],
        },
    )


@contextmanager
def _mapper(jobs: int) -> Iterator[Callable[..., Iterator[Any]]]:
    if jobs == 1:
        yield map
        return
    with processes(jobs) as pool:
        # Not `pool.map`, for the reason that `each_game` gives.
        yield lambda work, shares: map(Future.result, [pool.submit(work, each) for each in shares])


def _learn(policy: Policy, fixture: Fixture, choices: int, share: tuple[int, int]) -> _Lesson:
    (job, most), variant, [level] = share, fixture.variant(), fixture.bots
    rules, dice = variant.rules, Random(f"training {fixture.seed} {policy.games} {job}")
    own = Learned(*map(copy, astuple(policy.learned)))
    learner, games = Learner(rules, advice_of(variant), dice, own, policy.combine), 0
    opponent, sides = make_bot(level.bot, variant, dice), rules.sides
    while games < min(most, choices) and learner.choices < choices:
        others = set(range(1, rules.seats + 1)) - set(sides[games % len(sides)])
        learner.play(
            dict.fromkeys(() if policy.against == SELF else others, opponent), level.budget(process_time)
        )
        games += 1
    return _Lesson(learner.lesson(), games, learner.choices, learner.explored)


def _try(policy: Policy, fixture: Fixture, numbers: range) -> list[tuple[int, float]]:
    """Its scores with no experiments, from each side in turn. Every round has the same deals."""
    variant, [level], scores = fixture.variant(), fixture.bots, []
    rules, advice, budget = variant.rules, advice_of(variant), level.budget(process_time)
    for number in numbers:
        dice, side = Random(f"trial {fixture.seed} {number}"), rules.sides[number % len(rules.sides)]
        own = Player("q", policy.bot(rules, advice, dice), budget)
        other = Player(level.bot, make_bot(level.bot, variant, dice), budget)
        players = [own if seat in side else other for seat in range(1, rules.seats + 1)]
        scores.append((number, play_game(rules, players, ("trial", fixture.seed, number))[side[0] - 1]))
    return scores
