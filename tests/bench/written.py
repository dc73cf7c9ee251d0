"""Written rules: their answers beside OpenSpiel's, and their speed beside rules in Python."""

from collections.abc import Iterator
from pathlib import Path
from shutil import copytree, ignore_patterns
from statistics import median
from tempfile import TemporaryDirectory

import pot_packages
from pot.package import Package, load
from pot.runner.exploring import count
from pot.runner.loading import variant
from tests.bench import CannotMeasure, Case
from tests.bench._rules.playouts import open_spiel, ours, pettingzoo, rate
from tests.bench._written import agreeing

TIC_TAC_TOE = """
move Make a mark
    choose square in empty(squares)
    move top(crosses if me = 1 else noughts) to square

when line(mine(squares), 3)
    win
when not empty(squares)
    tie
"""
# The depth and the number of sequences, in full and when quick.
_COUNTS = {"four-in-a-row": [(7, 823_536), (5, 16_807)], "checkers": [(5, 7_361), (5, 7_361)]}
_AGREEING = {"four-in-a-row": agreeing.four_in_a_row, "checkers": agreeing.checkers, "pig": agreeing.pig}


def run(quick: bool) -> Iterator[Case]:
    for game, counts in _COUNTS.items():
        depth, known = counts[quick]
        if (counted := count(variant(game).rules, depth)) != known:
            raise CannotMeasure(f"{game} has {known:,} sequences at depth {depth}, but we count {counted:,}.")
        yield Case(f"sequences at depth {depth}, {game}", "sequences", counted, known, "known")
    try:
        for game, agree in _AGREEING.items():
            games = 30 if quick else 500
            yield Case(f"agree with OpenSpiel in {games} games, {game}", "positions", agree(games))
        zoo, spiel = pettingzoo("connect_four_v3", 2), open_spiel("checkers")
        races = [
            ("four-in-a-row", ours("four-in-a-row", {}), zoo.load(), zoo.name, zoo.target),
            ("checkers", ours("checkers", {}), spiel.load(), spiel.name, None),
            ("written tic-tac-toe", ours(tic_tac_toe(), {}), ours("tic-tac-toe", {}), "our Python", 0.2),
        ]
    except ImportError as error:
        raise CannotMeasure(f"{error}. Install requirements-bench.txt.") from error
    rounds, seconds = (1, 0.3) if quick else (5, 0.6)
    for game, written, peer, name, target in races:
        rates = zip(*((rate(written, seconds), rate(peer, seconds)) for _ in range(rounds)), strict=True)
        own, theirs = (float(f"{median(each):.3g}") for each in rates)
        yield Case(f"random playouts, {game}", "/s", own, theirs, name, target, more_is_better=True)


def tic_tac_toe() -> Package:
    """The bundled game, with written rules in place of its module."""
    with TemporaryDirectory() as temporary:
        bundled = Path(pot_packages.__file__).parent / "tic_tac_toe"
        folder = copytree(bundled, Path(temporary, "game"), ignore=ignore_patterns("*.py", "__pycache__"))
        manifest = folder / "package.yaml"
        manifest.write_text(manifest.read_text().replace("referee: tic-tac-toe", "written: rules.txt"))
        (folder / "rules.txt").write_text(TIC_TAC_TOE)
        return load(folder)
