"""Stops a rule module that does not return, so that it pauses its own table and not the whole server."""

import signal
import sys
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import thread_time
from traceback import walk_stack
from types import FrameType

from pot.rules.contract import RuleError, Rules

MAX_SECONDS = 2
"""Of processor time for one call, so that a busy or sleeping machine pauses no game."""
_LOOK_SECONDS = 0.25
_SIGNAL = signal.SIGABRT if sys.platform == "win32" else signal.SIGALRM


@contextmanager
def watching_rules() -> Iterator[None]:
    """For the main thread. It is looked at now and then, so a move pays nothing."""
    watched: FrameType | None = None
    since, over = 0.0, Event()

    def look(number: int, frame: FrameType | None) -> None:
        nonlocal watched, since
        calls = [each for each, _ in walk_stack(frame) if isinstance(each.f_locals.get("self"), Rules)]
        if not calls or calls[-1] is not watched:
            watched, since = calls[-1] if calls else None, thread_time()
        elif thread_time() - since > MAX_SECONDS:
            raise RuleError(f"{calls[-1].f_code.co_name} did not return within {MAX_SECONDS} seconds")

    def prod() -> None:
        while not over.wait(_LOOK_SECONDS):
            interrupt_main(_SIGNAL)  # Unlike a timer's signal, this works on every system.

    earlier = signal.signal(_SIGNAL, look)
    thread = Thread(target=prod, name="watchdog", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
        signal.signal(_SIGNAL, earlier)
