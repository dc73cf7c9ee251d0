"""Shows on the board what may be done: dots where a piece may go, and a ghost of what a click would do."""

from collections.abc import Collection

from PySide6.QtCore import QObject, QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from pot.client.playing import face_on, has_cards, pieces_by_spot
from pot.engine.referee import stage_of
from pot.model.game import COMMON
from pot.rules import Gesture
from pot.table.ghost import Ghost, Hanging
from pot.table.looks import Look
from pot.table.outlines import Outline
from pot.table.refereed.play import Play
from pot.table.scene import FLYING_Z
from pot.table.tabletop import Tabletop


def place_of(tabletop: Tabletop, spot: str) -> QPointF | None:
    """Where a spot is on the common area."""
    point = stage_of(tabletop.channel.game).points.get(spot)
    at = (point.x, point.y) if point and point.area == COMMON else tabletop.common.area.spot_of(spot)
    return QPointF(*at) if at else None


def marker(tabletop: Tabletop) -> QGraphicsPathItem:
    """For dots and rings on the common area: dark with a light rim, to show on any board."""
    item, rim = Outline(), QPen(QColor(255, 255, 255, 190), 1.5 * tabletop.devicePixelRatioF())
    rim.setCosmetic(True)
    item.setPen(rim)
    item.setBrush(QColor(16, 70, 36, 150))
    item.setZValue(FLYING_Z - 2)
    tabletop.common.area.addItem(item)
    return item


def marks(tabletop: Tabletop, face: int | None, targets: Collection[str]) -> QPainterPath:
    """A dot on an empty spot, and a ring around a piece, to suit the size of a face."""
    view, path = tabletop.channel.view, QPainterPath()
    if face is None:
        return path
    taken, size = pieces_by_spot(view), min(view.game.faces[face].width, view.game.faces[face].height)
    for spot in targets:
        if (at := place_of(tabletop, spot)) is not None:
            for radius in (0.58, 0.47) if spot in taken else (0.16,):
                path.addEllipse(at, size * radius, size * radius)
    return path


class Guide(QObject):
    def __init__(self, tabletop: Tabletop, play: Play) -> None:
        super().__init__(tabletop)
        self._tabletop = tabletop
        self._channel = tabletop.channel
        self._scene = tabletop.common.area
        self._play = play
        self.dotted: list[str] = []
        self.foreseen: Gesture | None = None
        """What the ghost stands for."""
        self._ghost: Ghost | None = None
        self._scarce = False
        """Whether this is a game in which most empty points cannot be played, so that dots always help."""
        self._dots = marker(tabletop)
        play.changed.connect(self._refresh)
        play.made.connect(self._stand_in)
        tabletop.chosen.connect(self._refresh)
        tabletop.pointed.connect(self._foresee)
        self._refresh()

    def _refresh(self) -> None:
        play = self._play
        if not (play.legal.all or self.dotted or self.foreseen):
            return
        source = play.picked or self._always_shown()
        if (
            targets := list(play.reach() if play.aiming else play.legal.drags.get(source, ()))
        ) != self.dotted:
            self.dotted = targets
            self._dots.setPath(marks(self._tabletop, self._face(source) if targets else None, targets))
        self._foresee()

    def _always_shown(self) -> str:
        legal, stage = self._play.legal, stage_of(self._channel.game)
        if legal.supply and not self._scarce:
            row = stage.rows.get(next(iter(legal.direct), "").partition("/")[0], ())
            self._scarce = 2 * len(legal.direct) < len(row) - len(self._scene.pieces)
        return legal.supply if self._scarce else ""

    def _face(self, source: str) -> int | None:
        """What shows of the piece that would move."""
        view = self._channel.view
        return (
            view.pieces[int(self._tabletop.selection[0])].face if self._play.aiming else face_on(view, source)
        )

    def _foresee(self) -> None:
        play, tabletop = self._play, self._tabletop
        if not (play.legal.all or self.foreseen):
            return
        spot = "" if play.dragging else play.spot(tabletop.hovered, tabletop.pointer)
        gesture = next(iter(play.reach().get(spot, ())), None)
        live = gesture or spot in play.legal.drags or spot in play.legal.clicks or spot in play.legal.laid
        shape = Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor
        tabletop.common.viewport().setCursor(shape)
        if gesture != self.foreseen:
            if self._ghost:
                self._ghost.hide()
            self.foreseen, self._ghost = gesture, self._show(gesture, 0.5) if gesture else None

    def _stand_in(self, gesture: Gesture) -> None:
        """A piece from a container cannot be predicted, so a ghost waits in its place for the answer."""
        if gesture.source in self._scene.holders and (ghost := self._show(gesture, 1)):
            self._scene.awaited.add(ghost)
            self._channel.when_answered(ghost.hide)
            self._channel.when_answered(lambda: self._scene.awaited.discard(ghost))

    def _show(self, gesture: Gesture, opacity: float) -> Ghost | None:
        face, at = self._face(gesture.source), place_of(self._tabletop, gesture.target)
        if face is None or at is None:
            return None
        view = self._channel.view
        if has_cards(view.game) and gesture.target in pieces_by_spot(view):
            return None  # Neither card could be read.
        marks = kind.marks if (kind := view.game.traits[face].kind) else {}
        ghost = Ghost([Hanging(Look(face, tuple(marks.items()), lift=int(opacity)))], opacity, FLYING_Z - 1)
        ghost.show(self._scene, at)
        return ghost
