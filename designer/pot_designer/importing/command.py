"""Make a package from a spreadsheet, or from another tabletop's file."""

import argparse
import re
from pathlib import Path

SIZES = {"poker": (63, 88), "bridge": (57, 89), "mini": (44, 67), "tarot": (70, 120), "square": (70, 70)}
SMALLEST, LARGEST = 15, 500
"""Millimetres along a side of a card."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a spreadsheet, or another tabletop's game")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="a new folder, or one to update from its sheet",
    )
    parser.add_argument("--art", type=Path, metavar="FOLDER", help="where the pictures are")
    parser.add_argument("--download", action="store_true", help="fetch the pictures that the file links to")
    parser.add_argument("--expansion", type=int, default=0, metavar="N", help="for a cards.txt")
    parser.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook")
    parser.add_argument("--heading-row", type=int, metavar="N", help="from 1, or 0 for none")
    parser.add_argument("--size", type=_size, help=f"of a card: 63x88 in millimetres, or {', '.join(SIZES)}")
    for role in "name", "count", "image", "text":
        parser.add_argument(f"--{role}-column", metavar="HEADING", help="in place of the guess")


def run(args: argparse.Namespace) -> int:
    from pot.cli.progress import on_terminal
    from pot.package import printable
    from pot_designer.importing.imported import Choices
    from pot_designer.importing.readers import import_file

    columns = {
        name.removesuffix("_column"): value
        for name, value in vars(args).items()
        if name.endswith("_column") and value is not None
    }
    with on_terminal() as progress:
        choices = Choices(
            args.art,
            args.download,
            args.expansion,
            columns,
            progress,
            args.sheet,
            args.heading_row,
            args.size,
        )
        report = import_file(args.file, args.output, choices)
    for line in *report, f"To try it: pot play {args.output}":
        print(printable(line))
    return 0


def _size(text: str) -> tuple[float, float]:
    if text.lower() in SIZES:
        return SIZES[text.lower()]
    match = re.fullmatch(r"(\d+\.?\d*)\s*[x×]\s*(\d+\.?\d*)\s*(?:mm)?", text.lower())
    if not match or not all(SMALLEST <= float(side) <= LARGEST for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"give millimetres from {SMALLEST} to {LARGEST}, such as 63x88, or one of {', '.join(SIZES)}"
        )
    return float(match[1]), float(match[2])
