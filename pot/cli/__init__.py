"""The `pot` command. A subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import ast
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import InspectLoader
from importlib.metadata import entry_points, version
from importlib.util import find_spec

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
    _suit_the_system()
    argv = sys.argv[1:] if argv is None else argv
    args = _parser(next(iter(argv), "")).parse_args(argv)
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


def _suit_the_system() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has suit signs.
        if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Else a file gets the old code page.
    if sys.platform == "darwin":
        import ssl

        if not ssl.get_default_verify_paths().cafile:  # As installed, python.org's Python trusts nobody.
            os.environ.setdefault("SSL_CERT_FILE", "/etc/ssl/cert.pem")


def _parser(asked: str) -> argparse.ArgumentParser:
    """Only the command that is asked for is imported."""
    parser = argparse.ArgumentParser(
        prog="pot",
        description="Play any board or card game on a shared table. Alone, opens the start window.",
    )
    parser.add_argument("--version", action="version", version=f"POT {version('pot-table')}")
    parser.set_defaults(run=lambda args: import_module("pot.cli.play").start(args))
    modules = {name: f"pot.cli.{name}" for name in _BUILT_IN}
    modules |= {entry.name: entry.module for entry in entry_points(group="pot.commands")}
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in [asked] if asked in modules else modules:
        about = _about(modules[name])
        command = commands.add_parser(name, help=about, description=about)
        if name == asked:
            module = import_module(modules[name])
            command.set_defaults(run=module.run)
            module.configure(command)
    return parser


def _about(module: str) -> str:
    """The first line of its docstring, which is read without running it."""
    loader = spec.loader if (spec := find_spec(module)) else None
    source = loader.get_source(module) if isinstance(loader, InspectLoader) else None
    return (ast.get_docstring(ast.parse(source or "")) or "").partition("\n")[0]
