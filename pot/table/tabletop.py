"""What a player looks at: the common area with the seats around it, and their own area along the bottom."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QMarginsF, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSplitter

from pot.client.playing import has_cards
from pot.model.game import COMMON, Game, hand
from pot.model.notes import Label
from pot.model.view import Update
from pot.table import plate
from pot.table.arrivals import show_update
from pot.table.channel import Channel
from pot.table.fan import Fan
from pot.table.labels import Labels
from pot.table.motion import Motion
from pot.table.plate import Plate
from pot.table.scene import Scene
from pot.table.seating import place_plates, room_for_lists, room_for_plates
from pot.table.settings import setting
from pot.table.sprites import Key, Sprite, Sprites
from pot.table.surface import Surface
from pot.table.theme import HIGHLIGHT, label

_CLOSED = plate.HEIGHT + 12
"""The height of a private area that has nothing to show."""
LINE = 42
"""The height of the prompt and the calls, which under rules have room above the cards."""


class Tabletop(QSplitter):
    chosen = Signal()
    """The selection, or what is under the pointer, changed."""
    pointed = Signal()
    """The pointer moved on the common area, or left it."""

    def __init__(self, channel: Channel, plates: bool = True) -> None:
        super().__init__(Qt.Orientation.Vertical)
        game = channel.game
        self.channel = channel
        self.sprites = Sprites(channel.mirror.package, game.faces, setting("skin"))
        self.motion = Motion()
        for part in channel, self.sprites, self.motion:
            part.setParent(self)  # What is connected to them is held for as long as they live.
        self.selection: list[Key] = []
        self.hovered: Key | None = None
        self.pointer: QPointF | None = None
        """Where the mouse or the keyboard's cursor is on the common area."""
        self._target: Key | None = None
        self._selected: set[Key] = set()
        self._lit: set[int] = set()
        self._game = game
        self._seat = -1
        self._open = False
        self._sized = False
        self._line = LINE
        own = game.areas[hand(channel.seat or 1)]
        self.common = Surface(Scene(channel, self.sprites, self.motion, game.areas[COMMON]))
        self.private = Surface((Fan if own.fanned else Scene)(channel, self.sprites, self.motion, own))
        self.surfaces = self.common, self.private
        self.labels = Labels(self.common)
        self.common.setAccessibleName("The table")
        self.private.setAccessibleName("Your hand")
        self.common.area.upright = game.upright
        self.private.setMinimumHeight(_CLOSED)
        self.plates = {seat: Plate(channel, self.sprites, seat) for seat in channel.seats if plates}
        self.common.narrow_margins = partial(room_for_lists, channel, [*self.plates])
        self._empty = label("Your hand: only you see what you put here")
        self._empty.setParent(self.private)
        self._empty.setStyleSheet("color: rgba(255, 255, 255, 150)")
        self._empty.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for surface in self.surfaces:
            self.addWidget(surface)
            surface.area.setParent(self)
            surface.area.halo = self._halo
            self.motion.rested.connect(surface.wipe)
        self.common.moved.connect(self._place_plates)
        self.private.moved.connect(self._place_own)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(3)
        self.setStretchFactor(0, 1)
        self.splitterMoved.connect(self._keep_size)
        self.private.area.grown.connect(self._size_hand)
        channel.renewed.connect(self._renew)
        channel.updated.connect(self._update)
        channel.ruled.connect(self._size_hand)
        channel.predicted.connect(self.redraw)
        channel.people_changed.connect(self._refresh_plates)
        self._renew()

    @property
    def busy(self) -> bool:
        """Whether anything is still moving or being drawn."""
        return self.sprites.busy or self.motion.busy or any(surface.busy for surface in self.surfaces)

    @property
    def here(self) -> QPointF:
        """The pointer or, where that is off the table, the middle of what is in sight."""
        return QPointF(self.common.camera.x, self.common.camera.y) if self.pointer is None else self.pointer

    @property
    def label(self) -> Label | None:
        """The label under the pointer, unless a piece covers it."""
        covered = self.hovered is not None and self.selectable(self.hovered)
        return None if self.pointer is None or covered else self.labels.at(self.pointer)

    def selectable(self, key: Key) -> bool:
        """All but a locked board, which counts as part of the felt."""
        if not (self.channel.seat and self.surface_of(key)):
            return False
        piece = self.channel.view.pieces.get(key) if isinstance(key, int) else None
        return not (piece and piece.details.locked and self.channel.game.traits[piece.face].board)

    def movable(self, key: Key) -> bool:
        view = self.channel.view
        if not self.selectable(key):
            return False
        if isinstance(key, int):
            return not (view.pieces[key].details.locked or view.pieces[key].details.sealed)
        return view.summaries[key].count != 0 or view.container(key).refill is not None

    def to_carry(self, key: Key) -> list[Key]:
        """What comes along when this is picked up: the selection, if it is part of that."""
        taken, surface = self.channel.held_by_others(), self.surface_of(key)
        if key in taken:
            self.channel.refused.emit(f"{taken[key]} is holding that.")
        if key in taken or not surface or not self.movable(key):
            return []
        if key not in self._selected:
            self.select([])
        others = (each for each in self.selection if each != key and each in surface.area.pieces)
        return [
            key,
            *(each for each in others if isinstance(key, int) and each not in taken and self.movable(each)),
        ]

    def surface_at(self, point: QPointF) -> Surface:
        """The surface that a point of the screen is in, or nearest to."""
        below = self.private.isVisible() and self.private.mapFromGlobal(point).y() >= 0
        return self.private if below else self.common

    def surface_of(self, key: Key) -> Surface | None:
        return next((surface for surface in self.surfaces if surface.area.sprite(key)), None)

    def redraw(self, keys: Iterable[Key], animate: bool = True) -> None:
        keys = list(keys)
        for surface in self.surfaces if keys else ():
            surface.area.refresh(keys, animate)

    def select(self, keys: Iterable[Key]) -> None:
        before, self.selection = self._selected, list(dict.fromkeys(keys))
        self._selected = set(self.selection)
        self._raise_cards()
        self.redraw(before ^ self._selected)
        self.chosen.emit()

    def toggle(self, key: Key) -> None:
        if self.selectable(key):
            chosen = key in self._selected
            self.select(
                [each for each in self.selection if each != key] if chosen else [*self.selection, key]
            )

    def point(self, at: QPointF | None) -> None:
        self.pointer = at
        self.pointed.emit()

    def hover(self, key: Key | None) -> None:
        if key != self.hovered:
            self.hovered = key
            self._raise_cards()
            self.chosen.emit()

    def light(self, target: Key | None) -> None:
        """Light up the piece, container or seat that would take a drop."""
        before, self._target = self._target, target
        if before != target:
            self.redraw(key for key in (before, target) if key is not None)
            for seat, each in self.plates.items():
                each.targeted = target == hand(seat)
                each.update()

    def set_off(self, lit: set[int], shaded: set[int]) -> None:
        """Have some pieces stand out, and others fall back."""
        changed, self._lit = (lit ^ self._lit) | (shaded ^ self.common.area.shaded), lit
        for surface in self.surfaces:
            surface.area.shaded = shaded
        self.redraw(changed)

    def wear_skin(self, skin: str) -> None:
        self.sprites.change_skin(skin, self._all_sprites())

    def keep_line(self, height: int) -> None:
        """Leave so much room above the cards in hand, for the prompt and the calls."""
        more, self._line = height - self._line, height
        if more:
            self.private.setMinimumHeight(_CLOSED + height - LINE)
            table, own = self.sizes()
            self._size_hand()
            if self._sized:  # The cards keep the room that the player gave them.
                self.setSizes([table - more, own + more])

    def face_own_seat(self) -> None:
        seat = self.channel.seat
        self.common.fit(-self.channel.game.seats[seat - 1].angle % 360 if seat else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_hand(again=True)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._size_hand(again=True)
        for surface in self.surfaces:
            surface.settle()

    def _halo(self, key: Key) -> str:
        if key in self._selected or key == self._target:
            return HIGHLIGHT
        return "#ffffff" if key in self._lit else ""

    def _raise_cards(self) -> None:
        if isinstance(fan := self.private.area, Fan):
            raised = frozenset(key for key in (*self.selection, self.hovered) if key in fan.pieces)
            if raised != fan.raised:
                fan.raised = raised
                fan.refresh([])

    def _all_sprites(self) -> list[Sprite]:
        return [
            item for surface in self.surfaces for item in surface.area.items() if isinstance(item, Sprite)
        ]

    def _renew(self) -> None:
        channel = self.channel
        old, self._game = self._game, channel.game
        if old is not channel.game:
            self.sprites.revise(channel.mirror.package, channel.game.faces, self._all_sprites())
            for surface in self.surfaces:
                surface.area.focus.take_faces()
        self.private.setVisible(bool(channel.seat))
        self.common.area.rebuild(channel.game.areas[COMMON])
        self.private.area.rebuild(channel.game.areas[hand(channel.seat or 1)])
        if channel.seat != self._seat or _angles(old) != _angles(channel.game):
            self._seat = channel.seat
            for seat, each in self.plates.items():
                # In the viewport they scroll with the table. Over it, they would keep Qt from scrolling.
                each.setParent(self.private if seat == channel.seat else self.common.viewport())
                each.show()
            self.common.margins = room_for_plates(channel, self.plates)
            self.face_own_seat()
            self.private.fit()
        if old is not channel.game:
            for surface in self.surfaces:
                surface.revise(felt=(old.areas, old.seats) != (channel.game.areas, channel.game.seats))
        self._forget_gone()
        self._refresh_plates()
        self._size_hand()

    def _update(self, update: Update) -> None:
        show_update(self.common.area, update)
        # Most moves are on the table alone, and need not have the hand laid out again.
        if update.gone or update.summaries or any(piece.place != COMMON for piece in update.pieces):
            show_update(self.private.area, update)
        if update.gone or update.piles_gone or update.notes_gone:
            self._forget_gone()
            self._size_hand()
        if update.summaries or update.notes or update.notes_gone:
            self._refresh_plates()

    def _forget_gone(self) -> None:
        if self.hovered is not None and not self.surface_of(self.hovered):
            self.hover(None)
        self.select(key for key in self.selection if self.surface_of(key))

    def _refresh_plates(self) -> None:
        for each in self.plates.values():
            each.refresh()

    def _place_plates(self) -> None:
        place_plates(self.common, self.plates)

    def _place_own(self) -> None:
        if self.channel.seat in self.plates:
            top = (self.private.height() - plate.HEIGHT) // 2
            self.plates[self.channel.seat].move(8, max(top, round(self.private.margins.top()) - 2))
        self._empty.adjustSize()
        self._empty.move(self.private.rect().center() - self._empty.rect().center() + QPoint(0, 1))

    def _keep_size(self) -> None:
        self._sized = True

    def _size_hand(self, again: bool = False) -> None:
        """A game with cards gets a large hand. In others the private area opens once it holds something."""
        own, game = self.private.area, self.channel.game
        self._empty.setVisible(isinstance(own, Fan) and not (own.pieces or self.channel.mirror.standing))
        wanted = bool(own.pieces) or not isinstance(own, Fan) or has_cards(game)
        line = self._line - 3 if self.channel.mirror.standing and has_cards(game) else 0
        if (
            margins := QMarginsF(plate.WIDTH * bool(self.plates) + 16, 8 + line, 16, 8)
        ) != self.private.margins:
            self.private.margins, again = margins, True
        if (again or wanted != self._open) and not self._sized:
            self._open = wanted
            faces = (game.faces[kind.faces[0]] for kind in game.kinds if not kind.board)
            large = not isinstance(own, Fan) or any(face.height > 50 for face in faces)
            share = (0.22 if line else 0.25) if large else 0.14 if line else 0.16
            height = round(self.height() * share) + line if wanted else _CLOSED
            self.setSizes([self.height() - height - self.handleWidth(), height])


def _angles(game: Game) -> list[float]:
    return [seat.angle for seat in game.seats]
