"""All that a table does, through a real server and the Python client, at a size and at ten times that."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import get_args

from pot.engine.answering import AnyRequest
from tests.bench import CannotMeasure, Case
from tests.bench._wire.inputs import INPUTS, WEIGHED
from tests.bench._wire.meter import Costs, Meter
from tests.bench.server import on_disk

_MOST = 12
"""What ten times the input may cost."""


def run(quick: bool) -> Iterator[Case]:
    asked: set[str] = set()
    inputs = [(play, size // (5 if quick else 1), unit) for play, size, unit in INPUTS]
    # A process for each, so that it has its own peak. Two at a time, as much of it is waiting.
    with ProcessPoolExecutor(2, max_tasks_per_child=1) as pool:
        runs = [[pool.submit(measure, play, each) for each in (size, size // 10)] for play, size, _ in inputs]
        for (_, size, unit), pair in zip(inputs, runs, strict=True):
            large, small = (each.result() for each in pair)
            asked |= large.asked
            yield from _cases(large, small, size, unit)
    if missed := {each.__name__ for each in get_args(AnyRequest)} - asked:
        raise CannotMeasure(f"no script makes these requests: {', '.join(sorted(missed))}.")


def measure(play: Callable[[Meter, int], None], size: int) -> Costs:
    with on_disk() as folder, ExitStack() as closing:
        os.environ["POT_HOME"] = str(folder / "home")  # The clients' proofs go there.
        play(meter := Meter(folder, closing), size)
        return meter.costs


def _cases(large: Costs, small: Costs, size: int, unit: str) -> Iterator[Case]:
    where, limit = f"{size:,} {unit}", f"{_MOST} x {size // 10:,}"
    for name, ms in large.ms.items():
        yield Case(f"{name}, {where}", "ms", round(ms, 1), round(_MOST * small.ms[name], 1), limit, 1)
    for side, peak in large.peaks.items():
        yield Case(
            f"peak of the {side}, {where}", "MB", round(peak), round(_MOST * small.peaks[side]), limit, 1
        )
    if large.resident.keys() == set(WEIGHED):
        early, late = (round(large.resident[moves], 1) for moves in WEIGHED)
        yield Case(f"the server after {WEIGHED[1]:,} {unit}", "MB", late, early, f"after {WEIGHED[0]:,}", 0.9)
