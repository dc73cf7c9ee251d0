"""How strong the bots are: beside OpenSpiel's, and in every bundled game against random play."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import NamedTuple

from pot.bots.levels import Level
from pot.package import bundled, load
from pot.runner.matches import Fixture, play
from pot.runner.standings import standing
from tests.bench import CannotMeasure, Case

SEED = 730_519
"""No bot is tuned on it."""

# Modules of `_bots`, each with `cases(quick, seed)`.
_CASES = [
    "hearts",
    "learning",
    "othello",
]


class _Trial(NamedTuple):
    games: int = 20
    iterations: int = 20
    options: Mapping[str, str] | None = None


# A game that is not listed is played with its usual options.
_TRIALS = {
    "tic-tac-toe": _Trial(100, 200),
    "chess": _Trial(12),
    "xiangqi": _Trial(12),
    "go": _Trial(12, options={"size": "9"}),
    "hearts": _Trial(40, options={"to": "one deal"}),
    "big-two": _Trial(40, options={"length": "one deal"}),
    "tichu": _Trial(24, options={"to": "one deal"}),
    "bridge": _Trial(120, options={"boards": "1"}),
    "holdem": _Trial(160, options={"until": "50 hands"}),
    "mahjong": _Trial(60, options={"length": "one hand"}),
    "lora": _Trial(12, options={"rounds": "1"}),
}


def run(quick: bool) -> Iterator[Case]:
    for game in bundled():
        if load(game).module:
            yield against_random(game, quick)
    for name in _CASES:
        try:
            module = import_module(f"tests.bench._bots.{name}")
        except ImportError as error:
            raise CannotMeasure(f"{error}. Install requirements-bench.txt.") from error
        yield from module.cases(quick, SEED)


def against_random(game: str, quick: bool) -> Case:
    """The ratio is above 1 when the lead is beyond its interval."""
    games, iterations, options = _TRIALS.get(game, _Trial())
    fixture = Fixture(game, (Level("default", iterations=iterations), Level("random")), None, options, SEED)
    played = play(fixture, max(8, games // 3) if quick else games)
    lead, margin = standing(played, 0, fixture.variant().rules.sides).lead
    # Where all ended alike, up to 3 games in so many may yet go the other way.
    margin = margin or 2 * abs(lead) * 3 / len(played)
    return Case(
        f"{game}, default's lead over random", "", round(lead, 3), round(margin, 3), "95% margin", 1, True
    )
