"""Have bots play a game many times, and write a report on its balance."""

import argparse
from pathlib import Path

from pot.bots.levels import LEVELS, Level
from pot.cli.choices import add_game_choices, chosen_options
from pot.cli.games import say
from pot.cli.match import add_longest, check_counts
from pot.cli.progress import on_terminal
from pot.errors import PotError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled name, a folder, a .pot file or a URL")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.html", help="default: the game's name, and -playtest.html"
    )
    add_game_choices(parser)
    parser.add_argument(
        "--games", type=int, default=100, metavar="N", help="among equals (default: %(default)s)"
    )
    parser.add_argument("--bot", default="default", help="who plays, as for `pot match`")
    thought = parser.add_mutually_exclusive_group()
    thought.add_argument(
        "--iterations", type=int, default=32, metavar="N", help="a move (default: %(default)s)"
    )
    thought.add_argument("--think", type=float, metavar="SECONDS", help="CPU time for a move, instead")
    parser.add_argument("--seed", type=int, default=0, help="the same one gives the same report")
    add_longest(parser)
    parser.add_argument("--jobs", type=int, metavar="N", help="how many cores to use (default: all)")
    parser.add_argument(
        "--json", action="store_true", help="print the figures, and write a page only with -o"
    )


def run(args: argparse.Namespace) -> int:
    import json

    from msgspec import to_builtins

    from pot.runner.balance import measure
    from pot.runner.loading import Kept, short_name
    from pot.runner.matches import Fixture
    from pot.runner.policies import write
    from pot.runner.report import findings, page

    check_counts(args, "games", "think", "iterations", "jobs", "longest")
    if args.games < 2:
        raise PotError("An interval needs at least 2 games.")
    level = LEVELS.get(args.bot) or Level(args.bot, args.think or 0, args.iterations)
    fixture = Fixture(Kept(args.game), (level,), args.seats, chosen_options(args), args.seed, args.longest)
    path: Path = args.output or Path(f"{short_name(fixture.variant().package)}-playtest.html")
    if path.is_dir() or not path.parent.is_dir():
        raise PotError(f"Cannot write {path}: name a file in a folder that exists.")
    with on_terminal() as show:
        balance = measure(fixture, args.games, args.jobs, show)
    if args.output or not args.json:
        write(path, page(balance).encode())
    if args.json:
        print(json.dumps(to_builtins(balance)))
    else:
        say(*findings(balance), f"Wrote {path}.")
    return 0
