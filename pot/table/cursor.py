"""Playing by keyboard: arrows step a cursor from thing to thing, and Enter picks up and drops."""

from math import hypot

from PySide6.QtCore import QObject, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGraphicsItem

from pot.table.drag import Drag
from pot.table.dropping import Among, Onto
from pot.table.fan import Fan
from pot.table.naming import describe
from pot.table.outlines import Ring
from pot.table.refereed.holding import Holding
from pot.table.refereed.play import Play
from pot.table.scene import FLYING_Z
from pot.table.sprites import Key
from pot.table.stops import Stop, spot_name, stop_at, stops
from pot.table.surface import Surface
from pot.table.tabletop import Tabletop
from pot.table.toast import announce

_PLAIN = Qt.KeyboardModifier.NoModifier
_NUDGE_PIXELS = 16


class Cursor(QObject):
    moved = Signal()

    def __init__(self, tabletop: Tabletop, play: Play, holding: Holding) -> None:
        super().__init__(tabletop)
        self._play, self._holding = play, holding
        self._tabletop = tabletop
        self._channel = tabletop.channel
        self.stop: Stop | None = None
        self.words = ""
        """What was last said of the cursor."""
        self._drag: Drag | None = None
        self._label = ""
        """The key of the label that is carried."""
        self._ring = Ring(-11, -11, 22, 22)
        self._ring.setPen(QPen(QColor("#15181c"), 6))
        Ring(self._ring.rect(), self._ring).setPen(QPen(QColor("#ffffff"), 3))
        self._ring.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self._ring.setZValue(FLYING_Z * 3)
        for signal in self._channel.updated, self._channel.predicted, self._channel.held_changed:
            signal.connect(self._follow)
        self._channel.renewed.connect(self._renew)

    @property
    def drag(self) -> Drag | None:
        return self._drag if self._drag and not self._drag.over else None

    def step(self, dx: int, dy: int) -> None:
        """Go to the nearest stop in a direction of the screen."""
        if not self.stop:
            self.enter(
                self._tabletop.private if self._tabletop.private.area.pieces else self._tabletop.common
            )
            return
        here, best, least = self.stop.on_screen, None, float("inf")
        for stop in stops(self._tabletop, self._play, self.drag):
            way = stop.on_screen - here
            ahead, aside = way.x() * dx + way.y() * dy, abs(way.x() * dy + way.y() * dx)
            # Sideways the cursor keeps to its surface; a stop straight ahead beats a nearer one off the line.
            if (
                ahead > 2
                and (dy or stop.surface is self.stop.surface)
                and (cost := ahead + 3 * aside) < least
            ):
                best, least = stop, cost
        if best:
            self.go(best)

    def nudge(self, dx: int, dy: int) -> None:
        """Move a little, to a spot that is no stop."""
        surface = self.stop.surface if self.stop else self._tabletop.common
        at = surface.to_screen(self.stop.point) if self.stop else QRectF(surface.rect()).center()
        point = surface.to_area(at + QPointF(dx, dy) * _NUDGE_PIXELS)
        key = next(surface.area.things_at(point), None)
        self.go(Stop(surface, point, key, f"{point.x():.0f}, {point.y():.0f}"))

    def enter(self, surface: Surface) -> None:
        """Go to the hand's first card, or to what is nearest this player on the table."""
        near = QPointF(
            0 if surface is self._tabletop.private else surface.width() / 2, surface.height() * 0.7
        )
        near = surface.viewport().mapToGlobal(near)
        there = [stop for stop in stops(self._tabletop, self._play, self.drag) if stop.surface is surface]
        point = QPointF(surface.camera.x, surface.camera.y)
        middle = Stop(surface, point, next(surface.area.things_at(point), None), surface.accessibleName())
        self.go(min(there, key=lambda stop: hypot(*(stop.on_screen - near).toTuple()), default=middle))

    def go_to(self, key: Key) -> None:
        if (surface := self._tabletop.surface_of(key)) and (stop := stop_at(surface, key)):
            self.go(stop)

    def next_beneath(self) -> None:
        """Go down through what lies on one spot."""
        if not self.stop:
            self.enter(self._tabletop.common)
        elif not self.drag and (keys := list(self.stop.surface.area.things_at(self.stop.point))):
            index = keys.index(self.stop.key) + 1 if self.stop.key in keys else 0
            self.go(self.stop._replace(key=keys[index % len(keys)]))

    def go(self, stop: Stop) -> None:
        surface, at = stop.surface, stop.surface.to_screen(stop.point)
        if not isinstance(surface.area, Fan) and not QRectF(surface.rect()).contains(at):
            surface.pan(QRectF(surface.rect()).center() - at)
        self.moved.emit()
        self._place(stop)
        self._say(self._describe(stop))

    def _place(self, stop: Stop) -> None:
        tabletop, surface = self._tabletop, stop.surface
        self.stop = stop
        if self._ring.scene() is not surface.area:
            surface.area.addItem(self._ring)
        self._ring.setPos(stop.point)
        self._ring.show()
        if self.drag:
            self.drag.move(stop.on_screen, _PLAIN)
        else:
            tabletop.point(stop.point if surface is tabletop.common else None)
            tabletop.hover(stop.key)
        if self._label and surface is tabletop.common:
            tabletop.labels.carry(self._label, stop.point)

    def hide(self) -> None:
        """The mouse has taken over."""
        if self.stop and not (self.drag or self._label):
            self.stop = None
            self._ring.hide()

    def act(self, modifiers: Qt.KeyboardModifier) -> None:
        """Pick up what is here, with Shift all of a pile; or drop what is carried."""
        tabletop, stop = self._tabletop, self.stop
        if not stop and self._play.on and self._holding.meanings and modifiers == _PLAIN:
            self._holding.play()  # The mouse or a hint has selected them.
        elif not stop:
            self.step(0, 0)
        elif drag := self.drag:
            drag.move(stop.on_screen, modifiers)
            if not drag.landing:
                self._say("Put back.")
            drag.drop(modifiers)
            tabletop.select([])
            self._follow()
        elif self._label:
            if stop.surface is tabletop.common:
                key, self._label = self._label, ""
                tabletop.labels.drop(key, stop.point)
        elif self._channel.seat and (label := tabletop.label):
            self._label = label.key
            self._say("Carrying the label. Shift with an arrow moves it, Enter drops, Escape puts back.")
        elif self._play.on and stop.surface is tabletop.common:
            self._play.click(stop.key, stop.point)
            if self._play.picked:
                targets = self._reach() or "nowhere"
                self._say(f"Picked {describe(self._channel, tabletop.selection[0])}. It may go to {targets}.")
        elif self._play.on and modifiers == _PLAIN and isinstance(stop.surface.area, Fan):
            if stop.key in self._holding.selected:
                self._holding.play()
            else:
                self._holding.click(stop.key)
                targets = self._reach() if self._play.aiming else ""
                self._say(self._describe(stop) + f". It may go to {targets}." * bool(targets))
        elif stop.key is not None and (keys := tabletop.to_carry(stop.key)):
            name = describe(self._channel, stop.key)
            sprite = stop.surface.area.sprite(stop.key)
            assert sprite
            whole = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
            self._drag = Drag(tabletop, stop.surface.area, keys, sprite.pos(), whole)
            self._drag.move(stop.on_screen, _PLAIN)
            tabletop.hover(None)
            self._say(f"Carrying {name}. Arrows choose where, Enter drops, Escape puts back.")

    def cancel(self) -> None:
        if self.drag:
            self.drag.cancel()
        elif self._label:
            self._label = ""
            self._tabletop.labels.redraw()
        else:
            return
        self._follow()
        self._say("Put back.")

    def menu_point(self) -> QPoint:
        common = self._tabletop.common
        return self.stop.on_screen.toPoint() if self.stop else common.mapToGlobal(common.rect().center())

    def _renew(self) -> None:
        self.cancel()
        if self.stop and not self.stop.surface.isVisible():
            self.hide()
        self._follow()

    def _follow(self) -> None:
        """Stay on a thing that has moved; or, where it is gone, on the spot. The camera stays put."""
        if self.drag:
            self.drag.check()
        if not (stop := self.stop) or self.drag:
            return
        surface = stop.surface
        now = None if stop.key is None else stop_at(surface, stop.key)
        if not now and isinstance(surface.area, Fan):
            cards = filter(None, (stop_at(surface, handle) for handle in surface.area.pieces))
            now = min(cards, key=lambda card: abs(card.point.x() - stop.point.x()), default=None)
        now = now or stop._replace(key=next(surface.area.things_at(stop.point), None))
        self._place(now)
        if now.key not in (stop.key, None):
            self._say(self._describe(now))

    def _say(self, words: str) -> None:
        self.words = words
        surface = self.stop.surface if self.stop else self._tabletop.common
        surface.setAccessibleDescription(words)
        announce(surface, words)

    def _describe(self, stop: Stop) -> str:
        if self.drag and isinstance(landing := self.drag.landing, Among):
            return f"Your hand, place {len(landing.left) + 1}"
        if not self.drag and (label := self._tabletop.label):
            return f"Label: {label.text}"
        if stop.key is None or not self._tabletop.surface_of(stop.key):
            return stop.name
        piling = self.drag and isinstance(self.drag.landing, Onto)
        chosen = ", selected" if stop.key in self._tabletop.selection else ""
        chosen += ", cannot be played" * (stop.key in stop.surface.area.shaded)
        return ("Pile on " if piling else "") + describe(self._channel, stop.key) + chosen

    def _reach(self) -> str:
        return ", ".join(spot_name(self._tabletop, spot) for spot in self._play.reach())
