"""Pixmap items, and the drawing of the pictures that they wear, at once or on another thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from time import perf_counter

from PySide6.QtCore import QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem
from shiboken6 import isValid

from pot.art import Painter
from pot.model.face import Face, Shape, Text
from pot.package import Package
from pot.table.levels import Cache, level_for, scale_of, top_level
from pot.table.looks import Look, close_up, dressed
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
# Small pictures are drawn at once, so that a flip never shows a blank, but only for so long in one turn.
_AT_ONCE_SECONDS = 0.012
_AT_ONCE_PIXELS = 500**2
_BOX, _SMOOTH = QGraphicsPixmapItem.ShapeMode.BoundingRectShape, Qt.TransformationMode.SmoothTransformation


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
        self._cache = Cache()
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
        drawn = self._cache.faces | {sprite.look.face for sprite in sprites}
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
        self._top_levels = list(map(top_level, self.faces))

    def _renumber(self, faces: dict[int, int]) -> None:
        """Keep the pictures of these faces alone, under their new numbers, and call off all drawing."""
        for job in self._jobs:
            job.cancel()
        self._jobs.clear()
        self._waiting.clear()
        self._asking.clear()
        self._small_files.cache_clear()
        self._cache.renumber(faces)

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
        pixmap = self._cache.get(wanted)
        if pixmap is None and not only_sharper and self._quick(look, level):
            pixmap = self._draw_at_once(look, level)
        if pixmap is not None:
            sprite.wear(pixmap, scale_of(level))
            return
        if not alike:
            sprite.wear(*self._cache.nearest(look, self.faces[look.face]))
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
        if (ready := self._cache.get((look, level))) is not None:
            return ready
        if not then or self._small_files(look.face):
            return self._cache.keep(look, level, self._draw(look, level))
        if (look, level) not in self._asking:
            self._start(look, partial(self._draw, look, level), partial(self._answer, look, level))
        self._asking.setdefault((look, level), []).append(then)
        likeness, scale = self._cache.nearest(look, self.faces[look.face])
        size = likeness.size() * (scale_of(level) / scale)
        return likeness.scaled(size, mode=_SMOOTH)

    def _answer(self, look: Look, level: float, image: QImage | None) -> None:
        assert image is not None
        pixmap = self._cache.keep(look, level, image)
        for then in self._asking.pop((look, level)):
            then(pixmap)

    def _quick(self, look: Look, level: float) -> bool:
        face = self.faces[look.face]
        return (
            self._spent < _AT_ONCE_SECONDS
            and face.width * face.height * scale_of(level) ** 2 < _AT_ONCE_PIXELS
            and self._small_files(look.face)
        )

    def _draw_at_once(self, look: Look, level: float) -> QPixmap:
        if not self._spent:
            QTimer.singleShot(0, self, self._new_turn)
        start = perf_counter()
        pixmap = self._cache.keep(look, level, self._draw(look, level))
        self._spent += perf_counter() - start
        return pixmap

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
            pixmap = self._cache.keep(look, level, image)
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
