"""Describe a package: its players, options and pieces."""

import argparse
import json
from unicodedata import combining, east_asian_width

from pot.cli.choices import add_game, add_game_choices, chosen_options
from pot.cli.games import players
from pot.cli.output import say
from pot.cli.selection import add_selection, is_narrowed, selected
from pot.model.game import BOX, Game
from pot.package import Package, load, printable
from pot.rules import Option

_CELL = 40
"""Characters. A card's rules would push the other columns off the screen."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--table", action="store_true", help="a row for each kind, a column for each field")
    add_selection(parser)
    add_game_choices(parser)


def run(args: argparse.Namespace) -> int:
    package = load(args.game)
    game = package.game(args.seats, package.chosen(chosen_options(args)))
    counts = selected(game, args)
    if args.json:
        print(_json(package, game, counts))
    elif args.card and counts:
        say(*_cards(game, counts))
    elif args.table or is_narrowed(args):
        say(*_table(game, counts))
    else:
        say(*_lines(package, game, counts))
    return 0


def _supplied(game: Game) -> set[int | None]:
    return {each.supply for each in game.containers.values()}


def _json(package: Package, game: Game, counts: dict[int, int]) -> str:
    supplied = _supplied(game)
    kinds = [
        {
            "name": kind.name,
            "count": counts[n],
            "key": kind.key,
            "supply": n in supplied,
            "fields": kind.fields,
        }
        for n, kind in enumerate(game.kinds)
        if n in counts
    ]
    return json.dumps(
        {
            "name": package.name,
            "about": package.about,
            "hash": package.hash,
            "seats": package.seats,
            "written": package.written,
            "options": {name: option.choices for name, option in package.choices.items()},
            "pieces": sum(counts.values()),
            "kinds": kinds,
            "containers": list(game.containers),
            "grids": [grid.name for grid in game.grids],
        }
    )


def _lines(package: Package, game: Game, counts: dict[int, int]) -> list[str]:
    supplied = _supplied(game)
    facts = {
        "For": players(package.seats),
        "Rules": package.written or (package.referee and f"refereed as {package.referee}"),
        "Options": "\n".join(_option(name, option) for name, option in package.choices.items()),
        "Seats": ", ".join(seat.name for seat in game.seats),
        "Containers": ", ".join(name for name in game.containers if name != BOX),
        "Grids": ", ".join(grid.name for grid in game.grids),
        "Hash": package.hash,
        "Pieces": f"{len(game.starts):,}",
    }
    return [
        f"{package.name}: {package.about}" if package.about else package.name,
        *(
            f"{'' if at else label:<11}{line}"
            for label, text in facts.items()
            for at, line in enumerate(text.splitlines())
        ),
        *(
            f"{counts[n]:>9}  {kind.name}{' (and a supply)' if n in supplied else ''}"
            for n, kind in enumerate(game.kinds)
        ),
    ]


def _option(name: str, option: Option) -> str:
    about = f" ({option.about})" if option.about else ""
    return f"{name}: {', '.join(option.choices) or 'any text'}{about}"


def _cards(game: Game, counts: dict[int, int]) -> list[str]:
    """Each kind in full."""
    rows: list[list[str]] = []
    for n, count in counts.items():
        kind = game.kinds[n]
        face = game.faces[kind.faces[0]]
        rows += [["", ""], ["name", kind.name], ["key", kind.key], ["count", str(count)]]
        rows.append(["size", f"{face.width:g} x {face.height:g} mm"])
        for field, text in kind.fields.items():
            if (field, text) != ("name", kind.name):
                rows += [["" if i else field, line] for i, line in enumerate(text.splitlines())]
    return _aligned(rows[1:])


def _table(game: Game, counts: dict[int, int]) -> list[str]:
    if not counts:
        return ["No piece matches."]
    fields = dict.fromkeys(field for n in counts for field in game.kinds[n].fields if field != "name")
    rows = [["count", "name", *fields]]
    for n, count in counts.items():
        kind = game.kinds[n]
        rows.append([f"{count:>5}", kind.name, *(_short(kind.fields.get(field, "")) for field in fields)])
    return [*_aligned(rows), f"{sum(counts.values()):>5}  in all"]


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _CELL else f"{text[: _CELL - 3]}..."


def _aligned(rows: list[list[str]]) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (widths[i] - _width(cell)) for i, cell in enumerate(row)] for row in rows)
    return ["  ".join(row).rstrip() for row in padded]


def _width(text: str) -> int:
    """On a terminal, where a Chinese character takes two columns."""
    return sum(2 if east_asian_width(each) in "WF" else not combining(each) for each in text)
