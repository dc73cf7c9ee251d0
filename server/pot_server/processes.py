"""Runs a module in a process of its own, on the processor time that the tables leave over.

A low priority is not enough. Linux lets any ordinary process finish its slice, so each step of a move could
wait some milliseconds for it. Only one of the idle class is put aside at once.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from math import inf
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")

_NICENESS = 6
_WATCH_SECONDS = 0.3
_LEAST_SHARE = 0.1
"""Of a processor. With less, a process is starving."""
_BUSY_SECONDS = 30
"""After one has starved, the machine is taken to have no time over for this long."""


class IdleProcess:
    """For one thread at a time. The process starts when it is first needed, and again if it has ended."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._process: Popen[bytes] | None = None
        self._starved_at = -inf

    def run(self, exchange: Callable[[Popen[bytes]], T]) -> T:
        """Blocks. `exchange` talks to the process. If that starves, it is repeated with an ordinary one."""
        if monotonic() - self._starved_at > _BUSY_SECONDS and _make_idle(process := self._started()):
            talker = ThreadPoolExecutor(1, "idle process")
            answer = talker.submit(exchange, process)
            talker.shutdown(wait=False)
            if not _starves(process, answer):
                return answer.result()
            self._starved_at = monotonic()
            self.stop(answer)  # The way back from the idle class takes a privilege.
        return exchange(self._started())

    def stop(self, *talks: Future[Any]) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            Thread(
                target=_bury, args=(process, talks), daemon=True
            ).start()  # One that starves is slow to die.

    def _started(self) -> Popen[bytes]:
        process = self._process
        if not process or process.poll() is not None:
            self.stop()
            process = self._process = spawn(self._module, DEVNULL)
        return process


def spawn(module: str, stderr: int | None = None) -> Popen[bytes]:
    """At a low priority, and deaf to Ctrl+C."""
    command, flags = [sys.executable, "-P", "-m", module], 0
    if sys.platform == "win32":  # It ignores `process_group`.
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    # In a session of its own, Linux would rank it with the server.
    process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=stderr, process_group=0, creationflags=flags)
    give_way(process.pid)
    return process


def give_way(process: int = 0) -> None:
    """Lower a process's priority, or our own. At the very lowest, a busy machine would starve it."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process, _NICENESS)


def _make_idle(process: Popen[bytes]) -> bool:
    if sys.platform == "linux":
        with suppress(OSError):
            _seconds_run(process)  # Not unless it can be watched.
            os.sched_setscheduler(process.pid, os.SCHED_IDLE, os.sched_param(0))
            return True
    return False


def _starves(process: Popen[bytes], answer: Future[Any]) -> bool:
    """Waits until it does, or the answer comes."""
    with suppress(OSError):  # It has ended.
        had = _seconds_run(process)
        while not wait([answer], _WATCH_SECONDS).done:
            before, had = had, _seconds_run(process)
            if had - before < _LEAST_SHARE * _WATCH_SECONDS:
                return True
    return False


def _seconds_run(process: Popen[bytes]) -> float:
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9


def _bury(process: Popen[bytes], talks: Iterable[Future[Any]]) -> None:
    wait(talks)  # With its pipe closed under it, one would wait on, or read, whatever next had that number.
    with suppress(OSError), process:
        pass
