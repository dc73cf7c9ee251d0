"""A server: its port, its tables and its guests."""

import logging
import re
from collections.abc import Callable, Sequence
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from ssl import SSLContext
from typing import TYPE_CHECKING, Any

from twisted.internet.protocol import Factory
from twisted.internet.task import LoopingCall

from pot.errors import PotError
from pot.protocol.invite import MAX_ENDPOINTS, Endpoint, Invite
from pot.protocol.messages import Goodbye
from pot_server.addresses import open_port, own_addresses, tidy
from pot_server.identity import Certificate, own_key
from pot_server.line import Desk, Line, Router, crowding
from pot_server.membership import Membership
from pot_server.opening_desk import OpeningDesk
from pot_server.owners import Owners
from pot_server.relay import Relay
from pot_server.store import Store
from pot_server.strangers import Strangers, room_for_links
from pot_server.table_desk import TableDesk
from pot_server.tables import Tables
from pot_server.writer import Writer

if TYPE_CHECKING:
    from pot_server.peering import Peering

SWEEP_SECONDS = 2

_log = logging.getLogger(__name__)


class Server(Factory):
    noisy = False

    def __init__(self, reactor: Any, folder: Path, database: str = "", peer: str = "") -> None:
        """With a `database` it may be one process of many, which reach it at `peer`."""
        self._reactor = reactor
        self.writer = Writer(reactor, Store(folder, database))
        self.club: Membership | None = None
        self.lines: set[Line] = set()
        self.lines_made = 0
        self.strangers = Strangers(reactor, room_for_links(bool(database)))
        try:
            self.key = own_key(self.writer.store.db)
            self._peering = self._join_peers(peer) if database else None
        except PotError:
            self.writer.stop()
            raise
        owners = self._peering.owners if self._peering else Owners(reactor.seconds())
        self.tables = Tables(reactor, self.writer, owners)
        self.routes: dict[str, Callable[..., Desk | tuple[HTTPStatus, str]]] = {
            "/tables": lambda line: OpeningDesk(line, self.tables, self.club),
            "/tables/([0-9a-f]{16})": lambda line, table: TableDesk(line, table, self.tables, self.club),
        }
        """By the pattern of a path. Each takes the line and the pattern's groups."""
        self.relay = Relay(reactor, self)
        owners.on_loss.append(self.relay.close)
        self.endpoints: tuple[Endpoint, ...] = ()
        """Where others can reach it."""
        self.port = 0
        """The one that it listens on, which behind a router or a proxy need not be its endpoints'."""
        self._port: Any = None
        self._certificate: Certificate | None = None
        self._plain = False
        self._sweeper = LoopingCall(self._sweep_on)
        self._sweeper.clock = reactor
        self._sweeper.start(SWEEP_SECONDS, now=False)

    def _join_peers(self, peer: str) -> "Peering":
        from pot_server.peering import Peering  # It loads PostgreSQL's driver.

        return Peering(self._reactor, self, self._route, peer)

    def buildProtocol(self, addr: object) -> Line:
        tls = None if self._plain else (self._certificate or self.key).context
        return self.line(getattr(addr, "host", ""), tls)

    def line(self, address: str, tls: SSLContext | None, route: Router | None = None) -> Line:
        route = route or (self._peering.route if self._peering else self._route)
        self.lines_made += 1
        return Line(self._reactor, route, self.lines, self.strangers, tidy(address), tls)

    def _route(self, line: Line, path: str) -> Desk | tuple[HTTPStatus, str]:
        for pattern, answer in self.routes.items():
            if found := re.fullmatch(pattern, path):
                return answer(line, *found.groups())
        return HTTPStatus.NOT_FOUND, "This is a POT server.\n"

    def invite(self, table: str = "") -> Invite:
        return Invite(self.endpoints, table, self.tables.secret(table))

    async def listen(
        self,
        endpoint: Endpoint,
        public: Sequence[Endpoint] = (),
        certificate: tuple[Path, Path] | None = None,
        plain: bool = False,
    ) -> None:
        """Listen here in place of any earlier address. Those who are connected stay.

        Invites name the `public` addresses, or else the certificate's hosts, or else the machine's own.
        `certificate` is the files of a chain and its key. `plain` leaves TLS to a proxy at `public`.
        """
        if plain and certificate:
            raise PotError("A plain server has no use for a certificate: give that to the proxy.")
        if plain and not public:
            raise PotError("A plain server needs a public address: that of the proxy which adds TLS.")
        if len(public) > MAX_ENDPOINTS:
            raise PotError(f"An invite holds {MAX_ENDPOINTS} public addresses at most.")
        real = Certificate(*certificate, self.key) if certificate else None
        if real and not (public or real.hosts):
            raise PotError("That certificate names no single host, so give the server's public address.")
        if self._port:
            await self._port.stopListening()
        self._certificate, self._plain = real, plain
        self._port = open_port(self._reactor, endpoint, self)
        bound = self._port.getHost()
        self.port, address = bound.port, ip_address(bound.host)
        own = own_addresses(address.version) if address.is_unspecified else [endpoint.host]
        ways = public or [Endpoint(host, self.port) for host in (real.hosts[:1] if real else own)]
        pin = "" if real or plain else self.key.pin
        self.endpoints = tuple(Endpoint(way.host.lower(), way.port, pin) for way in ways)

    def _sweep_on(self) -> None:
        try:
            self.sweep()
        except Exception:  # One error would end a LoopingCall for good.
            _log.exception("Could not sweep")

    def sweep(self) -> None:
        now = self._reactor.seconds()
        for line in list(self.lines):
            line.check(now)
        self.tables.sweep()
        self.writer.store.zips.crowding = crowding(self.lines)
        if self._certificate:
            self._certificate.refresh()

    async def stop(self) -> None:
        self._sweeper.stop()
        for pool in self.tables.pools:
            pool.stop()
        for port in self._port, self._peering and self._peering.port:
            if port and port.connected:
                await port.stopListening()
        for line in list(self.lines):
            line.dismiss(Goodbye.RETRY, "The server has stopped.")
        self.writer.stop()
        self.tables.owners.stop()  # Only now: the next owner must find the last moves.
