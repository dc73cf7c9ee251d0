"""Finds the text that had to shrink below what a player can read."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QObject, Signal

from pot.art import Painter
from pot.model.face import Face, Layer, Text
from pot.table.work import Courier
from pot_designer.editing.layout.drawings import Art

READABLE = 2.1
"""Millimetres: 6 points, the least that printers advise."""
_BATCH = 200

_Sizes = dict[Text, float]


class Legibility(QObject):
    """Measures off the window's thread, a few faces at a time, and never the same text twice."""

    measured = Signal()

    def __init__(self, art: Art, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self.cramped: dict[int, float] = {}
        """The size of its smallest text, for each face that has any too small, by its place among them."""
        self._art = art
        self._faces: list[Face] = []
        self._found: dict[int, float] = {}
        self._sizes: _Sizes = {}
        self._earlier: _Sizes = {}
        self._courier, self._worker = Courier(self), ThreadPoolExecutor(1, "legibility")
        art.replaced.connect(self._forget)

    def check(self, faces: Iterable[Face]) -> None:
        self._faces, self._found = list(faces), {}
        if not self.busy:
            self._next(0)

    def too_small(self, layer: Layer | None) -> float:
        """The size that it shrank to; or 0 if it can be read, or is yet to be measured."""
        return self._sizes.get(layer, self._earlier.get(layer, 0)) if isinstance(layer, Text) else 0

    def _forget(self) -> None:
        """Another picture may be of another width."""
        self._earlier, self._sizes = (
            {text: size for text, size in self._earlier.items() if not text.icons},
            {},
        )

    def _next(self, start: int) -> None:
        painter = self._art.painter
        self.busy = bool(painter) and start < len(self._faces)
        if painter and self.busy:
            batch = self._faces[start : start + _BATCH]
            job = self._worker.submit(_measure, painter, batch, self._sizes, self._earlier)
            job.add_done_callback(partial(self._courier.call, self._take, self._faces, start))
        else:
            self.cramped = self._found
            if self._sizes:
                self._earlier, self._sizes = self._sizes, {}
            self.measured.emit()

    def _take(self, faces: list[Face], start: int, job: Future[list[float]]) -> None:
        if faces is self._faces:
            self._found |= {place: size for place, size in enumerate(job.result(), start) if size}
        self._next(start + _BATCH if faces is self._faces else 0)


def _measure(painter: Painter, faces: list[Face], sizes: _Sizes, earlier: _Sizes) -> list[float]:
    def too_small(text: Text) -> float:
        if text not in sizes:
            sizes[text] = earlier[text] if text in earlier else painter.shrunk_below(text, READABLE)
        return sizes[text]

    texts = ((layer for layer in face.layers if isinstance(layer, Text) and not layer.mark) for face in faces)
    return [min(filter(None, map(too_small, each)), default=0) for each in texts]
