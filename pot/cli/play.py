"""Open a table of a game, or a saved table, and sit at it."""

import argparse
from contextlib import nullcontext
from importlib import import_module
from typing import TYPE_CHECKING

from pot.cli.choices import add_game, add_game_choices, chosen_options
from pot.cli.display import need_display
from pot.cli.loading import loading
from pot.client.standby import standing_by
from pot.errors import PotError

if TYPE_CHECKING:  # All that is slow to load waits until the server has been started.
    from pot.client.club_logins import Login
    from pot.protocol.invite import Invite
    from pot.table.app import App


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser, saved=True)
    add_game_choices(parser)
    parser.add_argument("--free", action="store_true", help="play without the game's rules")
    parser.add_argument("--all-seats", action="store_true", help="play every seat yourself")
    parser.add_argument("--bots", choices=("easy", "normal", "hard"), help="fill the other seats with bots")
    parser.add_argument(
        "--server", metavar="INVITE", help="open it on the server or the club that has this invite"
    )
    parser.add_argument("--name", help="what the others see you as")


def run(args: argparse.Namespace) -> int:
    with nullcontext() if args.server else standing_by(args.game):
        with loading():
            app = _open(args)
        return app.run()


def _open(args: argparse.Namespace) -> "App":
    from pot.client import saves
    from pot.client.playing import rules_for
    from pot.protocol.invite import Invite

    # A wrong choice is told here, and not in a window.
    game, seats, options, saved = saves.load(args.game, args.seats, chosen_options(args))
    if args.free and saved:
        raise PotError("A saved table keeps its rules. Open it, and choose Game > Drop the rules.")
    if args.free and game.refereed:
        options = {**options, "rules": "off"}
    if not saved and (args.seats or args.option):
        rules_for(game, seats, options)
    if args.bots and (args.all_seats or not game.refereed or options.get("rules") == "off"):
        raise PotError("--bots needs a game with its rules on, and seats that you do not play yourself.")
    server = Invite.parse(args.server) if args.server else None
    login = _login(server, bool(saved or args.all_seats)) if server and server.kind == "club" else None
    if login and args.bots:
        raise PotError("At a club, leave out --bots, and add them at the table.")
    need_display()
    # Before Qt, which reads the source of every module that is imported after it.
    import_module("pot.client.mirror")
    import_module("twisted.internet.reactor")
    from pot.table.app import App

    app = App(args.name)
    if login:
        from pot.table.lobby.opening import open_private

        app.join(open_private(login, args.game, game, seats, options))
    else:
        app.play(game, seats, options, args.all_seats, server, saved, bots=args.bots)
    return app


def _login(club: "Invite", alone: bool) -> "Login":
    from pot.client.club_logins import login_for

    if alone:
        raise PotError("A club takes neither a saved table nor --all-seats. Leave out --server.")
    if not ((login := login_for(club)) and login.session):
        raise PotError("You are not logged in to that club. Run `pot join` with its invite first.")
    return login


def start(args: argparse.Namespace) -> int:
    need_display()
    with standing_by():
        with loading():
            from pot.table.app import App

            app = App()
            app.show_start()
        return app.run()
