"""Have bots play a game many times, and write a report on its balance."""

import argparse
import json
from pathlib import Path

from pot.bots.levels import LEVELS, Level
from pot.cli.choices import add_game, add_game_choices, chosen_options
from pot.cli.effort import add_budget, add_seed_and_jobs, check_counts
from pot.cli.output import check_output, say
from pot.cli.progress import on_terminal
from pot.errors import PotError
from pot.whole import write_whole


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.html", help="the report (default: GAME-playtest.html)"
    )
    add_game_choices(parser)
    parser.add_argument(
        "--games",
        type=int,
        default=100,
        metavar="N",
        help="how many, among equal bots (default: %(default)s)",
    )
    parser.add_argument("--bot", default="default", metavar="NAME", help="who plays, as for `pot match`")
    add_budget(parser, iterations=32)
    add_seed_and_jobs(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, and write a report only with -o")


def run(args: argparse.Namespace) -> int:
    from msgspec import to_builtins

    from pot.runner.balance import measure
    from pot.runner.loading import Kept, short_name
    from pot.runner.matches import Fixture
    from pot.runner.report import findings, page

    check_counts(args, "games", "think", "iterations", "jobs", "longest")
    if args.games < 2:
        raise PotError("An interval needs at least 2 games.")
    level = LEVELS.get(args.bot) or Level(args.bot, args.think or 0, args.iterations)
    fixture = Fixture(Kept(args.game), (level,), args.seats, chosen_options(args), args.seed, args.longest)
    path: Path = args.output or Path(f"{short_name(fixture.variant().package)}-playtest.html")
    check_output(path, ".html")
    with on_terminal() as show:
        balance = measure(fixture, args.games, args.jobs, show)
    if args.output or not args.json:
        write_whole(path, page(balance).encode())
    if args.json:
        print(json.dumps(to_builtins(balance)))
    else:
        say(*findings(balance), f"Wrote {path}.")
    return 0
