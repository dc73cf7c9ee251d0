"""Make print-and-play sheets, or a contact sheet."""

import argparse
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pot.cli.choices import add_game, add_game_choices, chosen_options
from pot.cli.output import say
from pot.cli.progress import on_terminal
from pot.cli.selection import add_selection, selected
from pot.errors import PotError
from pot.package import load
from pot_designer.printing.cutouts import MAX_SUPPLY
from pot_designer.printing.layout import MAX_BLEED, PAPERS
from pot_designer.progress import Progress


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="a .pdf, or a .png for a contact sheet",
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPERS, default="a4", help="the size of the pages (default: a4)"
    )
    parser.add_argument("--bleed", type=float, default=2, metavar="MM", help="from 0 to 5 (default: 2)")
    parser.add_argument("--no-backs", action="store_true", help="for printing on one side")
    parser.add_argument("--no-cut-marks", action="store_true", help="for paper that is already cut")
    parser.add_argument(
        "--supply", type=int, default=10, metavar="N", help="copies for each endless supply (default: 10)"
    )
    add_selection(parser)
    add_game_choices(parser)


def run(args: argparse.Namespace) -> int:
    if (suffix := args.output.suffix.lower()) not in (".pdf", ".png"):
        raise PotError(f"Cannot write {args.output}: name a .pdf, or a .png for a contact sheet.")
    if not 0 <= args.bleed <= MAX_BLEED:
        raise PotError(f"The bleed must be from 0 to {MAX_BLEED} mm.")
    if not 0 <= args.supply <= MAX_SUPPLY:
        raise PotError(f"A supply must have from 0 to {MAX_SUPPLY:,} copies.")
    package = load(args.game)
    game = package.game(args.seats, chosen_options(args))
    counts = selected(game, args)

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QGuiApplication

    from pot.art import Painter
    from pot_designer.printing.printout import ContactSheet, Printout, Settings, Sheets

    _fonts = QGuiApplication.instance() or QGuiApplication([])
    settings = Settings(args.paper, args.bleed, not args.no_backs, not args.no_cut_marks, args.supply)
    art = Painter(package)
    printout: Printout = (
        ContactSheet(game, counts, art)
        if suffix == ".png"
        else Sheets(package.name, game, counts, art, settings)
    )
    with on_terminal() as show, _interrupting(show) as progress:
        printout.save(args.output, progress)
    say(f"{args.output}: {printout.summary}")
    return 0


@contextmanager
def _interrupting(show: Progress) -> Iterator[Progress]:
    """Ctrl+C waits for the next report of progress, as Qt complains of a painter that stops in mid-face."""
    pressed: list[int] = []

    def progress(done: int, total: int, what: str) -> None:
        if pressed:
            raise KeyboardInterrupt
        show(done, total, what)

    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield progress
    finally:
        signal.signal(signal.SIGINT, usual)
