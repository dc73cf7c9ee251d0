"""Have bots play each other, and compare their scores."""

import argparse
import json
from math import isfinite
from typing import TYPE_CHECKING

from pot.bots.contract import Unfinished
from pot.bots.levels import LEVELS, Level
from pot.cli.choices import add_game, add_game_choices, chosen_options
from pot.cli.effort import add_budget, add_seed_and_jobs, check_counts
from pot.cli.output import say
from pot.cli.progress import on_terminal

if TYPE_CHECKING:
    from pot.runner.standings import Estimate, Standing


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "--bots",
        default="default,random",
        metavar="A,B",
        help="default, random, hasty, heuristic, minimax, mcts, easy, normal, hard, mix:A=3+B=1, a trained "
        "policy's file or FILE.py:CLASS; too few repeat round the table (default: %(default)s)",
    )
    parser.add_argument("--games", type=int, default=20, metavar="N", help="how many (default: %(default)s)")
    add_game_choices(parser)
    add_budget(parser, iterations=200)
    add_seed_and_jobs(parser)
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
