"""Worker processes, which never outlive the work that they were started for."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import ParamSpec, TypeVar

from pot.errors import PotError

P = ParamSpec("P")
T = TypeVar("T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(
    jobs: int, prepare: Callable[..., object] = int, *args: object
) -> Iterator[ProcessPoolExecutor]:
    """Each begins with `prepare(*args)`. An error inside ends them at once. Raises PotError if one dies."""
    most = min(jobs, 61) if sys.platform == "win32" else jobs  # Python refuses more there.
    pool = _Pool(most, get_context("spawn"), _begin, (prepare, args))
    workers = pool._processes
    try:
        yield pool
    except BaseException as error:
        # Shutting down would wait for the games in hand, which may take minutes.
        for worker in list(workers.values()):
            worker.terminate()
        if isinstance(error, BrokenProcessPool):
            raise PotError("A process that was playing games has died.") from error
        raise
    finally:
        pool.shutdown()


class _Pool(ProcessPoolExecutor):
    if sys.platform != "win32":

        def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
            """A worker that this starts inherits the mask, and so is deaf to Ctrl+C while Python loads."""
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                return super().submit(work, *args, **kwargs)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _begin(prepare: Callable[..., object], args: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_follow_parent, daemon=True).start()
    prepare(*args)


def _follow_parent() -> None:
    """A parent that is killed tells nobody, and the pool's workers would wait for it for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
