"""The other players, live: their pointers, what they are dragging, and their pings."""

from PySide6.QtCore import QObject, QPointF, QRectF, QTimer
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QGraphicsEllipseItem, QGraphicsItem, QGraphicsPixmapItem

from pot.model.game import COMMON
from pot.model.geometry import bounded
from pot.protocol.messages import Point, Pointer
from pot.table.ghost import Airborne, Hanging
from pot.table.holder import tag
from pot.table.looks import Look, blank
from pot.table.naming import describe, point_name
from pot.table.outlines import Ring
from pot.table.scene import FLYING_Z
from pot.table.sprites import Key
from pot.table.tabletop import Tabletop
from pot.table.theme import ink_on
from pot.table.toast import announce

_SEND_MS = 33
_PING_MS = 1500
_FIXED_SIZE = QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations


class Presence(QObject):
    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(tabletop)
        self._tabletop = tabletop
        self._channel = channel = tabletop.channel
        self._scene = tabletop.common.area
        self.pointers: dict[int, QGraphicsPixmapItem] = {}
        self.drags: dict[int, Airborne] = {}
        self.pings: list[QGraphicsEllipseItem] = []
        self._sent = Point()
        self._pace = QTimer(self, singleShot=True, interval=_SEND_MS)
        self._pace.timeout.connect(self._send)
        tabletop.pointed.connect(self._send)
        channel.heard.connect(self._heard)
        channel.held_changed.connect(self._show_drag)
        channel.renewed.connect(self._renew)
        self._renew()

    def ping(self, at: QPointF) -> None:
        self._channel.mention(Point((bounded(at.x()), bounded(at.y())), ping=True))
        self._ripple(at, self._channel.colour_of(self._channel.mirror.me.number))

    def _send(self) -> None:
        at = self._tabletop.pointer
        point = Point(None if at is None else (bounded(round(at.x(), 1)), bounded(round(at.y(), 1))))
        channel = self._channel
        if (
            point != self._sent
            and not self._pace.isActive()
            and channel.seat
            and not channel.mirror.standing  # A rival should not see which moves one is weighing.
            and len(channel.mirror.people.present) > 1
        ):
            self._sent = point
            channel.mention(point)
            self._pace.start()

    def _heard(self, news: object) -> None:
        if not isinstance(news, Pointer) or not (person := self._channel.mirror.person(news.player)):
            return
        if news.at is None:
            self._hide(news.player)
            return
        colour, at = self._channel.colour_of(news.player), QPointF(*news.at)
        if news.player not in self.pointers:
            item = self.pointers[news.player] = QGraphicsPixmapItem(
                _arrow(person.name, colour, self._scene.pixel_ratio)
            )
            item.setFlag(_FIXED_SIZE)
            item.setZValue(FLYING_Z * 2)
            item.setPos(at)
            self._scene.addItem(item)
        drag = self.drags.get(news.player)
        if drag and not drag.scene:
            drag.show(self._scene, at)
        for moving in self.pointers[news.player], *([drag.root] if drag else []):
            self._scene.motion.glide(moving, *news.at, moving.rotation(), seconds=0.09)
        if news.ping:
            self._ripple(at, colour)
            key = next(self._scene.things_at(at), None)
            what = point_name(self._channel, COMMON, *news.at) or (
                "the felt" if key is None else describe(self._channel, key)
            )
            announce(self._tabletop, f"{person.name} points at {what}.")

    def _hide(self, player: int) -> None:
        if item := self.pointers.pop(player, None):
            self._scene.motion.stop(item)
            self._scene.removeItem(item)
        if (drag := self.drags.get(player)) and not drag.hanging:
            drag.hide()

    def _show_drag(self, player: int) -> None:
        if drag := self.drags.pop(player, None):
            self._scene.motion.finish(drag.root)
            self._scene.awaited.discard(drag)
            drag.put_down()
        mirror = self._channel.mirror
        if player != mirror.me.number and (held := mirror.held.get(player)):
            keys: list[Key] = [*held.pieces, held.pile] if held.pile else [*held.pieces]
            backs = [Hanging(Look(face), 8 * rank) for rank, face in enumerate(held.faces)]
            at = QPointF(held.x, held.y)
            drag = self.drags[player] = Airborne(
                self._scene, keys, at, backs, self._channel.colour_of(player)
            )
            drag.show(self._scene, at)
            if backs:
                self._scene.awaited.add(drag)

    def _renew(self) -> None:
        self._sent = Point()
        for player in list(self.pointers):
            self._hide(player)
        for player in {*self.drags, *self._channel.mirror.held}:
            self._show_drag(player)

    def _ripple(self, at: QPointF, colour: str) -> None:
        ring = Ring(-30, -30, 60, 60)
        ring.setPen(QPen(QColor("#ffffff"), 7))
        Ring(ring.rect(), ring).setPen(QPen(QColor(colour), 4))
        ring.setFlag(_FIXED_SIZE)
        ring.setZValue(FLYING_Z * 2)
        ring.setPos(at)
        self._scene.addItem(ring)
        self.pings.append(ring)
        self._scene.motion.play(
            ring, lambda done: ring.setScale(0.3 + 0.7 * (done * 3 % 1 or 1)), _PING_MS / 1000
        )
        QTimer.singleShot(_PING_MS, self, lambda: self._scene.removeItem(self.pings.pop(0)))


def _arrow(name: str, colour: str, ratio: float) -> QPixmap:
    label = tag(name, ratio, colour, ink_on(QColor(colour)).name())
    box = QRectF(QPointF(11, 17), label.deviceIndependentSize())
    image = blank(round(box.right() * ratio) + 1, round(box.bottom() * ratio) + 1)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#ffffff"), 1.3))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(QPolygonF([QPointF(1, 1), QPointF(14, 12), QPointF(7, 13), QPointF(2, 18)]))
        painter.drawPixmap(box.topLeft(), label)
    return QPixmap.fromImage(image)
