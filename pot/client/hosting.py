"""The server of a player who hosts: a child process, since a busy window would delay a thread."""

import subprocess
from contextlib import suppress
from dataclasses import replace
from json import dumps
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread
from time import monotonic, sleep
from typing import IO

from msgspec import json

from pot.client import standby
from pot.errors import PotError
from pot.protocol.invite import Invite
from pot.protocol.relay import RelayState

# A server that dies this often within a minute would only die again.
_MAX_RESTARTS = 5


class HomeServer:
    """It is started again if it dies, and ends when this process does, since its stdin then closes."""

    def __init__(self, folder: Path, port: int = 0, others: bool = False) -> None:
        self.folder = folder
        self.others = False
        """Whether other machines can reach it."""
        self.relay: Invite | None = None
        """The invite of the relay in use."""
        self.relay_state = RelayState()
        """It changes by itself, and any thread may read it."""
        self._lock = Lock()
        self._stopped = False
        self.invite = self._start(port)
        """The server's own, by loopback."""
        self._for_others = self.invite
        try:
            if others:
                self.let_others_in()
        except PotError:
            self._end()
            raise
        Thread(target=self._watch, daemon=True).start()

    @property
    def port(self) -> int:
        return self.invite.endpoints[0].port

    def let_others_in(self) -> Invite:
        """Listen on all of this machine's networks. Returns the server's invite with their addresses."""
        with self._lock:
            if not self.others:
                self._widen()
            return replace(self._for_others, relay=self.relay.endpoints if self.relay else ())

    def use_relay(self, relay: Invite | None) -> Invite:
        """Let others in, and wait for guests at this relay too, or with None at no relay any longer.

        Returns the server's invite with all its ways. It can take ten seconds. If the relay refuses or
        cannot be reached, it raises PotError and uses none.
        """
        if relay and relay.kind not in ("relay", "club"):
            raise PotError(f"That is a {relay.kind}'s invite. A relay needs its own invite, or its club's.")
        if relay:
            self.let_others_in()
        with self._lock:
            self.relay = None
            try:
                if relay:
                    self._order(f"relay {relay}")
                    self.relay = relay
            finally:
                if not self.relay:
                    self._order("relay")
                    self.relay_state = RelayState()
            return replace(self._for_others, relay=relay.endpoints if relay else ())

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        self._end()

    def _start(self, port: int) -> Invite:
        self.process = standby.take()
        self._answers: SimpleQueue[str] = SimpleQueue()
        Thread(target=self._read, args=[self.process.stdout, self._answers], daemon=True).start()
        try:
            return self._order(dumps([str(self.folder), port]))
        except PotError:
            self._end()
            raise

    def _widen(self) -> None:
        self._for_others = self._order("others")
        self.others = True

    def _order(self, order: str) -> Invite:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # It has died, or been stopped, which the answer will tell.
            print(order, file=self.process.stdin, flush=True)
        return self._answer()

    def _answer(self) -> Invite:
        if not (line := self._answers.get()):
            self._answers.put("")  # For whoever asks next.
        if not line.startswith("pot"):
            raise PotError(line or "The table's server could not be started.")
        return Invite.parse(line)

    def _read(self, output: IO[str], answers: SimpleQueue[str]) -> None:
        try:
            with output:
                for line in output:
                    if line.startswith("{"):
                        self.relay_state = json.decode(line, type=RelayState)
                    else:
                        answers.put(line.strip())
        finally:
            answers.put("")

    def _end(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(5)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _watch(self) -> None:
        deaths: list[float] = []
        while len(deaths) < _MAX_RESTARTS:
            self.process.wait()
            sleep(0.2 * len(deaths))  # Whatever holds the port or the folder gets time to let go.
            deaths = [when for when in deaths if when > monotonic() - 60] + [monotonic()]
            with self._lock, suppress(PotError):
                if self._stopped:
                    return
                self._end()
                self._start(self.port)
                if self.others:
                    self._widen()
                if self.relay:
                    self._order(f"relay {self.relay}")
