"""The reactor that every client in this process shares, running in a thread of its own."""

from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

T = TypeVar("T")

_lock = Lock()
_started = False


def reactor() -> Any:
    global _started
    from twisted.internet import reactor as shared

    running: Any = shared
    with _lock:
        if not _started and not running.running:
            Thread(
                target=running.run, kwargs={"installSignalHandlers": False}, name="pot", daemon=True
            ).start()
        _started = True
    return running


def run(work: Callable[[], Coroutine[Any, Any, T]]) -> "Future[T]":
    """Start a coroutine in the reactor's thread."""
    future: Future[T] = Future()

    async def settle() -> None:
        try:
            future.set_result(await work())
        except Exception as error:
            future.set_exception(error)

    reactor().callFromThread(lambda: Deferred.fromCoroutine(settle()))
    return future
