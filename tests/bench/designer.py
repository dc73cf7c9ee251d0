"""The designer at 120, 1,200 and 12,000 cards, and a saved row's way to another player's screen.

Growth is in CPU time, beside ten times that of the size before: a ratio of 1 is linear.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from queue import SimpleQueue
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import monotonic, process_time
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QProgressBar, QWidget
from shiboken6 import delete, isValid

from pot.art import Painter
from pot.model.requests import Draw
from pot.package import Package, load
from pot.protocol.invite import Invite
from pot.table import sprites
from pot.table.app import App
from pot.table.work import collect_only_here
from pot_designer.editing.document import Document
from pot_designer.editing.playtest import Playtest
from pot_designer.editing.sheets import SheetWatcher
from pot_designer.editing.waiting import wait_for
from pot_designer.importing import spreadsheet
from pot_designer.importing.imported import Choices
from pot_designer.importing.readers import import_file
from pot_designer.printing.printout import Settings, Sheets
from pot_designer.progress import Progress, unwatched
from tests.bench import CannotMeasure, Case

_LINEAR = 0.8
"""The least ratio that passes for linear, as timings vary by a fifth."""
_FROZEN = 250
"""Milliseconds without an answer after which a window seems frozen."""
_PATIENCE_SECONDS = 120


class Sheet:
    """A designer's spreadsheet, and a folder with a picture of 20 kB for five rows in six."""

    def __init__(self, folder: Path, count: int) -> None:
        self.file, self.art, self.game = folder / "cards.csv", folder / "art", folder / "game"
        self.costs = {f"Card {number}": number % 9 for number in range(count)}
        self.art.mkdir(parents=True)
        rng = Random(0)
        # A package holds 100 MB, so the pictures of the largest deck are shared.
        self._pictures = min(count * 5 // 6, 4000)
        for number in range(self._pictures):
            noise = rng.randbytes(96 * 72 * 3)
            QImage(noise, 96, 72, QImage.Format.Format_RGB888).save(str(self.art / f"{number}.png"))
        self.save()

    def without_art(self) -> Package:
        """A picture takes 25 ms to print, which would be five minutes for the largest deck."""
        self.file.write_text(
            "".join(f"{row.rpartition(',')[0]}\n" for row in self.file.read_text().splitlines())
        )
        return spreadsheet.read(self.file, Choices()).write(self.game.with_name("plain"))

    def save(self, changed: str = "") -> None:
        if changed:
            self.costs[changed] += 1
        rows = (
            f"{name},1,{cost},Creature,When {name} arrives draw a card.,{row % self._pictures}.png\n"
            for row, (name, cost) in enumerate(self.costs.items())
        )
        self.file.write_text("Name,Count,Cost,Type,Text,Image\n" + "".join(rows))

    def imported(self) -> None:
        import_file(self.file, self.game, Choices(self.art))


def run(quick: bool) -> Iterator[Case]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as scratch, patch.dict(os.environ, POT_HOME=scratch):
        app, earlier = App("Designer"), {}
        dict(_work(Sheet(Path(scratch, "warm"), 12)))  # Imports and fonts are paid for once.
        for count in (120, 1200) if quick else (120, 1200, 12_000):
            for name, took in _work(Sheet(Path(scratch, str(count)), count)):
                linear = (round(10 * earlier[name], 1), "linear", _LINEAR) if name in earlier else ()
                yield Case(f"{name}, {count}", "ms", round(took, 1), *linear)
                earlier[name] = took
        yield from long_work(Sheet(Path(scratch, "watched"), 1200))
        yield from retest(app, Sheet(Path(scratch, "played"), 1200), 5 if quick else 10)


def _work(sheet: Sheet) -> Iterator[tuple[str, float]]:
    def timed(name: str, job: Callable[[], object]) -> tuple[str, float]:
        gc.collect()
        start = process_time()
        job()
        return name, 1000 * (process_time() - start)

    yield timed("import", sheet.imported)
    documents = []
    yield timed("open", lambda: (documents.append(Document(sheet.game)), documents[0].settle()))
    [document] = documents
    watcher = SheetWatcher(document)
    _until(lambda: not (watcher.busy or document.busy))
    package = document.package
    sheet.save("Card 7")
    yield timed("re-import of one row", lambda: _until(lambda: document.package.files != package.files))
    with document.editing("Rename") as edit:
        edit.set(("name",), "Renamed")
    _until(lambda: not (watcher.busy or document.busy))
    yield timed("save", document.save)
    illustrated, plain, pdf = document.package, sheet.without_art(), sheet.file.with_suffix(".pdf")
    document.close()
    delete(document)  # Or another thread's collector would, which Qt's file watchers do not survive.
    yield timed("print without pictures", lambda: _print(plain, pdf, len(sheet.costs)))
    yield timed(
        "print a twentieth, with pictures", lambda: _print(illustrated, pdf, len(sheet.costs) // 20 or 1)
    )


def _print(package: Package, pdf: Path, cards: int, progress: Progress = unwatched) -> None:
    counts, settings = dict.fromkeys(range(cards), 1), Settings("a4", 2, True, True, 10)
    Sheets("Cards", package.game(), counts, Painter(package), settings).save(pdf, progress)


def long_work(sheet: Sheet) -> Iterator[Case]:
    """By the wall clock: how long a window stalls behind a progress bar, and how soon Cancel acts."""
    window, beats, pdf = QWidget(), [], sheet.file.with_suffix(".pdf")
    heart = QTimer(window, interval=5)
    heart.timeout.connect(lambda: beats.append(monotonic()))
    heart.start()

    def pause() -> int:
        longest = max(later - earlier for earlier, later in pairwise(beats))
        beats.clear()
        return round(1000 * longest)

    def importing(progress: Progress) -> Package:
        import_file(sheet.file, sheet.game, Choices(sheet.art, progress=progress))
        return load(sheet.game)

    made = []
    wait_for(window, "Importing", importing, made.append)
    _until(lambda: made)
    yield Case("longest pause while importing, 1200", "ms", pause(), _FROZEN, "a freeze", 1)
    beats.clear()
    dialog = wait_for(window, "Printing", partial(_print, made[0], pdf, 1200), made.append)
    _until(lambda: dialog.findChild(QProgressBar).value() >= 10)
    longest, start = pause(), monotonic()
    dialog.canceled.emit()
    _until(lambda: not isValid(dialog))
    yield Case("cancelling a print, 1200", "ms", round(1000 * (monotonic() - start)))
    yield Case("longest pause while printing, 1200", "ms", longest, _FROZEN, "a freeze", 1)
    delete(window)


def retest(app: App, sheet: Sheet, rounds: int) -> Iterator[Case]:
    """By the wall clock, with the designer, the server and the other player in three processes."""
    sheet.imported()
    document = Document(sheet.game)
    watcher, playtest = SheetWatcher(document), Playtest(document, app)
    playtest.start(all_seats=False)
    _until(lambda: not (playtest.busy or watcher.busy))
    command = [sys.executable, "-m", "tests.bench.designer", playtest.visit.ticket.invite]
    lines: SimpleQueue[str] = SimpleQueue()
    home = {"POT_HOME": str(sheet.game.with_name("guest"))}

    def heard() -> str:
        _until(lambda: not lines.empty())
        return lines.get().strip()

    collect_only_here()  # As in the running app.
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | home) as guest:
        try:
            Thread(target=lambda: list(map(lines.put, guest.stdout)), daemon=True).start()
            card, times, drawn = heard(), [], []
            for _ in range(rounds):
                rested = monotonic() + 1
                _until(lambda rested=rested: monotonic() > rested)
                start = monotonic()
                sheet.save(card)
                shown, faces = heard().split()
                times.append(1000 * (float(shown) - start))
                drawn.append(int(faces))
        finally:
            guest.kill()
            playtest.visit.window.leave()
            document.close()
            gc.enable()
    yield Case("saved row to another's screen, 1200", "ms", round(median(times)), 500, "the limit", 1)
    yield Case("the same, slowest", "ms", round(max(times)))
    yield Case("cards redrawn", "", max(drawn), 1, "the limit", 1)


def _until(condition: Callable[[], object]) -> None:
    """In a real event loop, which takes next to no CPU time while it waits."""
    loop, timer, deadline = QEventLoop(), QTimer(interval=5), monotonic() + _PATIENCE_SECONDS
    timer.timeout.connect(lambda: (condition() or monotonic() > deadline) and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()
    if monotonic() > deadline:
        raise CannotMeasure("The designer or the table never caught up.")


def _guest(invite: str) -> None:
    """Turn up ten cards, and name one. After each revision, tell when it showed, and what was drawn."""
    app, drawn, draw = App("Guest"), set(), sprites.dressed
    sprites.dressed = lambda painter, face, *rest: drawn.add(face) or draw(painter, face, *rest)
    collect_only_here()
    visit = app.join(Invite.parse(invite))
    _until(lambda: visit.window)
    channel, tabletop = visit.window.channel, visit.window.tabletop
    deck = max(channel.view.summaries.values(), key=lambda each: each.count).place
    channel.ask(Draw(deck, 10, "table", (100, 0), facing="up"))
    channel.ask(Draw(deck, 7))
    _until(lambda: not (channel.unanswered or tabletop.busy))
    print(channel.game.traits[channel.view.contents("table")[-1].face].label, flush=True)
    while True:
        game = channel.game
        _until(lambda: not tabletop.busy)
        drawn.clear()
        _until(lambda game=game: channel.game is not game and drawn and not tabletop.sprites.busy)
        tabletop.common.viewport().repaint()
        print(monotonic(), len(drawn), flush=True)


if __name__ == "__main__":
    _guest(sys.argv[1])
