"""One drag, by mouse or by keys. It ends by itself if what it carries is taken away."""

from math import dist

from PySide6.QtCore import QPointF, Qt

from pot.model.game import COMMON, Facing, hand
from pot.model.geometry import bounded
from pot.model.requests import MAX_AT_ONCE
from pot.protocol.messages import Grab, Release
from pot.table.dropping import Among, At, Into, Landing, Load, Onto, drop
from pot.table.fan import Fan
from pot.table.ghost import Airborne, Ghost, Hanging
from pot.table.scene import FLYING_Z, Scene
from pot.table.sprites import Key
from pot.table.surface import Surface
from pot.table.tabletop import Tabletop

EXACT = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
FACE_DOWN = Qt.KeyboardModifier.ShiftModifier
_PILING_REACH = 0.26
"""Of a card's width. Further off than this it only overlaps, as in a run laid out on the table."""


class Drag:
    def __init__(
        self, tabletop: Tabletop, scene: Scene, keys: list[Key], pointer: QPointF, whole: bool = False
    ) -> None:
        """`keys` are pieces, the one under the pointer first; or one container, for its top or the whole."""
        self._tabletop = tabletop
        self._channel = channel = tabletop.channel
        self.landing: Landing | None = None
        self.over = False
        self._announced = False
        self._keys = keys
        self._home = scene
        self._point = pointer
        if isinstance(source := keys[0], str):
            count = channel.view.summaries[source].count
            self.load = Load(source=source, whole=whole and (count or 0) > 1)
            lifted = channel.view.summaries[source].top is not None and (self.load.whole or count == 1)
            newcomers = [] if lifted else [_top_of(tabletop, scene, source, pointer)]
            self._air = Airborne(scene, keys if lifted else [], pointer, newcomers)
            self._lead = self._air.hanging[source] if lifted else newcomers[0]
        else:
            self._air = Airborne(scene, keys, pointer, [])
            named = set(keys)
            self.load = Load([int(key) for key in self._air.hanging if key in named])
            self._lead = self._air.hanging[keys[0]]
        faces = [channel.view.pieces[handle].face for handle in self.load.pieces]
        self._board = any(channel.game.traits[face].board for face in faces)
        self._alike = len({channel.game.traits[face].card or face + 2 for face in faces}) <= 1
        self.face = None if self._lead.look.face == tabletop.sprites.unknown.face else self._lead.look.face
        """What shows of the piece in hand."""
        faint = self._lead.look._replace(lift=0, halo="", depth=0, badge="")
        self._hint = Ghost([Hanging(faint, 0, 0, self._lead.angle)], 0.45, FLYING_Z - 1)
        self._air.show(scene, pointer)
        if scene.area.name == COMMON:
            self._announce(pointer)

    def follow(self, at: QPointF) -> Surface:
        """Only bring the pieces to this point of the screen, which is quick."""
        surface = self._tabletop.surface_at(at)
        self._point = surface.to_area(surface.mapFromGlobal(at))
        self._air.show(surface.area, self._point)
        return surface

    def move(self, at: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        """Follow the pointer, and work out where a drop would land."""
        tabletop, surface, point = self._tabletop, self.follow(at), self._point
        if surface is tabletop.common and not self._announced:
            self._announce(point)
        tabletop.point(point if surface is tabletop.common else None)
        snapped, ruled = None, self._channel.mirror.standing is not None
        modifiers = Qt.KeyboardModifier.NoModifier if ruled else modifiers
        if self.face is not None and not modifiers & EXACT:
            snapped = self._channel.view.snap(
                surface.area.area.name, self.face, *self._lead.spot(surface.area, point)
            )
        self._aim(self._landing_at(surface, at, point, piling=not (snapped or ruled or modifiers & EXACT)))
        if snapped and isinstance(self.landing, At):
            self._hint.show(surface.area, QPointF(*snapped[:2]))
        else:
            self._hint.hide()

    def drop(self, modifiers: Qt.KeyboardModifier) -> None:
        channel, landing, scene = self._channel, self.landing, self._air.scene
        self._keys = []  # The drop's own prediction is about to move them, which is nothing to check.
        if scene and isinstance(landing, At) and self.load.pieces:
            spots = [self._air.hanging[handle].spot(scene, self._point) for handle in self.load.pieces]
            landing = At(landing.area, spots)
        if landing:
            facing: Facing | None = "down" if modifiers & FACE_DOWN else None
            drop(channel, self.load, landing, facing, bool(modifiers & EXACT))
        self._let_go()
        if scene and channel.mirror.standing:
            self._end_refereed(scene)
        elif landing and scene and (self.load.source or isinstance(landing, Onto)):
            # These cannot be predicted, so the ghost waits in their place for the server's answer.
            scene.awaited.add(self)
            channel.when_answered(lambda: self._land(scene))
        else:
            self._air.put_down()

    def cancel(self) -> None:
        self._let_go()
        self._air.put_down()

    def check(self) -> None:
        """Cancel if the pieces are gone, or someone else got them first."""
        taken = self._channel.held_by_others()
        if holder := next((taken[key] for key in self._keys if key in taken), None):
            self.cancel()
            self._channel.refused.emit(f"{holder} is holding that.")
        elif not all(map(self._home.sprite, self._keys)) or not all(
            map(self._tabletop.movable, self._keys[:1])
        ):
            self.cancel()
            self._channel.refused.emit("What you were carrying can no longer be moved from there.")

    def _announce(self, point: QPointF) -> None:
        if self._channel.mirror.standing:
            return  # Under rules the others see only the move that is made.
        self._announced = True
        load = self.load
        pile = load.source if load.whole and load.source in self._channel.view.piles else ""
        x, y = bounded(point.x()), bounded(point.y())
        self._channel.mention(
            Grab(
                self._channel.seat, x, y, tuple(load.pieces[:MAX_AT_ONCE]), pile, "" if pile else load.source
            )
        )

    def _landing_at(self, surface: Surface, at: QPointF, point: QPointF, piling: bool) -> Landing | None:
        if not surface.rect().contains(surface.mapFromGlobal(at).toPoint()):
            return None
        scene = surface.area
        if isinstance(scene, Fan):
            handles, index = [piece.handle for piece in scene.order()], scene.index_at(point.x())
            return Among(handles[:index], handles[index:])
        centre = self._lead.spot(scene, point)
        if not self._board:
            for seat, plate in self._tabletop.plates.items():
                if seat != self._channel.seat and plate.rect().contains(plate.mapFromGlobal(at).toPoint()):
                    return Into(hand(seat))
            for key in *scene.things_at(point), *scene.things_at(QPointF(*centre)):
                if isinstance(key, str) and (
                    key not in self._channel.view.piles or self._matches(scene, key)
                ):
                    return None if key == self.load.source else Into(key)
            for aim in (centre, (point.x(), point.y())) if piling and scene.area.name == COMMON else ():
                for key in scene.things_at(QPointF(*aim)):
                    if isinstance(key, int) and self._matches(scene, key) and self._piles_on(key, aim):
                        return Onto(key)
        return At(scene.area.name, [centre])  # The other pieces' spots can wait for the drop.

    def _matches(self, scene: Scene, key: Key) -> bool:
        """Cards pile up with cards of their size, and other pieces only with their like."""
        game, sprite = self._channel.game, scene.sprite(key)
        if self.face is None or not sprite or sprite.look.face < 0 or not self._alike:
            return False
        ours, theirs = game.faces[self.face], game.faces[sprite.look.face]
        cards = game.traits[self.face].card and game.traits[sprite.look.face].card
        same = self.face == sprite.look.face and not game.traits[self.face].die
        return same or (cards and (ours.width, ours.height) == (theirs.width, theirs.height))

    def _piles_on(self, handle: int, centre: tuple[float, float]) -> bool:
        piece = self._channel.mirror.shown(handle)
        reach = self._channel.game.faces[piece.face].width * _PILING_REACH
        return (
            not (piece.details.locked or piece.details.sealed) and dist(centre, (piece.x, piece.y)) <= reach
        )

    def _aim(self, landing: Landing | None) -> None:
        """Light up what would take the drop, or part the hand for it."""
        self.landing = landing
        key: Key | None = (
            landing.place
            if isinstance(landing, Into)
            else landing.piece
            if isinstance(landing, Onto)
            else None
        )
        self._tabletop.light(key)
        if isinstance(fan := self._tabletop.private.area, Fan):
            fan.part_at(len(landing.left) if isinstance(landing, Among) else None)

    def _let_go(self) -> None:
        self.over = True
        self._hint.hide()
        self._aim(None)
        if self._announced:
            self._channel.mention(Release())

    def _end_refereed(self, scene: Scene) -> None:
        """What a container gave for no legal move glides back into it."""
        if (home := scene.spot_of(self.load.source)) and not self._channel.mirror.moving:
            scene.motion.glide(self._air.root, *home, self._air.root.rotation(), self._air.put_down)
        else:
            self._air.put_down()

    def _land(self, scene: Scene) -> None:
        scene.awaited.discard(self)
        self._air.put_down()


def _top_of(tabletop: Tabletop, scene: Scene, source: str, pointer: QPointF) -> Hanging:
    face = tabletop.channel.view.summaries[source].top
    if face is None:
        return Hanging(tabletop.sprites.unknown)
    top = Hanging.of(scene.holders[source].top, scene, pointer)
    x, y = (top.x, top.y) if tabletop.channel.game.faces[face].covers(top.x, top.y) else (0, 0)
    return Hanging(top.look._replace(depth=0, halo=""), x, y)
