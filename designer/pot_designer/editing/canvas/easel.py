"""The real table, showing a stage that has no server behind it."""

from dataclasses import replace
from time import monotonic

from msgspec import structs
from PySide6.QtCore import QMarginsF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QTransform

from pot.client.news import Seated
from pot.engine.players import Person
from pot.model.game import COMMON, Container
from pot.model.view import Update, View
from pot.protocol.messages import VERSION, People, Welcome
from pot.table.channel import Channel
from pot.table.motion import Motion
from pot.table.scene import Scene
from pot.table.sprites import Key, Sprite, Sprites
from pot.table.surface import Surface
from pot_designer.editing.arranging.stage import Stage, Thing

_VEIL_SECONDS = 0.5


class _StageView(View):
    """Its containers are wherever they are being dragged."""

    def __init__(self, stage: Stage, whole: Update) -> None:
        super().__init__(stage.game, whole)
        self._stage = stage

    def container(self, name: str) -> Container:
        container = super().container(name)
        if not (thing := self._stage.containers.get(name)):
            return container
        (x, y, angle), width, height = thing.box
        return replace(container, x=x, y=y, angle=angle, width=width, height=height, board=None)


def _channel(stage: Stage) -> Channel:
    game, whole = stage.game, stage.whole
    me = Person(1, "", tuple(range(1, len(game.seats) + 1)), True)
    welcome = Welcome(VERSION, "", 0, len(game.seats), stage.options, 1, 0, People([me], [1]), [], whole)
    channel = Channel(Seated(welcome, stage.package), None)
    channel.mirror.view = _StageView(stage, whole)
    return channel


class Easel(Surface):
    def __init__(self, stage: Stage) -> None:
        sprites = Sprites(stage.package, stage.game.faces)
        super().__init__(Scene(_channel(stage), sprites, Motion(), stage.game.areas[COMMON]))
        self.stage = stage
        for part in self.area, sprites, self.area.motion:
            part.setParent(self)
        self.setAccessibleName("The table")
        self._veil = QPixmap()
        """The last picture, which stays until the new one has its art."""
        self._veiled = 0.0
        self._unveiling = QTimer(self, interval=15)
        self._unveiling.timeout.connect(self._unveil)
        self._stretched: set[int] = set()
        self.moved.connect(self._drop_veil)
        self.area.rebuild(self.area.area)

    @property
    def drawing(self) -> bool:
        return self.busy or self.area.sprites.busy or self._unveiling.isActive()

    def present(self, stage: Stage, area: str, refit: bool) -> None:
        """Show another stage from the same camera, or from one that fits it."""
        scene, self.stage = self.area, stage
        veil = self.viewport().grab() if self.isVisible() and not refit else QPixmap()
        for handle in self._stretched & scene.pieces.keys():
            scene.pieces[handle].resetTransform()
        self._stretched.clear()
        scene.channel, scene.upright = _channel(stage), stage.game.upright
        sprites = [item for item in scene.items() if isinstance(item, Sprite)]
        scene.sprites.revise(stage.package, stage.game.faces, sprites)
        scene.focus.take_faces()
        self.area.rebuild(stage.game.areas[area])
        self.forget_pictures()
        beside = area == COMMON and any(30 < seat.angle % 180 < 150 for seat in stage.game.seats)
        self.margins = QMarginsF(85, 28, 85, 28) if beside else QMarginsF(24, 28, 24, 28)
        if refit:
            self.fit(0)
        self.settle()
        if scene.sprites.busy:
            self._veil, self._veiled = veil, monotonic()
            self._unveiling.start()

    def follow(self, things: list[Thing]) -> None:
        """Draw these things where the stage now has them."""
        view, keys = self.area.channel.view, list[Key]()
        for thing in things:
            (x, y, angle), width, height = thing.box
            if not (thing.kind or thing.grid):
                keys.append(thing.name)
            for handle in (number + 1 for number in thing.numbers):
                piece = view.pieces[handle] = structs.replace(view.pieces[handle], x=x, y=y, angle=angle)
                keys.append(handle)
                face, sprite = view.game.faces[piece.face], self.area.pieces.get(handle)
                if sprite and (handle in self._stretched or (width, height) != (face.width, face.height)):
                    self._stretched.add(handle)
                    stretch = QTransform().rotate(angle).scale(width / face.width, height / face.height)
                    sprite.setTransform(stretch.rotate(-angle))
        self._drop_veil()
        self.area.refresh(keys, animate=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._veil.isNull():
            super().paintEvent(event)
        else:
            with QPainter(self.viewport()) as painter:
                painter.drawPixmap(0, 0, self._veil)

    def _unveil(self) -> None:
        if not self.area.sprites.busy or monotonic() > self._veiled + _VEIL_SECONDS:
            self._drop_veil()

    def _drop_veil(self) -> None:
        self._unveiling.stop()
        if not self._veil.isNull():
            self._veil = QPixmap()
            self.viewport().update()
