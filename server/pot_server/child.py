"""The server as the child of a player who hosts. `pot.client.hosting` is the parent's side.

Each line of input is an order: `others`, `relay INVITE`, or `relay` to leave it. Each is answered by a line
with the server's invite, or the reason for none. A line in braces, at any time, is the relay's state.
"""

import os
import sys
from dataclasses import replace
from io import FileIO
from threading import Thread
from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred

from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.messages import encode
from pot.protocol.relay import RelayState
from pot_server.server import Server

if TYPE_CHECKING:
    from pot_server.relay_client import RelayClient


class Child:
    def __init__(self, reactor: Any, server: Server) -> None:
        self._reactor = reactor
        self._server = server
        self._relay_client: RelayClient | None = None
        print(server.invite(), flush=True)
        Thread(target=self._listen_to_parent, args=[_take_input()], daemon=True).start()

    def _listen_to_parent(self, orders: FileIO) -> None:
        """The end of input stops the server. A thread can wait for it on any system."""
        with orders:
            for order in orders:
                self._reactor.callFromThread(Deferred.fromCoroutine, self._obey(*order.decode().split()))
        self._reactor.callFromThread(self._reactor.stop)

    async def _obey(self, order: str, relay: str = "") -> None:
        try:
            answer = await (self._let_others_in() if order == "others" else self._use_relay(relay))
        except PotError as error:
            print(" ".join(str(error).split()), flush=True)
        else:
            print(answer, flush=True)

    async def _let_others_in(self) -> Invite:
        server = self._server
        try:
            await server.listen(Endpoint("::", server.port))
        except PotError:
            await server.listen(Endpoint("127.0.0.1", server.port))
            raise
        return server.invite()

    async def _use_relay(self, text: str) -> Invite:
        """Answers after the first try. It goes on trying whatever came of it."""
        if self._relay_client:
            self._relay_client.leave()
            self._relay_client = None
        if not text:
            return self._server.invite()
        from pot_server.relay_client import RelayClient  # It loads the client, which most tables do without.

        relay = Invite.parse(text)
        first: Deferred[RelayState] = Deferred()

        def tell(state: RelayState) -> None:
            print(encode(state).decode(), flush=True)
            if not first.called:
                first.callback(state)

        self._relay_client = RelayClient(self._reactor, self._server, relay, tell)
        if (state := await first).state != "connected":
            raise PotError(f"Cannot use the relay. {state.words}")
        return replace(self._server.invite(), relay=relay.endpoints)


def _take_input() -> FileIO:
    """Leave an empty one in its place: on Windows, loading numpy hangs while a thread waits on stdin."""
    # Unbuffered, since Python cannot end while a thread holds a buffer's lock.
    orders = FileIO(os.dup(sys.stdin.fileno()))
    with FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return orders
