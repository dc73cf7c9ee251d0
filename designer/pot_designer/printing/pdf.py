"""Draws pages, into a PDF or as a picture."""

from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace
from PySide6.QtCore import QIODevice, QLineF, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter, QPen, QTransform

from pot.art import Painter, outline
from pot.art.shapes import colour
from pot.art.writing import write
from pot.errors import PotError
from pot.model.face import Face, Frame, Shape, Text
from pot_designer.printing.layout import Page, Placed, Size
from pot_designer.progress import Progress

_DPI = 300
_MAX_BYTES = 2_000_000_000
"""Many programs count a PDF's bytes in 32 bits."""
_PROOF = 6
"""Pixels to a millimetre."""
_MARK = 4
"""How far a cut mark reaches beyond the bleed."""
_CLEAR = 0.6
"""Between a cut mark and its corner, so that a slightly wrong cut leaves none on the piece."""
_SYMBOLS = "\u2190"
"""From here on, a character may come from a colour font, which a PDF cannot hold."""

_Marks = tuple[tuple[str, int], ...]


class Press:
    def __init__(self, art: Painter, paper: Size, bleed: float, cut_marks: bool) -> None:
        self._art, self._paper, self._bleed, self._cut_marks = art, paper, bleed, cut_marks
        # Qt stores an image once however often it is drawn, so copies and backs cost almost nothing.
        self._picture = lru_cache(maxsize=16)(partial(_picture, art, bleed))

    def write_pdf(self, file: QIODevice, title: str, pages: Sequence[Page], progress: Progress) -> None:
        writer = QPdfWriter(file)
        writer.setTitle(title)
        writer.setCreator("POT")
        writer.setPageSize(QPageSize(QSizeF(*self._paper), QPageSize.Unit.Millimeter))
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            painter.scale(writer.resolution() / 25.4, writer.resolution() / 25.4)
            for number, page in enumerate(pages):
                progress(number, len(pages), "Pages")
                _check_size(file)
                if number:
                    writer.newPage()
                self._draw(painter, page)
        _check_size(file)
        progress(len(pages), len(pages), "Pages")  # A last chance to cancel.

    def proof(self, page: Page) -> QImage:
        """The page as it will be printed."""
        image = QImage((QSizeF(*self._paper) * _PROOF).toSize(), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(_PROOF, _PROOF)
            self._draw(painter, page)
        return image

    def _draw(self, painter: QPainter, page: Page) -> None:
        for each in page.placed:
            self._place(painter, each)
        if self._cut_marks:
            _cut_marks(painter, page, self._bleed)
        if page.caption:
            frame = 30, self._paper[1] - 9.5, self._paper[0] - 60, 4
            write(painter, Text(page.caption, frame, 2.8), page.caption)

    def _place(self, painter: QPainter, placed: Placed) -> None:
        part = QRectF(*placed.part)
        painter.save()
        painter.translate(QRectF(*placed.box).center())
        painter.rotate(placed.turn)
        painter.translate(-part.center())
        if _is_plain(placed.face):
            self._trace(painter, placed)
        else:
            picture = self._picture(placed.face, placed.part, placed.cutout.marks)
            painter.drawImage(_grown(part, self._bleed), picture)
        if self._cut_marks and placed.face.outline != "rect":
            # Corner marks cannot guide the scissors round a disc or a hexagon.
            painter.setClipRect(_grown(part, 0.1))
            painter.strokePath(outline(placed.face), QPen(QColor("#808080"), 0.1))
        painter.restore()

    def _trace(self, painter: QPainter, placed: Placed) -> None:
        """As `_picture` looks, but in lines and letters: they are sharper, and need no compressing."""
        face, seen = placed.face, _grown(QRectF(*placed.part), self._bleed)
        inked = seen & QRectF(0, 0, face.width, face.height)
        painter.save()
        painter.setClipRect(seen)
        painter.save()
        painter.translate(seen.topLeft())
        painter.scale(seen.width() / inked.width(), seen.height() / inked.height())
        painter.translate(-inked.topLeft())
        self._art.paint(painter, replace(_rim(face), outline="rect", corner=0))
        painter.restore()
        if not _is_opaque(face):  # Else the white would show as a hairline along the cut.
            painter.fillPath(outline(face), Qt.GlobalColor.white)
        self._art.paint(painter, face, dict(placed.cutout.marks))
        painter.restore()


def _is_plain(face: Face) -> bool:
    """Whether it has only shapes and ordinary letters, which every reader draws alike."""
    texts = (layer.text for layer in face.layers if isinstance(layer, Text))
    return not face.files and all(max(text, default="") < _SYMBOLS for text in texts)


def _is_opaque(face: Face) -> bool:
    return any(
        isinstance(layer, Shape)
        and (layer.outline, layer.frame) == ("rect", (0, 0, face.width, face.height))
        and layer.corner <= face.corner
        and bool(layer.fill)
        and colour(layer.fill).alpha() == 255
        for layer in face.layers
    )


def _rim(face: Face) -> Face:
    """With only the layers that reach its edge, as no other may show in the bleed."""

    def reaches(left: float, top: float, width: float, height: float) -> bool:
        return min(left, top, face.width - left - width, face.height - top - height) < _CLEAR

    layers = (layer for layer in face.layers if not isinstance(layer, Text) and reaches(*layer.frame))
    # The bleed has no corners to cut off.
    square = (replace(each, corner=0) if isinstance(each, Shape) else each for each in layers)
    return replace(face, layers=tuple(square))


def _picture(art: Painter, bleed: float, face: Face, part: Frame, marks: _Marks) -> QImage:
    """As pixels, so that every reader and printer shows what the table shows."""
    seen = _grown(QRectF(*part), bleed)
    size = (seen.size() * (_DPI / 25.4)).toSize()
    to_pixels = QTransform.fromScale(size.width() / seen.width(), size.height() / seen.height())
    to_pixels.translate(-seen.left(), -seen.top())

    def drawn(face: Face) -> QImage:
        ink = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        ink.fill(Qt.GlobalColor.transparent)
        with QPainter(ink) as painter:
            painter.setTransform(to_pixels)
            # Square, since Qt draws an SVG several times slower within a curved clip.
            art.paint(painter, replace(face, outline="rect", corner=0), dict(marks))
        return ink

    ink, rim = drawn(face), _rim(face)
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        # Art ends at the cut, so the bleed is the rim of a slightly larger copy beneath.
        inked = to_pixels.mapRect(seen & QRectF(0, 0, face.width, face.height))
        painter.drawImage(QRectF(image.rect()), ink if rim == face else drawn(rim), inked)
        painter.setClipPath(to_pixels.map(outline(face)))
        painter.fillRect(image.rect(), Qt.GlobalColor.white)
        painter.drawImage(0, 0, ink)
    return image


def _cut_marks(painter: QPainter, page: Page, bleed: float) -> None:
    """Each edge, continued past its corners until it would touch another piece."""
    boxes = [QRectF(*each.box) for each in page.placed]
    if not boxes:
        return
    top, bottom = boxes[0].top(), boxes[-1].bottom()
    rows: dict[float, QRectF] = {}
    for box in boxes:
        rows[box.top()] = rows.get(box.top(), box) | box

    def reach(edge: float, outermost: float) -> float:
        return bleed + _MARK if abs(edge - outermost) < 1e-6 else bleed

    lines = []
    for box in boxes:
        row = rows[box.top()]
        for x, side, across in (box.left(), row.left(), -1), (box.right(), row.right(), 1):
            for y, end, down in (box.top(), top, -1), (box.bottom(), bottom, 1):
                if (length := reach(x, side)) > _CLEAR:
                    lines.append(QLineF(x + across * _CLEAR, y, x + across * length, y))
                if (length := reach(y, end)) > _CLEAR:
                    lines.append(QLineF(x, y + down * _CLEAR, x, y + down * length))
    # Black on white shows on any bleed.
    for ink, width in ("white", 0.45), ("black", 0.15):
        painter.setPen(QPen(QColor(ink), width, c=Qt.PenCapStyle.FlatCap))
        painter.drawLines(lines)


def _grown(frame: QRectF, by: float) -> QRectF:
    return frame.adjusted(-by, -by, by, by)


def _check_size(file: QIODevice) -> None:
    if file.pos() > _MAX_BYTES:
        raise PotError(f"The PDF would be over {_MAX_BYTES:,} bytes. Print one deck at a time.")
