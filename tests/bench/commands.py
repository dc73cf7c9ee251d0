"""Every `pot` command that ends by itself, as a process, on an input and on one ten times as large.

`python -m tests.bench.commands WORD` runs only the cases whose names have that word.
"""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple
from unittest.mock import patch

from pot import folders
from pot.client import host
from tests.bench import CannotMeasure, Case
from tests.bench._commands import games, samples
from tests.bench.club import _Club
from tests.serving import Served

_LEEWAY = 1.2
"""Ten times the input may cost twelve times as much."""
_METER = """
import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(status, 1000 * (used.ru_utime + used.ru_stime), used.ru_maxrss / 1024, file=sys.stderr)
"""
"""A process starts with its parent's peak of memory, so the parent must be a small one."""
_LARGEST = (
    *("tts/large-board-game.json", "vtt/Dominoes.vtt", "pcio/text-cards.pcio"),
    *("vassal/bushido-buildFile.xml", "rftg/cards.txt", "spreadsheets/squib-deck.xlsx"),
)


class _Cost(NamedTuple):
    ms: float
    MB: float


_NOISE = _Cost(100, 4)
"""A smaller difference from start-up is not measurable."""


class _Job(NamedTuple):
    command: str
    """In it, {} is the input."""
    unit: str = ""
    size: int = 0
    """The smaller one, or 0 if the command has only one."""
    input: Callable[[int], object] = str
    least: int = 2
    """A size at which it does next to nothing but start."""

    def label(self, size: int) -> str:
        words = self.command.split()
        if self.size:
            return f"{' '.join(words[: 2 if words[0] == 'admin' else 1])}, {size:,} {self.unit}"
        return f"{words[0]} {self.unit}" if self.unit else self.command


def run(quick: bool, only: str = "") -> Iterator[Case]:
    if sys.platform != "linux":
        raise CannotMeasure("a process's peak of memory is read as Linux gives it")
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        # As when POT is installed, its Python is compiled once.
        stack.enter_context(patch.dict(os.environ, POT_HOME=scratch, PYTHONDONTWRITEBYTECODE=""))
        os.environ.setdefault("PYTHONPYCACHEPREFIX", f"{scratch}/compiled")
        for job in _jobs(Path(scratch), stack):
            if only in job.label(job.size):
                yield from _cases(job._replace(size=job.size // 4) if quick else job, Path(scratch), quick)


def _jobs(scratch: Path, stack: ExitStack) -> Iterator[_Job]:
    def made(make: Callable[[Path, int], object]) -> Callable[[int], object]:
        return cache(lambda size: make(Path(mkdtemp(dir=scratch)), size))

    @cache
    def server() -> str:
        return stack.enter_context(Served(scratch / "server")).invite

    def table(cards: int) -> str:
        game = games.patience(Path(mkdtemp(dir=scratch)), 1, cards)
        return stack.enter_context(host(game, seat="watch", server=server())).invite

    @made
    def club(folder: Path, size: int) -> Path:
        with _Club(folder / "data", size, size // 10 + 1) as served:
            served.stop()
        return folder / "data"

    @made
    def backup(folder: Path, size: int) -> Path:
        _measure(["admin", "backup", str(folder / "club.zip"), "--data", str(club(size))], scratch)
        return folder / "club.zip"

    deck, counters = made(games.deck), made(games.counters)
    yield from map(_Job, ("--help", "games", "inspect cards"))
    for command in "check {}", "inspect {} --table", "export {} -o cards.csv":
        yield _Job(command, "cards", 500, deck)
    for command in "check {}", "render {} -o table.png", "export {} -o game.pot":
        yield _Job(command, "counters", 300, counters)
    yield _Job("check {}", "written moves", 20, made(games.rules))
    yield _Job("check {}", "options", 25, made(games.options))
    yield _Job("print {} -o cards.pdf", "cards", 30, deck)
    for name in _LARGEST:
        yield _Job("import {} -o game", Path(name).name, 0, lambda _, name=name: samples.sample(name))
    for unit, size, make in (
        ("CSV rows", 500, games.sheet),
        ("XLSX rows", 500, games.workbook),
        ("TTS objects", 381, samples.tts),
        ("VTT cards", 164, partial(samples.room, "vtt/Dominoes.vtt")),
        ("PCIO cards", 174, partial(samples.room, "pcio/text-cards.pcio")),
        ("VASSAL pieces", 124, samples.vassal),
    ):
        yield _Job("import {} -o game", unit, size, made(make))
    yield _Job("import {} -o game", "RftG designs", 475, made(samples.rftg), least=95)
    for unit, size, name in (
        ("chess games", 1000, "chess/lichess-100.pgn"),
        ("xiangqi games", 40, "xiangqi/masters-200-iccs.pgn"),
        ("othello games", 199, "othello/WTH_1983.pgn"),
        ("bridge boards", 100, "bridge/online-qualifier-2021.pbn"),
        ("go games", 30, "go/alphago-*.sgf"),
    ):
        yield _Job("replay {}", unit, size, made(partial(samples.record, name)))
    yield _Job("verify {}", "moves", 300, made(lambda *given: games.proof(*given, server())))
    yield _Job("explore {} --win", "saved cards", 400, made(lambda *given: games.save(*given, server())))
    yield _Job("explore checkers --over --states {}", "states", 2000)
    yield _Job("match hearts --bots heuristic,random --jobs 1 --games {}", "games", 12)
    yield _Job("train tic-tac-toe --jobs 1 --games {}", "games", 1000)
    yield _Job("playtest four-in-a-row --bot random --jobs 1 --games {}", "games", 20)
    yield _Job("bot {} --bot random --think 0", "cards", 400, table)
    for command in "admin tables --data {}", "admin backup club.zip --speed 0 --data {}":
        yield _Job(command, "tables", 2000, club)
    yield _Job("admin restore {} --data data", "tables", 2000, backup)


def _cases(job: _Job, scratch: Path, quick: bool) -> Iterator[Case]:
    costs: defaultdict[int, list[_Cost]] = defaultdict(list)

    def measure(*sizes: int) -> None:
        for size in sizes:
            words = [str(job.input(size)) if word == "{}" else word for word in job.command.split()]
            costs[size].append(_measure(words, scratch))

    def best(size: int) -> _Cost:
        """The least of each, as other work only ever adds to them."""
        return _Cost(*map(min, zip(*costs[size], strict=True)))

    if not job.size:
        measure(0, 0)
        yield from (Case(job.label(0), unit, round(figure)) for unit, figure in best(0)._asdict().items())
        return
    sizes = job.least, job.size, 10 * job.size
    measure(*sizes, *sizes[: 1 if quick else 2])
    yield from _growth(job, *map(best, sizes))


def _growth(job: _Job, start: _Cost, small: _Cost, large: _Cost) -> Iterator[Case]:
    label = job.label(10 * job.size)
    # Start-up is measured on a tiny input, so that is taken off both sizes too.
    times = (10 * job.size - job.least) / (job.size - job.least)
    for unit, noise, least, less, more in zip(_Cost._fields, _NOISE, start, small, large, strict=True):
        yield Case(job.label(job.size), unit, round(less))
        yield Case(label, unit, round(more), round(_LEEWAY * 10 * less), "12 x a tenth", 1)
        if less - least >= noise:
            allowed = round(_LEEWAY * times * (less - least))
            yield Case(f"{label}, net", unit, round(more - least), allowed, "12 x a tenth", 1)


def _measure(words: list[str], scratch: Path) -> _Cost:
    """CPU time, and the peak of resident memory."""
    command = [sys.executable, "-S", "-c", _METER, sys.executable, "-m", "pot", *words]
    # Or only the larger input, which runs once, would pay for the trial of its drawings.
    shutil.rmtree(folders.cache() / "drawings", ignore_errors=True)
    with TemporaryDirectory(dir=scratch) as folder:
        done = subprocess.run(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
    *said, last = done.stderr.splitlines()
    status, *figures = map(float, last.split())
    if status:
        raise CannotMeasure(f"`pot {' '.join(words)}` failed: {' '.join(said[-5:])}")
    return _Cost(*figures)


if __name__ == "__main__":
    for case in run(quick=False, only=" ".join(sys.argv[1:])):
        print(case.in_words, flush=True)
