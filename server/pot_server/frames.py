"""Short cuts past `websockets` for the one frame that play is made of: a whole text message."""

from struct import Struct as Layout

from msgspec import Struct
from websockets.frames import apply_mask  # type: ignore[attr-defined]

from pot.protocol.messages import MAX_MESSAGE, encode

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_SHORT = [bytes([_WHOLE_TEXT, size]) for size in range(126)]
_MEDIUM, _LONG = Layout("!BBH").pack, Layout("!BBQ").pack


def framed(message: Struct) -> bytes:
    data = encode(message)
    size = len(data)
    if size < 126:
        return _SHORT[size] + data
    return (_MEDIUM(_WHOLE_TEXT, 126, size) if size < 1 << 16 else _LONG(_WHOLE_TEXT, 127, size)) + data


def first_frame(data: bytes | bytearray, start: int) -> tuple[int, bytes | None]:
    """Where the client's frame at `start` ends, or 0 if more must come; and its text, if whole and ASCII.

    A frame that is unmasked or too long ends with the data, so that `websockets` refuses it at once.
    """
    have = len(data)
    if have < start + 2:
        return 0, None
    if data[start + 1] < _MASKED:
        return have, None
    size, mask = data[start + 1] - _MASKED, start + 2
    if size >= 126:
        mask += 2 if size == 126 else 8
        if have < mask:
            return 0, None
        size = int.from_bytes(data[start + 2 : mask])
        if size > MAX_MESSAGE:
            return have, None
    end = mask + 4 + size
    if have < end:
        return 0, None
    if data[start] != _WHOLE_TEXT:
        return end, None
    text = apply_mask(data[mask + 4 : end], data[mask : mask + 4])
    return end, text if text.isascii() else None


def is_utf8(data: bytes | bytearray) -> bool:
    """RFC 6455 wants it of every text message, and `websockets` leaves that to us."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def count_frames(data: bytearray) -> int:
    count = end = 0
    while end := first_frame(data, end)[0]:
        count += 1
    return count
