"""Prove that a finished game's shuffles, rolls and sealed choices were fair."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from pot.cli.output import check_output, say
from pot.errors import PotError
from pot.package import load

UNCHECKED, UNPROVEN = 2, 3
"""Exit statuses, besides 1 for a game that was not fair."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a .potproof (default: your latest game's)"
    )
    parser.add_argument("--game", metavar="GAME", help="its package, for a proof from another computer")
    parser.add_argument("--export", type=Path, metavar="TO", help="first write a copy that stands alone")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from pot.client.proofs import export
    from pot.client.verifying import proofs, verify

    if not (path := args.file or next(reversed(proofs()), None)):
        print("There is no game to verify. A proof comes when a game is over.", file=sys.stderr)
        return UNCHECKED
    try:
        if args.export:
            check_output(args.export, ".potproof")
            export(path, args.export)
            path = args.export
        verdict = verify(path, load(args.game) if args.game else None)
    except (PotError, OSError) as error:
        print(error, file=sys.stderr)
        return UNCHECKED
    if args.json:
        print(json.dumps({"file": str(path), "fair": verdict.fair} | asdict(verdict)))
    else:
        say(f"{verdict.game}: {verdict.heading}", *verdict.lines, f"The proof is {path}")
    return 1 if verdict.fault else UNPROVEN if verdict.doubts else 0
