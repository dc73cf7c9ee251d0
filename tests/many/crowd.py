"""Real clients that keep moving whatever happens, and remember what they were promised."""

import secrets
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import wait
from math import inf
from random import uniform
from time import monotonic
from typing import Self, TypeVar

from msgspec import msgpack

from pot.client import background
from pot.client.connection import Connection
from pot.client.mirror import Mirror
from pot.client.news import News, Seated, Status
from pot.client.opening import open_table
from pot.engine.journal import Entry
from pot.model.game import COMMON
from pot.model.requests import Move
from pot.package import Package
from pot.protocol.invite import Invite
from pot.protocol.messages import Done, Refused
from tests.postgres import sql
from tests.serving import eventually

T = TypeVar("T")

PATIENCE = 60


def in_reactor(work: Callable[[], T]) -> T:
    async def job() -> T:
        return work()

    return background.run(job).result(PATIENCE)


class Mover:
    """A seat's player, who moves one piece, never twice to the same spot. Only the reactor calls it."""

    def __init__(self, invite: Invite, package: Package, seat: int) -> None:
        self.table, self.seat = invite.table, seat
        self.mirror: Mirror | None = None
        self.asked: dict[int, tuple[float, tuple[int, int]]] = {}
        """When and where to, by the request's number."""
        self.acknowledged: list[int] = []
        self.answered: list[tuple[float, float]] = []
        """When each of those was asked, and when it was acknowledged."""
        self.troubles: list[str] = []
        self.welcomes = 0
        self.piece = 0
        self._token = secrets.token_hex(16)
        self._next = None
        self.connection = Connection(
            background.reactor(), invite, self._token, f"P{seat}", seat, self._hear, package
        )

    def move(self) -> None:
        self.piece = self.piece or self.spots[self.seat][0]
        spot = divmod(len(self.asked) + 100, 100)
        seq = self.connection.ask(self.seat, Move([(self.piece, *spot)], COMMON))
        self.asked[seq] = monotonic(), spot

    def play(self, pause: float) -> None:
        """Move about so often, answered or not."""

        def again() -> None:
            self.move()
            self.play(pause)

        self.rest()
        self._next = background.reactor().callLater(uniform(0, 2) * pause, again)

    def rest(self) -> None:
        if self._next and self._next.active():
            self._next.cancel()

    def relink(self) -> None:
        self.connection._hang_up()

    def resumed(self, since: float) -> float:
        """When it was first answered a move that it made after that time."""
        return next((done for asked, done in self.answered if asked > since), inf)

    @property
    def spots(self) -> list[tuple[int, float, float]]:
        return sorted((piece.handle, piece.x, piece.y) for piece in self.mirror.view.contents(COMMON))

    def _hear(self, news: News) -> None:
        if self.mirror:
            self.mirror.hear(news)
        match news:
            case Done():
                self.acknowledged.append(news.seq)
                self.answered.append((self.asked[news.seq][0], monotonic()))
            case Seated():
                self.mirror = self.mirror or Mirror(news)
                self.welcomes += 1
            case Refused() | Status("closed"):
                self.troubles.append(news.reason)


class Crowd:
    def __init__(self, server: str, package: Package) -> None:
        self._server, self._package = Invite.parse(server), package
        self.invites: list[Invite] = []
        self.movers: list[Mover] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.rest()
        for mover in self.movers:
            mover.connection.close()

    def open(self, tables: int) -> list[Invite]:
        package, seats = self._package, self._package.default_seats
        opening = [
            background.run(lambda: open_table(background.reactor(), self._server, package, seats, {}))
            for _ in range(tables)
        ]
        wait(opening, PATIENCE)
        self.invites += (opened := [each.result(0) for each in opening])
        return opened

    def seat(self, invites: list[Invite], *seats: int) -> None:
        for seat in seats:
            self.movers += in_reactor(
                lambda seat=seat: [Mover(each, self._package, seat) for each in invites]
            )
            self.until(lambda mover: mover.welcomes)
        # Until the first move, a table is dealt again for each newcomer, and its pieces get new handles.
        dealt = in_reactor(lambda: {mover.table: mover.spots for mover in self.movers})
        self.until(lambda mover: in_reactor(lambda: mover.spots) == dealt[mover.table])

    def play(self, pause: float) -> None:
        in_reactor(lambda: [mover.play(pause) for mover in self.movers])

    def rest(self) -> None:
        in_reactor(lambda: [mover.rest() for mover in self.movers])

    def relink(self) -> None:
        """All connect anew, a seat at a time, so that no table is ever deserted."""
        for seat in {mover.seat for mover in self.movers}:
            before = {mover: mover.welcomes for mover in self.movers if mover.seat == seat}
            in_reactor(lambda before=before: [mover.relink() for mover in before])
            self.until(lambda mover, before=before: mover.welcomes > before.get(mover, 0))

    def until(self, condition: Callable[[Mover], object]) -> None:
        """Wait until it has held for each. Nobody may be refused or sent away."""
        for mover in self.movers:
            eventually(lambda mover=mover: mover.troubles or condition(mover), PATIENCE)
            assert not mover.troubles, mover.troubles

    def resume(self) -> float:
        """Have each make a move now, and wait for them all. Gives the time of the last acknowledgement."""
        since = monotonic()
        in_reactor(lambda: [mover.move() for mover in self.movers])
        self.until(lambda mover: mover.resumed(since) < inf)
        return max(mover.resumed(since) for mover in self.movers)

    def audit(self, database: str) -> int:
        """Stop moving, hold the journals and the views to what was acknowledged, and count the moves."""
        self.rest()
        self.until(lambda mover: len(mover.acknowledged) >= len(mover.asked))
        journals = defaultdict(list)
        rows = "SELECT id, idx, entry FROM entries JOIN tables ON tab = number ORDER BY tab, idx"
        for table, index, entry in sql(database, rows):
            journals[table].append(msgpack.decode(entry, type=Entry))
            assert index == len(journals[table]), "a journal has a gap"
        last = defaultdict(set)
        for mover in self.movers:
            assert mover.acknowledged == list(mover.asked)
            own = [each for each in journals[mover.table] if each.seq and each.seat == mover.seat]
            stored = [(each.seq, tuple(each.request["spots"][0][1:3])) for each in own]
            assert stored == [(seq, spot) for seq, (_, spot) in mover.asked.items()]
            last[mover.table].add((mover.piece, *stored[-1][1]))
        self.until(lambda mover: last[mover.table] <= set(in_reactor(lambda: mover.spots)))
        views = in_reactor(
            lambda: {(each.table, str(each.mirror.view.contents(COMMON))) for each in self.movers}
        )
        assert len(views) == len(last), "the players at a table see it differently"
        return sum(len(mover.asked) for mover in self.movers)
