"""Answers seeks in replays: one at a time for the whole server, off the reactor, with a rest after each."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import msgpack
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pot.engine.consent import Consent
from pot.engine.journal import Entry, Snapshot
from pot.engine.replay import scene, stretch
from pot.engine.sitting import Sitting
from pot.model.game import Game
from pot.protocol.messages import Past
from pot_server.client import Client
from pot_server.frames import framed
from pot_server.revisions import Revisions
from pot_server.room import Room
from pot_server.writer import Writer

REST_SECONDS = 0.02
"""The least rest. It is as long as the seek took, so that replays get at most half of a core."""

_log = logging.getLogger(__name__)
_entry = msgpack.Decoder(Entry).decode


class Replays:
    def __init__(
        self, reactor: Any, writer: Writer, revisions: Revisions, in_thread: Callable[..., Deferred[bytes]]
    ) -> None:
        self._in_thread = in_thread
        self._revisions = revisions
        self._reactor = reactor
        self._writer = writer
        self._wanted: dict[Client, tuple[Room, int]] = {}
        """Each client's latest wish, in the order of their turns."""
        self._busy = False

    def seek(self, room: Room, client: Client, step: int) -> None:
        self._wanted[client] = room, step
        if not self._busy:
            self._busy = True
            Deferred.fromCoroutine(self._work())

    async def _work(self) -> None:
        while self._wanted:
            started = self._reactor.seconds()
            client = next(iter(self._wanted))
            room, step = self._wanted.pop(client)
            if room.clients.get(client.player) is not client:
                continue
            if client.lagging:
                self._wanted[client] = room, step
            else:
                await self._answer(room, client, step)
            await deferLater(self._reactor, min(5, max(REST_SECONDS, self._reactor.seconds() - started)))
        self._busy = False

    async def _answer(self, room: Room, client: Client, step: int) -> None:
        sitting = room.sitting
        steps, token = sitting.steps, sitting.players.by_number[client.player].token
        step = min(step, steps)
        first, last = stretch(sitting.marks, step, room.on_disk)
        opened = sitting.votes.opened
        try:
            work = partial(past, await self._revisions.game_at(room, first), step, steps, token, opened)
            rows = await self._writer.call(partial(self._writer.store.stretch, room.number, first, last))
            data = await self._in_thread(work, *rows)
        except Exception:
            _log.exception("Could not read step %d of a replay", step)
            data = framed(Past(step, steps))
        if not room.dropped:
            room.send(client, data)


def past(
    game: Game,
    step: int,
    steps: int,
    token: str,
    opened: Consent | None,
    snapshot: bytes,
    entries: list[bytes],
) -> bytes:
    """The framed answer to a seek. A replay decides nothing, so it is given no key."""
    sitting = Sitting(game, b"", msgpack.decode(snapshot, type=Snapshot))
    found = scene(sitting, map(_entry, entries), step, token, opened)
    revision = sitting.editions[-1].package if sitting.editions else ""
    return framed(
        Past(
            found.step, steps, found.view, found.seats, found.time, opened.step if opened else None, revision
        )
    )
