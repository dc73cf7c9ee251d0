"""The port at which a server's processes pass links on to one another. It speaks only TLS."""

import hmac
import re
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from twisted.internet.protocol import Factory

from pot.errors import PotError
from pot.protocol.invite import Endpoint
from pot_server.addresses import open_port, tidy
from pot_server.forwarding import DESERTED, ForwardingDesk
from pot_server.lease import own_host
from pot_server.line import Desk, Line, Router
from pot_server.peers import Peers

if TYPE_CHECKING:
    from pot_server.server import Server

_EVERYWHERE = "0.0.0.0", "::"


class Peering(Factory):
    """A peer asks for `/SECRET/ADDRESS/PATH`, and by the secret vouches for its client's address."""

    noisy = False

    def __init__(self, reactor: Any, server: "Server", route: Router, peer: str) -> None:
        """With no `peer`, it takes a free port, on the address by which the database is reached."""
        self._server = server
        self._route = route
        self._secret = server.key.derive("peers")
        store = server.writer.store
        host = own_host(store.db.url)
        wanted = Endpoint.parse(peer) if peer else Endpoint(host, 0)
        try:
            self.port = open_port(reactor, wanted, self)
        except PotError as error:
            raise PotError(f"--peer: {error}") from error
        self.address = Endpoint(
            host if wanted.host in _EVERYWHERE else wanted.host, self.port.getHost().port, server.key.pin
        )
        try:
            self.owners = Peers(reactor, store, self.address)
        except BaseException:
            self.port.stopListening()
            raise

    def buildProtocol(self, addr: object) -> Line:
        return self._server.line(getattr(addr, "host", ""), self._server.key.context, self._from_peer)

    def route(self, line: Line, path: str) -> Desk | tuple[HTTPStatus, str]:
        """For a link that comes from a client."""
        return self._forwarded(line, path, f"/{self._secret}/{line.address}{path}")

    def _from_peer(self, line: Line, path: str) -> Desk | tuple[HTTPStatus, str]:
        found = re.fullmatch("/([^/]*)/([^/]*)(/.*)", path)
        if not (found and hmac.compare_digest(found[1].encode(errors="replace"), self._secret.encode())):
            return HTTPStatus.NOT_FOUND, "This port is for the server's own processes.\n"
        tables, table = self._server.tables, found[3].removeprefix("/tables/")
        if (room := tables.rooms.get(table)) and room.idle:
            # As after the lobby has opened it. Else all its links would take the long way.
            tables.let_go(table)
            return DESERTED, "Take it.\n"
        line.come_from(tidy(found[2]))
        return self._forwarded(line, found[3], None)

    def _forwarded(self, line: Line, path: str, onward: str | None) -> Desk | tuple[HTTPStatus, str]:
        if isinstance(desk := self._route(line, path), tuple):
            return desk
        if path.startswith("/relay") and self._server.relay.quotas:
            return ForwardingDesk(line, desk, self.owners.way_to_relay, onward)
        if (table := path.removeprefix("/tables/")) != path:
            return ForwardingDesk(line, desk, partial(self._way_to, table), onward)
        return desk

    async def _way_to(self, table: str) -> Endpoint | None:
        room = self._server.tables.rooms.get(table)
        return None if room and not room.dropped else await self.owners.way_to(table)
