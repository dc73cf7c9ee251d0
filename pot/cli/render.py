"""Draw a game's table as it is set up, with no display."""

import argparse
import os
from pathlib import Path

from pot.cli.choices import add_game, add_game_choices, chosen_options
from pot.cli.output import check_output, say
from pot.errors import PotError


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png", help="the picture")
    parser.add_argument(
        "--seat", type=int, default=1, metavar="N", help="as seat N sees it; 0 for a spectator (default: 1)"
    )
    add_game_choices(parser)


def run(args: argparse.Namespace) -> int:
    from pot import package

    check_output(args.output, ".png")
    loaded = package.load(args.game)
    game = loaded.game(args.seats, chosen_options(args))
    if not 0 <= args.seat <= len(game.seats):
        raise PotError(f"{loaded.name} has seats 1 to {len(game.seats)}; 0 is a spectator.")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from pot.table.picture import save_picture

    save_picture(loaded, len(game.seats), chosen_options(args), args.seat, args.output)
    say(f"Wrote {args.output}.")
    return 0
