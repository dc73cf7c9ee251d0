"""What the tests of the three tabletops' readers share."""

import json
import struct
import zlib
from collections import Counter
from zipfile import ZIP_DEFLATED, ZipFile

from pot_designer.importing.imported import Choices


def png(width=4, height=4):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


def zipped(path, members):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return path


def brought(reader, path, folder, **choices):
    """What was read, and the game in the package that was written from it."""
    imported = reader.read(path, Choices(**choices))
    return imported, imported.write(folder / "made").game()


def accounted(imported):
    """The report's counts by sort of object, whether or not they came across."""
    counts = Counter()
    for what, count in (imported.came + imported.left).items():
        counts[what.partition(":")[0]] += count
    return counts


def names(game, place):
    return [game.kinds[start.kind].name for start in game.starts if start.place == place]


def showing(game, start):
    return game.kinds[start.kind].faces[start.side]
