"""Reads what clients send, and puts its faults in words."""

from typing import TypeVar

from msgspec import DecodeError, json

from pot.errors import PotError
from pot.protocol import messages
from pot.protocol.messages import Asked, Greeting

T = TypeVar("T")

MALFORMED = DecodeError, UnicodeError, RecursionError


def why_malformed(data: bytes | bytearray, error: Exception) -> tuple[int, str]:
    """The number of a faulty request, and words to refuse it with. Raises PotError if it has none."""
    try:
        return json.decode(data, type=Asked).seq, f"Malformed request: {error}"[:300]
    except MALFORMED:
        raise PotError(f"Malformed message: {error}") from error


def read_greeting(data: bytes | bytearray, decoder: "json.Decoder[T]") -> T:
    """Raises PotError for another version of the protocol, or a malformed message."""
    try:
        version = json.decode(data, type=Greeting).version
        if version != messages.VERSION:
            older = "your POT" if version < messages.VERSION else "the server"
            raise PotError(f"The server speaks protocol {messages.VERSION}, not {version}: update {older}.")
        return decoder.decode(data)
    except MALFORMED as error:
        raise PotError(f"Malformed greeting: {error}") from error
