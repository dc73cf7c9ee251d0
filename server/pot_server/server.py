"""A server: its port, its tables and its guests."""

import ipaddress
import re
import socket
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any

import ifaddr
from twisted.internet.error import CannotListenError
from twisted.internet.protocol import Factory
from twisted.internet.task import LoopingCall

from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.messages import Goodbye
from pot_server.guest import Guest
from pot_server.line import Desk, Line
from pot_server.membership import Membership
from pot_server.opener import Opener
from pot_server.store import Store
from pot_server.tables import Tables
from pot_server.writer import Writer

SWEEP_SECONDS = 2


class Server(Factory):
    noisy = False

    def __init__(self, reactor: Any, folder: Path) -> None:
        self._reactor = reactor
        self.writer = Writer(reactor, Store(folder))
        self.tables = Tables(reactor, self.writer)
        self.club: Membership | None = None
        self.lines: set[Line] = set()
        self.routes: dict[str, Callable[..., Desk | tuple[HTTPStatus, str]]] = {
            "/tables": lambda line: Opener(line, self.tables),
            "/tables/([0-9a-f]{16})": lambda line, table: Guest(line, table, self.tables, self.club),
        }
        """By the pattern of a path. Each takes the line and the pattern's groups."""
        self.endpoints: tuple[Endpoint, ...] = ()
        """Where others can reach it."""
        self._port: Any = None
        self._sweeper = LoopingCall(self.sweep)
        self._sweeper.clock = reactor
        self._sweeper.start(SWEEP_SECONDS, now=False)

    def buildProtocol(self, addr: object) -> Line:
        return Line(self._reactor, self._route, self.lines, getattr(addr, "host", ""))

    def _route(self, line: Line, path: str) -> Desk | tuple[HTTPStatus, str]:
        for pattern, answer in self.routes.items():
            if found := re.fullmatch(pattern, path):
                return answer(line, *found.groups())
        return HTTPStatus.NOT_FOUND, "This is a POT server.\n"

    def invite(self, table: str = "") -> Invite:
        return Invite(self.endpoints, table, self.tables.secret(table))

    async def listen(self, endpoint: Endpoint) -> None:
        """Listen here in place of any earlier address. Those who are connected stay."""
        if self._port:
            await self._port.stopListening()
        try:
            address = str(socket.getaddrinfo(endpoint.host, None, type=socket.SOCK_STREAM)[0][4][0])
            self._port = self._reactor.listenTCP(endpoint.port, self, backlog=1024, interface=address)
        except UnicodeError as error:
            raise PotError(f"Cannot listen on {endpoint}: that is no machine's name.") from error
        except (CannotListenError, OSError) as error:
            cause = error.socketError if isinstance(error, CannotListenError) else error
            raise PotError(f"Cannot listen on {endpoint}: {cause.strerror}.") from error
        listening = ipaddress.ip_address(address)
        hosts = _own_addresses(listening.version) if listening.is_unspecified else [endpoint.host]
        self.endpoints = tuple(Endpoint(host, self._port.getHost().port) for host in hosts)

    def sweep(self) -> None:
        now = self._reactor.seconds()
        for line in list(self.lines):
            line.check(now)
        self.tables.sweep()

    async def stop(self) -> None:
        self._sweeper.stop()
        if self._port and self._port.connected:
            await self._port.stopListening()
        for line in list(self.lines):
            line.dismiss(Goodbye.RETRY, "The server has stopped.")
        self.writer.stop()


def _own_addresses(version: int) -> list[str]:
    """This machine's addresses on its networks, or else its loopback address."""
    found = (
        each.ip if isinstance(each.ip, str) else each.ip[0]
        for card in ifaddr.get_adapters()
        for each in card.ips
    )
    addresses = [address for address in map(ipaddress.ip_address, found) if address.version == version]
    usable = [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]
    return usable[:8] or ["127.0.0.1" if version == 4 else "::1"]
