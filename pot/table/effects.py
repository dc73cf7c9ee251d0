"""What shows that something happened: the mark of the last move, and flights, rolls and shuffles."""

from collections.abc import Callable
from functools import partial
from math import pi, sin

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, QTimer
from PySide6.QtGui import QColor, QPainterPath, QPen, QTransform

from pot.client.playing import has_cards, piece_named, spot_of
from pot.model.game import COMMON, hand
from pot.model.geometry import Point
from pot.model.state import Event
from pot.model.view import Appearance, Update
from pot.table.holder import HOLDERS_Z
from pot.table.looks import Look
from pot.table.motion import SECONDS
from pot.table.outlines import Outline
from pot.table.scene import FLYING_Z
from pot.table.sprites import Key, Sprite
from pot.table.tabletop import Tabletop

_MARKED = 12
"""A move of more pieces than this is plain enough without a mark."""
_FLIGHTS = 4
"""To each place."""


class Effects(QObject):
    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(tabletop)
        self._tabletop = tabletop
        self._channel = tabletop.channel
        self._scene = tabletop.common.area
        self.marked: list[Key] = []
        self._was: dict[int, Point] = {}
        """Where the server last had each piece, whatever a prediction or a drag has shown since."""
        self._last: tuple[list[Key], list[tuple[Point, Point]]] = [], []
        """What last moved, and from where to where. It is marked once it has landed."""
        self._held: dict[str, int] = {}
        """How many pieces each hand had."""
        self._landed = QTimer(self, singleShot=True)
        self._landed.timeout.connect(self._mark)
        self._brackets, self._trail = Outline(), Outline()
        for item, width in (self._brackets, 3), (self._trail, 1.5):
            pen = QPen(
                QColor("#35b6ff"), width * tabletop.devicePixelRatioF()
            )  # It is in the device's pixels.
            pen.setCosmetic(True)
            item.setPen(pen)
            item.setZValue(HOLDERS_Z + 0.28)  # Over a container, but under its tag and all loose pieces.
            self._scene.addItem(item)
        self._channel.updated.connect(self._updated)
        self._channel.renewed.connect(self._renew)
        self._renew()

    def _renew(self) -> None:
        pieces = self._channel.view.pieces.values()
        before, self._held = self._was, self._hands()
        self._was = {piece.handle: (piece.x, piece.y) for piece in pieces if piece.place == COMMON}
        # What moved while the link was down is marked as the last move.
        moved = [handle for handle, spot in self._was.items() if before and before.get(handle) != spot]
        mirror = self._channel.mirror
        unplayed = mirror.standing and not mirror.plies
        if unplayed or (before and before.keys().isdisjoint(self._was) and mirror.revised):
            self._last = [], []  # It has been set up again.
        elif moved:
            self._last = [*moved], [(before[each], self._was[each]) for each in moved if each in before]
        elif not before and (plies := mirror.plies) and not has_cards(self._channel.game):
            last = piece_named(self._channel.view, plies[-1].text)  # A newcomer saw nothing move.
            self._last = [last.handle] if last else [], []
        self._mark()

    def _updated(self, update: Update) -> None:
        public = [piece for piece in update.pieces if piece.place == COMMON]
        moved = self._played(public) if public and self._channel.mirror.standing else public
        trails = [(self._was.get(piece.handle), (piece.x, piece.y)) for piece in moved]
        self._was.update((piece.handle, (piece.x, piece.y)) for piece in public)
        hidden = (piece.handle for piece in update.pieces if piece.place != COMMON)
        for handle in *hidden, *(handle for handle, _ in update.gone):
            self._was.pop(handle, None)
        if public or update.piles or update.gone or update.summaries:
            keys: list[Key] = [piece.handle for piece in moved] or [pile.name for pile in update.piles]
            keys = keys or [event.target or event.source for event in update.events]
            if _sets_up(update):
                self._last = [], []
                self._mark()
            elif update.events or public or (update.gone and self._channel.mirror.standing):
                self._last = keys, [(start, end) for start, end in trails if start and start != end]
                self._landed.start(round(1000 * SECONDS) if self._scene.motion.enabled else 0)
        for event in update.events if self._scene.motion.enabled else ():
            self._act_out(event, update)
        if update.summaries and self._channel.mirror.standing:
            self._deal(update)

    def _hands(self) -> dict[str, int]:
        summaries = self._channel.view.summaries
        return {name: summaries[name].count or 0 for name in self._channel.game.areas if name != COMMON}

    def _deal(self, update: Update) -> None:
        """Rules deal with no event to say so. What the hands gain flies to them from the table's middle."""
        before, self._held = self._held, self._hands()
        afresh = _sets_up(update)
        fan, own = self._tabletop.private.area, self._channel.hand
        for name, count in self._held.items() if self._scene.motion.enabled else ():
            gained = count - (0 if afresh else before.get(name, 0))
            if gained > 0 and name != own:
                self._fly(COMMON, name, min(gained, _FLIGHTS))
            elif gained > 0 and (start := fan.spot_of(name)):
                dealt = [piece for piece in update.pieces if piece.handle in fan.pieces]
                for rank, piece in enumerate(dealt):
                    fan.pieces[piece.handle].setPos(*start)
                    fan.motion.glide(fan.pieces[piece.handle], *fan.pose_of(piece), delay=rank * 0.03)

    def _played(self, pieces: list[Appearance]) -> list[Appearance]:
        """Under rules: those that came to a point of a board, and not what they turned or took."""
        view = self._channel.view
        boards = {grid.name for grid in view.game.grids if grid.board is not None}
        moved = [piece for piece in pieces if self._was.get(piece.handle) != (piece.x, piece.y)]
        return [piece for piece in moved if spot_of(view, piece).partition("/")[0] in boards] or moved

    def _mark(self) -> None:
        keys, trails = self._last
        scene, brackets, trail = self._scene, QPainterPath(), QPainterPath()
        self.marked = [key for key in keys if self._on_table(key)] if len(keys) <= _MARKED else []
        for key in self.marked:
            if isinstance(key, str):
                holder = scene.holders[key]
                (x, y, angle), width, height = (holder.x, holder.y, holder.angle), holder.width, holder.height
            else:
                piece = self._channel.view.pieces[key]
                face = self._channel.game.faces[piece.face]
                (x, y, angle), width, height = scene.pose_of(piece), face.width, face.height
            brackets.addPath(QTransform().translate(x, y).rotate(angle).map(_corners(width + 3, height + 3)))
        if len(trails) == len(self.marked) == 1:
            line = QLineF(QPointF(*trails[0][0]), QPointF(*trails[0][1]))
            radius = min(width, height) / 5
            trail.addEllipse(line.p1(), radius, radius)
            if line.length() > 4 * radius:
                trail.moveTo(line.pointAt(radius / line.length()))
                trail.lineTo(line.pointAt(1 - 2.6 * radius / line.length()))
        self._brackets.setPath(brackets)
        self._trail.setPath(trail)

    def _on_table(self, key: Key) -> bool:
        return key in self._scene.holders or (key in self._scene.pieces and key in self._channel.view.pieces)

    def _act_out(self, event: Event, update: Update) -> None:
        if event.verb == "roll":
            for piece in update.pieces:
                self._wobble(piece.handle, lambda done: 720 * (1 - (1 - done) ** 2), 0.4)
        elif event.verb in ("shuffle", "cut", "gather"):
            self._wobble(event.target or event.source, lambda done: 9 * sin(done * 4 * pi), 0.35)
        elif event.verb in ("deal", "draw", "put", "pour") and not self._scene.awaited:
            # Pieces that this viewer sees fly by themselves; these stand for the hidden ones.
            own = self._channel.hand
            for target in [hand(seat) for seat in event.seats] or [event.target]:
                if COMMON not in (event.source, target) and own not in (event.source, target):
                    self._fly(event.source, target, min(event.count, _FLIGHTS))

    def _wobble(self, key: Key, angle: Callable[[float], float], seconds: float) -> None:
        surface = self._tabletop.surface_of(key)
        if surface and (sprite := surface.area.sprite(key)):

            def turn(done: float) -> None:
                sprite.setTransform(QTransform().rotate(angle(done) if done < 1 else 0))

            self._scene.motion.play((sprite, "flip"), turn, seconds)

    def _fly(self, source: str, target: str, count: int) -> None:
        scene, summaries = self._scene, self._channel.view.summaries
        start, end = (0, 0) if source == COMMON else scene.spot_of(source), scene.spot_of(target)
        ends = [summaries[place] for place in (target, source) if place in summaries]
        faces = [
            face
            for each in ends
            for face in (each.top, *(back for back, _ in each.backs))
            if face is not None
        ]
        for rank in range(count) if start and end and faces else ():
            assert start and end
            sprite = Sprite()
            scene.sprites.dress(sprite, Look(faces[0]), scene.level)
            sprite.setZValue(FLYING_Z - rank)
            sprite.setPos(*start)
            sprite.setRotation(-scene.view_angle)
            scene.addItem(sprite)
            scene.motion.glide(
                sprite, *end, sprite.rotation(), partial(scene.removeItem, sprite), rank * 0.06, 0.25
            )


def _sets_up(update: Update) -> bool:
    return any(event.verb == "reset" for event in update.events)


def _corners(width: float, height: float) -> QPainterPath:
    box, arm, path = QRectF(-width / 2, -height / 2, width, height), min(width, height) / 5, QPainterPath()
    for x, dx in (box.left(), arm), (box.right(), -arm):
        for y, dy in (box.top(), arm), (box.bottom(), -arm):
            path.moveTo(x + dx, y)
            path.lineTo(x, y)
            path.lineTo(x, y + dy)
    return path
