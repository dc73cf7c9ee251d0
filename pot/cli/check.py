"""Report every fault of a package, with file and line, and try its rules in a random game."""

import argparse

from pot.cli.choices import add_game
from pot.cli.output import say
from pot.package import load
from pot.package.sources import installed


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)


def run(args: argparse.Namespace) -> int:
    # By its folder, as an installed game is otherwise taken partly on trust.
    package, played = load(installed("pot.games").get(args.game, args.game), strict=True), ""
    if package.module:
        from pot.runner.conformance import check

        played = f", and its rules held through a random game of {check(package, games=1):,} actions"
    elif package.referee:
        played = f", but the rules of '{package.referee}' are not installed, so it is played free"
    say(f"{package.name}: no faults{played}")
    return 0
