"""Run one benchmark, or all."""

import argparse
import json
import pkgutil
import subprocess
import sys
from importlib import import_module

from tests import bench
from tests.bench import CannotMeasure

_FIELDS = "case", "unit", "ours", "peer", "peer_name", "ratio", "target"


def main() -> int:
    modules = (module.name for module in pkgutil.iter_modules(bench.__path__))
    names = [name for name in modules if not name.startswith(("_", "test_"))]
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("name", choices=[*names, "all"])
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each case")
    parser.add_argument("--quick", action="store_true", help="one short round, for rough figures")
    args = parser.parse_args()
    if args.name == "all":
        # A process each, so that none is measured with another's heap, threads or windows.
        flags = [f"--{flag}" for flag in ("json", "quick") if getattr(args, flag)]
        every = (name for name in names if name != "replay")  # `table` includes it.
        runs = (subprocess.run([sys.executable, "-m", "tests.bench", name, *flags]) for name in every)
        return max(abs(each.returncode) for each in runs)
    try:
        for case in import_module(f"tests.bench.{args.name}").run(args.quick):
            fields = {field: getattr(case, field) for field in _FIELDS}
            print(json.dumps(fields) if args.json else case.in_words, flush=True)
    except CannotMeasure as error:
        print(f"{args.name}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
