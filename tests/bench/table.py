"""The table window beside a plain QGraphicsView, and its appetite for memory."""

import gc
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from unittest.mock import patch

from PySide6.QtCore import QEvent, QEventLoop, QSize, QTimer
from PySide6.QtWidgets import QApplication

from pot.package import Package
from tests.bench import CannotMeasure, Case, replay
from tests.bench._table import games
from tests.bench._table.alone import SIZE, start_qt
from tests.bench._table.plays import Plays
from tests.bench._table.sides import Host, Ours, Plain, Side
from tests.bench._table.watch import Watch

_PEER = "QGraphicsView"
_CAMERA = "pan", "zoom", "turn"
_PLAYS = *_CAMERA, "remote move", "group drag", "remote group move", "drag"


def run(quick: bool) -> Iterator[Case]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as scratch, patch.dict(os.environ, POT_HOME=scratch):
        start_qt()
        for count in 52, 1000, 10_000:
            yield from race(games.playing_cards(Path(scratch, str(count)), count), count, quick)
        yield from _idle(games.playing_cards(Path(scratch, "idle"), 1000), 1 if quick else 3)
        if not quick:
            yield from _cards(Path(scratch, "cards"))
            yield from _board(Path(scratch, "board"))
    yield from replay.run(quick)


def race(game: Package, count: int, quick: bool, plays: tuple[str, ...] = _PLAYS) -> Iterator[Case]:
    rounds, steps = (1, 48) if quick else (3 if count <= 1000 else 2, 72)
    side, _, _ = _open(Ours, game, SIZE)
    # The plain view gets the same pixels to fill, and the same camera.
    sizes, scale = {Ours: SIZE, Plain: side.view.viewport().size()}, side.view.camera.scale
    _close(side)
    openings: dict[type, list[float]] = defaultdict(list)
    watches: dict[tuple[str, type], list[Watch]] = defaultdict(list)
    for _ in range(rounds):
        for kind, size in sizes.items():
            side, host, took = _open(kind, game, size)
            openings[kind].append(took)
            for play in plays:
                watches[play, kind].append(_play(side, Plays(side, host, scale, steps), play))
            _close(side)
    yield _case(f"open, {count}", *(median(openings[kind]) for kind in sizes), 1)
    for play in plays:
        both = (_figures(watches[play, kind]) for kind in sizes)
        targets = 2 if play in _CAMERA and count >= 1000 else 1, None, None, None
        for name, *figures in zip(("", ", p95", ", longest", ", all work"), *both, targets, strict=True):
            yield _case(f"{play}, {count}{name}", *figures)


def _case(name: str, ours: float, peer: float, target: float | None) -> Case:
    return Case(name, "ms", round(ours, 2), round(peer, 2), _PEER, target)


def _figures(watches: list[Watch]) -> tuple[float, float, float, float]:
    return (
        median(each for watch in watches for each in watch.answers),
        quantiles([each for watch in watches for each in watch.frames], n=20, method="inclusive")[-1],
        max(max(watch.turns) for watch in watches),
        median(sum(watch.turns) for watch in watches),
    )


def _open(kind: type[Side], game: Package, size: QSize) -> tuple[Side, Host, float]:
    """Timed from the server's welcome until all the art is on the screen."""
    host = Host(game, games.laid_out(game))
    seated, start = host.seated(), perf_counter()
    side = kind(host, seated, size)
    Watch(side.view.viewport()).rest(lambda: side.busy)
    return side, host, 1000 * (perf_counter() - start)


def _play(side: Side, plays: Plays, name: str) -> Watch:
    events = getattr(plays, name.replace(" ", "_"))()
    next(events)
    Watch(side.view.viewport()).rest(lambda: side.busy)
    watch = Watch(side.view.viewport())
    for event in events:
        watch.time(event)
    watch.rest(lambda: side.busy)
    side.view.viewport().removeEventFilter(watch)
    if len(watch.answers) < 10:
        raise CannotMeasure(f"{type(side).__name__} painted only {len(watch.answers)} frames of {name}.")
    return watch


def _close(side: Side) -> None:
    side.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()


def _idle(game: Package, seconds: int) -> Iterator[Case]:
    def wait(seconds: int) -> None:
        loop = QEventLoop()
        QTimer.singleShot(1000 * seconds, loop.quit)
        loop.exec()

    side, _, _ = _open(Ours, game, SIZE)
    wait(1)
    watch, start = Watch(side.view.viewport()), process_time()
    wait(seconds)
    yield Case("idle CPU, 1000", "%", round(100 * (process_time() - start) / seconds, 2))
    yield Case("idle paints, 1000", "", watch.paints)
    _close(side)


def _cards(folder: Path) -> Iterator[Case]:
    games.raster_cards(folder, 1000)
    found = _alone("cards", folder)
    yield Case("1000 distinct cards, peak memory", "MB", round(found["peak"]), 400, "the limit", 1)
    yield Case("1000 distinct cards, longest stall", "ms", round(found["stall"]))


def _board(folder: Path) -> Iterator[Case]:
    games.board(folder, *games.BOARD)
    found = _alone("board", folder)
    yield Case("huge board, extra memory at the peak", "MB", round(found["extra"]), 400, "the limit", 1)
    yield Case("huge board, building the window", "ms", round(found["built"]))
    yield Case("huge board, longest stall after that", "ms", round(found["stall"]))
    yield Case("huge board, until it shows", "s", round(found["seconds"], 1))
    yield Case("huge board, contrast of its finest lines", "%", round(100 * found["contrast"]))


def _alone(what: str, folder: Path) -> dict[str, float]:
    if sys.platform != "linux":
        raise CannotMeasure("Memory is measured only on Linux.")
    command = [sys.executable, "-m", "tests.bench._table.alone", what, str(folder)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
