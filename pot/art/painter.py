"""Draws one face, layer by layer."""

from collections.abc import Mapping
from functools import partial
from math import sqrt

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen

from pot.art.pictures import MEMORY, Pictures
from pot.art.shapes import colour, outline, path
from pot.art.writing import Icon, fitted_size, write
from pot.model.face import MAX_ICONS, Face, Frame, Picture, Shape, Text
from pot.package import Package

MAX_IMAGE = 14_000_000
"""Pixels. A face that would need more is drawn at a smaller scale."""
_MAX_ACROSS = 16_384
_QUICK_BYTES = 200_000
_QUICK_PIXELS = 1_000_000
_QUICK_TEXT = 2_000
_QUICK_SECONDS = 0.05
_QUICK_ZOOM = 16
_SMOOTH = (
    QPainter.RenderHint.Antialiasing
    | QPainter.RenderHint.TextAntialiasing
    | QPainter.RenderHint.SmoothPixmapTransform
)


class Painter:
    """Any thread may use it, once there is a QGuiApplication for the fonts."""

    def __init__(self, package: Package, skin: str = "", *, memory: int = MEMORY) -> None:
        """A skin that the package does not have changes nothing."""
        self.pictures = Pictures(package.files, memory, package.undrawable)
        self._files = package.files
        self._skin = package.skin(skin)

    def quick(self, face: Face) -> bool:
        """Whether a small picture of it takes only milliseconds. A small file can hold a huge image."""
        files = [self._skin.get(file, file) for file in face.files]
        return (
            sum(len(self._files[file]) for file in files) < _QUICK_BYTES
            and sum(map(self.pictures.pixels, files)) < _QUICK_PIXELS
            and sum(len(layer.text) for layer in face.layers if isinstance(layer, Text)) < _QUICK_TEXT
            and sum(map(self.pictures.seconds, files)) < _QUICK_SECONDS
            and all(_zoom(face, layer) <= _QUICK_ZOOM for layer in face.layers if isinstance(layer, Picture))
        )

    def page(self, file: str) -> Face:
        """A face 1 mm wide that shows an image in its own proportions, on white as if printed."""
        frame = 0, 0, 1, min(max(self.pictures.tallness(file), 0.05), 20)
        return Face(*frame[2:], (Shape("rect", frame, "#ffffff"), Picture(file, frame)))

    def image(self, face: Face, scale: float, marks: Mapping[str, int] | None = None) -> QImage:
        """The face fills the image, at `scale` pixels per millimetre, and is clear outside its outline."""
        scale = min(
            scale, sqrt(MAX_IMAGE / face.width / face.height), _MAX_ACROSS / max(face.width, face.height)
        )
        width, height = max(round(face.width * scale), 1), max(round(face.height * scale), 1)
        image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHints(_SMOOTH)
            painter.scale(width / face.width, height / face.height)
            self._layers(painter, face, marks or {})
            # Erased and not clipped, because Qt's clipping leaves a jagged edge.
            outside = QPainterPath()
            outside.addRect(-face.width, -face.height, 3 * face.width, 3 * face.height)
            outside.addPath(outline(face))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.fillPath(outside, Qt.GlobalColor.black)
        return image

    def paint(self, painter: QPainter, face: Face, marks: Mapping[str, int] | None = None) -> None:
        """Draws in millimetres from the top left corner, and leaves the painter as it was."""
        painter.save()
        painter.setRenderHints(_SMOOTH)
        painter.setClipPath(outline(face), Qt.ClipOperation.IntersectClip)
        self._layers(painter, face, marks or {})
        painter.restore()

    def shrunk_below(self, layer: Text, least: float) -> float:
        """The size that a text has to shrink to, if that is less than `least`; or else 0."""
        least = min(least, layer.size)
        size = fitted_size(replace(layer, size=least), layer.text, self._icons(layer.icons))
        return size if size < least else 0

    def _picture(self, painter: QPainter, picture: Picture) -> None:
        if not self.pictures.draw(painter, replace(picture, file=self._skin.get(picture.file, picture.file))):
            _placeholder(painter, picture)

    def _icons(self, files: tuple[str, ...]) -> list[Icon]:
        def draw(file: str, painter: QPainter, frame: Frame) -> None:
            self._picture(painter, Picture(file, frame, fit="contain"))

        return [
            Icon(self.pictures.tallness(self._skin.get(file, file)), partial(draw, file)) for file in files
        ]

    def _layers(self, painter: QPainter, face: Face, marks: Mapping[str, int]) -> None:
        spare = MAX_ICONS
        for layer in face.layers:
            match layer:
                case Picture():
                    self._picture(painter, layer)
                case Shape():
                    _shape(painter, layer)
                case Text():
                    icons = self._icons(layer.icons[:spare]) if layer.icons else []
                    spare -= len(icons)
                    write(painter, layer, str(marks.get(layer.mark, 0)) if layer.mark else layer.text, icons)


def _zoom(face: Face, picture: Picture) -> float:
    """How many faces wide or high its whole file is drawn. A drawing's trial says nothing of a vast one."""
    (columns, rows), (_, _, width, height) = picture.sheet, picture.frame
    return max(columns * width / face.width, rows * height / face.height)


def _shape(painter: QPainter, shape: Shape) -> None:
    frame = QRectF(*shape.frame)
    if shape.fill:
        painter.fillPath(path(shape.outline, frame, shape.corner), colour(shape.fill))
    if shape.stroke and shape.line:
        # The line lies inside the frame, so a border round the whole face is not cut in half.
        inset = min(shape.line, frame.width(), frame.height()) / 2
        pen = QPen(colour(shape.stroke), shape.line)
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        inner = frame.adjusted(inset, inset, -inset, -inset)
        painter.strokePath(path(shape.outline, inner, max(shape.corner - inset, 0)), pen)


def _placeholder(painter: QPainter, picture: Picture) -> None:
    left, top, width, height = picture.frame
    _shape(painter, Shape("rect", picture.frame, "#f3e3e3", "#b03a3a", min(width, height) / 40))
    frame = (left + width * 0.15, top + height * 0.15, width * 0.7, height * 0.7)
    label = Text(f"Cannot draw\n{picture.file}", frame, min(width, height) / 8, "#7a1f1f")
    write(painter, label, label.text)
