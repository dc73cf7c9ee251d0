"""What a match's games show, and how surely."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import inf, sqrt
from statistics import fmean
from typing import NamedTuple

from pot.rules import Seat
from pot.rules.words import counted
from pot.runner.matches import Played

_STUDENT = 12.706, 4.303, 3.182, 2.776, 2.571
"""The 97.5th percentile of Student's t, for the degrees of freedom that its series fits badly."""


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half the width of the 95% interval. One deal alone leaves it infinite."""

    def __str__(self) -> str:
        return f"{self.mean:,.3f}" + (f" ± {self.margin:,.3f}" if self.margin < inf else "")


class Standing(NamedTuple):
    score: Estimate
    lead: Estimate
    """Over the other bots, in the same games."""
    wins: int
    draws: int
    losses: int


def standing(games: Sequence[Played], bot: int, sides: Sequence[Sequence[Seat]]) -> Standing:
    """A bot in several seats scores their mean, and wins if nobody but they and their partners come top."""
    scores, leads, ends = [], [], Counter[str]()
    for deal, lineup, points in games:
        own = {seat for seat, at in enumerate(lineup, 1) if at == bot}
        score = fmean(points[seat - 1] for seat in own)
        others = [each for seat, each in enumerate(points, 1) if seat not in own]
        scores.append((deal, score))
        leads.append((deal, score - fmean(others or [score])))
        top = {seat for seat, each in enumerate(points, 1) if each == max(points)}
        friends = {seat for side in sides if own & set(side) for seat in side}
        tied = len(top) == len(points) and len(sides) > 1
        ends["loss" if not top & own else "win" if top <= friends and not tied else "draw"] += 1
    return Standing(estimate(scores), estimate(leads), ends["win"], ends["draw"], ends["loss"])


def stopped(games: int) -> list[str]:
    """A warning, if any were unfinished."""
    warning = (
        f"{counted(games, 'game')} did not end in time, and counted as drawn. --longest allows more actions."
    )
    return [warning] if games else []


def estimate(results: Iterable[tuple[int, float]]) -> Estimate:
    """Of values by deal. The games of one deal are not independent, so they count as one trial."""
    deals = defaultdict(list)
    for deal, value in results:
        deals[deal].append(value)
    count, freedom = sum(map(len, deals.values())), len(deals) - 1
    mean = sum(map(sum, deals.values())) / count
    if not freedom:
        return Estimate(mean, inf)
    squares = sum((sum(values) - mean * len(values)) ** 2 for values in deals.values())
    t = _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else 1.96 + 2.372 / freedom + 3.3 / freedom**2
    return Estimate(mean, t * sqrt(squares * len(deals) / freedom) / count)
