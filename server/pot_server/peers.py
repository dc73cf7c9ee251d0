"""Ownership among many processes. A table's row names its owner, who counts only while its lease lasts."""

import logging
from collections.abc import Mapping
from functools import partial
from typing import Any
from zlib import crc32

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.internet.threads import deferToThreadPool

from pot.errors import PotError
from pot.protocol.invite import Endpoint
from pot_server.lease import AWAY, PROCESS, RELAY, TERMS, Lease
from pot_server.owners import Elsewhere, Owners, Unavailable
from pot_server.store import Store

BEAT_SECONDS = 0.5
_LONGEST_NAME = 63
"""Of a session at PostgreSQL."""
_HOLDERS = """
    SELECT objid::int, application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND datname = current_database() AND objsubid = 2 AND classid =
"""

_log = logging.getLogger(__name__)


class Peers(Owners):
    def __init__(self, reactor: Any, store: Store, address: Endpoint) -> None:
        """`address` is where the others pass links on to this one. Its key is theirs too."""
        super().__init__(reactor.seconds())
        if len(str(address)) > _LONGEST_NAME:
            raise PotError(f"--peer: an address may have {_LONGEST_NAME} characters at most.")
        self._reactor = reactor
        self._store = store
        self._pin = address.key
        self._new_lease = partial(Lease, reactor, store.db.url, str(address), self._lose)
        self._lease: Lease | None = None
        self._dead = {0}
        self._terms = ""
        """The locks by which each lease shows the others how this process is set up."""
        self._failure = ""
        """Why the last try for a new lease failed."""
        self._take(self._new_lease())
        self._heart = LoopingCall(lambda: Deferred.fromCoroutine(self._beat()))
        self._heart.clock = reactor
        self._heart.start(BEAT_SECONDS, now=False)

    async def alive(self) -> set[int]:
        return set(await self._holders(PROCESS))

    async def differing(self, terms: Mapping[str, object]) -> list[str]:
        kinds = dict(enumerate(terms, TERMS))
        values = {kind: crc32(repr(terms[name]).encode()) >> 1 for kind, name in kinds.items()}
        self._terms = ", ".join(f"pg_advisory_lock_shared({kind}, {each})" for kind, each in values.items())
        await self._held().ask(f"SELECT {self._terms}")
        return [name for kind, name in kinds.items() if len(await self._holders(kind)) > 1]

    async def claim(self, table: str) -> bool:
        id, store = self._held().id, self._store
        was = await store.db.call(partial(store.owner_of, table)) or 0
        if await self._way_to(was):
            raise Elsewhere
        claimed = await store.db.call(partial(store.claim, table, was))
        if not claimed and await store.db.call(partial(store.owner_of, table)) is not None:
            raise Elsewhere
        self.confirm(id)
        return bool(was)

    def release(self, table: str) -> None:
        # If this fails, the table stays ours, and is loaded again for whoever is passed on to us.
        self._store.db.call(partial(self._store.release, table)).addErrback(lambda _: None)

    def confirm(self, id: int) -> None:
        if self._held().id != id:
            raise Unavailable(AWAY)

    async def way_to(self, table: str) -> Endpoint | None:
        self._held()
        owner = await self._store.db.call(partial(self._store.owner_of, table))
        return await self._way_to(owner or 0)

    async def way_to_relay(self) -> Endpoint | None:
        [(ours,)] = await self._held().ask(f"SELECT pg_try_advisory_lock({RELAY}, 0)")
        if ours:
            return None
        if not (address := (await self._holders(RELAY)).get(0)):
            raise Elsewhere
        return self._endpoint(address)

    def stop(self) -> None:
        self._heart.stop()
        if self._lease:
            self._lease.end()

    async def _way_to(self, owner: int) -> Endpoint | None:
        """An owner had its lease before its table, so one that is not among the living now never will be."""
        if owner == self.id or owner in self._dead:
            return None
        if not (address := (await self._holders(PROCESS)).get(owner)):
            self._dead.add(owner)
            return None
        return self._endpoint(address)

    def _endpoint(self, address: str) -> Endpoint:
        return Endpoint.parse(address)._replace(key=self._pin)

    async def _holders(self, kind: int) -> dict[int, str]:
        """The address of the process that holds each lock of a kind."""
        return dict(await self._held().ask(f"{_HOLDERS} {kind}"))

    def _held(self) -> Lease:
        if not self._lease or self._lease.lapsed:
            raise Unavailable(AWAY)
        return self._lease

    async def _beat(self) -> None:
        if self._lease:
            self._lease.beat()
        if self._lease:
            return
        try:
            lease = await deferToThreadPool(self._reactor, self._reactor.getThreadPool(), self._new_lease)
        except PotError as error:
            if self._failure != (failure := str(error)):
                self._failure = failure
                _log.warning("%s", failure)
            return
        if self._heart.running:
            self._take(lease)
            lease.ask(f"SELECT {self._terms}").addErrback(lambda _: None)
            _log.info("The database is back")
        else:
            lease.end()

    def _take(self, lease: Lease) -> None:
        self._lease, self.trouble, self.since = lease, "", self._reactor.seconds()
        self.id = self._store.owner = lease.id
        self._failure = ""

    def _lose(self, lease: Lease, cause: str) -> None:
        if lease is self._lease:
            self._lease, self.id, self.trouble = None, 0, "the database cannot be reached"
            if cause:
                _log.warning("Lost the session at the database, and with it every table: %s", cause)
            for call in self.on_loss:
                call()
