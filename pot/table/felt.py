"""The table itself: felt within a rim, tinted towards each seat."""

from math import cos, hypot, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient

from pot.art import outline
from pot.model.face import Face
from pot.model.game import Area, Game
from pot.model.geometry import Point


def rim(area: Area) -> float:
    return 0 if area.seat else min(area.width, area.height) / 40


def bounds(area: Area) -> QRectF:
    """The area with its rim."""
    width, height = area.width + 2 * rim(area), area.height + 2 * rim(area)
    return QRectF(-width / 2, -height / 2, width, height)


def edge(area: Area, angle: float) -> Point:
    """Where someone who sits at this angle meets the rim."""
    dx, dy = -sin(radians(angle)), cos(radians(angle))
    box = bounds(area)
    across, down = dx / box.right(), dy / box.bottom()
    reach = 1 / (max(abs(across), abs(down)) if area.outline == "rect" else hypot(across, down))
    return dx * reach, dy * reach


def shape(area: Area, grow: float = 0) -> QPainterPath:
    corner = min(area.width, area.height) / 22 + grow
    face = Face(area.width + 2 * grow, area.height + 2 * grow, (), area.outline, corner)
    return outline(face).translated(-face.width / 2, -face.height / 2)


def paint_felt(painter: QPainter, game: Game, area: Area) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    width, felt = rim(area), shape(area)
    if width:
        for spread in 1.75, 1.5, 1.25:
            painter.fillPath(shape(area, width * spread), QColor(0, 0, 0, 22))
        wood = QLinearGradient(bounds(area).topLeft(), bounds(area).bottomRight())
        for stop, shade in (0, "#7a5234"), (0.35, "#5f3d25"), (0.65, "#6f492d"), (1, "#53341f"):
            wood.setColorAt(stop, QColor(shade))
        painter.fillPath(shape(area, width), wood)
        painter.strokePath(shape(area, width * 0.62), QPen(QColor(255, 225, 185, 34), width * 0.3))
    colour = QColor(area.colour)
    cloth = QRadialGradient(QPointF(), hypot(area.width, area.height) / 2)
    cloth.setColorAt(0, colour.lighter(116))
    cloth.setColorAt(1, colour.darker(128))
    painter.fillPath(felt, cloth)
    for seat in game.seats if width else ():
        glow = QRadialGradient(QPointF(*edge(area, seat.angle)), min(area.width, area.height) * 0.3)
        for stop, alpha in (0, 70), (1, 0):
            tint = QColor(seat.colour)
            tint.setAlpha(alpha)
            glow.setColorAt(stop, tint)
        painter.fillPath(felt, glow)
    painter.strokePath(felt, QPen(QColor(0, 0, 0, 90), max(0.4, width * 0.16)))
    painter.setBrush(QColor(255, 255, 255, 30))
    for grid in game.grids:
        if grid.area == area.name and grid.board is None and len(grid.points) <= 2000:
            radius = min(2.5, grid.reach / 10)
            for point in grid.points.values():
                painter.drawEllipse(QPointF(*point), radius, radius)
