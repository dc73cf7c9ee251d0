"""One area of the table as Qt items, kept in step with a channel."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QGraphicsScene

from pot.model.game import BOX, COMMON, Area
from pot.model.geometry import Point, from_board, turned
from pot.model.view import Appearance, Update
from pot.table.channel import Channel
from pot.table.felt import bounds, edge
from pot.table.holder import Holder, depth_of
from pot.table.looks import Look
from pot.table.motion import Motion
from pot.table.sprites import Key, Sprite, Sprites

# Boards lie beneath containers, and those beneath all other pieces, whatever their z.
BOARDS_Z = -1e14
HOLDERS_Z = -5e12
FLYING_Z = 1e14


class Scene(QGraphicsScene):
    grown = Signal()
    """Pieces came or went."""

    def __init__(self, channel: Channel, sprites: Sprites, motion: Motion, area: Area) -> None:
        super().__init__()
        self.channel = channel
        self.sprites = sprites
        self.motion = motion
        self.area = area
        self.pieces: dict[int, Sprite] = {}
        self.holders: dict[str, Holder] = {}
        self.level = 0
        self.view_angle = 0.0
        self.upright = False
        self.scale = 1.0
        self.pixel_ratio = 1.0
        self.halo: Callable[[Key], str] = lambda key: ""
        self.lifted: set[Key] = set()
        """What is being dragged, and so is not drawn in its place."""
        self.awaited = 0
        """How many pieces were dropped here that the server has yet to name. They need not fly in."""
        self._leaving: set[Sprite] = set()

    def rebuild(self, area: Area) -> None:
        self.area = area
        view = self.channel.view
        self.refresh([*(self.pieces | view.pieces), *(self.holders | view.summaries)], animate=False)

    def sprite(self, key: Key) -> Sprite | None:
        if isinstance(key, int):
            return self.pieces.get(key)
        return self.holders[key].top if key in self.holders else None

    def refresh(self, keys: Iterable[Key], animate: bool = True) -> None:
        """Show these pieces and containers as the mirror now has them."""
        count, boards = len(self.pieces), False
        for key in keys:
            if isinstance(key, str):
                self._show_container(key)
            else:
                boards |= self._show_piece(key, animate)
        for name in list(self.holders) if boards else ():
            self._show_container(name)
        if count != len(self.pieces):
            self.grown.emit()

    def take_update(self, update: Update) -> None:
        for handle, place in update.gone:
            if (
                (sprite := self.pieces.get(handle))
                and not self._seen(place)
                and (spot := self.spot_of(place))
            ):
                self._leaving.add(self.pieces.pop(handle))
                self.motion.glide(sprite, *spot, sprite.rotation(), partial(self._discard, sprite))
        came = dict(update.came)
        keys: list[Key] = [handle for handle, _ in update.gone]
        keys += [piece.handle for piece in update.pieces]
        keys += [
            *(pile.name for pile in update.piles),
            *(each.place for each in update.summaries),
            *update.piles_gone,
        ]
        self.refresh(keys)
        for handle, place in came.items():
            sprite = self.pieces.get(handle)
            if sprite and not self._seen(place) and not self.awaited and (spot := self.spot_of(place)):
                self.arrive(sprite, spot)

    def arrive(self, sprite: Sprite, start: Point) -> None:
        x, y, angle = self.pose_of(self.channel.mirror.shown(int(sprite.key)))
        sprite.setPos(*start)
        self.motion.glide(sprite, x, y, angle)

    def spot_of(self, place: str) -> Point | None:
        """Where in this scene a place is, for things that fly to it or from it."""
        if place in self.holders:
            return self.holders[place].x, self.holders[place].y
        game = self.channel.game
        if self.area.name == COMMON and place in game.private:
            return edge(self.area, game.seats[game.private[place] - 1].angle)
        return None

    def things_at(self, point: QPointF) -> Iterator[Key]:
        """What lies at a point, from the top down."""
        x, y = point.x(), point.y()
        holders = [name for name, holder in self.holders.items() if holder.covers(x, y)]
        found: list[tuple[float, Key]] = [(self.holders[name].top.zValue(), name) for name in holders]
        for item in self.items(QRectF(x - 0.01, y - 0.01, 0.02, 0.02)):
            if isinstance(item, Sprite) and isinstance(item.key, int) and self.pieces.get(item.key) is item:
                face = self.sprites.faces[item.look.face]
                if face.covers(*turned(x - item.x(), y - item.y(), -item.rotation())):
                    found.append((item.zValue(), item.key))
        return (key for _, key in sorted(found, key=lambda each: -each[0]) if key not in self.lifted)

    def extent(self) -> QRectF:
        """The area, and whatever has been laid beside it."""
        box = bounds(self.area)
        for sprite in self.pieces.values():
            if not box.contains(sprite.pos()):
                box |= sprite.sceneBoundingRect()
        for holder in self.holders.values():
            if not box.contains(holder.slot.pos()):
                box |= holder.slot.sceneBoundingRect()
        return box

    def turn_to(self, angle: float, upright: bool) -> None:
        if (angle, upright) != (self.view_angle, self.upright):
            pieces = self.upright or upright
            self.view_angle, self.upright = angle, upright
            for handle, sprite in self.pieces.items() if pieces else ():
                self.motion.stop(sprite)
                x, y, rotation = self.pose_of(self.channel.mirror.shown(handle))
                sprite.setPos(x, y)
                sprite.setRotation(rotation)
            self.refresh(list(self.holders))

    def pose_of(self, piece: Appearance) -> tuple[float, float, float]:
        upright = self.upright and not self.channel.game.traits[piece.face].board
        return piece.x, piece.y, piece.angle - self.view_angle if upright else piece.angle

    def look_of(self, piece: Appearance) -> Look:
        marks = tuple(piece.extra.marks.items()) if piece.extra and piece.extra.marks else ()
        return Look(piece.face, marks, self.halo(piece.handle))

    def _seen(self, place: str) -> bool:
        """Whether this window shows the pieces of that place."""
        return place in (COMMON, self.channel.hand)

    def _show_piece(self, handle: int, animate: bool) -> bool:
        """Returns whether the piece has containers attached."""
        mirror = self.channel.mirror
        piece = mirror.shown(handle) if handle in mirror.view.pieces else None
        sprite = self.pieces.get(handle)
        if piece is None or piece.place != self.area.name:
            if sprite:
                self._discard(self.pieces.pop(handle))
            return False
        if not sprite:
            sprite = self.pieces[handle] = Sprite()
            sprite.key, animate = handle, False
        flipped = animate and sprite.look.face != piece.face
        self.sprites.dress(sprite, self.look_of(piece), self.level)
        self._place(sprite, piece, animate)
        sprite.setVisible(handle not in self.lifted)
        if flipped:
            self.motion.play(
                (sprite, "flip"),
                lambda done: sprite.setTransform(QTransform.fromScale(0.15 + 0.85 * done, 1)),
                0.12,
            )
        if not sprite.scene():
            self.addItem(sprite)
        return piece.details.board is not None

    def _place(self, sprite: Sprite, piece: Appearance, animate: bool) -> None:
        x, y, angle = self.pose_of(piece)
        sprite.setZValue(piece.z + BOARDS_Z if self.channel.game.traits[piece.face].board else piece.z)
        if animate:
            self.motion.glide(sprite, x, y, angle)
        else:
            self.motion.stop(sprite)
            sprite.setPos(x, y)
            sprite.setRotation(angle)

    def _show_container(self, name: str) -> None:
        view, game = self.channel.view, self.channel.game
        there = name in view.summaries and name not in game.areas and name != BOX
        if not (there and (container := view.container(name)).area == self.area.name):
            for item in self.holders.pop(name).items if name in self.holders else ():
                self.removeItem(item)
            return
        if name not in self.holders:
            self.holders[name] = Holder(name)
            for item in self.holders[name].items:
                self.addItem(item)
        holder, summary, halo = self.holders[name], view.summaries[name], self.halo(name)
        pose = container.x, container.y, container.angle
        if container.board is not None:
            board = self.channel.mirror.shown(view.boards[container.board].handle)
            pose = *from_board(board, container.x, container.y), board.angle + container.angle
        pile = view.piles.get(name)
        size = game.faces[summary.top] if pile and summary.top is not None else container
        holder.width, holder.height = size.width, size.height
        holder.lay_out(container, pose, pile.z - 0.25 if pile else HOLDERS_Z, halo)
        holder.label(container, summary, self.view_angle, self.scale, self.pixel_ratio)
        holder.background.setVisible(container.background is not None)
        if container.background is not None:
            self.sprites.dress(holder.background, Look(container.background, halo=halo), self.level)
        holder.top.setVisible(summary.top is not None and name not in self.lifted)
        if summary.top is not None:
            marks = tuple((summary.marks or {}).items())
            depth = depth_of(summary.count) if game.traits[summary.top].card else 0
            self.sprites.dress(
                holder.top, Look(summary.top, marks, halo if pile else "", depth=depth), self.level
            )
            if self.upright:
                card = game.traits[summary.top].card
                holder.top.setRotation(
                    ((holder.angle + self.view_angle + 90) % 180 - 90 if card else 0) - self.view_angle
                )

    def _discard(self, sprite: Sprite) -> None:
        self._leaving.discard(sprite)
        self.motion.stop(sprite)
        self.removeItem(sprite)
