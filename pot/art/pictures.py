"""A package's image files, decoded when first needed and kept within a bound on memory."""

from collections import OrderedDict
from collections.abc import Container, Mapping
from math import inf
from threading import Lock

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from pot.art.drawings import Drawing
from pot.art.levels import DAMAGE
from pot.art.proving import PROVER
from pot.art.rasters import HugeRaster, Raster
from pot.model.face import Picture
from pot.package.images import pixels

MEMORY = 48_000_000
"""Bytes."""
HUGE = 10_000_000
"""An image of more pixels is cut into levels."""

_Decoded = Drawing | Raster | HugeRaster
# One for the process: a second painter waits and then finds the levels, and never decodes alongside.
_cutting = Lock()


class Pictures:
    def __init__(
        self, files: Mapping[str, bytes], memory: int = MEMORY, undrawable: Container[str] = ()
    ) -> None:
        self.used = 0
        """Bytes held at present."""
        self._files, self._undrawable = files, undrawable
        self._memory = memory
        self._held: OrderedDict[str, _Decoded] = OrderedDict()
        self._keeping = Lock()

    def draw(self, painter: QPainter, picture: Picture) -> bool:
        """False if the file is missing, broken or too slow."""
        for _ in range(2):
            if picture.file not in self._files or (decoded := self._get(picture.file)).size.isEmpty():
                break
            try:
                _draw(painter, decoded, picture)
                return True
            except DAMAGE:
                # A cache can be cleared or spoilt at any time. Cut it again.
                if not isinstance(decoded, HugeRaster):
                    raise
                decoded.levels.discard()
                self._forget(picture.file)
        return False

    def tallness(self, file: str) -> float:
        """An image's height over its width."""
        size = self._get(file).size
        return 1 if size.isEmpty() else size.height() / size.width()

    def pixels(self, file: str) -> int:
        """By its header, and 0 for a drawing."""
        drawing = _suffix(file) == "svg" or file in self._undrawable
        return 0 if drawing else pixels(self._files[file], _suffix(file))

    def seconds(self, file: str) -> float:
        """What a drawing took in its trial, or infinity until it has passed; and 0 for a raster."""
        if file in self._undrawable:
            return 0
        seconds = PROVER.seconds(self._files[file]) if _suffix(file) == "svg" else 0
        return inf if seconds is None else seconds

    def _get(self, file: str) -> _Decoded:
        if known := self._recall(file):
            return known
        if file in self._undrawable:
            return self._keep(file, Drawing(b""))
        data, png = self._files[file], _suffix(file) == "png"
        if self.pixels(file) > HUGE:
            with _cutting:
                return self._recall(file) or self._keep(file, HugeRaster(data, png))
        if _suffix(file) == "svg":
            drawing = Drawing(data, PROVER.affordable(data)) if PROVER.passes(data) else Drawing(b"")
            return self._keep(file, drawing)
        return self._keep(file, Raster(data, png))

    def _recall(self, file: str) -> _Decoded | None:
        with self._keeping:
            if file in self._held:
                self._held.move_to_end(file)
            return self._held.get(file)

    def _forget(self, file: str) -> None:
        with self._keeping:
            if file in self._held:
                self.used -= self._held.pop(file).cost

    def _keep(self, file: str, decoded: _Decoded) -> _Decoded:
        with self._keeping:
            if file not in self._held:
                self._held[file] = decoded
                self.used += decoded.cost
            while self.used > self._memory and len(self._held) > 1:
                self.used -= self._held.popitem(last=False)[1].cost
        return decoded


def _draw(painter: QPainter, decoded: _Decoded, picture: Picture) -> None:
    if picture.fit == "stretch":
        decoded.draw(painter, picture)
        return
    left, top, width, height = picture.frame
    columns, rows = picture.sheet
    tallness = min(max(decoded.size.height() / rows / decoded.size.width() * columns, 0.001), 1000)
    across = (min if picture.fit == "contain" else max)(width, height / tallness)
    down = across * tallness
    frame = left + (width - across) / 2, top + (height - down) / 2, across, down
    painter.save()
    try:
        if picture.fit == "cover":
            painter.setClipRect(QRectF(*picture.frame), Qt.ClipOperation.IntersectClip)
        decoded.draw(painter, replace(picture, frame=frame))
    finally:
        painter.restore()


def _suffix(file: str) -> str:
    return file.rpartition(".")[2].lower()
