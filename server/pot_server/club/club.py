"""A running club: it answers at `/lobby`, keeps its tables, and carries out what its admins decide."""

import logging
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, get_args

from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.task import LoopingCall, deferLater

from pot.errors import PotError
from pot.protocol import lobby
from pot.protocol.invite import Invite
from pot.protocol.lobby import Entered, Topic
from pot.protocol.lobby_rows import Remark
from pot.protocol.messages import Goodbye, Notice
from pot_server.club import accounts, attendance, chat, people
from pot_server.club.accounts import Account
from pot_server.club.admission import Admission
from pot_server.club.broadcast import TICK_SECONDS, Broadcaster
from pot_server.club.effects import Effects, waiting
from pot_server.club.guest_desk import GuestDesk
from pot_server.club.lobby_desk import LobbyDesk
from pot_server.club.news_items import Doubt, EffectDue, Invitation, Item, Spent, Stale, Throttled, Wrong
from pot_server.club.presence import Presence, Use
from pot_server.club.recovery import Recovery
from pot_server.club.schema import open_database
from pot_server.club.scorer import Scorer
from pot_server.club.shelf import Shelves
from pot_server.club.tables import ClubTables
from pot_server.club.throttles import RATES, Throttle
from pot_server.line import Line
from pot_server.news import News
from pot_server.owners import Unavailable
from pot_server.settings import Settings
from pot_server.sql import Away, Sql, SqlError

if TYPE_CHECKING:
    from pot_server.server import Server

ROUND_SECONDS = 0.5
_NAMED = 300
"""Members in one item of news."""
_DOUBTS = 200
"""Members whose links are looked at in one round."""
_RENEWALS = 200
"""Sessions in one round."""
_SEAT_SECONDS = 0.5
"""How long a list waits for a seat to be written."""

_log = logging.getLogger(__name__)


class Club:
    """Making one attaches it to the server, until the reactor stops."""

    def __init__(self, reactor: Any, server: "Server", settings: Settings) -> None:
        self.server = server
        self.settings = settings
        self.db = open_database(server.writer.store.path.parent, reactor, server.writer.store.db.url)
        if not self.db.url:
            self.db.now(attendance.begin_alone)
        self.admission = Admission(self)
        self.shelves = Shelves(self.db, server.tables, server.writer.store.zips, settings)
        self.broadcaster = Broadcaster()
        self.presence = Presence(self.db, partial(self.change, "people"))
        self.tables = ClubTables(self)
        self.scorer = Scorer(self)
        self.effects = Effects(self)
        self.recovery = Recovery(self)
        self._throttles = {name: Throttle(reactor.seconds, *rate) for name, rate in RATES.items()}
        self._warm = False
        self._said = self.db.now(chat.latest)
        self._changed: set[Topic] = set()
        self._doubted: set[int] = set()
        """Members whose links are to be looked at again."""
        self._used: set[str] = set()
        """Sessions to renew, which a job that only reads cannot do."""
        self.news: News[Item] = News(self.db, Item, self._hear, self._catch_up)
        self._loops = [
            LoopingCall(self.broadcaster.tick),
            LoopingCall(lambda: Deferred.fromCoroutine(tried(self._round()))),
        ]
        for loop, seconds in zip(self._loops, (TICK_SECONDS, ROUND_SECONDS), strict=True):
            loop.clock = reactor
            loop.start(seconds, now=False)
        reactor.addSystemEventTrigger("before", "shutdown", lambda: Deferred.fromCoroutine(self._stop()))
        server.club = self.tables
        server.routes[lobby.PATH] = lambda line: LobbyDesk(line, self)
        if settings.access == "guests":
            server.routes["/tables/([0-9a-f]{16})"] = lambda line, table: GuestDesk(line, table, self)

    def invite(self, secret: str) -> Invite:
        return Invite(self.server.endpoints, "", secret, "club")

    def warm_up(self) -> None:
        """Do what is slow the first time while a visitor types their name, so that no start waits for it."""
        if not self._warm:
            self._warm = True
            for work in self.admission.passwords.warm_up(), self.shelves.page(0, lobby.ListShelf()):
                Deferred.fromCoroutine(work).addErrback(lambda _: None)  # The visitor meets any fault.

    async def _stop(self) -> None:
        for loop in self._loops:
            loop.stop()
        self.news.stop()
        self.admission.passwords.stop()
        with suppress(SqlError):  # The next process to start sees to it.
            await self.tables.flush()
            await self._renew()
            await self.news.send()

    def authenticate(self, sql: Sql, session: str) -> Account:
        account = accounts.authenticate(sql, session)
        if account.role == "guest" and self.settings.access != "guests":
            raise PotError("This club no longer takes guests.")
        if accounts.needs_renewing(sql, session):
            self.db.reactor.callFromThread(self._used.add, session)
        return account

    async def _renew(self) -> None:
        if used := list(islice(self._used, _RENEWALS)):
            await self.db.run(partial(accounts.renew, sessions=used))
            self._used.difference_update(used)

    async def show_seats(self, tables: Iterable[str]) -> None:
        """So that a seat just taken is in the next list. If writing is held up, a `changed` follows later."""

        async def write() -> None:
            for table in tables:
                await self.tables.flush(table)
            await self.db.call(lambda: None)  # The round may be writing it.

        patience: Deferred[None] = deferLater(self.db.reactor, _SEAT_SECONDS)
        written = Deferred.fromCoroutine(tried(write()))
        await DeferredList([written, patience], fireOnOneCallback=True, consumeErrors=True)
        patience.cancel()

    def entered(self, sql: Sql, member: int) -> Entered:
        return Entered(self.admission.about, people.profile(sql, member, member), chat.since(sql))

    def tell(self, members: Iterable[int], topic: Topic) -> None:
        """At once, for those whom a change concerns."""
        concerned = tuple(members)
        for start in range(0, len(concerned), _NAMED):
            self.news.tell(Stale(topic, concerned[start : start + _NAMED]))

    def change(self, topic: Topic) -> None:
        """All who watch that list are told, however many changes a round brings, once."""
        self._changed.add(topic)

    def take(self, throttle: Throttled, key: int | str) -> bool:
        if allowed := self._throttles[throttle].allows(key):
            self.news.tell(Spent(throttle, key))
        return allowed

    def _hear(self, item: Item) -> None:
        match item:
            case Stale(topic, ()):
                self.broadcaster.change(topic)
            case Stale(topic, members):
                for member in members:
                    self.broadcaster.tell_now(self.presence.lines(member), topic)
            case Invitation(friend, message):
                for line in self.presence.lines(friend):
                    if line in self.broadcaster:
                        line.send(message)
            case Doubt(member):
                self._doubted.add(member)
                Deferred.fromCoroutine(tried(self._settle_doubts([member])))
            case EffectDue():
                self._stir()
            case Spent(throttle, key):
                self._throttles[throttle].spend(key)
            case Wrong(source, name):
                self.admission.guesses.wrong(source, name)

    def _stir(self) -> None:
        if not self.effects.queued:
            Deferred.fromCoroutine(tried(self.effects.act()))

    def _catch_up(self) -> None:
        """News may have been missed. Chat and effects are read from the database in any case."""

        async def doubt_all() -> None:
            await self.db.after_reads()  # For those who are just coming in.
            self._doubted.update(self.presence.members())

        Deferred.fromCoroutine(doubt_all())
        for topic in get_args(Topic):
            self.broadcaster.change(topic)

    async def _settle_doubts(self, members: list[int]) -> None:
        await self.db.after_reads()  # A link that was let in just before the change is known by then.
        for member in members:
            self._doubted.discard(member)
            try:
                await self.review(member)
            except SqlError:
                self._doubted.add(member)
                raise

    async def _round(self) -> None:
        def look(sql: Sql) -> tuple[bool, list[Remark]]:
            return bool(waiting(sql)), chat.since(sql, self._said, chat.KEPT)

        effects, remarks = await self.db.read(look)
        if remarks:
            self._said = remarks[-1].number
        for notice in (each for each in remarks if not each.author):
            self.server.tables.tell_all(Notice(notice.text))
        try:
            if effects:
                self._stir()
            if self._doubted:
                await self._settle_doubts(list(islice(self._doubted, _DOUBTS)))
            await self.recovery.run()
            await self.tables.flush()
            self.presence.sweep()
            await self.presence.write(self.server.tables.owners.id)
            await self._renew()
        finally:
            while self._changed:
                self.news.tell(Stale(self._changed.pop()))
            self.broadcaster.gather(remarks)

    async def review(self, member: int) -> None:
        """End the member's links whose session is over, and tell the others how the account now stands."""

        def look(sql: Sql, use: Use) -> tuple[Account, Entered]:
            return self.authenticate(sql, use.session), self.entered(sql, member)

        self.broadcaster.change("people")
        for line, use in self.presence.lines(member).items():
            try:
                account, entered = await self.db.read(partial(look, use=use))
            except PotError as error:
                line.dismiss(Goodbye.FINAL, str(error))
                continue
            self.presence.rename(account)
            if line in self.broadcaster:
                self.greet(line, entered)
        self.presence.prune(member)

    def greet(self, line: Line, entered: Entered) -> None:
        if not line.closed:
            self.broadcaster.add(line, entered.chat[-1].number if entered.chat else 0)
            line.send(entered)


async def tried(work: Awaitable[None]) -> None:
    """What fails is tried again in the next round."""
    try:
        await work
    except (Away, Unavailable):
        pass  # The log has that already.
    except Exception:
        _log.exception("Could not bring the lobby up to date")
