"""What is measured in a process of its own, so that the memory is all its own. It prints JSON."""

import json
import re
import sys
from itertools import product
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from pot import package
from pot.model.game import COMMON
from pot.table.surface import Camera
from pot.table.theme import apply_theme
from pot.table.work import collect_only_here
from tests.bench._table import games
from tests.bench._table.sides import Host, Ours
from tests.bench._table.watch import Watch

SIZE = QSize(1920, 1080)


def start_qt() -> None:
    """As the app does."""
    if not QApplication.instance():
        apply_theme(QApplication([]), "dark")
        collect_only_here()


def cards(host: Host) -> dict[str, float]:
    """Pass over every card, so close that two rows fill the view."""
    side = Ours(host, host.seated(), SIZE)
    view, area = side.view, side.window.channel.game.areas[COMMON]
    watch = Watch(view.viewport())
    watch.rest(lambda: side.busy)
    view.fitted, scale = False, 4
    across, down = view.width() // scale, view.height() // scale
    for y, x in product(range(0, round(area.height), down), range(0, round(area.width), across)):
        view.aim(Camera(x + (across - area.width) / 2, y + (down - area.height) / 2, scale))
        view.settle()
        watch.rest(lambda: side.busy)
    view.fit()
    watch.rest(lambda: side.busy)
    return {"peak": _megabytes("VmHWM"), "stall": max(watch.turns)}


def board(host: Host) -> dict[str, float]:
    before, start = _megabytes("VmRSS"), perf_counter()
    side = Ours(host, host.seated(), SIZE)
    built, watch = 1000 * (perf_counter() - start), Watch(side.view.viewport())
    watch.rest(lambda: side.busy)
    seconds = perf_counter() - start
    side.look(games.PIXELS_TO_THE_MM)
    watch.rest(lambda: side.busy)
    return {
        "extra": _megabytes("VmHWM") - before,
        "built": built,
        "stall": max(watch.turns),
        "seconds": seconds,
        "contrast": games.contrast(side.view.viewport().grab().toImage()),
    }


def _megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


if __name__ == "__main__":
    start_qt()
    game = package.load(sys.argv[2])
    print(json.dumps({"cards": cards, "board": board}[sys.argv[1]](Host(game, games.laid_out(game)))))
