"""Server processes on one database, behind nginx as docs/many-servers.md sets it up."""

import re
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import psutil

from tests.nginx import Nginx
from tests.postgres import claim_port
from tests.serving import serve_command

MANUAL = (Path(__file__).parents[2] / "docs" / "many-servers.md").read_text()
CONFIGURATION = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]


class Process:
    """A `pot serve` that has the same port every time."""

    def __init__(self, folder: Path, port: int, arguments: list[str]) -> None:
        self.port = port
        self._command = serve_command(folder, *arguments, port=port)
        self._log = folder.with_suffix(".log")
        self.running: subprocess.Popen | None = None

    def launch(self) -> None:
        with self._log.open("a") as log:
            self.running = subprocess.Popen(self._command, stdout=subprocess.PIPE, stderr=log, text=True)

    def ready(self) -> list[str]:
        """Wait until it listens. Gives the invites that it printed: the server's own, and the club's."""
        assert self.running.stdout.readline(), self.log
        printed = "".join(self.running.stdout.readline() for _ in range(4))
        return re.findall(r"pot1://\S+", printed)

    def start(self) -> None:
        self.launch()
        self.ready()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        running, self.running = self.running, None
        if not running:
            return None
        with running:
            try:
                running.send_signal(how)
                return running.wait(30)
            finally:
                running.kill()

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def freeze(self) -> None:
        self.running.send_signal(signal.SIGSTOP)

    def wake(self) -> None:
        self.running.send_signal(signal.SIGCONT)

    def links(self) -> int:
        """Those that nginx has open to it."""
        links = psutil.Process(self.running.pid).net_connections()
        return sum(each.laddr.port == self.port and each.status == psutil.CONN_ESTABLISHED for each in links)

    @property
    def log(self) -> str:
        return self._log.read_text()


class Service(ExitStack):
    """The processes start all at once, and share nothing but the database."""

    def __init__(self, folder: Path, database: str, count: int, *arguments: str) -> None:
        super().__init__()
        self.database = database
        with ExitStack() as stack:
            self.nginx = stack.enter_context(Nginx(folder))
            stack.enter_context(patch.dict("os.environ", SSL_CERT_FILE=str(self.nginx.certificate)))
            options = ["--database", database, "--plain", "--public", f"localhost:{self.nginx.port}"]
            self.processes: list[Process] = []
            for number in range(count):
                port = stack.enter_context(claim_port()).getsockname()[1]
                self.processes.append(
                    process := Process(folder / f"pot{number}", port, [*options, *arguments])
                )
                stack.callback(process.kill)
                process.launch()
            self.route(*self.processes)
            [printed] = {tuple(process.ready()) for process in self.processes}
            self.invite, self.club_invite = printed
            self.push(stack.pop_all())

    def busiest(self) -> Process:
        return max(self.processes, key=Process.links)

    def route(self, *processes: Process) -> None:
        """Put these in the manual's list. Links that are open stay where they are."""
        listed = re.findall(r" *server 10\..*\n", CONFIGURATION)
        ours = (re.sub(r"10\.\S+:7654", f"127.0.0.1:{each.port}", listed[0]) for each in processes)
        self.nginx.run(CONFIGURATION.replace("".join(listed), "".join(ours)))
