"""Describe a package: its players, options and pieces."""

import argparse
import json
from collections import Counter

from pot.cli.choices import add_game_choices, chosen_options
from pot.cli.games import players, say
from pot.model.game import BOX, Game
from pot.package import Package, load


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled name, a folder, a .pot file or a URL")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_game_choices(parser)


def run(args: argparse.Namespace) -> int:
    package = load(args.game)
    game = package.game(args.seats, chosen_options(args))
    if args.json:
        print(_json(package, game))
    else:
        say(*_lines(package, game))
    return 0


def _stock(game: Game) -> tuple[Counter[int], set[int | None]]:
    """How many of each kind start in play, and the kinds that have a supply."""
    return Counter(start.kind for start in game.starts), {each.supply for each in game.containers.values()}


def _json(package: Package, game: Game) -> str:
    counts, supplied = _stock(game)
    kinds = [
        {
            "name": kind.name,
            "count": counts[n],
            "key": kind.key,
            "supply": n in supplied,
            "fields": kind.fields,
        }
        for n, kind in enumerate(game.kinds)
    ]
    return json.dumps(
        {
            "name": package.name,
            "about": package.about,
            "hash": package.hash,
            "seats": package.seats,
            "options": package.options,
            "pieces": len(game.starts),
            "kinds": kinds,
            "containers": list(game.containers),
            "grids": [grid.name for grid in game.grids],
        }
    )


def _lines(package: Package, game: Game) -> list[str]:
    counts, supplied = _stock(game)
    facts = {
        "For": players(package.seats),
        "Options": "; ".join(f"{name}: {', '.join(choices)}" for name, choices in package.options.items()),
        "Seats": ", ".join(seat.name for seat in game.seats),
        "Containers": ", ".join(name for name in game.containers if name != BOX),
        "Grids": ", ".join(grid.name for grid in game.grids),
        "Hash": package.hash,
        "Pieces": f"{len(game.starts):,}",
    }
    return [
        f"{package.name}: {package.about}" if package.about else package.name,
        *(f"{label:<11}{text}" for label, text in facts.items() if text),
        *(
            f"{counts[n]:>9}  {kind.name}{' (and a supply)' if n in supplied else ''}"
            for n, kind in enumerate(game.kinds)
        ),
    ]
