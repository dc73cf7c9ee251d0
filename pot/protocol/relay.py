"""What is said to a relay and by it. Once two ends are joined, it passes on their binary messages."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from pot.protocol.invite import Endpoint
from pot.protocol.messages import Message


class Claim(Message, frozen=True):
    """A host's greeting to `/relay`. Its place is the pin of `key`, which has signed `claim_words`."""

    version: int
    secret: str
    key: bytes
    signature: bytes


class Placed(Message, frozen=True):
    """Guests can now call. These are the host's quotas."""

    links: int
    kb_per_second: int
    mb_per_day: int


class Call(Message, frozen=True):
    """The greeting to `/relay/PLACE`: a guest's, or with a knock's ticket the host's."""

    version: int
    ticket: str = ""


class Knock(Message, frozen=True):
    """To the host: a guest is waiting."""

    ticket: Annotated[str, Meta(max_length=64)]
    address: Annotated[str, Meta(max_length=64)]


class Joined(Message, frozen=True):
    """To both ends of a call."""


class RelayState(Struct, frozen=True):
    """How a host stands with its relay. While `lost` it keeps trying; once `refused` it has given up."""

    state: Literal["unused", "connected", "lost", "refused"] = "unused"
    words: str = ""
    """For the host to read: the quotas, or what went wrong."""


def claim_words(relay: Endpoint) -> bytes:
    """They name the relay as TLS has proved it, so that it cannot use the claim at another."""
    return f"POT place at {relay.key or relay.host}".encode()


to_relay: json.Decoder[Claim | Call] = json.Decoder(Claim | Call)
from_relay: json.Decoder[Placed | Knock | Joined] = json.Decoder(Placed | Knock | Joined)
