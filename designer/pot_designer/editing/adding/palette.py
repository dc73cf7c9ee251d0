"""The palette: a picture of each thing that can be added."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QKeyEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from pot.errors import PotError
from pot.model.game import COMMON
from pot.table.theme import label, named, tip
from pot.table.work import Courier
from pot_designer.editing.adding.icons import fronts, own_icons
from pot_designer.editing.adding.offers import OWN, SETS, Offer, from_set
from pot_designer.editing.adding.placing import At
from pot_designer.editing.document import Document
from pot_designer.editing.forms.choosing import Combo
from pot_designer.editing.forms.shared import whole_set

_ICON = 36
_MOST = 300
"""Single pieces on show from one set."""


class Tiles(QListWidget):
    """As tall as its tiles need, so that the palette scrolls as one."""

    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.offers: Sequence[Offer] = ()
        named(self, name)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setWordWrap(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet(
            "QListView { background: transparent; } QListView::item { border-radius: 6px; padding-top: 3px; }"
            "QListView::item:hover, QListView::item:focus { background: rgba(47, 127, 216, 60); }"
        )
        self.clicked.connect(lambda index: self.chosen.emit(index.row()))

    def offer(self, offers: Sequence[Offer], pictures: Mapping[str, QImage]) -> None:
        self.offers = offers
        self.clear()
        for offer in offers:
            item = QListWidgetItem(
                QIcon(QPixmap.fromImage(pictures.get(offer.key, QImage()))), offer.text, self
            )
            item.setToolTip(tip(offer.help))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, offer.help)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentRow() >= 0:
            self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        metrics, width = self.fontMetrics(), self.width() - 2
        columns = max(width // (metrics.horizontalAdvance("a picture…") + 10), 1)
        tile = QSize(width // columns, _ICON + 2 * metrics.lineSpacing() + 10)
        self.setGridSize(tile)
        for row in range(self.count()):
            self.item(row).setSizeHint(tile)
        self.setFixedHeight(-(-self.count() // columns) * tile.height() + 2)


class Palette(QScrollArea):
    clicked = Signal()
    """A tile, with the mouse."""

    def __init__(self, document: Document, where: Callable[[], At] = lambda: (COMMON, 0, 0)) -> None:
        """`where` says at which point the next thing is wanted, such as the middle of the view."""
        super().__init__(widgetResizable=True)
        self.where, self._document, self._drawn = where, document, False
        self._courier = Courier(self)
        self.own, self.sets, self.singles = Tiles("New things"), Tiles("Shared sets"), Tiles("Single pieces")
        self.set_name = named(Combo(), "Set to take single pieces from")
        self.set_name.setPlaceholderText("One piece from a set…")
        self.set_name.addItems([offer.text for offer in SETS])
        self.set_name.currentIndexChanged.connect(self._open_set)
        self._fault = label("", "dim", wrap=True)
        self.own.offer(OWN, {})
        self.sets.offer(SETS, {})
        column = QVBoxLayout(page := QWidget())
        column.setContentsMargins(6, 6, 6, 6)
        for widget in (
            self.own,
            label("Shared sets", "heading"),
            self.sets,
            self.set_name,
            self.singles,
            self._fault,
        ):
            column.addWidget(widget)
        column.addStretch()
        for tiles in self.own, self.sets, self.singles:
            tiles.chosen.connect(self._add)
            tiles.clicked.connect(self.clicked)
            tiles.currentRowChanged.connect(self._keep_in_sight)
        self.setWidget(page)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusProxy(self.own)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._drawn:
            self._drawn = True
            self._courier.later(_covers, self._show_covers)

    def _add(self, row: int) -> None:
        if isinstance(tiles := self.sender(), Tiles):
            tiles.offers[row].add(self, self._document, self.where())

    def _keep_in_sight(self, row: int) -> None:
        if isinstance(tiles := self.sender(), Tiles) and row >= 0:
            middle = tiles.pos() + tiles.visualItemRect(tiles.item(row)).center()
            self.ensureVisible(middle.x(), middle.y(), 0, _ICON)

    def _show_covers(self, outcome: Future[tuple[dict[str, QImage], dict[str, QImage]]]) -> None:
        own, sets = outcome.result()
        self.own.offer(OWN, own)
        self.sets.offer(SETS, sets)

    def _open_set(self, index: int) -> None:
        name = SETS[index].key

        def show(outcome: Future[dict[str, QImage]]) -> None:
            if self.set_name.currentIndex() != index:
                return
            try:
                pictures, kinds = outcome.result(), whole_set(name).game().kinds[:_MOST]
                self._fault.clear()
            except PotError as error:
                pictures, kinds = {}, ()
                self._fault.setText(str(error))
            self.singles.offer([from_set(name, kind.key, kind.name) for kind in kinds], pictures)

        self._courier.later(lambda: fronts(whole_set(name), 2 * _ICON, _MOST), show)


def _covers() -> tuple[dict[str, QImage], dict[str, QImage]]:
    sets: dict[str, QImage] = {}
    for offer in SETS:
        # A broken set says what is wrong with it when it is chosen.
        with suppress(PotError):
            sets |= dict.fromkeys([offer.key], *fronts(whole_set(offer.key), 2 * _ICON, 1).values())
    return own_icons(2 * _ICON), sets
