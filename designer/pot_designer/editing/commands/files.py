"""Commands that open, save, export and play the game."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pot.errors import PotError
from pot.package import Package
from pot.whole import write_whole
from pot_designer.decks import counts_in, decks
from pot_designer.editing import browsing, recents
from pot_designer.editing.commands.registry import Command
from pot_designer.editing.waiting import wait_for
from pot_designer.exporting.sheet import require_outside, sheet
from pot_designer.printing.dialog import PrintDialog

if TYPE_CHECKING:
    from pot_designer.editing.window import DesignWindow

MENU = "&File"


def sound(ui: DesignWindow) -> Package:
    ui.document.settle()
    if ui.document.faults or not ui.document.package:
        ui.problems.go_to_next()
        raise PotError("Mend the game's problems first.")
    return ui.document.package


@Command(MENU, "&New game", "Ctrl+N", tool="new")
def new(ui: DesignWindow) -> None:
    ui.studio.new()


@Command(MENU, "Start from another &game…", "Ctrl+Shift+N")
def welcome(ui: DesignWindow) -> None:
    ui.studio.greet()


@Command(MENU, "&Open…", "Ctrl+O", tool="open")
def open_game(ui: DesignWindow) -> None:
    ui.studio.browse(ui)


@Command(MENU, "Open &recent", choices=lambda ui: [(str(each), each) for each in recents.folders()])
def open_recent(ui: DesignWindow, folder: Path) -> None:
    ui.studio.open(folder, ui)


@Command(MENU, "&Import as a new game…", "Ctrl+I")
def import_game(ui: DesignWindow) -> None:
    ui.studio.browse_imports(ui)


@Command(MENU, "&Save", "Ctrl+S", tool="save", group=1)
def save(ui: DesignWindow) -> None:
    ui.save()


@Command(MENU, "Save &as…", "Ctrl+Shift+S", group=1)
def save_as(ui: DesignWindow) -> None:
    ui.save(elsewhere=True)


@Command(MENU, "&Export a .pot file…", "Ctrl+E", group=2)
def export(ui: DesignWindow) -> None:
    package = sound(ui)
    _export(ui, ".pot", "POT games (*.pot)", lambda _: package.zipped())


def _decks(ui: DesignWindow) -> list[tuple[str, str]]:
    return [(words, name) for name, words in decks(ui.document.game).items()] if ui.document.game else []


@Command(MENU, "Export a &CSV spreadsheet of", choices=_decks, group=2)
def export_sheet(ui: DesignWindow, deck: str) -> None:
    package, folder = sound(ui), ui.document.folder
    game = package.game(*ui.document.offered_by(package))

    def content(file: Path) -> bytes:
        if folder:
            require_outside(file, package, folder)
        return sheet(game, counts_in(game, deck))

    _export(ui, "-export.csv", "CSV spreadsheets (*.csv)", content)


def _export(ui: DesignWindow, ending: str, kinds: str, content: Callable[[Path], bytes]) -> None:
    def write(file: Path) -> None:
        told = f"Exported to {file}."
        wait_for(ui, "Exporting", lambda _: write_whole(file, content(file)), lambda _: ui.say(told))

    browsing.new_file(ui, "Export", browsing.suggested(ui, ui.document.name, ending), kinds, write)


@Command(MENU, "&Print…", "Ctrl+P", tool="print", group=2)
def print_game(ui: DesignWindow) -> None:
    browsing.opened(PrintDialog(ui, sound(ui), ui.document.game))


@Command(MENU, "Close the &window", "Ctrl+W", group=3)
def close(ui: DesignWindow) -> None:
    ui.close()


@Command("&Play", "Play all the seats &myself", "F5; Ctrl+R")
def play(ui: DesignWindow) -> None:
    sound(ui)
    ui.playtest.start(all_seats=True)


@Command("&Play", "Play with &friends", "Shift+F5; Ctrl+Shift+R")
def play_with_friends(ui: DesignWindow) -> None:
    sound(ui)
    ui.playtest.start(all_seats=False)
