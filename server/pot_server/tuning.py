"""What a server's process changes in Python and in Twisted, so that moves are quick."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from twisted.internet.task import LoopingCall
from twisted.python import log

from pot_server.server import SWEEP_SECONDS, Server
from pot_server.watchdog import watching_rules

_FEWEST = 100
"""Ended links that are worth a full collection."""


@contextmanager
def tuned(reactor: Any, server: Server) -> Iterator[None]:
    """Run the reactor within this, in the main thread."""
    collect_seldom(reactor, server)
    poll_plainly(reactor)
    with watching_rules():
        yield


def collect_seldom(reactor: Any, server: Server) -> None:
    """Every table waits for the garbage collector, and a move makes no cycles: links and tables leave them.

    So everything is looked at only when more links have ended than remain; or else, in case a game's rules
    make cycles, after some four million objects more have stayed. The young are collected in small lots.
    """
    cleared = 0

    def consider() -> None:
        nonlocal cleared
        ended = server.lines_made - len(server.lines)
        if ended - cleared > max(_FEWEST, len(server.lines)):
            cleared = ended
            gc.collect()

    gc.freeze()  # What is loaded by now stays, so collections need not look at it.
    gc.set_threshold(2000, 0, 1000)
    loop = LoopingCall(consider)
    loop.clock = reactor
    loop.start(SWEEP_SECONDS, now=False)


def poll_plainly(reactor: Any) -> None:
    """Twisted sets up a log prefix around each read. Our log never shows it, and it is a tenth of a move.

    Errors are still logged, by the reactor itself.
    """
    log.callWithLogger = lambda link, serve, *arguments: serve(*arguments)
