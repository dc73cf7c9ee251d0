"""An invite: one string that says where a server is, how to know it, and lets its bearer in."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pot.errors import PotError

MAX_ENDPOINTS = 16
KEY = "[a-z2-7]{26}"
"""The pattern of a pinned key."""

_VERSION = 1
_USUAL_SECRET = 32
_HOST = r"(?:\[[0-9a-f:.]+\]|[a-z0-9._-]+)"
_SERVER = rf"({_HOST}:\d{{1,5}}(?:,{_HOST}(?::\d{{1,5}})?){{0,{MAX_ENDPOINTS - 1}}})/(?:({KEY})/)?"
# Searched for, since people paste the words around an invite too. That is also why a secret of any but the
# usual length says how long it is.
_INVITE = re.compile(
    rf"pot{_VERSION}://{_SERVER}(?:via/{_SERVER})?(?:([0-9a-f]{{16}}|club|relay)/)?(?:(\d\d)-)?([0-9a-f]+)"
)

Kind = Literal["table", "server", "club", "relay"]


class Endpoint(NamedTuple):
    host: str
    port: int
    key: str = ""
    """The pin of the server's public key. With none, its certificate must be one that the system trusts."""

    @classmethod
    def parse(cls, text: str) -> "Endpoint":
        host, _, port = text.rpartition(":")
        if not (host and port.isdecimal() and int(port) < 2**16):
            raise PotError(f"{text!r} is not an address: write HOST:PORT, such as 127.0.0.1:7654.")
        return cls(host.strip("[]"), int(port))

    @property
    def address(self) -> tuple[str, int]:
        return self.host, self.port

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Invite:
    endpoints: tuple[Endpoint, ...]
    """Ways to one server, and so with one key. A guest tries them all."""
    table: str
    """Empty in all but a table's invite."""
    secret: str = field(repr=False)
    kind: Kind = "server"
    """A server's own invite opens tables there. Whatever is given, it is "table" just when there is one."""
    relay: tuple[Endpoint, ...] = ()
    """Ways to a relay at which the server waits, for guests who cannot reach it."""

    def __post_init__(self) -> None:
        if self.table or self.kind == "table":
            object.__setattr__(self, "kind", "table" if self.table else "server")

    @classmethod
    def parse(cls, text: str) -> "Invite":
        # Mail and chat break long lines, quote them and slip in unseen marks; phones capitalise.
        text = "".join(each for each in text.lower() if each.isprintable() and each not in " >")
        if found := _INVITE.search(text):
            places, key, relay, relay_key, what, length, digits = found.groups("")
            size = int(length or _USUAL_SECRET)
            if _USUAL_SECRET <= size <= min(64, len(digits)) and (key or not relay):
                kind: Kind = "club" if what == "club" else "relay" if what == "relay" else "server"
                table = what if kind == "server" else ""
                return cls(_read(places, key), table, digits[:size], kind, _read(relay, relay_key))
        version = re.search(r"pot(\d{1,3})://", text)
        if not version:
            raise PotError(f"That is not an invite: an invite starts with pot{_VERSION}://")
        if int(version[1]) != _VERSION:
            raise PotError(
                "That invite comes from another version of POT. Update to the newest, and try again."
            )
        raise PotError("That invite is cut short or mistyped. Copy the whole of it again.")

    @property
    def key(self) -> str:
        """The server's pin, if it has one. It also names the server's place at a relay."""
        return self.endpoints[0].key

    def reached_as(self, other: "Invite") -> "Invite":
        """This invite, with the other's ways to the same server."""
        return replace(self, endpoints=other.endpoints, relay=other.relay)

    def __str__(self) -> str:
        via = ["via", *_written(self.relay)] if self.relay else []
        what = self.table or ("" if self.kind == "server" else self.kind)
        secret = self.secret if len(self.secret) == _USUAL_SECRET else f"{len(self.secret)}-{self.secret}"
        return f"pot{_VERSION}://" + "/".join(filter(None, [*_written(self.endpoints), *via, what, secret]))


def _written(endpoints: tuple[Endpoint, ...]) -> tuple[str, str]:
    """The addresses, of which each leaves out a port that is the same as the last; and the key."""
    ports = [None, *(each.port for each in endpoints)]
    places = (str(each).removesuffix(f":{last}") for each, last in zip(endpoints, ports, strict=False))
    return ",".join(places), endpoints[0].key


def _read(places: str, key: str) -> tuple[Endpoint, ...]:
    endpoints: list[Endpoint] = []
    for place in filter(None, places.split(",")):
        whole = f"{place}:{endpoints[-1].port}" if re.fullmatch(_HOST, place) else place
        endpoints.append(Endpoint.parse(whole)._replace(key=key))
    return tuple(endpoints)
