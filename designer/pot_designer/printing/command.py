"""Make print-and-play sheets, or a contact sheet."""

import argparse
import os
from pathlib import Path

from pot.cli.choices import add_game_choices, chosen_options
from pot.cli.games import say
from pot.cli.selection import add_selection, selected
from pot.errors import PotError
from pot.package import load
from pot_designer.printing.cutouts import cutouts
from pot_designer.printing.layout import PAPERS, pages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled name, a folder, a .pot file or a URL")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="a .pdf, or a .png for a contact sheet",
    )
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="a4 unless given")
    parser.add_argument("--bleed", type=float, default=2, metavar="MM", help="0 to 5; 2 unless given")
    parser.add_argument("--no-backs", action="store_true", help="for printing on one side")
    parser.add_argument(
        "--supply", type=int, default=10, metavar="N", help="copies for each endless supply; 10 unless given"
    )
    add_selection(parser)
    add_game_choices(parser)


def run(args: argparse.Namespace) -> int:
    if (suffix := args.output.suffix.lower()) not in (".pdf", ".png"):
        raise PotError(f"Cannot write {args.output}: name a .pdf, or a .png for a contact sheet.")
    if not 0 <= args.bleed <= 5:
        raise PotError("The bleed must be from 0 to 5 mm.")
    if not 0 <= args.supply <= 1000:
        raise PotError("A supply must have from 0 to 1,000 copies.")
    package = load(args.game)
    game = package.game(args.seats, chosen_options(args))
    counts = selected(game, args)
    pieces = cutouts(game, counts, args.supply, not args.no_backs)
    if not (pieces if suffix == ".pdf" else counts):
        raise PotError("No piece matches, so there is nothing to print.")

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QGuiApplication, QImageWriter

    from pot.art import Painter
    from pot_designer.printing.contact import contact_sheet
    from pot_designer.printing.output import counted, replacing
    from pot_designer.printing.pdf import write_pdf

    _fonts = QGuiApplication.instance() or QGuiApplication([])
    with replacing(args.output) as file:
        if suffix == ".png":
            writer = QImageWriter(file, b"png")
            if not writer.write(contact_sheet(game, counts, Painter(package))):
                raise PotError(f"Cannot write {args.output}: {writer.errorString()}.")
            summary = f"{_some(len(counts), 'kind')} of piece."
        else:
            paper = PAPERS[args.paper]
            laid = pages(pieces, paper, args.bleed)
            write_pdf(file, package.name, counted(laid, "Page"), Painter(package), paper, args.bleed)
            sides = "both sides, flipped on the long edge" if any(p.back for p in pieces) else "one side"
            summary = (
                f"{_some(len(pieces), 'piece')} on {_some(len(laid), 'page')} of {args.paper.title()}. "
                f"Print at actual size, on {sides}."
            )
    say(f"{args.output}: {summary}")
    return 0


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
