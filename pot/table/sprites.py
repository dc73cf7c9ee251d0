"""Pixmap items, and the store of pre-scaled pictures that they wear."""

from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from math import ceil, floor, log2
from time import perf_counter

from PySide6.QtCore import QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem
from shiboken6 import isValid

from pot.art import Painter
from pot.model.face import Face, Shape, Text
from pot.package import Package
from pot.table.looks import Look, close_up, dressed, stand_in
from pot.table.work import Courier

Key = int | str
"""A piece's handle, or a container's name."""

_UNKNOWN = Face(
    24,
    24,
    (Shape("round", (0, 0, 24, 24), "#59616c"), Text("?", (0, 0, 24, 24), 14, "#ffffff", True)),
    "round",
)
_UNDRESSED = -1000
_STEPS = 4
"""Levels to each doubling of the scale."""
_MAX_PIXELS = 2400**2
_CACHE_BYTES = 48 << 20
# Small pictures are drawn at once, so that a flip never shows a blank, but only for so long in one turn.
_AT_ONCE_SECONDS = 0.012
_AT_ONCE_PIXELS = 500**2
_BOX, _SMOOTH = QGraphicsPixmapItem.ShapeMode.BoundingRectShape, Qt.TransformationMode.SmoothTransformation


def level_for(scale: float) -> int:
    """The lowest whole level that has at least this many pixels to the millimetre."""
    return ceil(exact_level(scale) - 0.05)


def exact_level(scale: float) -> float:
    """Art at the screen's own scale is only copied, which is sharper than scaling and five times as quick."""
    return round(log2(scale) * _STEPS, 12)  # So that a zoom in and out again finds the same pictures.


def scale_of(level: float) -> float:
    return float(2 ** (level / _STEPS))


class Sprite(QGraphicsPixmapItem):
    """It overrides nothing, so Qt paints it without calling Python."""

    key: Key = ""
    look = Look(-1)
    level: float = _UNDRESSED
    close_up: QGraphicsPixmapItem | None = None

    def __init__(self) -> None:
        super().__init__()
        self.setShapeMode(_BOX)
        self.setTransformationMode(_SMOOTH)

    def wear(self, pixmap: QPixmap, scale: float) -> None:
        self.drop_close_up()
        self.setPixmap(pixmap)
        self.setOffset(-pixmap.width() / 2, -pixmap.height() / 2)
        self.setScale(1 / scale)

    def drop_close_up(self) -> None:
        if self.close_up:
            self.close_up.setParentItem(None)  # type: ignore[arg-type]
            if scene := self.close_up.scene():
                scene.removeItem(self.close_up)
            self.close_up = None


class Sprites(QObject):
    def __init__(self, package: Package, faces: tuple[Face, ...], skin: str = "") -> None:
        super().__init__()
        self._take(package, faces, skin)
        self._small_files = cache(lambda face: self.painter.quick(self.faces[face]))
        self._stand_ins: dict[object, tuple[QPixmap, float]] = {}
        self._cache: OrderedDict[tuple[Look, float], QPixmap] = OrderedDict()
        self._bytes = 0
        self._latest: dict[tuple[int, object], tuple[Look, float]] = {}
        """For each face and its marks, something in the cache that can stand in for it."""
        self._waiting: dict[tuple[Look, float], set[Sprite]] = {}
        self._asking: dict[tuple[Look, float], list[Callable[[QPixmap], object]]] = {}
        self._jobs: set[Future[QImage | None]] = set()
        self._spent = 0.0
        self._closed = False
        self._courier = Courier(self)
        # Two, so that the pieces need not wait for a board that takes seconds.
        self._workers = {quick: ThreadPoolExecutor(1, "sprites") for quick in (True, False)}

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def close(self) -> None:
        self._closed = True
        for worker in self._workers.values():
            worker.shutdown(wait=False, cancel_futures=True)

    def change_skin(self, skin: str, sprites: list[Sprite]) -> None:
        """Draw these sprites, and all later ones, with another of the package's skins."""
        self._take(self._package, self.faces[:-1], skin)
        self._renumber({})
        self._dress_again(sprites)

    def revise(self, package: Package, faces: tuple[Face, ...], sprites: list[Sprite]) -> None:
        """Go over to another game, and keep the picture of every face that looks as it did.

        A sprite whose face has changed is left undressed, for its scene to dress.
        """
        old_faces, old, skin = self.faces, self._package, self._skin
        was, now = old.skin(skin), package.skin(skin)

        def art_is_kept(face: Face) -> bool:
            return all(
                old.files[was.get(file, file)] == package.files[now.get(file, file)] for file in face.files
            )

        self._take(package, faces, skin)
        numbers = {face: number for number, face in enumerate(self.faces)}
        drawn = {look.face for look, _ in self._cache} | {sprite.look.face for sprite in sprites}
        alike = {
            number: numbers[face]
            for number in drawn - {Sprite.look.face}
            if (face := old_faces[number]) in numbers and art_is_kept(face)
        }
        waiting = {sprite for each in self._waiting.values() for sprite in each}
        self._renumber(alike)
        for sprite in sprites:
            if sprite.look.face in alike:
                sprite.look = sprite.look._replace(face=alike[sprite.look.face])
            else:
                sprite.look, sprite.level = Sprite.look, _UNDRESSED
        self._dress_again([sprite for sprite in sprites if sprite in waiting])

    def _take(self, package: Package, faces: tuple[Face, ...], skin: str) -> None:
        self.painter = Painter(package, skin)
        self.faces = (*faces, _UNKNOWN)
        self.unknown = Look(len(faces))
        """A piece on its way out of a bag, which nobody has seen yet."""
        self._package, self._skin = package, skin
        self._top_levels = [
            floor(log2(_MAX_PIXELS / (face.width * face.height)) / 2 * _STEPS) for face in self.faces
        ]

    def _renumber(self, faces: dict[int, int]) -> None:
        """Keep the pictures of these faces alone, under their new numbers, and call off all drawing."""
        for job in self._jobs:
            job.cancel()
        self._jobs.clear()
        self._waiting.clear()
        self._asking.clear()
        self._small_files.cache_clear()
        self._cache = OrderedDict(
            ((look._replace(face=faces[look.face]), level), pixmap)
            for (look, level), pixmap in self._cache.items()
            if look.face in faces
        )
        self._latest = {look[:2]: (look, level) for look, level in self._cache}
        self._bytes = sum(4 * pixmap.width() * pixmap.height() for pixmap in self._cache.values())

    def _dress_again(self, sprites: list[Sprite]) -> None:
        for sprite in sprites:
            if sprite.level != _UNDRESSED:
                level, sprite.level = sprite.level, sprite.level + 1
                self.dress(sprite, sprite.look, level)

    def top_level(self, face: int) -> int:
        """The highest level at which a face is drawn whole."""
        return self._top_levels[face]

    def dress(self, sprite: Sprite, look: Look, level: float) -> None:
        """Have the sprite wear a look: now if that is quick, and else the nearest thing until it is drawn."""
        level = min(level, self.top_level(look.face))
        if sprite.look == look and sprite.level == level:
            return
        self._waiting.get((sprite.look, sprite.level), set()).discard(sprite)
        alike = sprite.level != _UNDRESSED and sprite.look[:2] == look[:2]
        only_sharper = alike and sprite.look == look
        sprite.look, sprite.level = wanted = look, level
        if wanted not in self._cache and not only_sharper and self._quick(look, level):
            self._draw_at_once(look, level)
        if wanted in self._cache:
            self._cache.move_to_end(wanted)
            sprite.wear(self._cache[wanted], scale_of(level))
            return
        if not alike:
            sprite.wear(*self._nearest(look))
        if wanted not in self._waiting:
            self._waiting[wanted] = set()
            self._order(look, level)
        self._waiting[wanted].add(sprite)

    def sharpen(self, sprite: Sprite, part: QRectF, scale: float) -> None:
        """Lay a sharp picture over the part of a large face that is in sight."""
        look, face = sprite.look, self.faces[sprite.look.face]
        part = part & QRectF(-face.width / 2, -face.height / 2, face.width, face.height)

        def lay(image: QImage | None) -> None:
            if image and isValid(sprite) and sprite.look == look:
                sprite.drop_close_up()
                item = sprite.close_up = QGraphicsPixmapItem(QPixmap.fromImage(image), sprite)
                item.setTransformationMode(_SMOOTH)
                item.setShapeMode(_BOX)
                item.setPos(part.topLeft() / sprite.scale())
                item.setScale(1 / scale / sprite.scale())

        if not part.isEmpty():
            self._start(look, partial(close_up, self.painter, face, look, part, scale), lay)

    def pixmap(self, look: Look, pixels: float, then: Callable[[QPixmap], object] | None = None) -> QPixmap:
        """A picture whose longer side has about this many pixels, for a list or a preview.

        Given `then`, it never waits for a large file: a likeness is returned, and `then` gets the picture.
        """
        face = self.faces[look.face]
        level = level_for(pixels / max(face.width, face.height))
        if (look, level) in self._cache:
            return self._cache[look, level]
        if not then or self._small_files(look.face):
            return self._keep(look, level, self._draw(look, level))
        if (look, level) not in self._asking:
            self._start(look, partial(self._draw, look, level), partial(self._answer, look, level))
        self._asking.setdefault((look, level), []).append(then)
        likeness, scale = self._nearest(look)
        size = likeness.size() * (scale_of(level) / scale)
        return likeness.scaled(size, mode=_SMOOTH)

    def _answer(self, look: Look, level: float, image: QImage | None) -> None:
        assert image is not None
        pixmap = self._keep(look, level, image)
        for then in self._asking.pop((look, level)):
            then(pixmap)

    def _nearest(self, look: Look) -> tuple[QPixmap, float]:
        """The best likeness that is ready, and its scale."""
        if (near := self._latest.get(look[:2])) and near in self._cache:
            return self._cache[near], scale_of(near[1])
        face = self.faces[look.face]
        if (shape := (face.width, face.height, face.outline, face.corner)) not in self._stand_ins:
            image, scale = stand_in(face)
            self._stand_ins[shape] = QPixmap.fromImage(image), scale
        return self._stand_ins[shape]

    def _quick(self, look: Look, level: float) -> bool:
        face = self.faces[look.face]
        return (
            self._spent < _AT_ONCE_SECONDS
            and face.width * face.height * scale_of(level) ** 2 < _AT_ONCE_PIXELS
            and self._small_files(look.face)
        )

    def _draw_at_once(self, look: Look, level: float) -> None:
        if not self._spent:
            QTimer.singleShot(0, self, self._new_turn)
        start = perf_counter()
        self._keep(look, level, self._draw(look, level))
        self._spent += perf_counter() - start

    def _new_turn(self) -> None:
        self._spent = 0

    def _draw(self, look: Look, level: float) -> QImage:
        return dressed(self.painter, self.faces[look.face], look, scale_of(level))

    def _order(self, look: Look, level: float) -> None:
        self._start(look, partial(self._draw_if_wanted, look, level), partial(self._drawn, look, level))

    def _draw_if_wanted(self, look: Look, level: float) -> QImage | None:
        return self._draw(look, level) if self._waiting.get((look, level), True) else None

    def _drawn(self, look: Look, level: float, image: QImage | None) -> None:
        if image is None and self._waiting[look, level]:  # It was wanted again just too late.
            self._order(look, level)
            return
        sprites = self._waiting.pop((look, level))
        if image is not None:
            pixmap = self._keep(look, level, image)
            for sprite in filter(isValid, sprites):
                sprite.wear(pixmap, scale_of(level))

    def _start(
        self, look: Look, job: Callable[[], QImage | None], then: Callable[[QImage | None], object]
    ) -> None:
        def finish(done: "Future[QImage | None]") -> None:
            if done in self._jobs:
                self._jobs.remove(done)
                if not (done.cancelled() or self._closed):
                    then(done.result())

        if self._closed:
            return
        future = self._workers[self._small_files(look.face)].submit(job)
        self._jobs.add(future)
        future.add_done_callback(partial(self._courier.call, finish))

    def _keep(self, look: Look, level: float, image: QImage) -> QPixmap:
        self._bytes += image.sizeInBytes() if (look, level) not in self._cache else 0
        pixmap = self._cache[look, level] = QPixmap.fromImage(image)
        self._latest[look[:2]] = look, level
        while self._bytes > _CACHE_BYTES and len(self._cache) > 1:
            _, old = self._cache.popitem(last=False)
            self._bytes -= 4 * old.width() * old.height()
        return pixmap
