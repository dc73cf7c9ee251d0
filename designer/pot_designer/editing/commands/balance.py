"""Has bots play the game as it stands, and shows their report."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from pot.errors import PotError
from pot.whole import write_whole
from pot_designer.editing import browsing
from pot_designer.editing.commands.files import sound
from pot_designer.editing.commands.registry import Command
from pot_designer.editing.waiting import wait_for
from pot_designer.progress import Progress

if TYPE_CHECKING:
    from pot_designer.editing.window import DesignWindow

GAMES = 100
JOBS: int | None = None
"""A process for each core."""
_ITERATIONS = 32
_BOTS = ("Quick, by simple bots…", "heuristic"), ("Slow, by bots that look ahead…", "default")


@Command("&Play", "Report on the &balance", choices=lambda ui: _BOTS, group=1)
def report(ui: DesignWindow, bot: str) -> None:
    package = sound(ui)
    if not package.refereed:
        raise PotError("Bots need rules with a move. Write one in the Rules tab.")
    seats, options = ui.document.offered_by(package)

    def write(file: Path, progress: Progress) -> None:
        from pot.bots.levels import Level
        from pot.runner.balance import measure
        from pot.runner.loading import Kept
        from pot.runner.matches import Fixture
        from pot.runner.report import page

        # The games are played by other processes, which cannot see what is unsaved.
        with TemporaryDirectory() as folder:
            write_whole(copy := Path(folder, "game.pot"), package.zipped())
            fixture = Fixture(Kept(str(copy)), (Level(bot, iterations=_ITERATIONS),), seats, options)
            write_whole(file, page(measure(fixture, GAMES, JOBS, progress)).encode())

    def show(file: Path) -> None:
        ui.say(f"The report is in {file}.")
        QDesktopServices.openUrl(QUrl.fromLocalFile(file))

    def start(file: Path) -> None:
        wait_for(ui, "Bots are playing", lambda progress: write(file, progress), lambda _: show(file))

    name = browsing.suggested(ui, package.name, "-balance.html")
    browsing.new_file(ui, "Save the report", name, "Web pages (*.html)", start)
