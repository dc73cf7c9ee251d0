"""Make a package from a spreadsheet, or from another tabletop's file."""

import argparse
from importlib import import_module
from pathlib import Path

from pot.errors import PotError

_READERS = {
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".ods"), "spreadsheet"),
    ".json": "tts",
    ".pcio": "pcio",
    ".vtt": "vtt",
    **dict.fromkeys((".vmod", ".xml", ""), "vassal"),
    ".txt": "rftg",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="a new folder")
    parser.add_argument("--art", type=Path, metavar="FOLDER", help="where the pictures are")
    parser.add_argument("--download", action="store_true", help="fetch the pictures that the file links to")
    parser.add_argument("--expansion", type=int, default=0, metavar="N", help="for a cards.txt")
    for role in "name", "count", "image", "text":
        parser.add_argument(f"--{role}-column", metavar="HEADING", help="in place of the guess")


def run(args: argparse.Namespace) -> int:
    from pot.package import printable
    from pot_designer.importing.imported import Choices

    if not (reader := _READERS.get(args.file.suffix.lower())):
        raise PotError(f"Cannot import {args.file}: POT reads {', '.join(filter(None, _READERS))} files.")
    columns = {
        name.removesuffix("_column"): value
        for name, value in vars(args).items()
        if name.endswith("_column") and value is not None
    }
    choices = Choices(args.art, args.download, args.expansion, columns)
    try:
        imported = import_module(f"pot_designer.importing.{reader}").read(args.file, choices)
    except OSError as error:
        raise PotError(f"Cannot read {error.filename or args.file}: {error.strerror}.") from error
    made = imported.write(args.output)
    for line in *imported.report(), f"{made.name} is in {args.output}. To try it: pot play {args.output}":
        print(printable(line))
    return 0
