"""The scales at which faces are drawn, and the pictures that have been drawn at them."""

from collections import OrderedDict
from collections.abc import Mapping
from math import ceil, floor, log2

from PySide6.QtGui import QImage, QPixmap

from pot.model.face import Face
from pot.table.looks import Look, stand_in

_STEPS = 4
"""Levels to each doubling of the scale."""
_MAX_PIXELS = 2400**2
_CACHE_BYTES = 48 << 20


def level_for(scale: float) -> int:
    """The lowest whole level that has at least this many pixels to the millimetre."""
    return ceil(exact_level(scale) - 0.05)


def exact_level(scale: float) -> float:
    """Art at the screen's own scale is only copied, which is sharper than scaling and five times as quick."""
    return round(log2(scale) * _STEPS, 12)  # So that a zoom in and out again finds the same pictures.


def scale_of(level: float) -> float:
    return float(2 ** (level / _STEPS))


def top_level(face: Face) -> int:
    """The highest level at which a face is drawn whole."""
    return floor(log2(_MAX_PIXELS / (face.width * face.height)) / 2 * _STEPS)


class Cache:
    """Pictures by look and level. Those that were used longest ago make room for new ones."""

    def __init__(self) -> None:
        self._pictures: OrderedDict[tuple[Look, float], QPixmap] = OrderedDict()
        self._bytes = 0
        self._latest: dict[tuple[int, object], tuple[Look, float]] = {}
        """For each face and its marks, a picture that can stand in for it."""
        self._stand_ins: dict[object, tuple[QPixmap, float]] = {}

    @property
    def faces(self) -> set[int]:
        return {look.face for look, _ in self._pictures}

    def get(self, wanted: tuple[Look, float]) -> QPixmap | None:
        if (pixmap := self._pictures.get(wanted)) is not None:
            self._pictures.move_to_end(wanted)
        return pixmap

    def keep(self, look: Look, level: float, image: QImage) -> QPixmap:
        self._bytes += image.sizeInBytes() if (look, level) not in self._pictures else 0
        pixmap = self._pictures[look, level] = QPixmap.fromImage(image)
        self._latest[look[:2]] = look, level
        while self._bytes > _CACHE_BYTES and len(self._pictures) > 1:
            self._bytes -= _size(self._pictures.popitem(last=False)[1])
        return pixmap

    def nearest(self, look: Look, face: Face) -> tuple[QPixmap, float]:
        """The best likeness that is ready, and its scale."""
        if (near := self._latest.get(look[:2])) and near in self._pictures:
            return self._pictures[near], scale_of(near[1])
        if (shape := (face.width, face.height, face.outline, face.corner)) not in self._stand_ins:
            image, scale = stand_in(face)
            self._stand_ins[shape] = QPixmap.fromImage(image), scale
        return self._stand_ins[shape]

    def renumber(self, faces: Mapping[int, int]) -> None:
        """Keep the pictures of these faces alone, under their new numbers."""
        self._pictures = OrderedDict(
            ((look._replace(face=faces[look.face]), level), pixmap)
            for (look, level), pixmap in self._pictures.items()
            if look.face in faces
        )
        self._latest = {look[:2]: (look, level) for look, level in self._pictures}
        self._bytes = sum(map(_size, self._pictures.values()))


def _size(pixmap: QPixmap) -> int:
    return 4 * pixmap.width() * pixmap.height()
