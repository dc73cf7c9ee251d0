"""Runs a fuzzer's cases in a child process, under limits on memory and time.

A fuzzer is a module with `case(random)`, which makes one input and gives it to a parser. To return is
to accept it, to raise `PotError` is to refuse it, and anything else is a fault. Where a case is dear to
set up it may give many inputs, and return a Counter of `accepted` and `refused`. The module may set
`SECONDS` and `MEGABYTES`, and `FEW`: how many cases the suite runs, of which one at least must be accepted
and one refused. Slow preparation belongs in its import, which is not timed. Temporary files are removed
after the run.
"""

import faulthandler
import importlib
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from pot.errors import PotError

ROOT = Path(__file__).parents[2]
SECONDS = 5
MEGABYTES = 2000
# A case that waits uses no CPU, so the wall clock ends it, with room for a busy machine.
PATIENCE = 60


@dataclass
class Report:
    accepted: int = 0
    refused: int = 0
    faults: dict[int, str] = field(default_factory=dict)  # by seed: what and where, then the traceback
    slowest: tuple[float, int] = (0.0, 0)  # CPU seconds, seed
    megabytes: int = 0

    def add(self, seed, outcome, seconds=0.0, megabytes=0):
        if isinstance(outcome, str):
            self.faults[seed] = outcome
        else:
            self.accepted += outcome.get("accepted", 0)
            self.refused += outcome.get("refused", 0)
        self.slowest = max(self.slowest, (seconds, seed))
        self.megabytes = max(self.megabytes, megabytes)

    def __str__(self):
        """Faults at one place are told once."""
        places = {seed: fault.partition("\n")[0] for seed, fault in self.faults.items()}
        firsts = {place: seed for seed, place in reversed(places.items())}
        told = [
            f"{count} like --seed {firsts[place]} --cases 1: {self.faults[firsts[place]]}"
            for place, count in Counter(places.values()).items()
        ]
        counts = (
            f"{self.accepted:,} accepted, {self.refused:,} refused, {len(self.faults):,} faults; slowest "
            f"case {self.slowest[0]:.2f} s (seed {self.slowest[1]}); peak memory {self.megabytes} MB"
        )
        return "\n".join([*told, counts])


def fuzzers():
    """The names of this folder's."""
    modules = sorted(Path(__file__).parent.glob("*.py"))
    return [path.stem for path in modules if "\ndef case(" in path.read_text(encoding="utf-8")]


def fuzz(name, cases, seed=0):
    """Run a case for each seed from `seed` on. `name` is a module of this folder, or a dotted one."""
    module = name if "." in name else f"{__package__}.{name}"
    report, end = Report(), seed + cases
    while seed < end:
        seed = _run_child(module, seed, end, report)
    return report


def check(name, cases, seed=0):
    """A short run, for the suite. A fuzzer whose every input is refused tests little, so that fails too."""
    report = fuzz(name, cases, seed)
    assert not report.faults and report.accepted, str(report)
    return report


def _run_child(module, seed, end, report):
    """Gives the seed to go on from, as a case may kill the child."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        command = [sys.executable, "-m", __name__, module, str(seed), str(end)]
        env = os.environ | {"TMPDIR": folder, "PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "2"}
        with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, stderr=errors) as child:
            ready = child.stdout.readline()
            for line in child.stdout:
                report.add(seed, *json.loads(line))
                seed += 1
        errors.seek(max(0, errors.seek(0, os.SEEK_END) - 6000))
        last_words = errors.read().decode(errors="replace")
    if not ready:
        raise PotError(f"The fuzzer {module} did not start:\n{last_words}")
    if seed == end:
        return end
    causes = {-signal.SIGPROF: "Out of CPU time", -signal.SIGALRM: "Stuck"}
    report.add(seed, f"{causes.get(child.returncode, f'Died with status {child.returncode}')}\n{last_words}")
    return seed + 1


def _outcome(case, seed):
    try:
        counts = case(Random(seed))
    except PotError:
        return Counter(refused=1)
    except (Exception, SystemExit) as error:
        frames, cause = [], error
        while cause:
            frames, cause = frames + traceback.extract_tb(cause.__traceback__), cause.__cause__
        ours = [frame for frame in frames if "site-packages" not in frame.filename]
        place = [frame for frame in ours if Path(frame.filename).is_relative_to(ROOT)][-1]
        story = "".join(traceback.format_exception(error, limit=-12))
        return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}\n{story[-6000:]}"
    return counts if isinstance(counts, Counter) else Counter(accepted=1)


def _child(module, first, end):
    results = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # What a parser prints is not a result.
    fuzzer = importlib.import_module(module)
    seconds = getattr(fuzzer, "SECONDS", SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (getattr(fuzzer, "MEGABYTES", MEGABYTES) * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable()
    for alarm in (signal.SIGPROF, signal.SIGALRM):
        # The default action ends even a loop in C, which no Python handler could interrupt.
        faulthandler.register(alarm, chain=True)
    print("ready", file=results)
    for seed in range(first, end):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds * PATIENCE)
        began = time.process_time()
        outcome = _outcome(fuzzer.case, seed)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(json.dumps([outcome, time.process_time() - began, peak]), file=results)
    os._exit(0)  # A fuzzer's threads need not be waited for.


if __name__ == "__main__":
    _child(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
