"""What the editor draws over the table: grids, seats, the selection and its handles."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from pot.model.geometry import Point, from_board
from pot.table.holder import tag
from pot.table.theme import HIGHLIGHT, ink_on
from pot_designer.editing.arranging.entries import Entries
from pot_designer.editing.arranging.stage import Thing
from pot_designer.editing.canvas.cells import cell_of
from pot_designer.editing.canvas.desk import Desk
from pot_designer.editing.canvas.easel import Easel
from pot_designer.editing.canvas.handles import handles, seat_font, seat_plates

_SHADE = QColor(10, 14, 20, 150)
_GRID = QColor("#7fe3ff")
_MOST_POINTS = 3000
_MOST_OUTLINES = 600


class Overlay(QWidget):
    def __init__(self, desk: Desk, easel: Easel) -> None:
        super().__init__(easel)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._desk, self._easel = desk, easel
        self.hovered: Thing | None = None
        self.band = QRectF()
        self.guides: list[QLineF] = []
        self.seat_angles: dict[int, float] = {}
        self.note: tuple[str, Point] | None = None
        """A word beside the pointer: a position, a point's name, a size or an angle."""
        easel.moved.connect(self._cover)
        for signal in desk.marked, desk.stirred, desk.staged:
            signal.connect(self._cover)

    def clear(self) -> None:
        self.hovered, self.band, self.guides, self.note = None, QRectF(), [], None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        desk, to_screen = self._desk, self._easel.viewportTransform()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            grids = [grid for grid in self._easel.stage.grids.values() if grid.area == desk.area]
            taken = (
                {each.pose[:2] for each in desk.things if each.kind and not each.is_board} if grids else set()
            )
            for grid in grids:
                self._grid(painter, grid, taken)
            if self.hovered and self.hovered not in desk.selected:
                self._outline(painter, self.hovered, QPen(QColor(255, 255, 255, 200), 1.2))
            leaders = set(desk.leaders)
            for thing in desk.selected[:_MOST_OUTLINES]:
                style = Qt.PenStyle.SolidLine if thing in leaders else Qt.PenStyle.DashLine
                if not thing.grid or len(leaders) > 1:  # Alone, a grid's names and handles mark it.
                    self._outline(painter, thing, QPen(QColor(HIGHLIGHT), 2, style))
            self._handles(painter)
            self._seats(painter)
            painter.setPen(QPen(QColor("#ff7ad9"), 1))
            painter.drawLines([to_screen.map(guide) for guide in self.guides])
            if not self.band.isNull():
                painter.setPen(QPen(QColor(HIGHLIGHT), 1))
                painter.setBrush(QColor(255, 211, 77, 36))
                painter.drawRect(to_screen.mapRect(self.band))
            if self.note:
                pixmap = tag(self.note[0], self.devicePixelRatioF())
                painter.drawPixmap(self._screen(self.note[1]).toPoint() + QPointF(14, 18).toPoint(), pixmap)

    def _cover(self) -> None:
        self.resize(self._easel.size())
        self.update()

    def _screen(self, point: Point) -> QPointF:
        return self._easel.to_screen(QPointF(*point))

    def _outline(self, painter: QPainter, thing: Thing, pen: QPen) -> None:
        corners = QPolygonF([self._screen(corner) for corner in thing.box.corners()])
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for each in QPen(QColor(0, 0, 0, 70), pen.widthF() + 2), pen:
            painter.setPen(each)
            painter.drawPolygon(corners)

    def _grid(self, painter: QPainter, grid: Thing, taken: set[Point]) -> None:
        assert grid.grid
        chosen, scale = grid in self._desk.selected, self._easel.camera.scale
        pitch = grid.grid.reach * scale
        if pitch < 3 and len(grid.points) > 200:
            return
        sight = QRectF(self.rect()).adjusted(-pitch, -pitch, pitch, pitch)
        pose, to_screen = grid.pose, self._easel.viewportTransform()
        to_screen.translate(pose.x, pose.y).rotate(pose.angle)
        spots = {name: to_screen.map(QPointF(*point)) for name, point in grid.points.items()}
        spots = {name: spot for name, spot in spots.items() if sight.contains(spot)}
        if len(spots) > _MOST_POINTS:
            return
        if chosen and (cell := cell_of(Entries(self._desk.document), grid)):
            painter.setBrush(Qt.BrushStyle.NoBrush)
            outline = QPolygonF([to_screen.map(QPointF(*each)) - to_screen.map(QPointF()) for each in cell])
            for pen in QPen(QColor(0, 30, 50, 60), 3), QPen(_GRID, 1):
                painter.setPen(pen)
                for spot in spots.values():
                    painter.drawPolygon(outline.translated(spot))
        painter.setOpacity(1 if chosen or grid is self.hovered else 0.8)
        painter.setPen(QPen(_SHADE, 1))
        painter.setBrush(_GRID)
        radius = min(3.0 if chosen else 2.5, max(1.0, pitch / 5))
        for name, spot in spots.items():
            if chosen or from_board(pose, *grid.points[name]) not in taken:
                painter.drawEllipse(spot, radius, radius)
        painter.setOpacity(1)
        font = QFont()
        font.setPixelSize(10)
        painter.setFont(font)
        for name, spot in spots.items() if chosen and (pitch > 16 or len(spots) < 40) else ():
            box = QRectF(0, 0, min(90, painter.fontMetrics().horizontalAdvance(name)) + 6, 13)
            box.moveCenter(spot + QPointF(0, 12))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_SHADE)
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(QColor("white"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)

    def _handles(self, painter: QPainter) -> None:
        for handle in handles(self._desk, self._easel.camera.scale)[:_MOST_POINTS]:
            spot, thing = self._screen(handle.spot), handle.thing
            if handle.job == "turn":
                painter.setPen(QPen(QColor(HIGHLIGHT), 1.2))
                painter.drawLine(spot, self._screen(from_board(thing.pose, 0, -thing.box.height / 2)))
            painter.setPen(QPen(QColor("#26221a"), 1.2))
            painter.setBrush(
                QColor(HIGHLIGHT if handle.name and handle.name == self._desk.point else "white")
            )
            if handle.job in ("turn", "point"):
                painter.drawEllipse(spot, 5, 5)
            else:
                painter.drawRoundedRect(QRectF(spot.x() - 4.5, spot.y() - 4.5, 9, 9), 2, 2)

    def _seats(self, painter: QPainter) -> None:
        painter.setFont(seat_font())
        for index, plate in enumerate(seat_plates(self._easel, self.seat_angles)):
            seat, chosen = (
                self._easel.stage.game.seats[index],
                ("seats", index) in self._desk.document.selection,
            )
            painter.setPen(QPen(QColor(HIGHLIGHT), 2) if chosen else QPen(QColor(255, 255, 255, 70), 1))
            painter.setBrush(QColor(20, 23, 27, 240))
            painter.drawRoundedRect(plate, 13, 13)
            disc, colour = QRectF(plate.left() + 4, plate.top() + 4, 18, 18), QColor(seat.colour)
            painter.setPen(QPen(QColor(255, 255, 255, 110), 1))
            painter.setBrush(colour)
            painter.drawEllipse(disc)
            painter.setPen(ink_on(colour))
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(index + 1))
            painter.setPen(QColor("#f4f5f7"))
            name = painter.fontMetrics().elidedText(seat.name, Qt.TextElideMode.ElideRight, 131)
            painter.drawText(plate.adjusted(27, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, name)
