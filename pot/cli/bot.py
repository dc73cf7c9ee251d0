"""Seat a bot at a table, as an ordinary client."""

import argparse
import sys

from pot.cli.output import say
from pot.engine.doors import BARRED
from pot.errors import PotError
from pot.protocol.invite import Invite
from pot.protocol.lobby import MAX_NAME


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "invite", metavar="INVITE", help="a player's invite, as the table's Invite button copies it"
    )
    parser.add_argument(
        "--bot", default="default", metavar="NAME", help="a bot, a trained policy's file, or FILE.py:CLASS"
    )
    parser.add_argument("--seat", type=int, metavar="N", help="from 1 (default: any that is free)")
    parser.add_argument("--think", type=float, default=1, metavar="SECONDS", help="for a move (default: 1)")
    parser.add_argument("--name", help="what the others see it as (default: its CLASS, or Bot)")
    parser.add_argument("--stay", action="store_true", help="stay for rematches")


def run(args: argparse.Namespace) -> int:
    from pot.client.robot import Robot

    if not 0 <= args.think <= 3600:
        raise PotError("--think must be from 0 to 3600 seconds.")
    invite = Invite.parse(args.invite)
    _, colon, title = args.bot.rpartition(":")
    name = args.name or (title[:MAX_NAME] if colon and title.isidentifier() else "Bot")
    try:
        robot = Robot(invite, name, "watch", None)
    except PotError as error:
        if BARRED not in str(error):
            raise
        robot = Robot(invite, name, args.seat or "any", None)
    with robot:
        robot.sit(args.bot, args.seat)
        say(f"Sat down as {robot.mirror.game.seats[robot.seat - 1].name} at {robot.mirror.game.name}.")
        sys.stdout.flush()
        say(robot.play(args.think, args.stay))
    return 0
