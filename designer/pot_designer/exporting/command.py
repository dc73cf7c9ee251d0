"""Write a game's cards as a spreadsheet, or the whole game as a .pot file."""

import argparse
from pathlib import Path

from pot.cli.choices import add_game_choices, chosen_options
from pot.cli.selection import add_selection, is_narrowed, selected
from pot.errors import PotError
from pot.package import load, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled name, a folder, a .pot file or a URL")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .csv or a .pot")
    add_selection(parser)
    add_game_choices(parser)


def run(args: argparse.Namespace) -> int:
    from pot.whole import write_whole
    from pot_designer.exporting.sheet import require_outside, sheet

    suffix = args.output.suffix.lower()
    if suffix not in (".csv", ".pot"):
        raise PotError(f"Cannot write {args.output}: its name must end in .csv or .pot.")
    if suffix == ".pot" and is_narrowed(args):
        raise PotError("A .pot holds the whole game. --card, --deck and --where are for a .csv.")
    package = load(args.game)
    if suffix == ".pot":
        data, what = package.zipped(), package.name
    else:
        require_outside(args.output, package, Path(args.game))
        game = package.game(args.seats, chosen_options(args))
        counts = selected(game, args)
        data, what = sheet(game, counts), f"{len(counts):,} rows"
    write_whole(args.output, data)
    print(printable(f"Wrote {what} to {args.output}."))
    return 0
