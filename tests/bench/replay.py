"""A seek in a long replay beside one in a short: all the server's work, from a real database to the frame."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

from msgspec import msgpack

from pot import package
from pot.engine.replay import stretch
from pot.engine.sitting import Sitting, first_snapshot
from pot.model.game import COMMON
from pot.model.requests import Move
from pot.protocol.messages import VERSION, Ask, Hello
from pot_server.journals import Header
from pot_server.replays import past
from pot_server.room import Room
from pot_server.store import Store
from tests.bench import Case

_KEY = b"bench"


class _Ends:
    """A room's writer and its one client."""

    player = viewer = heard = 0

    def __init__(self) -> None:
        self.entries, self.snapshots = [], []

    def append(self, table, entry, snapshot) -> None:
        self.entries.append(entry)
        self.snapshots += [snapshot] if snapshot else []

    def write(self, data: bytes) -> None:
        pass


def seeker(store: Store, moves: int) -> Callable[[float], bytes]:
    """Store a game of chess of so many moves. Gives a function that seeks to a fraction of it."""
    loaded, ends = package.load("chess"), _Ends()
    game, header = loaded.game(), Header(loaded.hash, 2, {}, _KEY)
    first = first_snapshot(game, _KEY)
    store.create(str(moves), header, msgpack.encode(first))
    number, sitting = store.load(str(moves)).number, Sitting(game, _KEY, first)
    room = Room(number, header, loaded, b"", sitting, ends, lambda: 0.0)
    room.enter(ends, Hello(VERSION, "", "token", "Ann"), "token", "Ann")
    men = [piece.handle for piece in sitting.table.contents(COMMON) if not piece.locked]
    for seq in range(1, moves + 1):
        room.ask(ends, Ask(seq, 1, Move([(men[seq % len(men)], seq % 170, seq % 130)], snap=False)))
        room.stored(sitting.index)
    store.append(ends.entries, ends.snapshots)
    token = sitting.players.by_number[1].token
    assert sitting.steps == moves

    def seek(fraction: float) -> bytes:
        step = round(fraction * moves)
        rows = store.stretch(number, *stretch(sitting.marks, step, sitting.index))
        return past(game, step, moves, token, None, *rows)

    return seek


def run(quick: bool) -> Iterator[Case]:
    with TemporaryDirectory() as folder:
        store, rng = Store(Path(folder)), Random(0)
        times = {seeker(store, moves): [] for moves in (100_000, 1000)}
        for _ in range(30 if quick else 200):
            fraction = rng.random()
            for seek, taken in times.items():
                start = perf_counter()
                seek(fraction)
                taken.append(perf_counter() - start)
        store.close()
    long, short = (round(mean(taken) * 1000, 2) for taken in times.values())
    yield Case("seek in a replay, 100,000 moves", "ms", long, short, "1,000 moves", 0.5)
