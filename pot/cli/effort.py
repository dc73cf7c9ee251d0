"""The options that say how much work bots put into many games."""

import argparse

from pot.errors import PotError

_MOST = 1_000_000


def add_budget(parser: argparse.ArgumentParser, iterations: int) -> None:
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--think", type=float, metavar="SECONDS", help="CPU time for each move")
    budget.add_argument(
        "--iterations",
        type=int,
        default=iterations,
        metavar="N",
        help="playouts for each move, which give the same games on any machine (default: %(default)s)",
    )
    parser.add_argument(
        "--longest",
        type=int,
        metavar="N",
        help="call a game a draw after so many actions (default: 1,000 for written rules, else 200,000)",
    )


def add_seed_and_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the deals and the bots' luck")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one for each core)")


def check_counts(args: argparse.Namespace, *names: str) -> None:
    for name in names:
        if (value := getattr(args, name)) is not None and not 0 < value <= _MOST:
            raise PotError(f"--{name} must be above 0 and at most {_MOST:,}, not {value}.")
