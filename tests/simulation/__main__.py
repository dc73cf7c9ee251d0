"""A long run: `python -m tests.simulation --requests 1000000`. A fault is told with its seed.

Each seed stands alone, so a run can be split: `--seed 0` and `--seed 1000`, with 500000 requests each.
"""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import count
from math import inf
from time import process_time

from tests.simulation.evening import Evening

EACH = 1500
"""Requests to a seed."""


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--requests", type=int, default=EACH)
    parser.add_argument("--seconds", type=float, default=inf, help="of processor time, at most")
    given, counts = parser.parse_args(), Counter()
    for seed in count(given.seed):
        if counts["requests"] >= given.requests or process_time() > given.seconds:
            break
        evening = Evening(seed)
        try:
            evening.play(EACH)
        except KeyboardInterrupt:
            break
        except Exception:
            counts["faults"] += 1
            print(f"Seed {seed}, {evening.game}, rules {'on' if evening.rules else 'off'}:")
            print(traceback.format_exc(-3), flush=True)
        counts.update(evening.counts, seeds=1, refereed=evening.rules)
    print(", ".join(f"{name} {number}" for name, number in sorted(counts.items())))
    seeds = f"seeds {given.seed} to {given.seed + counts['seeds'] - 1}"
    print(
        f"{counts['requests']} requests and {counts['faults']} faults, of {seeds}, in {process_time():.0f} s"
    )
    return bool(counts["faults"])


if __name__ == "__main__":
    sys.exit(main())
