"""The process of a host's server, which can load while the window does. It then waits to be told its folder.

This module is imported before anything slow, and so imports nothing slow itself.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_waiting: list["subprocess.Popen[str]"] = []


@contextmanager
def standing_by(game: str = "") -> Iterator[None]:
    """Start one for the next table. If `game` names an installed game, it loads those rules too."""
    _waiting.append(_launch(game))
    try:
        yield
    finally:
        while _waiting:
            with _waiting.pop() as unused:
                unused.kill()  # It has nothing to store.


def take() -> "subprocess.Popen[str]":
    """The one that stands by, or else a new one."""
    try:
        process = _waiting.pop()
    except IndexError:
        return _launch("")
    if process.poll() is None:
        return process
    process.communicate()
    return _launch("")


def _launch(game: str) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        # -P keeps a file in the working folder from being taken for one of our modules.
        [sys.executable, "-P", "-X", "utf8", "-m", "pot", "serve", "--child", *([game] * _is_name(game))],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if sys.stderr else subprocess.DEVNULL,
        encoding="utf-8",
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _is_name(game: str) -> bool:
    """A path or a URL may be private, and a command line is not."""
    return game[:1].isalpha() and game.replace("-", "_").isidentifier()
