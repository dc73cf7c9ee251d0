"""The server of a player who hosts: a child process, since a busy window would delay a thread."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread
from time import monotonic, sleep

from pot.errors import PotError
from pot.protocol.invite import Invite

# A server that dies this often within a minute would only die again.
_MAX_RESTARTS = 5


class HomeServer:
    """It is started again if it dies, and ends when this process does, since its stdin then closes."""

    def __init__(self, folder: Path, port: int = 0, others: bool = False) -> None:
        self.folder = folder
        self.others = False
        """Whether other machines can reach it."""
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
            return self._for_others

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        self._end()

    def _start(self, port: int) -> Invite:
        command = ["serve", "--child", "--listen", f"127.0.0.1:{port}", "--data", str(self.folder)]
        self.process = subprocess.Popen(
            # -P keeps a file in the working folder from being taken for one of our modules.
            [sys.executable, "-P", "-X", "utf8", "-m", "pot", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.stderr else subprocess.DEVNULL,
            encoding="utf-8",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        try:
            return self._answer()
        except PotError:
            self._end()
            raise

    def _widen(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            print(file=self.process.stdin, flush=True)
        self._for_others = self._answer()
        self.others = True

    def _answer(self) -> Invite:
        assert self.process.stdout
        line = self.process.stdout.readline().strip()
        if not line.startswith("pot"):
            raise PotError(line or "The table's server could not be started.")
        return Invite.parse(line)

    def _end(self) -> None:
        for pipe in self.process.stdin, self.process.stdout:
            with suppress(OSError):
                assert pipe
                pipe.close()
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
