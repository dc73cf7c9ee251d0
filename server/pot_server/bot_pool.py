"""A few processes that answer bots' questions, in turns that are fair among tables."""

import logging
import os
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from subprocess import Popen
from threading import Thread
from typing import Any

from msgspec import DecodeError, json, msgpack

from pot_server.bot_process import Answer, Question
from pot_server.processes import spawn

USUAL_SIZE = min(4, max(1, (os.cpu_count() or 1) - 1))
GRACE_SECONDS = 10
"""Beyond a question's own time. A new process has three times as long, since it must load first."""
_IDLE_SECONDS = 600

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    question: Question
    then: Callable[[Answer | None], object]
    """It is given None if the worker crashed, or was stuck."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Of the package, for a worker that has yet to read its written rules."""


class _Worker:
    def __init__(self) -> None:
        self.process: Popen[bytes] | None = None
        self.timer: Any = None
        self.ended = False

    def exchange(self, job: Job) -> Answer | None:
        """Blocks."""
        try:
            if not self.process:
                self.process = spawn("pot_server.bot_process")
            if not self.ended:
                if not (answer := self._send(json.encode(job.question) + b"\n")).wants_files:
                    return answer
                files = msgpack.encode(dict(job.files))
                return self._send(b"%d\n" % len(files) + files)
        except (OSError, DecodeError):
            pass
        self.end()
        return None

    def _send(self, data: bytes) -> Answer:
        assert self.process and self.process.stdin and self.process.stdout
        self.process.stdin.write(data)
        self.process.stdin.flush()
        return json.decode(self.process.stdout.readline(), type=Answer)

    def kill(self) -> None:
        self.ended = True
        if self.process:
            self.process.kill()

    def end(self) -> None:
        """Blocks."""
        self.kill()
        if self.process:
            with suppress(OSError), self.process:
                pass


class Workers:
    """They start when they are needed, and end after a long rest."""

    def __init__(self, reactor: Any, size: int = USUAL_SIZE) -> None:
        self._reactor = reactor
        self._size = size
        self._lanes: dict[Hashable, deque[Job]] = {}
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    def ask(self, table: Hashable, job: Job) -> None:
        self._lanes.setdefault(table, deque()).append(job)
        self._share_out()

    def withdraw(self, table: Hashable, job: Job) -> None:
        """One that has been started is still answered."""
        if job in (lane := self._lanes.get(table, deque())):
            lane.remove(job)
            if not lane:
                del self._lanes[table]

    def stop(self) -> None:
        self._size = 0
        for worker in self._busy:
            worker.kill()
        for worker in list(self._idle):
            worker.timer.cancel()
            self._retire(worker)

    def _share_out(self) -> None:
        while self._lanes and len(self._busy) < self._size:
            lane = self._lanes.pop(table := next(iter(self._lanes)))
            job = lane.popleft()
            if lane:
                self._lanes[table] = lane
            worker = self._idle.pop() if self._idle else _Worker()
            if worker.timer:
                worker.timer.cancel()
            limit = job.question.seconds + GRACE_SECONDS * (1 if worker.process else 3)
            worker.timer = self._reactor.callLater(limit, worker.kill)
            self._busy.add(worker)
            Thread(target=self._wait_for, args=(worker, job), name="bot", daemon=True).start()

    def _wait_for(self, worker: _Worker, job: Job) -> None:
        self._reactor.callFromThread(self._answered, worker, job, worker.exchange(job))

    def _answered(self, worker: _Worker, job: Job, answer: Answer | None) -> None:
        self._busy.remove(worker)
        if worker.timer.active():
            worker.timer.cancel()
        if worker.ended:
            Thread(target=worker.end, daemon=True).start()
        else:
            self._idle.append(worker)
            worker.timer = self._reactor.callLater(_IDLE_SECONDS, self._retire, worker)
        if self._size:
            if not answer:
                _log.warning(
                    "A bot crashed or was stuck", extra={"game": job.question.referee or job.question.written}
                )
            self._share_out()
            job.then(answer)

    def _retire(self, worker: _Worker) -> None:
        self._idle.remove(worker)
        worker.kill()
        Thread(target=worker.end, daemon=True).start()
