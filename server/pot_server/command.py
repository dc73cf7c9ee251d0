"""Run a club: a server with accounts, a lobby and tables."""

import argparse

from pot.cli.choices import add_game_choices
from pot_server.settings import add_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help="keep a table of this game, and print its invite"
    )
    add_game_choices(parser)
    add_options(parser)
    parser.add_argument(
        "--print-invites", action="store_true", help="at every start, even if the output is no terminal"
    )
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    if args.child:
        from pot_server.standby import serve_when_told

        return serve_when_told(args)
    from pot_server.serving import serve  # Twisted is slow to load, and `pot --help` does not need it.

    return serve(args)
