"""One drag, from picking up to dropping. It ends by itself if what it carries is taken away."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, Qt

from pot.model import requests
from pot.model.carrying import riders
from pot.model.game import COMMON, MAX_LENGTH, Facing, hand
from pot.model.places import HAND_STEP, bounded
from pot.model.requests import TableRequest
from pot.protocol.messages import Grab, Release
from pot.table.fan import Fan
from pot.table.ghost import Ghost, Hanging
from pot.table.scene import FLYING_Z, Scene
from pot.table.sprites import Key
from pot.table.surface import Surface
from pot.table.tabletop import Tabletop
from pot.table.theme import HIGHLIGHT

NO_SNAP = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
FACE_DOWN = Qt.KeyboardModifier.ShiftModifier
# Up to this many pieces cast a longer shadow.
_FEW = 12


@dataclass(frozen=True)
class Landing:
    """Where a drop would go: into a place, or onto a scene at a point."""

    into: str = ""
    scene: Scene | None = None
    point: QPointF | None = None


class Drag:
    def __init__(self, tabletop: Tabletop, scene: Scene, keys: list[Key], pointer: QPointF) -> None:
        """`keys` are pieces, the one under the pointer first, or one container that is being drawn from."""
        self._tabletop = tabletop
        self._channel = channel = tabletop.channel
        self._scene = scene
        self._source = keys[0] if isinstance(keys[0], str) else ""
        self._handles = [key for key in keys if isinstance(key, int)]
        self._hanging = {key: self._hang(key, pointer) for key in keys}
        self._lead = self._hanging[keys[0]]
        self._boards = [
            piece
            for piece in map(channel.mirror.shown, self._handles)
            if channel.game.traits[piece.face].board
        ]
        carried = {*self._handles, *self._riders()}
        order = sorted(carried, key=lambda handle: scene.pieces[handle].zValue())
        pieces = [self._lead] if self._source else [self._hang(handle, pointer) for handle in order]
        if len(pieces) <= _FEW:
            pieces = [piece._replace(look=piece.look._replace(lift=2)) for piece in pieces]
        self._ghost = Ghost(pieces)
        self._hint = Ghost(
            [Hanging(self._lead.look._replace(lift=0, halo=""), 0, 0, self._lead.angle)], 0.45, FLYING_Z - 1
        )
        self._landing = Landing()
        self._announced = False
        self.over = False
        alone = self._source and channel.view.summaries[self._source].count == 1
        self._lifted: set[Key] = {self._source} if alone else {*carried}
        scene.lifted |= self._lifted
        tabletop.redraw(self._lifted)
        if scene.area.name == COMMON:
            self._announce(pointer)

    def move(self, at: QPoint, modifiers: Qt.KeyboardModifier) -> None:
        """The pointer is at this point of the screen."""
        surface = self._surface_at(at)
        point = surface.to_area(surface.viewport().mapFromGlobal(QPointF(at)))
        self._ghost.show(surface.area, point)
        if surface is self._tabletop.common and not self._announced:
            self._announce(point)
        self._aim(self._landing_at(surface, at, point))
        snapped = None
        if (
            self._landing.scene
            and not modifiers & NO_SNAP
            and self._lead.look != self._tabletop.sprites.unknown
        ):
            spot = self._lead.spot(surface.area, point)
            snapped = self._channel.view.snap(surface.area.area.name, self._lead.look.face, *spot)
        if snapped:
            self._hint.show(surface.area, QPointF(*snapped[:2]))
        else:
            self._hint.hide()

    def drop(self, modifiers: Qt.KeyboardModifier) -> None:
        request = self._request(not modifiers & NO_SNAP, "down" if modifiers & FACE_DOWN else None)
        scene = self._landing.scene
        if request and self._source and scene:
            # A piece from a container has no handle until the server answers, so its ghost waits for it.
            scene.awaited += 1
            self._channel.ask(request, lambda _: self._landed(scene))
            self._let_go()
            return
        if request:
            self._channel.ask(request)
        self._let_go()
        self._put_down()

    def cancel(self) -> None:
        self._let_go()
        self._put_down()

    def check(self) -> None:
        """Cancel if the pieces are gone, or someone else got them first."""
        view, mirror = self._channel.view, self._channel.mirror
        taken = {
            handle
            for held in mirror.held.values()
            if held.player != mirror.me.number
            for handle in held.pieces
        }
        gone = any(handle not in view.pieces or handle in taken for handle in self._handles)
        if gone or (self._source and self._source not in view.summaries):
            self.cancel()

    def _hang(self, key: Key, pointer: QPointF) -> Hanging:
        scene, sprite = self._scene, self._scene.sprite(key)
        assert sprite
        if isinstance(key, int):
            scene.motion.finish(sprite)
            return Hanging.of(sprite, scene, pointer)
        game = self._channel.game
        face = self._channel.view.summaries[key].top
        if face is None:
            return Hanging(self._tabletop.sprites.unknown, 0, 0, 0)
        hanging = Hanging.of(sprite, scene, pointer)
        near = game.faces[face].covers(hanging.x, hanging.y)
        x, y = (hanging.x, hanging.y) if near else (0, 0)
        return Hanging(sprite.look._replace(depth=0, halo=""), x, y, 0)

    def _riders(self) -> list[int]:
        mirror = self._channel.mirror
        boards = self._boards
        others = [mirror.shown(handle) for handle in self._scene.pieces] if boards else []
        return [
            each.handle for board in boards for each in riders(mirror.game, board, others, lambda it: it.face)
        ]

    def _announce(self, point: QPointF) -> None:
        self._announced = True
        x, y = bounded(point.x()), bounded(point.y())
        self._channel.mention(Grab(self._channel.seat, x, y, tuple(self._handles), source=self._source))

    def _surface_at(self, at: QPoint) -> Surface:
        private = self._tabletop.private
        return private if private.mapFromGlobal(at).y() >= 0 else self._tabletop.common

    def _landing_at(self, surface: Surface, at: QPoint, point: QPointF) -> Landing:
        if not surface.rect().contains(surface.mapFromGlobal(at)):
            return Landing()
        if not self._boards:
            for seat, plate in self._tabletop.plates.items():
                if seat != self._channel.seat and plate.rect().contains(plate.mapFromGlobal(at)):
                    return Landing(hand(seat))
            for key in surface.area.things_at(point):
                if isinstance(key, str):
                    return Landing() if key == self._source else Landing(key)
        return Landing("", surface.area, point)

    def _aim(self, landing: Landing) -> None:
        """Light up what would take the drop, or part the hand for it."""
        tabletop, before, self._landing = self._tabletop, self._landing, landing
        if landing.into != before.into:
            tabletop.light("target", {landing.into: HIGHLIGHT} if landing.into else {})
        if isinstance(fan := tabletop.private.area, Fan):
            fan.part_at(landing.point.x() if landing.scene is fan and landing.point else None)

    def _request(self, snap: bool, facing: Facing | None) -> TableRequest | None:
        landing = self._landing
        if landing.into and self._source:
            return requests.Draw(self._source, to=landing.into, facing=facing)
        if landing.into:
            handles = sorted(self._handles, key=lambda handle: self._scene.pieces[handle].zValue())
            return requests.Put(handles, landing.into, facing=facing)
        if not (scene := landing.scene) or landing.point is None:
            return None
        if isinstance(scene, Fan):
            return self._into_fan(scene, landing.point.x())
        spots = {
            key: tuple(map(bounded, each.spot(scene, landing.point))) for key, each in self._hanging.items()
        }
        if self._source:
            x, y = spots[self._source]
            return requests.Draw(self._source, to=scene.area.name, at=(x, y), facing=facing, snap=snap)
        moves = [(handle, spots[handle][0], spots[handle][1]) for handle in self._handles]
        return requests.Move(moves, None if scene is self._scene else scene.area.name, facing, snap)

    def _into_fan(self, fan: Fan, x: float) -> TableRequest:
        order, index = fan.order(), fan.index_at(x)
        if self._source:
            xs = [piece.x for piece in order] or [0]
            edges = [xs[0] - 2 * HAND_STEP, *xs, xs[-1] + 2 * HAND_STEP]
            return requests.Draw(self._source, at=(bounded((edges[index] + edges[index + 1]) / 2), 0))
        handles = [piece.handle for piece in order]
        handles[index:index] = sorted(self._handles, key=lambda handle: self._hanging[handle].x)
        return in_order(handles, fan.area.name)

    def _let_go(self) -> None:
        self.over = True
        self._hint.hide()
        self._aim(Landing())
        if self._announced:
            self._channel.mention(Release())

    def _landed(self, scene: Scene) -> None:
        scene.awaited -= 1
        self._put_down()

    def _put_down(self) -> None:
        """The pieces glide from under the pointer to where they now belong."""
        scene, root = self._ghost.scene, self._ghost.root
        self._ghost.hide()
        for key in self._handles if scene else ():
            if scene and (sprite := scene.pieces.get(key)):
                scene.motion.stop(sprite)
                sprite.setPos(*self._hanging[key].spot(scene, root.pos()))
        self._scene.lifted -= self._lifted
        self._tabletop.redraw(self._lifted - {*self._handles}, animate=False)
        self._tabletop.redraw(self._handles)


def in_order(handles: list[int], area: str) -> requests.Move:
    """The request that lays a hand out in this order."""
    step = min(HAND_STEP, MAX_LENGTH / len(handles))
    return requests.Move([(handle, rank * step, 0) for rank, handle in enumerate(handles)], area, snap=False)
