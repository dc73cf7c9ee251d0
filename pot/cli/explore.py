"""Count the sequences of actions that a game's rules allow."""

import argparse
import json

from pot.cli.choices import add_game_choices, chosen_options
from pot.cli.progress import on_terminal
from pot.errors import PotError

MAX_DEPTH = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled name, a folder, a .pot file or a URL")
    parser.add_argument("--count", type=int, required=True, metavar="DEPTH", help="how many actions long")
    add_game_choices(parser)
    parser.add_argument("--seed", type=int, default=0, help="for the luck of a game that has any")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from pot.runner.exploring import count
    from pot.runner.loading import variant

    if not 0 <= args.count <= MAX_DEPTH:
        raise PotError(f"The depth is from 0 to {MAX_DEPTH}, not {args.count}.")
    rules = variant(args.game, args.seats, chosen_options(args)).rules
    with on_terminal() as show:
        found = count(rules, args.count, args.seed, lambda done, total: show(done, total, "Openings"))
    print(
        json.dumps({"count": found, "depth": args.count}) if args.json else f"{found:,} at depth {args.count}"
    )
    return 0
