"""Pictures of faces, drawn off the window's thread when they are in sight, and kept by the face's value."""

from collections import OrderedDict
from collections.abc import Hashable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage, QPixmap

from pot.art import Painter
from pot.model.face import Face
from pot.package import Package
from pot.table.work import Courier

_MEMORY = 32_000_000
_TURN = 0.05
"""Seconds of drawing, after which the view shows what there is, and says again what is in sight."""

_Key = tuple[Face, float, tuple[tuple[str, int], ...]]


class Art(QObject):
    """One painter for as long as the images stay the same, so that no edit decodes them again."""

    replaced = Signal(object)
    """The files that are not as they were."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.painter: Painter | None = None
        self._images: dict[str, bytes] = {}

    def use(self, package: Package) -> None:
        images = {path: data for path, data in package.files.items() if not path.endswith((".yaml", ".csv"))}
        changed = {path for path, data in images.items() if self._images.get(path) != data}
        if changed or not self.painter:
            self.painter, self._images = Painter(package), images
            self.replaced.emit(changed)


class Drawings(QObject):
    drawn = Signal()

    def __init__(self, art: Art, parent: QObject) -> None:
        super().__init__(parent)
        self._art = art
        self._kept: OrderedDict[_Key, QPixmap] = OrderedDict()
        self._last: dict[Hashable, _Key] = {}
        self._outdated: set[_Key] = set()
        self._wanted: dict[_Key, None] = {}
        self._drawing = False
        self._courier, self._worker = Courier(self), ThreadPoolExecutor(1, "layout")
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._start)
        art.replaced.connect(self._outdate)

    @property
    def busy(self) -> bool:
        return self._drawing or bool(self._wanted)

    def picture(self, place: Hashable, face: Face, scale: float, marks: Mapping[str, int]) -> QPixmap | None:
        """Until it is drawn, the last that was shown in that place. Ask again when `drawn` is emitted."""
        key = face, scale, tuple((mark, marks.get(mark, 0)) for mark in face.marks)
        if key in self._kept:
            self._kept.move_to_end(key)
            self._last[place] = key
        if (key not in self._kept or key in self._outdated) and self._art.painter and not self._drawing:
            self._wanted[key] = None
            self._soon.start()
        return self._kept.get(self._last.get(place, key))

    def _outdate(self, files: set[str]) -> None:
        self._outdated |= {key for key in self._kept if not files.isdisjoint(key[0].files)}
        self.drawn.emit()

    def _start(self) -> None:
        wanted, self._wanted = list(self._wanted), {}
        if painter := self._art.painter:
            self._drawing = True
            job = self._worker.submit(_draw, painter, wanted)
            job.add_done_callback(partial(self._courier.call, self._take, painter))

    def _take(self, painter: Painter, job: Future[dict[_Key, QImage]]) -> None:
        self._drawing = False
        for key, image in job.result().items() if painter is self._art.painter else ():
            self._kept[key] = QPixmap.fromImage(image)
            self._outdated.discard(key)
        used = sum(4 * each.width() * each.height() for each in self._kept.values())
        while used > _MEMORY and len(self._kept) > 2:
            key, old = self._kept.popitem(last=False)
            self._outdated.discard(key)
            used -= 4 * old.width() * old.height()
        self.drawn.emit()


def _draw(painter: Painter, wanted: list[_Key]) -> dict[_Key, QImage]:
    images, end = {}, monotonic() + _TURN
    for key in wanted:
        images[key] = painter.image(key[0], key[1], dict(key[2]))
        if monotonic() > end:
            break
    return images
