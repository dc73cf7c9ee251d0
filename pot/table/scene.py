"""One area of the table as Qt items, kept in step with a channel."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from weakref import WeakSet

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Signal
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from pot.client.playing import is_shared, spot_of
from pot.model.game import BOX, COMMON, Area
from pot.model.geometry import Point, turned
from pot.model.view import Appearance
from pot.table.channel import Channel
from pot.table.felt import bounds, edge
from pot.table.focus import Focus
from pot.table.holder import Holder, depth_of, right_way_up
from pot.table.looks import Look
from pot.table.motion import MOST, SECONDS, Motion
from pot.table.sprites import Key, Sprite, Sprites
from pot.table.stacks import TALLEST, Stacks

BOARDS_Z = -1e14
"""Boards lie beneath containers, whatever their z."""
FLYING_Z = 1e14
_ROW_Z = 1e6
_FIXED_SIZE = QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations
_HALF_A_CARD = QMarginsF(70, 70, 70, 70)
_plain = cache(Look)


class Scene(QGraphicsScene):
    grown = Signal()
    """Pieces came or went."""
    stirred = Signal()
    """Something was changed."""
    outgrown = Signal()
    """Something too large to draw whole needs a new close-up."""

    def __init__(self, channel: Channel, sprites: Sprites, motion: Motion, area: Area) -> None:
        super().__init__()
        self.channel = channel
        self.sprites = sprites
        self.motion = motion
        self.area = area
        self.pieces: dict[int, Sprite] = {}
        self.holders: dict[str, Holder] = {}
        self.focus = Focus(self, sprites, self.outgrown.emit)
        self.view_angle = 0.0
        self.upright = False
        self._middle_held = False
        self.scale = 1.0
        self.pixel_ratio = 1.0
        self.halo: Callable[[Key], str] = lambda key: ""
        self.shaded: set[int] = set()
        self.lifted: set[Key] = set()
        """What is being dragged, and so is not drawn in its place."""
        self.awaited: set[object] = set()
        """Drags that are bringing new pieces here. While there are any, new pieces need not fly in."""
        self._lifts: dict[object, set[Key]] = {}
        self._fanned: dict[int, Point] = {}
        self._leaving: set[Sprite] = set()
        self._stacks = Stacks()
        self._pinned: WeakSet[QGraphicsItem] = WeakSet()

    @property
    def level(self) -> float:
        return self.focus.level

    def addItem(self, item: QGraphicsItem) -> None:
        super().addItem(item)
        if item.flags() & _FIXED_SIZE:
            self._pinned.add(item)

    def pinned(self) -> list[QGraphicsItem]:
        """The items that keep their size on the screen, such as pointers and tags."""
        return [item for item in self._pinned if item.scene() is self]

    def rebuild(self, area: Area) -> None:
        self.area = area
        self.setSceneRect(bounds(area))  # Left to grow, it would index all the items again each time.
        view = self.channel.view
        self.refresh([*(self.pieces | view.pieces), *(self.holders | view.summaries)], animate=False)

    def sprite(self, key: Key) -> Sprite | None:
        if isinstance(key, int):
            return self.pieces.get(key)
        return self.holders[key].top if key in self.holders else None

    def refresh(self, keys: Iterable[Key], animate: bool = True) -> None:
        """Show these pieces and containers as the mirror now has them."""
        count, keys = len(self.pieces), list(keys)
        handles = (key for key in keys if isinstance(key, int))
        pieces = {each: piece for each in handles if (piece := self._here(each)) or each in self.pieces}
        before = self._stacks.around(pieces) if len(pieces) > MOST else None
        pieces |= {handle: self._here(handle) for handle in self._restack(pieces) - pieces.keys()}
        for handle, piece in pieces.items():
            self._show_piece(handle, piece, animate and len(pieces) <= MOST)
        if before:
            # To paint one box is quicker than to join, and clip to, the outlines of hundreds of pieces.
            # It comes after their changes, or Qt would pass it on without them.
            self.update((before | self._stacks.around(pieces)).marginsAdded(_HALF_A_CARD))
        anchored = any(piece and piece.extra and piece.extra.board is not None for piece in pieces.values())
        for name in {*(key for key in keys if isinstance(key, str)), *(self.holders if anchored else ())}:
            self._show_container(name)
        if count != len(self.pieces):
            self.grown.emit()
        if pieces or any(key in self.holders for key in keys):
            self.stirred.emit()

    def show_holders(self) -> None:
        """Their tags depend on the camera."""
        for name in list(self.holders):
            self._show_container(name)

    def send_off(self, handle: int, to: Point, seconds: float) -> set[int]:
        """Have a piece that is gone fly there. Returns the pieces that it uncovers."""
        sprite = self.pieces.pop(handle)
        self._leaving.add(sprite)
        self.motion.glide(sprite, *to, sprite.rotation(), partial(self._discard, sprite), seconds=seconds)
        return self._stacks.move({handle: None})

    def lift(self, owner: object, keys: set[Key]) -> None:
        """Hide these things for as long as their owner draws them elsewhere."""
        self._lifts[owner] = keys
        self._lifts = {each: lifted for each, lifted in self._lifts.items() if lifted}
        before, self.lifted = self.lifted, set().union(*self._lifts.values())
        self.refresh(key for key in before ^ self.lifted if isinstance(key, int))
        self.refresh((key for key in before ^ self.lifted if isinstance(key, str)), animate=False)

    def fan_out(self, spots: dict[int, Point]) -> None:
        """Show these pieces at other spots for the time being, and all others where they are."""
        before, self._fanned = self._fanned, spots
        self.refresh(before | spots)

    def spot_of(self, place: str) -> Point | None:
        """Where in this scene a place is, for things that fly to it or from it."""
        if place in self.holders:
            return self.holders[place].x, self.holders[place].y
        game = self.channel.game
        if self.area.name == COMMON and place in game.private:
            return edge(self.area, game.seats[game.private[place] - 1].angle)
        return None

    def things_at(self, point: QPointF) -> Iterator[Key]:
        """What lies at a point, from the top down. A piece that only glides past it does not."""
        x, y = point.x(), point.y()
        holders = [name for name, holder in self.holders.items() if holder.covers(x, y)]
        found: list[tuple[float, Key]] = [(self.holders[name].top.zValue(), name) for name in holders]
        for item in self.items(QRectF(x - 0.01, y - 0.01, 0.02, 0.02)):
            if isinstance(item, Sprite) and isinstance(item.key, int) and self.pieces.get(item.key) is item:
                face = self.sprites.faces[item.look.face]
                at_x, at_y, angle = self.motion.goals.get(item) or (item.x(), item.y(), item.rotation())
                if face.covers(*turned(x - at_x, y - at_y, -angle)):
                    found.append((item.zValue(), item.key))
        return (key for _, key in sorted(found, key=lambda each: -each[0]) if key not in self.lifted)

    def extent(self) -> QRectF:
        """The area, and whatever has been laid beside it."""
        box, laid = bounds(self.area), self._stacks.box()
        for holder in self.holders.values():
            laid = laid | QRectF(holder.x - 1, holder.y - 1, 2, 2)
        return box if box.contains(laid) else box | laid.adjusted(-50, -50, 50, 50)

    def turn_to(self, angle: float, upright: bool) -> None:
        if (angle, upright) != (self.view_angle, self.upright):
            pieces = self.upright or upright
            self.view_angle, self.upright = angle, upright
            self._pose_again(pieces)

    def hold_middle(self, held: bool) -> None:
        """On a round table of upright pieces, what is no seat's may face the viewer from every seat."""
        if (held := held and self.area.outline == "round" and self.channel.game.upright) != self._middle_held:
            self._middle_held = held
            self._pose_again(pieces=True)

    def _pose_again(self, pieces: bool) -> None:
        for handle, sprite in self.pieces.items() if pieces else ():
            if piece := self._here(handle):
                self.motion.finish(sprite)
                x, y, angle = self.pose_of(piece)
                sprite.setPos(x, y)
                sprite.setRotation(angle)
                sprite.setZValue(self._z_of(piece))
        self.show_holders()

    def _is_held(self, spot: str) -> bool:
        return self._middle_held and self.upright and is_shared(spot)

    def _point_of(self, piece: Appearance) -> Point:
        held = self._middle_held and self._is_held(spot_of(self.channel.view, piece))
        return turned(piece.x, piece.y, -self.view_angle) if held else (piece.x, piece.y)

    def pose_of(self, piece: Appearance) -> tuple[float, float, float]:
        x, y = self._fanned.get(piece.handle) or self._point_of(piece)
        return x, y, self._angle_of(piece)

    def _angle_of(self, piece: Appearance) -> float:
        game = self.channel.game
        traits = game.traits[piece.face]
        if not self.upright or traits.board:
            return piece.angle
        if game.upright or not traits.card:
            return piece.angle - self.view_angle
        # It lies facing its player, and a seat's own rows have no room for it to lie across them.
        in_row = (spot := spot_of(self.channel.view, piece)) and not is_shared(spot)
        return right_way_up(piece.angle + (self.view_angle if in_row else 0)) - self.view_angle

    def _look_of(self, piece: Appearance) -> Look:
        stacked = self._stacks.height(piece.handle)
        halo = self.halo(piece.handle) or ("#ffffff" if piece.handle in self._fanned else "")
        if not (piece.extra or halo or stacked > 1 or piece.handle in self.shaded):
            return _plain(piece.face)
        traits, details = self.channel.game.traits[piece.face], piece.details
        marks = tuple(details.marks.items()) if details.marks else ()
        badge = "seal" if details.sealed else "eye" if details.shown else "lock" if details.locked else ""
        if stacked > 1 and not traits.hidden and piece.handle not in self._fanned:
            badge = badge or str(min(stacked, TALLEST))
        depth = depth_of(stacked) if traits.hidden else 0
        return Look(
            piece.face, marks, halo, 1, depth, "" if traits.board else badge, piece.handle in self.shaded
        )

    def _here(self, handle: int) -> Appearance | None:
        mirror = self.channel.mirror
        piece = mirror.shown(handle) if handle in mirror.view.pieces else None
        return piece if piece and piece.place == self.area.name else None

    def _restack(self, pieces: dict[int, Appearance | None]) -> set[int]:
        """Note where the pieces now lie. Returns the others whose stacks that changes."""
        mirror, traits, spots = self.channel.mirror, self.channel.game.traits, {}
        for handle, piece in pieces.items():
            counts = piece and not (traits[piece.face].board or self.area.fanned or handle in self.lifted)
            # Under rules, one that is ahead of the server does not join a piece: it takes it.
            if piece and mirror.moving and piece is not mirror.view.pieces[handle]:
                counts = False
            spots[handle] = (piece.x, piece.y) if piece and counts else None
        return self._stacks.move(spots)

    def _show_piece(self, handle: int, piece: Appearance | None, animate: bool) -> None:
        sprite = self.pieces.get(handle)
        if not piece:
            if sprite:
                self._discard(self.pieces.pop(handle))
            return
        if handle in self.lifted and sprite:
            sprite.hide()
            return
        new = sprite is None
        if sprite is None:
            sprite = self.pieces[handle] = Sprite()
            sprite.key = handle
        elif animate and sprite.look.face != piece.face:
            self.motion.play((sprite, "flip"), partial(_narrow, sprite), 0.12)
        look = self._look_of(piece)
        if new or look != sprite.look or not self.focus.even(look):
            self.focus.dress(sprite, look, *self.pose_of(piece)[:2])
        self._place(sprite, piece, animate and not new)
        if new:
            super().addItem(sprite)
        else:
            sprite.show()

    def _place(self, sprite: Sprite, piece: Appearance, animate: bool) -> None:
        sprite.setZValue(self._z_of(piece))
        self.motion.glide(sprite, *self.pose_of(piece), seconds=SECONDS if animate else 0)

    def _z_of(self, piece: Appearance) -> float:
        traits = self.channel.game.traits[piece.face]
        if piece.handle in self._fanned:
            return piece.z + FLYING_Z / 1.5
        if traits.card and self.upright and self.channel.mirror.standing:
            # The rules' rows overlap so that each card's top left corner shows, from whichever seat.
            return piece.z + _ROW_Z * round(sum(turned(*self._point_of(piece), self.view_angle)))
        return piece.z + (BOARDS_Z if traits.board else 0)

    def _show_container(self, name: str) -> None:
        view, game = self.channel.view, self.channel.game
        there = name in view.summaries and name not in game.areas and name != BOX
        if not (there and (container := view.container(name)).area == self.area.name):
            for item in self.holders.pop(name).items if name in self.holders else ():
                self._discard(item)
            return
        if name not in self.holders:
            self.holders[name] = Holder(name)
            for item in self.holders[name].items:
                self.addItem(item)
        pose = container.x, container.y, container.angle
        if container.board is not None and (handle := view.boards[container.board].handle) in view.pieces:
            pose = container.pose(lambda _: self.channel.mirror.shown(handle))
        elif self._is_held(name):
            pose = *turned(container.x, container.y, -self.view_angle), container.angle - self.view_angle
        holder = self.holders[name]
        holder.show(view, pose, self.halo(name), name in self.lifted, self.focus)
        holder.label(container, view.summaries[name], self.view_angle, self.scale, self.pixel_ratio)
        if self.upright:
            holder.keep_upright(view, self.view_angle)

    def _discard(self, item: QGraphicsItem) -> None:
        if isinstance(item, Sprite):
            self._leaving.discard(item)
            self.focus.forget(item)
        self.motion.stop(item)
        self.removeItem(item)


def _narrow(sprite: Sprite, done: float) -> None:
    sprite.setTransform(QTransform.fromScale(0.15 + 0.85 * done, 1))
