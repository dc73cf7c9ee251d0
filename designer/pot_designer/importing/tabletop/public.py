"""Downloads for a stranger's file, which must not reach into the user's own machine or network."""

import socket
import urllib.request as web
from http.client import HTTPException, HTTPResponse
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any
from urllib.error import HTTPError

from pot.package import PackageError
from pot.package.download import Timely, fetch
from pot.package.faults import BadFile

_UNICAST = IPv6Network("2000::/3")
_TRANSLATED = IPv6Network("64:ff9b::/96")


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        # These forms carry an IPv4 address, and that is where they lead.
        inner = IPv4Address(ip.packed[-4:]) if ip in _TRANSLATED else ip.ipv4_mapped or ip.sixtofour
        return is_public(str(inner)) if inner else ip in _UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast


def download_public(url: str) -> bytes:
    """Raises BadFile."""
    try:
        # A proxy would look the name up itself, where the answer cannot be checked.
        return fetch(url, web.ProxyHandler({}), _PublicHandler())
    except HTTPError as error:
        error.close()
        raise BadFile(f"could not be downloaded: the server says {error.code}") from error
    except PackageError as error:
        raise BadFile(f"could not be downloaded ({error.faults[0].message})") from error
    except (OSError, HTTPException, ValueError) as error:
        raise BadFile("could not be downloaded") from error


class _PublicHandler(Timely):
    """Every connection is made here, a redirect's too."""

    def do_open(self, http_class: Any, req: web.Request, **options: Any) -> HTTPResponse:
        def connection(*args: Any, **more: Any) -> Any:
            made = http_class(*args, **more)
            made._create_connection = _connect
            return made

        return super().do_open(connection, req, **options)


def _connect(target: tuple[str, int], timeout: float, _source: object) -> socket.socket:
    """To the very address that was checked: a name may give another when it is asked again."""
    failure: Exception = BadFile("is at a private address, which a file may not reach (try --art)")
    for *_, address in socket.getaddrinfo(*target, type=socket.SOCK_STREAM)[:8]:
        if is_public(str(address[0])):
            try:
                return socket.create_connection((str(address[0]), target[1]), timeout)
            except OSError as error:
                failure = error
    raise failure
