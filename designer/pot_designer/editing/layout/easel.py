"""The large view of one side, on which layers are chosen, moved and resized."""

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from pot.art import outline
from pot.art.shapes import path
from pot.model.face import Face, Frame
from pot.table.drops import accept_copy
from pot.table.theme import ACCENT, named
from pot_designer.editing.drops import dropped
from pot_designer.editing.layout import actions
from pot_designer.editing.layout.bench import Bench
from pot_designer.editing.layout.drag import Drag, layer_at
from pot_designer.editing.layout.drawings import Art, Drawings
from pot_designer.editing.layout.snapping import (
    HANDLES,
    WHOLE,
    Grip,
    safe_area,
)

_MARGIN, _HANDLE, _REACH = 24, 4, 6
"""Pixels."""
_LARGEST = 3000
"""Pixels across the picture of a face, beyond which it is only magnified."""
_MOST_ZOOM = 8
_NUDGE = 0.5
_GUIDE, _SAFE, _GREY = "#e5399b", "#19b5c9", "#8a8f98"
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_Cursor, _Modifier = Qt.CursorShape, Qt.KeyboardModifier


class Easel(QWidget):
    edit_wanted = Signal()
    """A layer was double-clicked."""

    def __init__(self, bench: Bench, art: Art) -> None:
        super().__init__()
        self.drawings = Drawings(art, self)
        self._bench, self._guided = bench, True
        self._drag: Drag | None = None
        self._hovered: int | None = None
        self._seen: object = None
        self._zoom, self._shift = 1.0, QPointF()
        self._grasp: QPointF | None = None
        """While panning, the pointer's offset from `_shift`."""
        named(self, "The face")
        self.setAccessibleDescription(
            "Arrow keys move the chosen layers. With Ctrl they resize them. + and - zoom."
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setMinimumSize(200, 200)
        self.drawings.drawn.connect(self.update)
        bench.changed.connect(self._follow)

    @property
    def face(self) -> Face | None:
        """As it is drawn, with any drag under way."""
        bench, moved = self._bench, self._drag.frames if self._drag else {}
        if not bench.card or not bench.written:
            return bench.card.face(bench.side.number) if bench.card else None
        shown = ((slot.layer, moved.get(index, slot.frame)) for index, slot in enumerate(bench.slots))
        return bench.card.body.face(tuple(replace(layer, frame=frame) for layer, frame in shown if layer))

    @property
    def to_pixels(self) -> QTransform:
        width, height = self._whole[2:]
        scale = self._zoom * min((self.width() - 2 * _MARGIN) / width, (self.height() - 2 * _MARGIN) / height)
        left, top = (self.width() - width * scale) // 2, (self.height() - height * scale) // 2
        return QTransform(scale, 0, 0, scale, left + self._shift.x(), top + self._shift.y())

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        """About that point, or else about the chosen layer or the middle."""
        boxes = [self._box(self._bench.slots[each].frame) for each in self._bench.chosen]
        middle = QRectF(self.rect()).center()
        held = (at if at is not None else boxes[0].center() if boxes else middle) - middle
        old, self._zoom = self._zoom, min(max(self._zoom * factor, 1), _MOST_ZOOM)
        self._pan(held + (self._shift - held) * (self._zoom / old))

    def fit(self) -> None:
        self.zoom(0)

    def show_safe_area(self, shown: bool) -> None:
        self._guided = shown
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (face := self.face) or not (card := self._bench.card):
            return
        to_pixels = self.to_pixels
        scale = min(to_pixels.m11() * self.devicePixelRatioF(), _LARGEST / max(face.width, face.height))
        picture = self.drawings.picture((face.width, face.height), face, scale, card.marks)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            edge = to_pixels.map(outline(face))
            painter.fillPath(edge, QBrush(QColor(128, 128, 128, 90), Qt.BrushStyle.BDiagPattern))
            if picture:
                painter.drawPixmap(self._box(self._whole).toRect(), picture)
            painter.strokePath(edge, QPen(QColor(_GREY), 1))
            if self._bench.written:
                if self._guided:
                    safe = path(face.outline, self._box(safe_area(face.width, face.height)))
                    painter.strokePath(safe, QPen(QColor(_SAFE), 1, Qt.PenStyle.DashLine))
                self._paint_frames(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        if event.button() == Qt.MouseButton.LeftButton:
            adding = bool(event.modifiers() & (_Modifier.ShiftModifier | _Modifier.ControlModifier))
            self._drag = Drag(self._bench, self._on_face(event), self._grip_at(event.position()), adding)
        else:
            self._grasp = event.position() - self._shift
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grasp is not None:
            self._pan(event.position() - self._grasp)
        elif self._drag:
            held = event.modifiers()
            lines = [self._whole, *([safe_area(*self._whole[2:])] if self._guided else [])]
            self._drag.move(
                self._on_face(event),
                _REACH / self.to_pixels.m11(),
                None if held & _Modifier.AltModifier else lines,
                bool(held & _Modifier.ShiftModifier),
            )
        else:
            self._hovered = layer_at(self._bench, self._on_face(event))
            self.setCursor(_cursor(self._grip_at(event.position())))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag, self._grasp = self._drag, None, None
        if drag:
            drag.end()
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.edit_wanted.emit()

    def resizeEvent(self, event: object) -> None:
        self._pan(self._shift)

    def leaveEvent(self, event: object) -> None:
        self._hovered = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and (self._drag or self._bench.chosen):
            drag, self._drag = self._drag, None
            self._bench.choose(self._bench.chosen if drag else ())
            self.update()
        elif way := next((way for key, way in _ARROWS.items() if key == event.key()), None):
            step = _NUDGE * (10 if event.modifiers() & _Modifier.ShiftModifier else 1)
            resize = bool(event.modifiers() & _Modifier.ControlModifier)
            actions.nudge(self._bench, way[0] * step, way[1] * step, resize)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event, self._bench.written and dropped(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        if accept_copy(event):
            for file in dropped(event.mimeData()):
                actions.add_file(self._bench, file)

    @property
    def _whole(self) -> Frame:
        return self._bench.card.body.frame if self._bench.card else (0, 0, 1, 1)

    def _follow(self) -> None:
        """A drag ends if its layers change beneath it."""
        seen = [slot.frame for slot in self._bench.slots], self._bench.chosen
        if seen != self._seen:
            self._seen, self._drag, self._hovered = seen, None, None
        self.update()

    def _pan(self, shift: QPointF) -> None:
        """No further than shows each edge."""
        spare = self._box(self._whole).size() - self.size().toSizeF()
        across, down = (max(0, each / 2 + _MARGIN) for each in (spare.width(), spare.height()))
        self._shift = QPointF(min(max(shift.x(), -across), across), min(max(shift.y(), -down), down))
        self.update()

    def _on_face(self, event: QMouseEvent) -> QPointF:
        return self.to_pixels.inverted()[0].map(event.position())

    def _box(self, frame: Frame) -> QRectF:
        return self.to_pixels.mapRect(QRectF(*frame))

    def _grip_at(self, at: QPointF) -> Grip:
        if len(chosen := self._bench.chosen) != 1:
            return WHOLE
        box = self._box(self._bench.slots[chosen[0]].frame)
        return next(
            (grip for grip in HANDLES if QLineF(_handle(box, grip), at).length() <= _REACH + 1), WHOLE
        )

    def _paint_frames(self, painter: QPainter) -> None:
        bench, drag = self._bench, self._drag
        if self._hovered is not None and not drag:
            painter.setPen(QPen(QColor(ACCENT), 1, Qt.PenStyle.DotLine))
            painter.drawRect(self._box(bench.slots[self._hovered].frame))
        boxes = [
            self._box((drag.frames if drag else {}).get(each, bench.slots[each].frame))
            for each in bench.chosen
        ]
        # Over white, so that it shows on any art.
        for colour, width in ("#ffffff", 3), (ACCENT, 1.5):
            painter.setPen(QPen(QColor(colour), width))
            for box in boxes:
                painter.drawRect(box)
        if len(boxes) == 1:
            painter.setBrush(QColor("#ffffff"))
            for at in (_handle(boxes[0], grip) for grip in HANDLES):
                painter.drawRect(QRectF(at.x() - _HANDLE, at.y() - _HANDLE, 2 * _HANDLE, 2 * _HANDLE))
        if drag and drag.band:
            painter.setPen(QPen(QColor(ACCENT), 1))
            painter.setBrush(QColor(47, 127, 216, 40))
            painter.drawRect(self.to_pixels.mapRect(drag.band))
        x, y = drag.guides if drag else (None, None)
        at = self.to_pixels.map(QPointF(x or 0, y or 0))
        painter.setPen(QPen(QColor(_GUIDE), 1))
        if x is not None:
            painter.drawLine(QLineF(at.x(), 0, at.x(), self.height()))
        if y is not None:
            painter.drawLine(QLineF(0, at.y(), self.width(), at.y()))


def _handle(box: QRectF, grip: Grip) -> QPointF:
    return box.center() + QPointF(grip[0] * box.width(), grip[1] * box.height()) / 2


def _cursor(grip: Grip) -> Qt.CursorShape:
    across, down = grip
    if across and down:
        return _Cursor.SizeFDiagCursor if across == down else _Cursor.SizeBDiagCursor
    return _Cursor.SizeHorCursor if across else _Cursor.SizeVerCursor if down else _Cursor.ArrowCursor
