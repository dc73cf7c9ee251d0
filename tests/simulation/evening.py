"""One seed's run: a table on a real server, and real clients who play at it while things go wrong."""

from collections import Counter
from contextlib import contextmanager, suppress
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from twisted.internet.defer import Deferred

from pot.client.connection import Connection
from pot.engine import answering
from pot.engine.rewriting import Rewrite
from pot.errors import PotError
from pot.model.state import Refusal
from pot.package import bundled, load
from pot.protocol.invite import Endpoint
from pot_server.packages import Shelved
from pot_server.server import Server
from tests.homely import YAML, homely
from tests.simulation.asking import Asker
from tests.simulation.checks import (
    Fault,
    check_journal,
    check_pieces,
    check_save,
    check_view,
    read_entry,
    require,
    watching_logs,
)
from tests.simulation.friend import Friend
from tests.simulation.ledger import Ledger, check_refusal
from tests.simulation.world import Process, World

GAMES = [*bundled(), *["homely"] * 4]
_SPELL = 150
"""Requests between the rests in which the views are compared."""
_PATIENCE = 90
_DOUBTED = 0.25
"""The part of all refusals that are tried again at a twin table, which is slow."""


@cache
def shelved(game: str) -> Shelved:
    package = _revision(0) if game == "homely" else load(game)
    return Shelved(package, package.zipped())


@cache
def _revision(number: int):
    """Of the homely game, with a container in each hand: itself, with one more card, or with one less."""
    kinds = ["r1: {", "r9: {fields: {suit: r, rank: 9}}, r1: {"][number == 1]
    text = YAML.replace("r1: {", kinds).replace("g2: {fields: {suit: g, rank: 2}}, ", "", number == 2)
    text += "  purse: {in: hand}\n  tray: {on: board, at: [0, 90]}\n"
    return homely().revised({"package.yaml": text.encode(), "r9.svg": homely().files["r1.svg"]})


class InOrder(dict):
    """A set whose order does not depend on addresses in memory."""

    add = dict.setdefault

    def discard(self, item) -> None:
        self.pop(item, None)


class Evening:
    def __init__(self, seed: int, game: str = "", rules: bool | None = None) -> None:
        rng = self.rng = Random(seed)
        self.game = game or rng.choice(GAMES)
        self.shelved = shelved(self.game)
        self.rules = bool(self.shelved.package.module) and (rng.random() < 0.5 if rules is None else rules)
        self.world, self.ledger = World(seed), Ledger()
        self.counts, self.answers = Counter(), {}
        self.trace = blake2b(digest_size=8)
        """Of every entry, with its time."""
        self.friends: list[Friend] = []
        self._number = 0
        self._faults: list[Exception] = []

    def play(self, requests: int) -> "Evening":
        """Raises Fault."""
        with self.under_way():
            self.play_on(requests)
        return self

    def play_on(self, requests: int) -> None:
        """It ends with all at rest, and compared."""
        end = self.counts["requests"] + requests
        while (left := end - self.counts["requests"]) > 0:
            self._spell(min(left, _SPELL))
            self.rest()

    @contextmanager
    def under_way(self):
        with (
            TemporaryDirectory() as name,
            self.world.in_place(Path(name) / "home"),
            watching_logs(self._faults),
            self._watching_refusals(),
        ):
            self._folder = Path(name) / "data"
            self._start()
            try:
                self._open()
                yield self
                room = self._room()
                check_journal(self.server.writer.store.entries(room.number, 0, room.on_disk), self.answers)
            finally:
                self._stop(kill=True)
                # Else they would say goodbye as garbage, with the luck of a later evening.
                for friend in self.friends:
                    if friend.connection:
                        friend.go()
                self.world.advance(0)

    def guarded(self, work, *arguments) -> None:
        """For a check that runs inside the server or a client, which would catch its fault."""
        try:
            work(*arguments)
        except Exception as error:
            self._faults.append(error)

    def _open(self) -> None:
        package, rng = self.shelved.package, self.rng
        seats = rng.choice(package.seats)
        options = {"rules": "on" if self.rules else "off"} if package.module else {}
        if self.rules and "clock" in package.choices and rng.random() < 0.3:
            options["clock"] = rng.choice(package.choices["clock"].choices)
        playtest = self.game == "homely"
        self.table = self._wait_for(self.server.tables.open(self.shelved, seats, options, playtest=playtest))
        self.sitting = self._room().sitting
        roles = ["host", *["player"] * min(seats - 1, 3), rng.choice(["player", "spectator"])]
        if self.rules and rng.random() < 0.5:  # The host gives the free seats to bots.
            roles = ["host", *["player"] * rng.randrange(min(seats - 1, 3) or 1), "spectator"]
        self.friends = [Friend(self, name, role) for name, role in zip("ABCDE", roles, strict=False)]

    def gather(self) -> None:
        for friend in self.friends:
            if not friend.connection:
                friend.come()
                self.wait(0.1)

    def _spell(self, requests: int) -> None:
        world, rng = self.world, self.rng
        self.gather()
        opening = not self.counts["requests"] and self.friends[0].mirror
        if opening and self.shelved.package.written and rng.random() < 0.3:
            self._rewrite()
        world.calm = False
        for _ in range(requests):
            if rng.random() < 0.04:
                world.at(world.now + rng.random() * 0.1, self._mishap)  # While the request is on its way.
            if not (there := [each for each in self.friends if each.mirror]):
                break
            # Mostly those who can do something.
            able = [e for e in there if e.mirror.status.state == "connected" and e.mirror.me.seats]
            due = [each for each in able if each.mirror.moves and not each.mirror.moving]
            friend = rng.choice(rng.choice([there, *[able or there] * 3, *[due or able or there] * 6]))
            asker = Asker(self.sitting.table, friend.mirror, rng)
            if rng.random() < 0.05:
                friend.connection.mention(asker.mention())
            friend.ask(asker.seat, asker.request())
            self.counts["requests"] += 1
            self.wait(rng.random() * rng.choice([0, 0.2, 1 if friend.mirror.standing else 0.2]))

    def _rewrite(self) -> None:
        """All agree to new rules. Random play never would, as they must come before the first move."""
        self.friends[0].ask(1, Rewrite(self.shelved.package.written_text + "\n"))
        for friend in self.friends[1:]:
            self.wait(0.1)
            if friend.mirror:
                friend.ask(1, friend.mirror.vote(True))

    def _mishap(self) -> None:
        world, rng = self.world, self.rng
        what = rng.choices(
            ["stalls", "cuts", "kills", "stops", "full disks", "leavings", "revisions"],
            [12, 8, 1, 0.5, 1, 1, 2],
        )[0]
        ends = [each for each in world.ends if each.open]
        friend = rng.choice(self.friends)
        if what == "stalls" and ends:
            rng.choice(ends).stall(rng.choice([0.5, 3, 12]) * rng.random())
        elif what == "cuts" and ends:
            rng.choice(ends).cut()
        elif what in ("kills", "stops") and world.host:
            self._stop(kill=what == "kills")
            world.at(world.now + rng.random() * 2, self._start)
        elif what == "full disks":
            self.server.writer.cramped = True  # Until the next sweep looks at the disk.
        elif what == "leavings" and friend.mirror and not friend.mirror.me.host:
            friend.go()
        elif what == "revisions" and self.game == "homely" and self.friends[0].mirror:
            Deferred.fromCoroutine(self._revise(self.friends[0].connection, _revision(rng.randrange(3))))
        else:
            return
        self.counts[what] += 1

    async def _revise(self, connection: Connection, package) -> None:
        with suppress(PotError):
            await connection.revise(package)

    def rest(self) -> None:
        """Let all come to rest, and compare."""
        world = self.world
        world.calm, deadline = True, world.now + _PATIENCE
        while True:
            self.wait(0.25)
            if world.host and world.quiet and all(each.at_rest for each in self.friends):
                room = self._room()
                if room.on_disk == room.sitting.index and not (
                    room.sitting.keying or self.server.writer.cramped
                ):
                    break
            waiting = [(each.mirror and each.mirror.status, each.unanswered) for each in self.friends]
            require(world.now < deadline, "stuck: it never comes to rest", waiting)
        self.sitting = room.sitting
        self.ledger.settle()
        check_pieces(room.sitting.table)
        check_save(room)
        for friend in self.friends:
            if friend.mirror:
                check_view(room, friend.mirror)
                self.counts["views"] += 1

    def restart(self) -> None:
        self._stop(kill=True)
        self._start()

    def _start(self) -> None:
        process = Process(self.world)
        server = self.server = Server(process, self._folder)
        server.endpoints, server.lines = (Endpoint("127.0.0.1", 1, server.key.pin),), InOrder()
        server.writer.append = partial(self._append, server.writer.append)
        process.accept, self.world.host = server.buildProtocol, process

    def _stop(self, kill: bool) -> None:
        process, self.world.host = self.world.host, None
        if not process:
            return
        if kill:
            self.server.writer._queued.clear()
            self.server.writer.stop()
        else:
            process.finish_jobs()
            Deferred.fromCoroutine(self.server.stop())
        process.alive = False
        for end in self.world.ends:
            if end.serving:
                end.vanish()

    def _append(self, append, room, row, snapshot) -> None:
        """Every entry passes here, just after it is applied and before anyone is told."""
        self._number = self._number or room.number
        if room.number == self._number:  # A fuzzer may open other tables.
            self._note(room, row)
        append(room, row, snapshot)

    def _note(self, room, row) -> None:
        self.sitting, entry = room.sitting, read_entry(row[2])
        self.trace.update(row[2])
        self.counts["entries"] += 1
        self.guarded(self.ledger.allow, room, entry)
        self.counts["bots' moves"] += bool(entry.player and entry.seat and not entry.seq)
        if entry.revision or any(
            not (old and new and old.place == new.place) for old, new in entry.changes.pieces
        ):
            self.guarded(check_pieces, room.sitting.table)

    def _room(self):
        return self._wait_for(self.server.tables.room(self.table))

    def _wait_for(self, work):
        results = []
        Deferred.fromCoroutine(work).addCallback(results.append)
        for _ in range(_PATIENCE):
            if results:
                return results[0]
            self.wait(0.1)
        raise Fault("stuck: the server does not answer")

    def wait(self, seconds: float) -> None:
        self.world.advance(seconds)
        if self._faults:
            raise self._faults[0]

    def _watching_refusals(self):
        def ask(sitting, *asked):
            answer = true(sitting, *asked)
            if isinstance(answer, Refusal) and self.rng.random() < _DOUBTED:
                self.guarded(check_refusal, true, sitting, asked, answer)
            return answer

        true = answering.ask
        return patch.object(answering, "ask", ask)
