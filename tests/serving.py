"""A real `pot serve` on loopback, and a bare client that speaks to it as docs/protocol.md says."""

import json
import secrets
import signal
import socket
import sqlite3
import ssl
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from time import monotonic, sleep
from typing import Any, Self

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import CONNECTING, OPEN
from websockets.uri import parse_uri

from pot import package as packages
from pot.client import background
from pot.client.opening import open_table
from pot.protocol.invite import Invite
from pot.protocol.tls import PINNED_NAME, pinning


def serve_command(folder: Path, *arguments: str, port: int = 0) -> list[str]:
    listen = ["--listen", f"127.0.0.1:{port}", "--data", str(folder)]
    return [sys.executable, "-m", "pot", "serve", "--print-invites", "--log", "warning", *listen, *arguments]


class Served:
    """A server process. After `kill`, `start` brings it back on the same port and folder."""

    def __init__(self, folder: Path, *arguments: str) -> None:
        self.folder = folder
        self.port = 0
        self._arguments = arguments
        self._log = folder.with_name(f"{folder.name}.log")
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()

    def command(self) -> list[str]:
        return serve_command(self.folder, *self._arguments, port=self.port)

    def start(self) -> None:
        command = self.command()
        with self._log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        self.printed = [self.process.stdout.readline() for _ in range(3 if self._arguments else 2)]
        assert all(self.printed), self.log
        self.invite = str(Invite.parse(self.printed[1]))
        """The server's own, as `host(server=...)` takes it."""
        self.port = Invite.parse(self.invite).endpoints[0].port

    def kill(self) -> None:
        """As `kill -9` does."""
        self.process.kill()
        self._reap()

    def stop(self) -> int:
        self.process.send_signal(signal.SIGTERM)
        return self._reap()

    def restart(self) -> None:
        self.kill()
        self.start()

    @property
    def log(self) -> str:
        return self._log.read_text()

    def open(self, game: str | Path | packages.Package, seats: int | None = None) -> str:
        """Open a table that nobody sits at, and give its invite."""
        package = game if isinstance(game, packages.Package) else packages.load(game)
        door, count = Invite.parse(self.invite), seats or package.default_seats
        return str(
            background.run(lambda: open_table(background.reactor(), door, package, count, {})).result()
        )

    def sql(self, statement: str) -> list[tuple]:
        """Only while the server is down, since it locks its database."""
        with closing(sqlite3.connect(self.folder / "pot.sqlite")) as db, db:
            return db.execute(statement).fetchall()

    def _reap(self) -> int:
        self.process.stdout.close()
        return self.process.wait(10)


class Closed(Exception):
    def __init__(self, code: int, reason: str) -> None:
        super().__init__(code, reason)
        self.code, self.reason = code, reason


class Bare:
    """A client that reads only when told to, never pings, and sends whatever it is given."""

    def __init__(self, invite: str, small_buffer: bool = False, path: str = "") -> None:
        self.invite = Invite.parse(invite)
        endpoint = self.invite.endpoints[0]
        self.socket = socket.socket()
        if small_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(15)
        self.socket.connect(endpoint.address)
        self.socket = secured(self.socket)
        url = f"wss://{endpoint}{path or '/tables/' + self.invite.table}".rstrip("/")
        self._protocol = ClientProtocol(parse_uri(url), max_size=None)
        self._protocol.send_request(self._protocol.connect())
        self.socket.sendall(b"".join(self._protocol.data_to_send()))
        while self._protocol.state is CONNECTING:
            self._read()
        assert self._protocol.state is OPEN
        self._frames = self._protocol.events_received()[1:]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.socket.close()

    def hello(self, **fields: Any) -> dict:
        """Greet a table, and give its welcome."""
        usual = {"version": 1, "secret": self.invite.secret, "token": secrets.token_hex(16), "name": "Bare"}
        self.send({"is": "hello"} | usual | fields)
        self.welcome = self.until("welcome")
        return self.welcome

    def send(self, *messages: dict | bytes) -> None:
        self.socket.sendall(b"".join(map(frame, messages)))

    def receive(self) -> Any:
        while True:
            while not self._frames:
                self._read()
                self._frames = self._protocol.events_received()
            received = self._frames.pop(0)
            if received.opcode is Opcode.CLOSE:
                raise Closed(self._protocol.close_rcvd.code, self._protocol.close_rcvd.reason)
            if received.opcode in (Opcode.TEXT, Opcode.BINARY):
                return json.loads(received.data) if received.opcode is Opcode.TEXT else bytes(received.data)

    def until(self, *kinds: str) -> dict:
        while not (isinstance(message := self.receive(), dict) and message["is"] in kinds):
            pass
        return message

    def closed(self) -> Closed:
        """Read to the end, and tell how it came."""
        try:
            self.until()
        except Closed as end:
            return end

    def _read(self) -> None:
        try:
            data = self.socket.recv(1 << 16)
        except (ConnectionResetError, ssl.SSLError):
            data = b""
        if not data:
            raise Closed(1006, "")
        self._protocol.receive_data(data)


def secured(link: socket.socket) -> ssl.SSLSocket:
    """TLS that takes the server's word for who it is."""
    return pinning().wrap_socket(link, server_hostname=PINNED_NAME)


def frame(message: dict | bytes) -> bytes:
    """A client's text frame."""
    data = message if isinstance(message, bytes) else json.dumps(message).encode()
    return Frame(Opcode.TEXT, data).serialize(mask=True)


def ask(seq: int, seat: int, do: str, **fields: Any) -> dict:
    return {"is": "ask", "seq": seq, "seat": seat, "request": {"do": do} | fields}


def eventually(condition: Callable[[], object], seconds: float = 15) -> None:
    deadline = monotonic() + seconds
    while not condition():
        assert monotonic() < deadline, "it never came true"
        sleep(0.01)


def write_game(folder: Path, ballast: int = 0) -> Path:
    """A small package: a deck, a supply of chips, and a board with a grid and two men.

    `ballast` adds about that many bytes to its zip.
    """
    folder.mkdir(parents=True, exist_ok=True)
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
    cards = ["ace", "two", "three", "four", "five", "six", "seven", "eight"]
    for name in [*cards, "back", "board", "man", "chip"]:
        (folder / f"{name}.svg").write_text(svg.format(f"<desc>{name}</desc>"))
    (folder / "chip.svg").write_text(
        svg.format(f"<desc>{secrets.token_hex(ballast) if ballast else ''}</desc>")
    )
    (folder / "package.yaml").write_text(f"""
format: 1
name: Trial
players: [2, 4]
seats: [South, North, West, East]
table: {{size: 900}}
pieces:
  board: {{size: 200, face: board.svg, board: true}}
  man: {{size: 20, face: man.svg, at: [a1, b2]}}
  chip: {{size: 20, face: chip.svg, at: [300, 0]}}
  cards:
    size: [63, 88]
    face: "{{key}}.svg"
    back: back.svg
    in: deck
    kinds: {{{", ".join(f"{card}: {{}}" for card in cards)}}}
grids:
  squares: {{on: board, columns: 4, rows: 4, step: 50}}
containers:
  deck: {{at: [-300, 0], facing: down}}
  discards: {{at: [-300, 100], facing: up}}
  chips: {{at: [300, 100], supply: chip}}
setup:
  - shuffle: deck
""")
    return folder
