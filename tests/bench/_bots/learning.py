"""Q-learning, trained afresh, and the bots of No Reds."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.json import encode

from pot.bots.levels import Level
from pot.runner.matches import Fixture, play
from pot.runner.policies import Policy, untrained
from pot.runner.standings import Estimate, standing
from pot.runner.training import SELF, train
from tests.bench import Case
from tests.bots.lines import losing_lines

_NO_REDS = {"game": "no-reds"}
_AVERAGE = 2


def cases(quick: bool, seed: int) -> Iterator[Case]:
    fixture = Fixture("tic-tac-toe", (Level("random"),), seed=seed)
    lost, lines = losing_lines(fixture.variant().rules, _trained(fixture, 50_000))
    yield Case(
        f"tic-tac-toe, q loses {lost:,} of {lines:,} lines", "", int(not lost), 1, "never loses", 1, True
    )

    games = 1000 if quick else 4000
    policy = _trained(Fixture("lora", (Level("random"),), None, _NO_REDS, seed), 4000)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "q.json")).write_bytes(encode(policy))
        learner = _penalty(str(path), "random", games, seed)
        among = _penalty(str(path), "heuristic", games // 2, seed)
    thumb = _penalty("heuristic", "random", games, seed)
    yield _case("the heuristic against random", thumb, _AVERAGE / 2, "half the average")
    yield _case("q against random", learner, 1.1 * thumb.mean, "1.1 times the heuristic's")
    yield _case("q among heuristics", among, 1.1 * (4 * _AVERAGE - among.mean) / 3, "1.1 times theirs")
    best = _penalty("default", "heuristic", games // 8, seed)
    yield _case("default among heuristics", best, (4 * _AVERAGE - best.mean) / 3, "theirs")


def _trained(fixture: Fixture, games: int) -> Policy:
    policy = untrained(fixture.variant(), 2, SELF)
    for _ in train(policy, fixture, games, 2):
        pass
    return policy


def _penalty(bot: str, rival: str, games: int, seed: int) -> Estimate:
    fixture = Fixture("lora", (Level(bot, iterations=100), *[Level(rival)] * 3), None, _NO_REDS, seed)
    mean, margin = standing(play(fixture, games), 0, fixture.variant().rules.sides).score
    return Estimate(-mean, margin)


def _case(who: str, penalty: Estimate, limit: float, name: str) -> Case:
    return Case(
        f"No Reds, {who} ({penalty})", "points", round(penalty.mean, 3), round(limit, 3), name, 1, False
    )
