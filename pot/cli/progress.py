"""Shows on a terminal how far long work has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic


@contextmanager
def on_terminal() -> Iterator[Callable[[int, int, str], None]]:
    """One line that is rewritten, and gone at the end. Quick work and a pipe see nothing."""
    due, shown, watched = monotonic() + 0.5, 0, sys.stderr.isatty()

    def show(done: int, total: int, what: str) -> None:
        nonlocal due, shown
        if watched and monotonic() > due:
            line = f"{what}: {done:,}" + (f" of {total:,}" if total else "")
            print(f"\r{line:{shown}}", end="", file=sys.stderr, flush=True)
            due, shown = monotonic() + 0.1, len(line)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{'':{shown}}\r", end="", file=sys.stderr, flush=True)
