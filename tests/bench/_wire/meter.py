"""A real server, with scripts played at its tables step by step, and what each step costs."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from time import process_time
from typing import NamedTuple

from pot.client import Player, host, join
from pot.client.connection import RefusedError
from pot.engine.consent import Vote
from tests.bench import CannotMeasure
from tests.bench._rules.refereed import cpu_of
from tests.serving import Served


class Step(NamedTuple):
    name: str
    """Empty for one that only prepares the next."""
    work: Callable[[], object]


class Costs(NamedTuple):
    ms: dict[str, float]
    """By step: the CPU time of the server and of all the clients."""
    peaks: dict[str, float]
    """The most megabytes that each side had, above what it began with."""
    resident: dict[int, float]
    """The server's megabytes, by the number of moves made."""
    asked: set[str]


class Meter:
    def __init__(self, folder: Path, closing: ExitStack) -> None:
        self.folder = folder
        self.server = closing.enter_context(Served(folder / "data"))
        self.players = closing.enter_context(ExitStack())
        """Closing it has them all leave."""
        self.costs = Costs({}, {}, {}, set())
        self._idle = megabytes(self.server.process.pid, "VmRSS"), megabytes(os.getpid(), "VmRSS")

    def run(self, scripts: Iterable[Iterator[Step]]) -> None:
        """Play like scripts by turns, and keep each step's least. A server makes one big spender wait."""
        for steps in zip(*scripts, strict=True):
            least = min(map(self._spent, steps))
            if name := steps[0].name:
                self.costs.ms[name] = least
        now = megabytes(self.server.process.pid, "VmHWM"), megabytes(os.getpid(), "VmHWM")
        for side, peak, idle in zip(("server", "clients"), now, self._idle, strict=True):
            self.costs.peaks[side] = max(self.costs.peaks.get(side, 0), peak - idle)

    def weigh(self, moves: int) -> None:
        self.costs.resident[moves] = megabytes(self.server.process.pid, "VmRSS")

    def _spent(self, step: Step) -> float:
        before = process_time() + cpu_of(self.server) / 1e9
        try:
            step.work()
        except RefusedError as error:
            raise CannotMeasure(f"the server refused '{step.name}': {error}") from error
        return (process_time() + cpu_of(self.server) / 1e9 - before) * 1000


class Party:
    """The Python clients at one table, with the host first."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.players: list[Player] = []

    def open(self, game: str | Path, seats: int | None = None, seat: str = "any") -> None:
        self._seat(host(game, seats, seat=seat, server=self.meter.server.invite))

    def join(self, wish: str = "any") -> None:
        self._seat(join(self.players[0].invite, f"Guest {len(self.players)}", wish))

    def ask(self, name: str, request: object, by: int = 0) -> Step:
        self.meter.costs.asked.add(type(request).__name__)
        return self.step(name, lambda: self.players[by].ask(request), by)

    def step(self, name: str, work: Callable[[], object], by: int | None = None) -> Step:
        """It lasts until everyone has heard of it. The one whom it is `by` has, and may have to wait."""
        return Step(name, lambda: (work(), catch_up(p for at, p in enumerate(self.players) if at != by)))

    def agree(self, proposer: int = 0) -> None:
        for player in self.players:
            if player.seat and player is not self.players[proposer]:
                player.vote()
                self.meter.costs.asked.add("Vote")

    def _seat(self, player: Player) -> None:
        self.players.append(self.meter.players.enter_context(player))


def catch_up(players: Iterable[Player]) -> None:
    """A refusal comes behind all that was sent before it."""
    for player in players:
        with suppress(RefusedError):
            player.ask(Vote(0, True))


def megabytes(process: int, field: str) -> float:
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024
