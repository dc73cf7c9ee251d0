"""A running club: it answers at `/lobby`, keeps its tables, and carries out what the office decides."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.task import LoopingCall

from pot.errors import PotError
from pot.protocol import lobby
from pot.protocol.invite import Invite
from pot.protocol.lobby import Entered, Topic
from pot.protocol.messages import Goodbye, Notice
from pot.protocol.records import Remark
from pot_server.club import accounts, chat, listings, people
from pot_server.club.accounts import Account
from pot_server.club.crier import TICK_SECONDS, Crier
from pot_server.club.desk import LobbyDesk
from pot_server.club.floor import Floor
from pot_server.club.gate import Gate
from pot_server.club.presence import Presence, Use
from pot_server.club.rations import Ration
from pot_server.club.schema import Effect, open_database
from pot_server.club.scorer import Scorer
from pot_server.club.shelf import Shelves
from pot_server.club.visitors import Visitor
from pot_server.database import Sql
from pot_server.line import Line
from pot_server.settings import Settings

if TYPE_CHECKING:
    from pot_server.server import Server

ROUND_SECONDS = 0.5

_log = logging.getLogger(__name__)


class Club:
    """Making one attaches it to the server, until the reactor stops."""

    def __init__(self, reactor: Any, server: "Server", settings: Settings) -> None:
        self.server = server
        self.settings = settings
        self.db = open_database(server.writer.store.path.parent, reactor, server.writer.store.db.url)
        self.gate = Gate(self.db, settings, server.tables.need_disk)
        self.shelves = Shelves(self.db, server.tables, settings)
        self.crier = Crier()
        self.presence = Presence(partial(self.crier.change, "people"))
        self.floor = Floor(self)
        self.scorer = Scorer(self)
        self.chatter = Ration(reactor.seconds, 10, 2)
        """For whatever a member does that others are told of."""
        self._said = self.db.now(chat.latest)
        self._acting = DeferredLock()
        self._loops = [
            LoopingCall(self.crier.tick),
            LoopingCall(lambda: Deferred.fromCoroutine(self._round())),
        ]
        for loop, seconds in zip(self._loops, (TICK_SECONDS, ROUND_SECONDS), strict=True):
            loop.clock = reactor
            loop.start(seconds, now=False)
        reactor.addSystemEventTrigger("before", "shutdown", lambda: Deferred.fromCoroutine(self._stop()))
        server.club = self.floor
        server.routes[lobby.PATH] = lambda line: LobbyDesk(line, self)
        if settings.access == "guests":
            server.routes["/tables/([0-9a-f]{16})"] = lambda line, table: Visitor(line, table, self)

    def invite(self, secret: str) -> Invite:
        return Invite(self.server.endpoints, "", secret, "club")

    async def _stop(self) -> None:
        for loop in self._loops:
            loop.stop()
        await self.floor.flush()
        self.gate.passwords.stop()

    def authenticate(self, sql: Sql, session: str) -> Account:
        account = accounts.authenticate(sql, session)
        if account.role == "guest" and self.settings.access != "guests":
            raise PotError("This club no longer takes guests.")
        return account

    def entered(self, sql: Sql, member: int) -> Entered:
        return Entered(self.gate.about, people.profile(sql, member, member), chat.since(sql))

    def tell(self, members: Iterable[int], topic: Topic) -> None:
        for member in members:
            self.crier.tell_now(self.presence.lines(member), topic)

    def in_lobby(self, member: int) -> list[Line]:
        return [line for line in self.presence.lines(member) if line in self.crier]

    async def act(self) -> None:
        """Carry out the effects that wait in the database. Each is struck off only when it is done."""
        async with self._acting:
            waiting = "SELECT number, kind, subject FROM effects ORDER BY number LIMIT 100"
            while effects := await self.db.run(lambda sql: sql.execute(waiting).fetchall()):
                due = dict.fromkeys((kind, subject) for _, kind, subject in effects)
                # Links end first, whatever is slow or fails after that.
                for member in {subject for kind, subject in due if kind in ("changed", "gone")}:
                    await self._review(int(member))
                for kind, subject in due:
                    await self._carry_out(kind, subject)
                await self.db.run(partial(_strike_off, effects[-1][0]))

    async def _round(self) -> None:
        def news(sql: Sql) -> list[Remark]:
            return chat.since(sql, self._said)

        try:
            await self.act()
            await self.floor.flush()
            await self.scorer.catch_up()
            if remarks := await self.db.run(news):
                self._said = remarks[-1].number
            self.presence.sweep()
            self.crier.gather(remarks)
            for notice in (each for each in remarks if not each.author):
                self.server.tables.tell_all(Notice(notice.text))
        except Exception:
            _log.exception("Could not bring the lobby up to date")

    async def _carry_out(self, effect: Effect, subject: str) -> None:
        match effect:
            case "gone":
                await self._clear_away(int(subject))
            case "close":
                await self.server.tables.delete(subject)
                self.crier.change("tables")
            case "shelf":
                self.shelves.tidy(subject)
                self.crier.change("shelf")

    async def _review(self, member: int) -> None:
        """End the member's links whose session is over, and tell the others how the account now stands."""

        def look(sql: Sql, use: Use) -> tuple[Account, Entered]:
            return self.authenticate(sql, use.session), self.entered(sql, member)

        self.crier.change("people")
        for line, use in self.presence.lines(member).items():
            try:
                account, entered = await self.db.run(partial(look, use=use))
            except PotError as error:
                line.dismiss(Goodbye.FINAL, str(error))
                continue
            self.presence.rename(account)
            if line in self.crier:
                self.greet(line, entered)
        self.presence.prune(member)

    def greet(self, line: Line, entered: Entered) -> None:
        if not line.closed:
            self.crier.add(line, entered.chat[-1].number if entered.chat else 0)
            line.send(entered)

    async def _clear_away(self, member: int) -> None:
        await self.floor.flush()
        for table in await self.db.run(lambda sql: listings.tables_of(sql, member, "seated")):
            try:
                await self.floor.leave(member, table)
            except PotError as error:
                _log.warning("Could not take a member from table %s: %s", table, error)
        invitations = "DELETE FROM places WHERE account = ? AND place = 'invited'"
        await self.db.run(lambda sql: sql.execute(invitations, [member]).rowcount)
        self.crier.change("shelf")


def _strike_off(last: int, sql: Sql) -> None:
    sql.execute("DELETE FROM effects WHERE number <= ?", [last])
