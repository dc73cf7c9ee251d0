"""Open a table of a game, or a saved table, and sit at it."""

import argparse

from pot.cli.choices import add_game_choices, chosen_options
from pot.cli.display import need_display
from pot.protocol.invite import Invite


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", help="a bundled name, a folder, a .pot file, a URL or a saved table"
    )
    add_game_choices(parser)
    parser.add_argument("--all-seats", action="store_true", help="play every seat yourself")
    parser.add_argument("--server", metavar="INVITE", help="open it on the server that printed this invite")
    parser.add_argument("--name", help="what the others see you as")


def run(args: argparse.Namespace) -> int:
    from pot.client import saves

    # A wrong choice is told here, and not in a window.
    game, seats, options, saved = saves.load(args.game, args.seats, chosen_options(args))
    server = Invite.parse(args.server) if args.server else None
    need_display()
    from pot.table.app import App

    app = App(args.name)
    app.play(game, seats, options, args.all_seats, server, saved)
    return app.run()


def start(args: argparse.Namespace) -> int:
    need_display()
    from pot.table.app import App

    app = App()
    app.show_start()
    return app.run()
