"""The size of a raster image, from its header alone: decoding it is what has to be guarded."""

import struct

from pot.package.faults import BadFile, Undrawable
from pot.package.limits import MAX_PIXELS, MAX_PIXELS_ACROSS, MAX_SCANS

_PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SEGMENTS = {0xC4, 0xCC, 0xDB, 0xDD, 0xFE, *range(0xE0, 0xF0)}

_Header = tuple[int, int, str]
"""The width, the height, and what makes it take twice the memory to decode, if anything does."""


def pixels(data: bytes, suffix: str) -> int:
    """Raises BadFile if the image is too large, or is not what its name says."""
    try:
        header = _png(data) if suffix == "png" else _jpeg(data)
    except struct.error:
        header = None
    if header is None or 0 in header[:2]:
        raise BadFile(f"is not a {'PNG' if suffix == 'png' else 'JPEG'} image, whatever its name says")
    width, height, costly = header
    most = MAX_PIXELS // 2 if costly else MAX_PIXELS
    if width * height > most or max(width, height) > MAX_PIXELS_ACROSS:
        raise BadFile(
            f"is {width:,} x {height:,} pixels; "
            f"the most is {most:,}{costly}, and {MAX_PIXELS_ACROSS:,} across"
        )
    # A video that a phone has added to its photograph holds the same two bytes, once in 65,536.
    if suffix != "png" and data.count(b"\xff\xda") > MAX_SCANS + len(data) // 30_000:
        why = f"is drawn in more than {MAX_SCANS} scans; save it again as an ordinary JPEG"
        raise Undrawable(why, width * height)
    return width * height


def _png(data: bytes) -> _Header | None:
    width, height, depth = struct.unpack_from(">IIB", data, len(_PNG))
    return (width, height, " at 16 bits a channel" if depth > 8 else "") if data.startswith(_PNG) else None


def _jpeg(data: bytes) -> _Header | None:
    if not data.startswith(b"\xff\xd8"):
        return None
    at = 2
    for _ in range(1000):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead == 0xFF and marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return width, height, " for a progressive JPEG" if marker & 3 == 2 else ""
        # Anything else might be skipped differently by the decoder, which would then find another size.
        if lead != 0xFF or not (marker == 0xFF or marker in _JPEG_SEGMENTS):
            break
        at += 1 if marker == 0xFF else 2 + length
    return None
