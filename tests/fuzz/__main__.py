"""`python -m tests.fuzz NAME --cases N --seed S`: give a parser seeded bad input, and tell what it did."""

import argparse
import sys

from pot.errors import PotError
from tests.fuzz.harness import fuzz, fuzzers

if __name__ == "__main__":
    names = fuzzers()
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("name", choices=[*names, "all"])
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first case's; each next case adds 1")
    options = parser.parse_args()
    faults = 0
    for name in names if options.name == "all" else [options.name]:
        try:
            report = fuzz(name, options.cases, options.seed)
        except PotError as error:
            sys.exit(str(error))
        print(f"{name}: {report}", flush=True)
        faults += len(report.faults)
    sys.exit(bool(faults))
