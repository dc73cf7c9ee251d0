"""Have bots play each other, and compare their scores."""

import argparse
import json
from math import isfinite
from typing import TYPE_CHECKING

from pot.bots.contract import Unfinished
from pot.bots.levels import LEVELS, Level
from pot.cli.choices import add_game_choices, chosen_options
from pot.cli.games import say
from pot.cli.progress import on_terminal
from pot.errors import PotError

if TYPE_CHECKING:
    from pot.runner.standings import Estimate, Standing

ITERATIONS = 200
MAX_GAMES = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled name, a folder, a .pot file or a URL")
    parser.add_argument(
        "--bots",
        default="default,random",
        metavar="A,B",
        help="default, random, hasty, heuristic, minimax, mcts, easy, normal, hard, mix:A=3+B=1, a trained "
        "policy's file or FILE.py:CLASS; too few repeat round the table (default: %(default)s)",
    )
    parser.add_argument("--games", type=int, default=20, metavar="N", help="how many (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="for the deals and the bots' luck")
    add_game_choices(parser)
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--think", type=float, metavar="SECONDS", help="CPU time for each move")
    budget.add_argument(
        "--iterations",
        type=int,
        default=ITERATIONS,
        metavar="N",
        help="playouts for each move, which give the same games on any machine (default: %(default)s)",
    )
    add_longest(parser)
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one for each core)")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from pot.runner.loading import Kept
    from pot.runner.matches import Fixture, play
    from pot.runner.standings import standing, stopped

    check_counts(args, "games", "think", "iterations", "jobs", "longest")
    names = [name.strip() for name in args.bots.split(",")]
    bots = tuple(LEVELS.get(name) or Level(name, args.think or 0, args.iterations) for name in names)
    game = Kept(args.game)
    fitting = len(names) if len(names) in game.package.seats else None
    seats = fitting if args.seats is None else args.seats
    fixture = Fixture(game, bots, seats, chosen_options(args), args.seed, args.longest)
    with on_terminal() as show:
        games = play(fixture, args.games, args.jobs, lambda done: show(done, args.games, "Games"))
    sides, deals = fixture.variant().rules.sides, games[-1].deal + 1
    standings = [(name, standing(games, at, sides)) for at, name in enumerate(names)]
    unfinished = sum(isinstance(each.scores, Unfinished) for each in games)
    if args.json:
        listed = [_fields(name, each) for name, each in standings]
        facts = {"games": len(games), "unfinished": unfinished, "deals": deals, "seed": args.seed}
        print(json.dumps(facts | {"bots": listed}))
        return 0
    rows = [("Bot", "Mean score", "Lead", "Wins", "Draws", "Losses")]
    rows += [(name, *map(str, each)) for name, each in standings]  # type: ignore[misc]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    say(*("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows))
    about = f"± is a 95% interval, over {deals:,} deals." if deals > 1 else "One deal gives no interval."
    say(
        "",
        f"More is better. The lead is over the other bots in the same games. {about}",
        *stopped(unfinished),
    )
    return 0


def add_longest(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--longest",
        type=int,
        metavar="N",
        help="call a game a draw after so many actions (default: 1,000 for written rules, else 200,000)",
    )


def check_counts(args: argparse.Namespace, *names: str) -> None:
    for name in names:
        if (value := getattr(args, name)) is not None and not 0 < value <= MAX_GAMES:
            raise PotError(f"--{name} must be above 0 and at most {MAX_GAMES:,}, not {value}.")


def _fields(name: str, standing: "Standing") -> dict[str, object]:
    score, lead, wins, draws, losses = standing
    return {
        "bot": name,
        "mean": score.mean,
        "interval": _interval(score),
        "lead": lead.mean,
        "lead_interval": _interval(lead),
        "wins": wins,
        "draws": draws,
        "losses": losses,
    }


def _interval(estimate: "Estimate") -> tuple[float, float] | None:
    mean, margin = estimate
    return (mean - margin, mean + margin) if isfinite(margin) else None
