"""All that lies outside the server and its clients: time, threads, disks and links. One seed decides them."""

import os
import sys
from collections import deque
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from itertools import count
from math import inf
from pkgutil import resolve_name
from random import Random
from threading import get_ident
from unittest.mock import patch

from twisted.internet import error
from twisted.internet.address import IPv4Address
from twisted.internet.base import DelayedCall
from twisted.internet.defer import fail, succeed
from twisted.python.failure import Failure

from pot.package import from_zip
from pot.protocol.patches import applied
from pot_server import sqlite
from pot_server.bot_process import Answer

_ADDRESS = IPv4Address("TCP", "127.0.0.1", 0)
_unzipped, _patched = cache(from_zip), lru_cache(50)(applied)


class World:
    def __init__(self, seed: int) -> None:
        self.rng = Random(f"world {seed}")
        self.now = 1e6
        self.calm = True
        """While it is, nothing takes any time."""
        self.host: Process | None = None
        """The one that listens."""
        self.ends: list[End] = []
        self._calls: list[tuple[float, int, object]] = []
        self._order = count()

    def at(self, when: float, work) -> None:
        heappush(self._calls, (when, next(self._order), work))

    def advance(self, seconds: float) -> None:
        calls, until = self._calls, self.now + seconds
        while calls and calls[0][0] <= until:
            self.now, _, work = heappop(calls)
            work()
        self.now = until

    def delay(self, usual: float) -> float:
        """Now and then it is far longer."""
        return 0 if self.calm else self.rng.random() * usual * (30 if self.rng.random() < 0.01 else 1)

    def connect(self, factory, accept=None):
        """As an endpoint does. `accept` stands in for the host's own."""
        if not self.host:
            return fail(error.ConnectionRefusedError())
        accept = accept or self.host.accept
        near, far = End(self, factory.buildProtocol(_ADDRESS)), End(self, accept(_ADDRESS))
        near.peer, far.peer, far.serving = far, near, True
        self.ends = [*(each for each in self.ends if each.open), near, far]
        for end in far, near:
            end.protocol.makeConnection(end)
        if not self.calm and self.rng.random() < 0.2:  # Joining is brief, and would else seldom be hit.
            stall = partial(self.rng.choice([near, far]).stall, self.rng.random() * 12)
            self.at(self.now + self.rng.random() * 0.2, stall)
        return succeed(near.protocol)

    @property
    def quiet(self) -> bool:
        """Whether all that was sent has been read, and no client is yet to notice a cut."""
        clients = (end for end in self.ends if end.open and not end.serving)
        return all(not end.severed and end.idle and end.peer.idle for end in clients)

    @contextmanager
    def in_place(self, home):
        """Stand in for the real one. The only parts of POT that go are its threads and the bots' thinking."""
        entropy, connect = Random(self.rng.random()), sqlite.connect

        def unsynced(path):
            sql = connect(path)
            sql.execute("PRAGMA synchronous = OFF")
            return sql

        shared = {  # With real links that earlier tests have left, which must not use up this luck.
            "secrets.token_bytes": entropy.randbytes,
            "pot.client.connection.randrange": entropy.randrange,
            "pot.client.wire.uniform": entropy.uniform,
            "pot.client.wire.HostnameEndpoint": lambda *_: self,
        }
        stand_ins = {
            "pot.protocol.patches.applied": _patched,
            "pot_server.bots._dice": entropy,
            "pot_server.database._Lane.queue": lambda lane, *task: lane._db.reactor.queue(*task),
            "pot_server.packages.from_zip": _unzipped,
            "pot_server.room.SNAPSHOT_EVERY": 100,
            "pot_server.sqlite.connect": unsynced,
            "pot_server.tables.Workers": Guessers,
            "pot_server.writer._CHECKPOINT_PAGES": inf,
            "pot_server.zips._REST": 0,
        }
        with ExitStack() as stack:
            stack.enter_context(patch.dict(os.environ, POT_HOME=str(home)))
            stack.callback(sys.setswitchinterval, sys.getswitchinterval())
            for name, stand_in in stand_ins.items():
                stack.enter_context(patch(name, stand_in))
            for name, stand_in in shared.items():
                stack.enter_context(patch(name, _in_this_thread(stand_in, resolve_name(name))))
            yield


def _in_this_thread(stand_in, true):
    thread = get_ident()
    return lambda *given: (stand_in if get_ident() == thread else true)(*given)


class Process:
    """A reactor, with its threads. Once it is dead, nothing of it runs."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.alive = True
        self.accept = None
        self._jobs = deque()
        self._busy_until = 0.0

    def seconds(self) -> float:
        return self.world.now

    def callLater(self, seconds, work, *arguments):
        def ring():
            if self.alive and not call.cancelled:
                call.called = 1
                work(*arguments)

        # A real clock moves on by itself, so a timer that rings a rounding error early does not spin.
        when = self.world.now + seconds + 1e-9 * bool(seconds)
        call = DelayedCall(when, work, arguments, {}, lambda _: None, None, self.seconds)
        self.world.at(when, ring)
        return call

    def callFromThread(self, work, *arguments) -> None:
        self.world.at(self.world.now, lambda: self.alive and work(*arguments))

    def addSystemEventTrigger(self, *_) -> None:
        pass  # It is killed, and never shuts down.

    def getThreadPool(self):
        return self

    def callInThreadWithCallback(self, tell, work, *arguments) -> None:
        def run():
            try:
                result = work(*arguments)
            except Exception:
                tell(False, Failure())
            else:
                tell(True, result)

        self.callLater(self.world.delay(0.02), run)

    def queue(self, job, succeed, fail) -> None:
        """A database's jobs run in order. A kill may come before one, or between it and its answer."""
        world = self.world
        self._jobs.append((job, succeed, fail))
        start = max(self._busy_until, world.now) + world.delay(0.02)
        self._busy_until = start + world.delay(0.02)
        world.at(start, partial(self._do_job, self._busy_until))

    def finish_jobs(self) -> None:
        while self._jobs:
            self._do_job(self._busy_until)

    def _do_job(self, answered: float) -> None:
        if self.alive:
            job, answer, fail = self._jobs.popleft()
            try:
                result = job()
            except Exception as failure:
                answer, result = fail, failure
            self.world.at(answered, lambda: self.alive and answer(result))


class Guessers:
    """In place of the bots' processes: any legal action, or now and then a crash."""

    def __init__(self, reactor: Process, size: int = 1) -> None:
        self._reactor = reactor

    def ask(self, table, job) -> None:
        world, gestures = self._reactor.world, job.question.known.gestures
        answer = Answer(world.rng.choice(gestures or [None]), world.rng.random() < 0.5)
        self._reactor.callLater(world.delay(0.5), job.then, answer if world.rng.random() < 0.95 else None)

    def withdraw(self, table, job) -> None:
        pass  # A real one that has been started is still answered too.

    def stop(self) -> None:
        pass


class End:
    """One end of a TCP link, as a transport. Bytes arrive late, joined or split, but in order."""

    peer: "End"

    def __init__(self, world: World, protocol) -> None:
        self.world, self.protocol = world, protocol
        self.serving = self.severed = False
        self.open = self._writing = True
        self._paused = False
        self._stalled_until = self._arrives = 0.0
        self._flying: deque[bytearray | None] = deque()
        """On the way to the peer. None is the end of the stream."""
        self._unread: deque[bytes | None] = deque()

    @property
    def idle(self) -> bool:
        return not (self._flying or self._unread)

    def stall(self, seconds: float) -> None:
        self._stalled_until = max(self._stalled_until, self.world.now + seconds)

    def cut(self) -> None:
        """All that is on its way is lost. Each end may be told, or be left to find out."""
        for end in self, self.peer:
            end.severed = True
            if self.world.rng.random() < 0.7:
                self.world.at(self.world.now + self.world.delay(0.5), end._close)

    def vanish(self) -> None:
        """Its process has died."""
        self.loseWriteConnection()
        self.open = False

    def write(self, data: bytes) -> None:
        if data and self._writing:
            rng = self.world.rng
            if rng.random() < 0.03:
                at = 1 + int(rng.random() * (len(data) - 1))
                self._launch(bytearray(data[:at]))
                data = data[at:]
            self._launch(bytearray(data))

    def send(self, data: bytes) -> int:
        """As the socket, whose buffer a stall fills."""
        if self._stalled_until > self.world.now:
            raise BlockingIOError
        self.write(data)
        return len(data)

    def registerProducer(self, producer, streaming: bool) -> None:
        self.world.at(self._stalled_until, lambda: self.open and producer.resumeProducing())

    def pauseProducing(self) -> None:
        self._paused = True

    def resumeProducing(self) -> None:
        self._paused = False
        self.world.at(self.world.now, self._read)

    def loseWriteConnection(self) -> None:
        if self._writing:
            self._writing = False
            self._launch(None)

    def loseConnection(self) -> None:
        """What has left still arrives, as it does through a proxy or a relay."""
        self.loseWriteConnection()
        self._paused = True
        self.world.at(self.world.now, self._close)

    abortConnection = loseConnection

    def getHandle(self):
        return self

    def setTcpNoDelay(self, on: bool) -> None:
        pass

    def unregisterProducer(self) -> None:
        pass

    def _launch(self, packet: bytearray | None) -> None:
        world = self.world
        when = max(world.now, self._stalled_until) + world.delay(0.05)
        if packet and self._flying and when <= self._arrives:
            self._flying[-1] += packet
        else:
            self._arrives = max(when, self._arrives)
            self._flying.append(packet)
            world.at(self._arrives, self._land)

    def _land(self) -> None:
        packet = self._flying.popleft()
        if self.peer.open and not self.severed:
            self.peer._unread.append(None if packet is None else bytes(packet))
            self.peer._read()

    def _read(self) -> None:
        while self._unread and self.open and not self._paused:
            if (data := self._unread.popleft()) is None:
                self._close()
            else:
                self.protocol.dataReceived(data)

    def _close(self) -> None:
        if self.open:
            self.vanish()
            self.protocol.connectionLost(Failure(error.ConnectionDone()))
