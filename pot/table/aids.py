"""A package's rules and player aids, as pages for the panel beside the table."""

from concurrent.futures import Future

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QTextBrowser, QWidget

from pot.art import Painter, typeset
from pot.package import Package, printable
from pot.table.work import Courier


def pages(package: Package) -> list[tuple[str, QWidget]]:
    """The rules and then each aid, with its title. A title is a stranger's text: show it as plain."""
    painter = Painter(package)
    made: list[tuple[str, QWidget]] = []
    for title, file in [("Rules", package.rules), *package.aids.items()]:
        if file:
            is_text = file.lower().endswith(".md")
            page = _Text(package.files[file].decode("utf-8-sig")) if is_text else _scrolled(painter, file)
            page.setFrameShape(QFrame.Shape.NoFrame)
            page.setAccessibleName(printable(title))
            made.append((printable(title), page))
    return made


class _Text(QTextBrowser):
    def __init__(self, markdown: str) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        flags = Qt.TextInteractionFlag
        # A screen reader follows the caret.
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        document = typeset(markdown, self.font())
        document.setParent(self)
        self.setDocument(document)


def _scrolled(painter: Painter, file: str) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    # Always there, or its coming and going would change the width, and so the height, without end.
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    area.setWidget(_Picture(painter, file))
    return area


class _Picture(QWidget):
    """An image as wide as the page. It is drawn when first seen, off the window's thread."""

    def __init__(self, painter: Painter, file: str) -> None:
        super().__init__()
        self._painter = painter
        self._file = file
        self._image = QImage()
        self._drawn_for = 0
        self._drawing = False
        self._courier = Courier(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        pixels = round(self.width() * self.devicePixelRatio())
        if pixels != self._drawn_for and not self._drawing:
            self._drawn_for, self._drawing = pixels, True
            art, file = self._painter, self._file
            self._courier.later(lambda: art.image(art.page(file), pixels), self._show)
        if not self._image.isNull():
            with QPainter(self) as painter:
                painter.drawImage(QRectF(0, 0, self.width(), self._height()), self._image)

    def _show(self, outcome: "Future[QImage]") -> None:
        self._image, self._drawing = outcome.result(), False
        self.setMinimumHeight(self._height())
        self.update()

    def _height(self) -> int:
        return round(self.width() * self._image.height() / self._image.width())
