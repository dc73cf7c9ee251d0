"""A picture of the selected piece's sides."""

from collections.abc import Sequence
from concurrent.futures import Future

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pot.art import Painter
from pot.model.face import Face, Picture
from pot.model.game import COMMON, Area, Kind
from pot.table.theme import named
from pot.table.work import Courier
from pot_designer.editing.document import Document
from pot_designer.editing.forms.choosing import to_colour

_HEIGHT, _MARGIN, _MOST = 124, 8, 4
_LARGEST = 3.5
"""Pixels to a millimetre, so that a die does not look as large as a board."""


class Portrait(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        named(self, "Picture of the selection")
        self.images: list[QImage] = []
        self._document, self._courier = document, Courier(self)
        self._wanted: object = None
        self.setFixedHeight(_HEIGHT)

    def portray(self, kinds: Sequence[Kind]) -> None:
        """All sides of one kind, or the fronts of several."""
        package, game = self._document.package, self._document.game
        self.setVisible(bool(kinds))
        if not (package and game and kinds):
            return
        sides = [(kind, face) for kind in kinds for face in kind.faces[: _MOST if len(kinds) == 1 else 1]]
        shown = [(game.faces[face], kind.marks) for kind, face in sides[:_MOST]]
        files = [
            package.files[each.file] for face, _ in shown for each in face.layers if isinstance(each, Picture)
        ]
        if (wanted := (shown, files)) == self._wanted:
            return
        self._wanted, ratio = wanted, self.devicePixelRatioF()

        def draw() -> list[QImage]:
            painter = Painter(package)
            return [painter.image(face, ratio * _scale(face), marks) for face, marks in shown]

        def take(outcome: Future[list[QImage]]) -> None:
            if wanted is self._wanted:
                self.images = outcome.result()
                self.update()

        self._courier.later(draw, take)

    def paintEvent(self, event: QPaintEvent) -> None:
        sizes = [QSizeF(image.size()) / self.devicePixelRatioF() for image in self.images]
        gaps, width = _MARGIN * (len(sizes) + 1), sum(size.width() for size in sizes)
        shrink = min((self.width() - gaps) / max(width, 1), 1)
        left = (self.width() - width * shrink - gaps) / 2 + _MARGIN
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(Qt.PenStyle.NoPen)
            game = self._document.game
            painter.setBrush(to_colour(game.areas[COMMON].colour if game else Area.colour))
            painter.drawRoundedRect(self.rect(), 6, 6)
            for image, size in zip(self.images, sizes, strict=True):
                corner = QPointF(left, (_HEIGHT - size.height() * shrink) / 2)
                painter.drawImage(QRectF(corner, size * shrink), image)
                left += size.width() * shrink + _MARGIN


def _scale(face: Face) -> float:
    return min((_HEIGHT - 2 * _MARGIN) / face.height, 2 * _HEIGHT / face.width, _LARGEST)
