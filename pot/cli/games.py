"""List the games."""

import argparse
import json
import sys

from pot.cli.output import say
from pot.package import PackageError, bundled, printable
from pot.package.blurb import Blurb


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    packages = {}
    for name in bundled():
        try:
            packages[name] = Blurb(name)
        except PackageError as error:
            # One faulty plug-in should not hide the other games.
            print(printable(f"{name} is left out: {error.faults[0]}"), file=sys.stderr)
    if args.json:
        listing = [
            {
                "name": name,
                "seats": each.seats,
                "rules": each.refereed,
                "title": each.name,
                "about": each.about,
            }
            for name, each in packages.items()
        ]
        print(json.dumps(listing))
        return 0
    width = max(map(len, packages), default=0)
    for name, each in packages.items():
        say(f"{name:<{width}}  {players(each.seats):<11}  {each.about}")
    return 0


def players(seats: tuple[int, ...]) -> str:
    is_run = len(seats) > 1 and seats[-1] - seats[0] == len(seats) - 1
    counts = f"{seats[0]}-{seats[-1]}" if is_run else ", ".join(map(str, seats))
    return f"{counts} player{'' if seats == (1,) else 's'}"
