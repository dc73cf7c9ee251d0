"""How long the windows take to open, and whether a long game makes one grow."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from tests.bench import CannotMeasure, Case

_SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
_LARGEST = "tts/large-board-game.json", "vassal/bushido-buildFile.xml", "vtt/Dominoes.vtt"
_STARTS = {
    "pot play chess, until playable": ("playable", "play", "chess"),
    "start window, until a game shows": ("gallery_shows",),
    "start window, until all games show": ("gallery_is_full",),
    "pot design": ("shown", "design"),
}
_WAITS = {
    "record": ("a record of {:,} games", 1000),
    "replay": ("the replay of {:,} moves", 400),
    "lobby": ("a lobby of {:,} tables", 1000),
    "search": ("searching {:,} cards", 500),
    "editor": ("the editor on {:,} lines", 300),
}


def run(quick: bool) -> Iterator[Case]:
    if sys.platform != "linux":
        raise CannotMeasure("Memory is measured only on Linux.")
    yield from _starts(1 if quick else 3)
    yield from _waits(5 if quick else 1)
    yield from _evenings(2000, None) if quick else _evenings(20_000, 0.97)


def _starts(rounds: int) -> Iterator[Case]:
    """By turns, after a round that leaves Python's bytecode and the disk's cache warm."""
    times: dict[tuple[str, ...], list[float]] = {each: [] for each in [("empty",), *_STARTS.values()]}
    for _ in range(1 + rounds):
        for arguments, taken in times.items():
            start = monotonic()
            taken.append(1000 * (_alone("probe", *arguments)["at"] - start))
    empty, *ours = (round(median(taken[1:])) for taken in times.values())
    for name, took in zip(_STARTS, ours, strict=True):
        yield Case(name, "ms", took, empty, "an empty window", 0.25 if "chess" in name else None)


def _waits(shrink: int) -> Iterator[Case]:
    for wait, (words, size) in _WAITS.items():
        sizes = size // shrink, 10 * size // shrink
        small, large = (_alone("waits", wait, str(each)) for each in sizes)
        for unit in "ms", "MB":
            ours, peer = (max(1, round(each[unit])) for each in (large, small))
            yield Case(words.format(sizes[1]), unit, ours, peer, "a tenth of it", 0.083)
    for name in _LARGEST:
        if not (_SAMPLES / name).exists():
            print(f"windows: {name} is left out, as it is not in {_SAMPLES}.", file=sys.stderr)
            continue
        found = _alone("waits", "sample", str(_SAMPLES / name))
        yield from (Case(f"a table of {Path(name).name}", unit, round(found[unit])) for unit in ("ms", "MB"))


def _evenings(moves: int, target: float | None) -> Iterator[Case]:
    """Nothing is timed, so the two are played at once. A short game has no target: its log never fills."""
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda game: _alone("evening", game, str(moves)), ("cards", "chess")))
    for name, (warm, end) in zip(("free", "refereed"), both, strict=True):
        words = f"after {moves:,} {name} moves"
        yield Case(f"memory {words}", "MB", round(end["MB"], 1), round(warm["MB"], 1), "warmed up", target)
        yield Case(f"Qt objects {words}", "", end["objects"], warm["objects"], "warmed up", target)


def _alone(part: str, *arguments: str):
    """In a new process, with a new user's folders. Gives the JSON that it prints."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "POT_HOME": home}
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program is compiled.
        script = Path(__file__).with_name("_windows") / f"{part}.py"
        # The probe is run as a file, or it would load this package ahead of the program.
        program = ["-P", str(script)] if part == "probe" else ["-m", f"tests.bench._windows.{part}"]
        done = subprocess.run(
            [sys.executable, *program, *arguments], env=env, capture_output=True, text=True, timeout=600
        )
    if done.returncode or "Traceback" in done.stderr:
        raise CannotMeasure(f"{part} {' '.join(arguments)} failed: {done.stderr[-2000:]}")
    return json.loads(done.stdout)
