"""A face as it lies on the felt: with its shadow or halo baked in, since Qt's effects are slow."""

from math import ceil, cos, sin, tau
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from pot.art import Painter, outline
from pot.model.face import Face
from pot.table.badges import paint_badge

_SMOOTH = Qt.TransformationMode.SmoothTransformation
_STRETCH = Qt.AspectRatioMode.IgnoreAspectRatio


class Look(NamedTuple):
    face: int
    marks: tuple[tuple[str, int], ...] = ()
    halo: str = ""
    """A colour around it."""
    lift: int = 1
    """How far its shadow spreads: 0 for none, more while it is carried."""
    depth: int = 0
    """How many edges of other pieces show beneath it."""
    badge: str = ""
    """A sign in its corner: "lock", "eye", "seal", or a number."""
    shaded: bool = False
    """Whether it is darker, as a card that cannot be played."""


def blank(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def dressed(painter: Painter, face: Face, look: Look, scale: float) -> QImage:
    """The look at `scale` pixels to the millimetre, with the face's centre at the image's centre."""
    body = painter.image(face, scale, dict(look.marks))
    blur = min(1.4, min(face.width, face.height) / 24) * look.lift * scale
    ring = max(2.0, min(1.1 * scale, 6.0)) if look.halo else 0
    step = min(0.55 * scale, max(body.width(), body.height()) / 60)
    margin = ceil(max(2.2 * blur, ring + 1) + step * look.depth)
    image = blank(body.width() + 2 * margin, body.height() + 2 * margin)
    canvas = QPainter(image)
    canvas.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    corner = QPointF(margin, margin)
    base = corner + QPointF(step, step) * look.depth / 2
    if blur >= 0.5:
        canvas.setOpacity(0.55)
        canvas.drawImage(0, 0, _blurred(_tinted(body, "black"), image, base + QPointF(0, blur / 3), blur))
        canvas.setOpacity(1)
    if look.halo:
        tint = _tinted(body, look.halo)
        for turn in range(12):
            canvas.drawImage(corner + QPointF(cos(turn * tau / 12), sin(turn * tau / 12)) * ring, tint)
    if look.depth:
        edges = _tinted(body, "#77736b"), _tinted(body, "#eeeae0")
        for layer in range(2 * look.depth, 0, -1):
            canvas.drawImage(corner + QPointF(step, step) * layer / 2, edges[layer % 2])
    canvas.drawImage(corner, body)
    if look.shaded:
        canvas.drawImage(corner, _tinted(body, "#73101814"))
    if look.badge:
        side = min(body.width(), body.height())
        radius = min(side * 0.2, 6.5 * scale)
        if look.badge.isdecimal():  # A number must be read, and not only noticed.
            radius = max(radius, min(side * 0.3, 10))
        paint_badge(canvas, look.badge, corner + QPointF(body.width() - radius, radius), radius)
    canvas.end()
    return image


def stand_in(face: Face) -> tuple[QImage, float]:
    """A plain shape and its scale, for the moment until a face has been drawn."""
    scale = 48 / max(face.width, face.height)
    image = blank(ceil(face.width * scale), ceil(face.height * scale))
    canvas = QPainter(image)
    canvas.setRenderHint(QPainter.RenderHint.Antialiasing)
    canvas.scale(scale, scale)
    canvas.setPen(QPen(Qt.PenStyle.NoPen))
    canvas.setBrush(QColor(225, 222, 214, 110))
    canvas.drawPath(outline(face))
    canvas.end()
    return image, scale


def close_up(painter: Painter, face: Face, look: Look, part: QRectF, scale: float) -> QImage:
    """Only a part of a face, measured from its centre, for a board that is too large to draw whole."""
    image = blank(ceil(part.width() * scale), ceil(part.height() * scale))
    canvas = QPainter(image)
    canvas.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    canvas.scale(scale, scale)
    canvas.translate(-part.left() - face.width / 2, -part.top() - face.height / 2)
    painter.paint(canvas, face, dict(look.marks))
    canvas.end()
    return image


def _tinted(image: QImage, colour: str) -> QImage:
    tinted = image.copy()
    canvas = QPainter(tinted)
    canvas.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
    canvas.fillRect(tinted.rect(), QColor(colour))
    canvas.end()
    return tinted


def _blurred(shape: QImage, within: QImage, at: QPointF, radius: float) -> QImage:
    """Shrinking and growing again is blur enough for a shadow."""
    image = blank(within.width(), within.height())
    canvas = QPainter(image)
    canvas.drawImage(at, shape)
    canvas.end()
    small = (image.size() / max(1.5, radius * 1.3)).expandedTo(blank(2, 2).size())
    return image.scaled(small, _STRETCH, _SMOOTH).scaled(image.size(), _STRETCH, _SMOOTH)
