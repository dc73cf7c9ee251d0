"""How long work says how far it has got, and learns that it should stop."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from pot.errors import PotError

Progress = Callable[[int, int, str], None]
"""Takes how many are done, of how many, and what they are. It may raise Cancelled."""


class Cancelled(PotError):
    def __init__(self) -> None:
        super().__init__("Cancelled.")


def unwatched(done: int, total: int, what: str) -> None:
    pass


@contextmanager
def on_terminal() -> Iterator[Progress]:
    """One line that is rewritten, and gone at the end. Quick work and a pipe see nothing."""
    due, shown = monotonic() + 0.5, 0

    def show(done: int, total: int, what: str) -> None:
        nonlocal due, shown
        if monotonic() > due:
            line = f"{what}: {done:,} of {total:,}"
            print(f"\r{line:{shown}}", end="", file=sys.stderr, flush=True)
            due, shown = monotonic() + 0.1, len(line)

    try:
        yield show if sys.stderr.isatty() else unwatched
    finally:
        if shown:
            print(f"\r{'':{shown}}\r", end="", file=sys.stderr, flush=True)
