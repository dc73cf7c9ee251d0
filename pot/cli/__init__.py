"""The `pot` command. A subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import ast
import codecs
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import InspectLoader
from importlib.metadata import entry_points
from importlib.util import find_spec

from pot.errors import PotError
from pot.release import release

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
_IN_ASCII = str.maketrans(
    {"±": "+/-", "×": "x", "–": "-", "…": "..."} | dict(zip("♠♥♦♣", "SHDC", strict=True))
)


def main(argv: Sequence[str] | None = None) -> int:
    _suit_the_system()
    argv = sys.argv[1:] if argv is None else argv
    try:
        try:
            args = _parser(next(iter(argv), "")).parse_args(argv)
            return int(args.run(args))
        finally:
            print(end="", flush=True)  # Left until Python exits, a failure would be told in its words.
    except PotError as error:
        print(error, file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not _is_closed_pipe(error):  # There the reader has had enough, as `head` does.
            print(f"{error.filename or 'pot'}: {error.strerror or error}.", file=sys.stderr)
        _drop_unwritten()
    return 1


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls that an invalid argument, as it does a file's bad name."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _drop_unwritten() -> None:
    """Or Python would try again as it exits."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end].translate(_IN_ASCII)
    return signs.encode("ascii", "replace").decode(), error.end


def _suit_the_system() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
            sys.stdout.reconfigure(encoding="utf-8")  # Else a file gets the old code page.
        codecs.register_error("in-ascii", _in_ascii)
        sys.stdout.reconfigure(errors="in-ascii")  # Not every terminal has suit signs.


def _parser(asked: str) -> argparse.ArgumentParser:
    """Only the command that is asked for is imported."""
    parser = argparse.ArgumentParser(
        prog="pot",
        description="Play any board or card game on a shared table. Alone, opens the start window.",
    )
    parser.add_argument("--version", action="version", version=f"POT {release()}")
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
