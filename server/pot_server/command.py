"""Run a server that keeps tables in step."""

import argparse
from pathlib import Path

from pot.cli.choices import add_game_choices


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help="keep a table of this game, and print its invite"
    )
    add_game_choices(parser)
    parser.add_argument(
        "--listen",
        default="127.0.0.1:7654",
        metavar="HOST:PORT",
        help="0.0.0.0:PORT lets other machines in; port 0 picks a free one (default: %(default)s)",
    )
    parser.add_argument("--data", type=Path, metavar="DIR", help="where tables are stored")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    from pot_server.serving import serve  # Twisted is slow to load, and `pot --help` does not need it.

    return serve(args)
