"""Run one benchmark, or all."""

import argparse
import json
import pkgutil
import sys
from importlib import import_module

from tests import bench
from tests.bench import CannotMeasure, Case

_FIELDS = "case", "unit", "ours", "peer", "peer_name", "ratio", "target"


def main() -> int:
    modules = (module.name for module in pkgutil.iter_modules(bench.__path__))
    names = [name for name in modules if not name.startswith(("_", "test_"))]
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("name", choices=[*names, "all"])
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each case")
    parser.add_argument("--quick", action="store_true", help="one short round, for rough figures")
    args = parser.parse_args()
    status = 0
    every = [name for name in names if name != "replay"]  # `table` includes it.
    for name in every if args.name == "all" else [args.name]:
        try:
            for case in import_module(f"tests.bench.{name}").run(args.quick):
                fields = {field: getattr(case, field) for field in _FIELDS}
                print(json.dumps(fields) if args.json else _in_words(case), flush=True)
        except CannotMeasure as error:
            print(f"{name}: {error}", file=sys.stderr)
            status = 1
    return status


def _in_words(case: Case) -> str:
    line = f"{case.case:42} {case.ours:9g} {case.unit:4}"
    if case.ratio is not None:
        line += f" {case.peer_name:>18} {case.peer:9g}  ratio {case.ratio:6g}"
        if case.target:
            line += f"  target {case.target:g}: {'met' if case.ratio >= case.target else 'MISSED'}"
    return line.rstrip()


if __name__ == "__main__":
    sys.exit(main())
