"""The `pot` command. A subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import entry_points, version

from pot.errors import PotError

_BUILT_IN = (
    "play",
    "join",
    "bot",
    "games",
    "check",
    "inspect",
    "render",
    "replay",
    "explore",
    "match",
    "train",
    "playtest",
    "verify",
)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has suit signs.
    args = _parser().parse_args(argv)
    try:
        return int(args.run(args))
    except PotError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. This keeps Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pot",
        description="Play any board or card game on a shared table. Alone, opens the start window.",
    )
    parser.add_argument("--version", action="version", version=f"POT {version('pot-table')}")
    modules = {name: import_module(f"pot.cli.{name}") for name in _BUILT_IN}
    modules |= {entry.name: entry.load() for entry in entry_points(group="pot.commands")}
    parser.set_defaults(run=modules["play"].start)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in modules.items():
        about = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=about, description=about)
        command.set_defaults(run=module.run)
        module.configure(command)
    return parser
