"""A home server's place at a relay. It comes back by itself, and lets in each guest who knocks."""

from collections.abc import Callable
from contextlib import suppress
from random import uniform
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import deferLater

from pot.client.tunnel import Tunnel
from pot.client.wire import Lost, call, dial
from pot.protocol import messages
from pot.protocol.invite import Invite
from pot.protocol.relay import Claim, Knock, Placed, RelayState, claim_words, from_relay
from pot_server.server import Server

MAX_WAIT = 15
MAX_CALLS = 200
"""Whatever the relay's own quota, it cannot use up this machine's descriptors."""


class RelayClient:
    def __init__(
        self, reactor: Any, server: Server, relay: Invite, tell: Callable[[RelayState], None]
    ) -> None:
        self._reactor = reactor
        self._server = server
        self._relay = relay
        self._tell = tell
        self._failures = 0
        self._answering = 0
        self._left = False
        self._staying = Deferred.fromCoroutine(self._stay())

    def leave(self) -> None:
        """Those who came through the relay stay."""
        self._left = True
        self._staying.cancel()

    async def _stay(self) -> None:
        with suppress(CancelledError):
            while True:
                try:
                    await self._wait_for_guests()
                except Lost as error:
                    if self._left:
                        return
                    self._tell(RelayState("refused" if error.final else "lost", str(error)))
                    if error.final:
                        return
                await deferLater(self._reactor, min(MAX_WAIT, 0.2 * 2**self._failures) * uniform(0.5, 1))
                self._failures = min(self._failures + 1, 10)

    async def _wait_for_guests(self) -> None:
        key = self._server.key
        wire = await dial(self._reactor, self._relay, "/relay", from_relay)
        try:
            wire.send(
                Claim(messages.VERSION, self._relay.secret, key.public, key.sign(claim_words(wire.endpoint)))
            )
            while True:
                match await wire.receive():
                    case Placed(links, speed, daily):
                        self._failures = 0
                        words = f"{links} links, {speed} kB a second and {daily} MB a day"
                        self._tell(RelayState("connected", f"The relay carries up to {words}."))
                    case Knock() as knock:
                        Deferred.fromCoroutine(self._answer(knock))
        finally:
            wire.close()

    async def _answer(self, knock: Knock) -> None:
        server = self._server
        if self._answering + len(server.lines) >= MAX_CALLS:
            return
        self._answering += 1
        try:
            wire = await call(self._reactor, self._relay.endpoints, server.key.pin, knock.ticket)
            Tunnel(wire, server.line(knock.address, server.key.context))
        except Lost:
            pass  # The relay tells the guest, who tries again.
        finally:
            self._answering -= 1
