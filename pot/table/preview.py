"""What resting the pointer does: a large picture of a card, or a stack of counters fanned out."""

from math import dist

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from pot.model.face import Face, Picture, Text
from pot.model.geometry import turned
from pot.model.view import Appearance
from pot.table.looks import Look
from pot.table.naming import describe
from pot.table.sprites import Key
from pot.table.tabletop import Tabletop
from pot.table.theme import label

DELAY_MS = 450
_SMALL, _MIDDLING, _LARGE = 90, 220, 460
"""Pixels."""
_CLEAR = 40
"""Pixels around the pointer."""
_MOST_FANNED = 12


class Preview(QWidget):
    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(tabletop.common)
        self._tabletop = tabletop
        self._channel = tabletop.channel
        self._fan = QRectF()
        self._fanned: list[Appearance] = []
        self.look: Look | None = None
        self._picture = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.caption = label(style="toast", wrap=True)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._picture, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addWidget(self.caption)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.rest)
        tabletop.chosen.connect(self._hovered)
        tabletop.pointed.connect(self._close_fan_if_left)
        for signal in self._channel.updated, self._channel.predicted, self._channel.renewed:
            signal.connect(self._changed)

    def _changed(self) -> None:
        mirror = self._channel.mirror
        if any(
            each.handle not in mirror.view.pieces or mirror.shown(each.handle) != each
            for each in self._fanned
        ):
            self._close_fan()
        # The others' moves must not keep putting the preview off.
        if not self._timer.isActive():
            self._hovered()

    def _hovered(self) -> None:
        if self._tabletop.hovered is None:
            self._timer.stop()
            self.hide()
        else:
            self._timer.start(0 if self.isVisible() else DELAY_MS)

    def rest(self) -> None:
        """The pointer has stayed on something for a while."""
        key = self._tabletop.hovered
        if key is None or not self._tabletop.surface_of(key):
            return
        self.look = self._look_of(key)
        if self.look:
            self._show(key, self.look)
        else:
            self.hide()
        if isinstance(key, int) and self._fan.isNull():
            self._fan_out(key)

    def _look_of(self, key: Key) -> Look | None:
        view, surface = self._channel.view, self._tabletop.surface_of(key)
        assert surface
        if isinstance(key, int):
            details = view.pieces[key].details
            face, marks = view.pieces[key].face if details.front is None else details.front, details.marks
        elif (top := view.summaries[key].top) is not None:
            face, marks = top, view.summaries[key].marks
        else:
            return None
        traits, size = view.game.traits[face], view.game.faces[face]
        pixels = max(size.width, size.height) * surface.camera.scale
        peeked = isinstance(key, int) and view.pieces[key].details.front is not None
        # The pointer is often at rest in the hand, where a plain card is large enough.
        plain = not _has_words(size) and (surface is self._tabletop.private or not traits.card)
        worth_it = peeked or pixels < self._size(face) * (0.4 if plain else 0.75)
        if not worth_it or traits.hidden or traits.board:
            return None
        return Look(face, tuple((marks or {}).items()))

    def _size(self, face: int) -> float:
        """A face that may have small print gets all the room there is."""
        game = self._channel.game
        wanted = (
            _SMALL if not game.traits[face].card else _LARGE if _has_words(game.faces[face]) else _MIDDLING
        )
        return min(wanted, self._tabletop.common.height() * 0.8)

    def _show(self, key: Key, look: Look) -> None:
        ratio = self.devicePixelRatioF()
        size = self._size(look.face)
        picture = QPixmap(self._tabletop.sprites.pixmap(look, size * ratio, lambda _: self._hovered()))
        picture.setDevicePixelRatio(ratio)
        self._picture.setPixmap(picture)
        self.caption.setText(describe(self._channel, key))
        self.setFixedWidth(max(150, round(picture.width() / ratio)))
        self.adjustSize()
        self._place()
        self.show()
        self.raise_()

    def _place(self) -> None:
        """In a corner of the table that is clear of the seats and the pointer, or else over the panel."""
        common, window = self._tabletop.common, self._tabletop.window()
        if self.parentWidget() is not window:
            self.setParent(window)
        seats = (each for each in common.findChildren(QWidget, "seat") if each.isVisible())
        taken = [QRect(each.mapTo(window, QPoint()), each.size()) for each in seats]
        pointed = QRect()
        if (pointer := self._tabletop.pointer) is not None:
            at = common.mapTo(window, common.to_screen(pointer).toPoint())
            pointed = QRect(at, at).adjusted(-_CLEAR, -_CLEAR, _CLEAR, _CLEAR)
        room = QRect(common.mapTo(window, QPoint()), common.size() - self.size()).adjusted(8, 4, -8, -4)
        ends = room.bottom(), room.top()
        corners = [QPoint(x, y) for y in ends for x in (room.left(), room.right())]
        beside = QPoint(window.width() - self.width() - 4, room.bottom())
        # A zoom pushes the seats into the corners, and leaves the gaps between them.
        edges = sorted(x for each in taken for x in (each.right() + 4, each.left() - self.width() - 4))
        between = [QPoint(x, y) for y in ends for x in edges if room.left() < x < room.right()]

        def cost(corner: QPoint) -> tuple[bool, int]:
            box = QRect(corner, self.size())
            return box.intersects(pointed), sum(
                (box & each).width() * (box & each).height() for each in taken
            )

        clear = (each for each in between if not any(cost(each)))
        self.move(min(*corners, beside, *clear, key=cost))

    def _fan_out(self, handle: int) -> None:
        scene, mirror = self._tabletop.common.area, self._channel.mirror
        if handle not in scene.pieces:
            return
        top = mirror.shown(handle)
        face = mirror.game.faces[top.face]
        size = max(face.width, face.height)
        beneath = [
            mirror.shown(key) for key in scene.things_at(QPointF(top.x, top.y)) if isinstance(key, int)
        ]
        stack = [
            piece
            for piece in beneath
            if not mirror.game.traits[piece.face].board
            and not mirror.game.traits[piece.face].hidden
            and dist((piece.x, piece.y), (top.x, top.y)) < size / 4
        ][:_MOST_FANNED]
        if len(stack) > 1 and stack[0].handle == handle and not scene.lifted:
            leftwards = (
                self._tabletop.common.to_screen(QPointF(top.x, top.y)).x() > self._tabletop.common.width() / 2
            )
            step = size * (-0.9 if leftwards else 0.9)
            steps = (
                turned(step * rank, -size * 0.4 * min(1, rank), -scene.view_angle)
                for rank in range(len(stack))
            )
            spots = {
                piece.handle: (top.x + dx, top.y + dy) for piece, (dx, dy) in zip(stack, steps, strict=True)
            }
            ends = QRectF(QPointF(top.x, top.y), QPointF(*spots[stack[-1].handle])).normalized()
            self._fan = ends.adjusted(-size * 0.7, -size * 0.7, size * 0.7, size * 0.7)
            self._fanned = stack
            scene.fan_out(spots)

    def _close_fan_if_left(self) -> None:
        pointer, scene = self._tabletop.pointer, self._tabletop.common.area
        if not self._fan.isNull() and (pointer is None or not self._fan.contains(pointer) or scene.lifted):
            self._close_fan()

    def _close_fan(self) -> None:
        self._fan, self._fanned = QRectF(), []
        self._tabletop.common.area.fan_out({})


def _has_words(face: Face) -> bool:
    """Whether it has text, or a scan or a photograph, which may."""
    return any(
        isinstance(layer, Text) or (isinstance(layer, Picture) and not layer.file.lower().endswith(".svg"))
        for layer in face.layers
    )
