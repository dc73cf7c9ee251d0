"""An invite: one string that says where a table is, and lets its bearer in."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from pot.errors import PotError

_VERSION = 1
_ENDPOINT = r"(?:\[[0-9a-f:.]+\]|[a-z0-9._-]+):\d{1,5}"
# Searched for, since people paste the words around an invite too.
_INVITE = re.compile(
    rf"pot{_VERSION}://({_ENDPOINT}(?:,{_ENDPOINT}){{0,15}})/(?:([0-9a-f]{{16}})/)?([0-9a-f]{{32}})"
)


class Endpoint(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Endpoint":
        host, _, port = text.rpartition(":")
        if not (host and port.isdecimal() and int(port) < 2**16):
            raise PotError(f"{text!r} is not an address: write HOST:PORT, such as 127.0.0.1:7654.")
        return cls(host.strip("[]"), int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Invite:
    endpoints: tuple[Endpoint, ...]
    """Ways to one server. A guest tries them all."""
    table: str
    """Empty in a server's own invite, whose bearer may open tables there."""
    secret: str

    @classmethod
    def parse(cls, text: str) -> "Invite":
        # Mail and chat break long lines, quote them and slip in unseen marks; phones capitalise.
        text = "".join(each for each in text.lower() if each.isprintable() and each not in " >")
        if found := _INVITE.search(text):
            return cls(tuple(map(Endpoint.parse, found[1].split(","))), found[2] or "", found[3])
        version = re.search(r"pot(\d{1,3})://", text)
        if not version:
            raise PotError(f"That is not an invite: an invite starts with pot{_VERSION}://")
        if int(version[1]) != _VERSION:
            raise PotError(
                "That invite comes from another version of POT. Update to the newest, and try again."
            )
        raise PotError("That invite is cut short or mistyped. Copy the whole of it again.")

    def __str__(self) -> str:
        path = f"{self.table}/{self.secret}" if self.table else self.secret
        return f"pot{_VERSION}://{','.join(map(str, self.endpoints))}/{path}"
