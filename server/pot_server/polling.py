"""A short cut through each turn of Twisted's reactor, on Linux."""

from typing import Any


def poll_plainly(reactor: Any) -> None:
    """Twisted sets up a log prefix around each read. Our log never shows it, and it is a tenth of a move.

    Errors are still logged, by `_doReadOrWrite` or else by the main loop.
    """
    if type(reactor).__name__ != "EPollReactor":
        return
    wait, links, serve = reactor._poller.poll, reactor._selectables, reactor._doReadOrWrite

    def turn(timeout: float | None) -> None:
        for descriptor, event in wait(timeout):
            if link := links.get(descriptor):
                serve(link, descriptor, event)

    reactor.doIteration = turn
