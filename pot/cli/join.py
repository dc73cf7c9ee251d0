"""Join a table or a club by its invite."""

import argparse

from pot.cli.display import need_display
from pot.protocol.invite import Invite


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("invite", metavar="INVITE", help="as it was sent to you; it starts with pot1://")
    parser.add_argument("--name", help="what the others see you as")
    parser.add_argument("--watch", action="store_true", help="take no seat")


def run(args: argparse.Namespace) -> int:
    invite = Invite.parse(args.invite)
    need_display()
    from pot.table.app import App

    app = App(args.name)
    app.follow(invite, args.watch)
    return app.run()
