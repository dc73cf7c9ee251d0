"""Who can reach a table by an invite, in plain words."""

from collections import defaultdict
from ipaddress import ip_address, ip_network

import ifaddr

from pot.protocol.invite import Endpoint, Invite

HERE = "Only this computer"
_NETWORK = "Anyone on your network"
_VPN = "Anyone on your VPN"
_IPV6 = "Anyone with IPv6, if your router's firewall lets them in"
_ANYONE = "Anyone on the internet, if the port is open to it"

_SHARED = ip_network("100.64.0.0/10")
"""Tailscale and its like give out these."""
_TUNNELS = ("tun", "tap", "utun", "wg", "zt", "ppp", "ham")
_MAKES = ("vpn", "tailscale", "wireguard", "zerotier", "hamachi")


def reach(invite: Invite, opened: Endpoint | None = None) -> list[tuple[str, str]]:
    """Pairs of who, and by what addresses. `opened` is where the router says that it lets people in."""
    tunnels = _tunnels()
    ways = defaultdict(list)
    for endpoint in invite.endpoints:
        is_opened = opened and endpoint.address == opened.address
        who = (
            "Anyone, through the port that your router opened" if is_opened else _who(endpoint.host, tunnels)
        )
        ways[who].append(str(endpoint))
    if invite.relay:
        near = all(_who(each.host, tunnels) in (HERE, _NETWORK, _VPN) for each in invite.relay)
        whom = "Anyone on the relay's network" if near else "Anyone"
        ways[f"{whom}, through the relay"] = [str(invite.relay[0])]
    if len(ways) > 1:
        ways.pop(HERE, None)
    return [(who, ", ".join(addresses)) for who, addresses in ways.items()]


def _who(host: str, tunnels: set[str]) -> str:
    try:
        address = ip_address(host)
    except ValueError:
        local = "." not in host or host.endswith((".local", ".lan"))
        return HERE if host == "localhost" else _NETWORK if local else _ANYONE
    if address.is_loopback:
        return HERE
    if host in tunnels or address in _SHARED:
        return _VPN
    if not address.is_global:
        return _NETWORK
    return _IPV6 if address.version == 6 else _ANYONE


def _tunnels() -> set[str]:
    """This machine's addresses on VPNs, as far as its adapters' names tell."""
    return {
        each.ip if isinstance(each.ip, str) else each.ip[0]
        for adapter in ifaddr.get_adapters()
        if (name := adapter.nice_name.lower()).startswith(_TUNNELS) or any(make in name for make in _MAKES)
        for each in adapter.ips
    }
