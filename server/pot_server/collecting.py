"""Keeps the garbage collector's pauses short and rare, as every table waits meanwhile."""

import gc
from typing import Any

from twisted.internet.task import LoopingCall

from pot_server.server import SWEEP_SECONDS, Server

_FEWEST = 100
"""Ended links that are worth a full collection."""


def collect_seldom(reactor: Any, server: Server) -> None:
    """A move makes no cycles: links and tables leave them when they go.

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
