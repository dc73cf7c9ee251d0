"""Check the games of a record, such as a PGN or an SGF file, or open it on the table."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pot.cli.display import need_display
from pot.cli.output import say
from pot.cli.progress import on_terminal
from pot.errors import PotError
from pot.rules.words import counted

if TYPE_CHECKING:
    from pot.runner.records import RecordFile


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record of one game or many, or a .potline")
    parser.add_argument("--game", metavar="GAME", help="the game that it records, if that is not recognised")
    parser.add_argument("--show", action="store_true", help="open it in a window")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each game")


def run(args: argparse.Namespace) -> int:
    from pot.runner.film import scores_of
    from pot.runner.loading import short_name
    from pot.runner.records import RecordFile, in_words, title

    file = RecordFile(args.file, args.game)
    if args.show:
        return show_record(file)
    package, number, faulty = file.package, 0, 0
    with on_terminal() as show:
        for number, record in enumerate(file, 1):
            fault, scores, moves = record.fault, None, record.moves
            try:
                scores = scores_of(record, package)
            except PotError as error:
                fault = str(error)
            faulty += bool(fault)
            if args.json:
                facts = {"game": short_name(package), "moves": moves, "legal": not fault, "scores": scores}
                print(
                    json.dumps(facts | {"number": number, "players": record.players, "fault": fault or None})
                )
            elif fault:
                say(f"Game {number}, {title(record, package)}: move {moves + 1}: {fault}")
            else:
                say(f"Game {number}, {title(record, package)}: {counted(moves, 'move')}, {in_words(scores)}")
            if not sys.stdout.isatty():  # Where it is, the lines themselves are the progress.
                show(number, 0, "Games")
    if not args.json:
        verdict = f"{faulty:,} with a fault" if faulty else "all legal"
        say(f"{package.name}: {counted(number, 'game')}, {verdict}")
    return int(bool(faulty))


def show_record(file: "RecordFile") -> int:
    need_display()
    from pot.table.app import App
    from pot.table.records import RecordWindow

    app = App()
    RecordWindow(file).show()
    return app.run()
