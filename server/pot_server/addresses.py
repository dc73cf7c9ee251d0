"""Addresses: those that a server listens on and offers, and those that its clients come from."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import ifaddr
from twisted.internet import tcp
from twisted.internet.error import CannotListenError

from pot.errors import PotError
from pot.protocol.invite import Endpoint

_OFFERED = {4: 5, 6: 3}
"""The most of each version in an invite. A machine collects temporary IPv6 addresses by the day."""
_FOR_CONTAINERS = ("docker", "br-", "veth", "virbr", "podman", "cni", "lxcbr", "lxdbr")


class _Port(tcp.Port):
    def createInternetSocket(self) -> socket.socket:
        made: socket.socket = super().createInternetSocket()  # type: ignore[no-untyped-call]
        if made.family == socket.AF_INET6:  # Systems differ on whether `::` takes IPv4 too.
            made.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        return made

    def doRead(self) -> None:
        self.numberAccepts = 4  # Twisted would take hundreds at a go, while every table waited.
        super().doRead()  # type: ignore[no-untyped-call]


def open_port(reactor: Any, endpoint: Endpoint, factory: Any) -> Any:
    """`::` is every address of both versions, or of IPv4 on a machine that has no other."""
    host = "0.0.0.0" if endpoint.host == "::" and not socket.has_dualstack_ipv6() else endpoint.host
    try:
        address = str(socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)[0][4][0])
        port: Any = _Port(endpoint.port, factory, 4096, address, reactor)
        port.startListening()
    except UnicodeError as error:
        raise PotError(f"Cannot listen on {endpoint}: that is no machine's name.") from error
    except (CannotListenError, OSError) as error:
        cause = error.socketError if isinstance(error, CannotListenError) else error
        raise PotError(f"Cannot listen on {endpoint}: {cause.strerror}.") from error
    return port


def own_addresses(version: int) -> list[str]:
    """This machine's LAN, VPN and global addresses up to that version, or else its loopback address."""
    found = dict.fromkeys(
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for card in ifaddr.get_adapters()
        if not card.nice_name.startswith(_FOR_CONTAINERS)
        for each in card.ips
    )
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: not each.is_global)
    offered = (
        [str(each) for each in usable if each.version == wanted <= version][:most]
        for wanted, most in _OFFERED.items()
    )
    return [each for some in offered for each in some] or ["127.0.0.1"]


def tidy(address: str) -> str:
    """An IP address as it is usually written, or nothing if it is none."""
    return str(_parsed(address) or "")


def network(address: str) -> str:
    """What counts as one address for a limit: every IPv6 subscriber has a whole /64."""
    parsed = _parsed(address)
    if isinstance(parsed, IPv6Address):
        return str(ip_network((parsed.packed, 64), strict=False))
    return str(parsed or "")


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(address.partition("%")[0].strip())
    except ValueError:
        return None
    return (isinstance(parsed, IPv6Address) and parsed.ipv4_mapped) or parsed
