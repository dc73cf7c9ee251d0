"""A small panel over the table, which keeps clear of the pieces, the seats and its own like."""

from PySide6.QtCore import QPoint, QRect, QTimer
from PySide6.QtWidgets import QFrame, QLayout, QVBoxLayout, QWidget

from pot.table.felt import bounds
from pot.table.screen import LARGE
from pot.table.surface import Surface
from pot.table.tabletop import Tabletop

_GAP = 6
_FELT = 0.02
"""How much it matters to cover bare felt, where a piece counts 1."""
_WIDGETS = {"seat": 0.5, "floating": 1, "shown": 2, "banner": 2}
"""The same, by their object names."""


class Floating(QFrame):
    """It is no child of the tabletop, whose own keys would take Enter and the arrows from its buttons."""

    def __init__(self, window: QWidget, tabletop: Tabletop, name: str) -> None:
        super().__init__(window)
        self.tabletop, self.channel = tabletop, tabletop.channel
        self.central = False
        """Whether it would rather be in front of the player than beside the table."""
        self.setAccessibleName(name)
        self.setObjectName("floating")
        self.setStyleSheet(
            "#floating { background: palette(window); border: 1px solid #7d858f; border-radius: 10px; }"
        )
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(10, 8, 10, 8)
        self.column.setSpacing(5)
        self.column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.hide()
        tabletop.common.moved.connect(self.place)
        self.channel.heard.connect(self._make_way)

    def present(self, shown: bool) -> None:
        self.setVisible(shown)
        self.place()

    def place(self) -> None:
        if self.isHidden():
            return
        self.column.activate()
        move_clear(self, self.tabletop.common, self.central)

    def _make_way(self) -> None:
        """Buttons stay where they are, as a pointer may be on its way to one."""
        if self.isVisible() and not self.central:
            QTimer.singleShot(0, self, self.place)  # Once all else has shown the change.


def move_clear(widget: QWidget, common: Surface, central: bool = False) -> None:
    """Put a widget over the table where it covers least."""
    room, parent = common.rect().adjusted(_GAP, _GAP, -_GAP, -_GAP), widget.parentWidget()
    assert parent
    left, right = room.left(), room.right() - widget.width()
    top, bottom = room.top(), max(room.top(), room.bottom() - widget.height())
    corners = [QPoint(x, y) for y in (top, bottom) for x in (right, left)]
    sides = [QPoint(x, top + (bottom - top) * step // 6) for step in range(1, 6) for x in (right, left)]
    near = [QPoint((left + right) // 2, max(top, bottom - 20))]
    felt = common.mapFromScene(bounds(common.area.area)).boundingRect()
    taken = [*_taken(common, widget), (felt, 0 if central else _FELT)]

    def covered(corner: QPoint) -> float:
        box = QRect(corner, widget.size())
        return sum((part := box & rect).width() * part.height() * weight for rect, weight in taken)

    widget.move(common.mapTo(parent, min(near + corners[::-1] if central else corners + sides, key=covered)))
    widget.raise_()


def _taken(common: Surface, but: QWidget) -> list[tuple[QRect, float]]:
    """What is best left in sight, and how much each matters."""
    scene, window = common.area, common.window()
    pieces = scene.pieces.values() if len(scene.pieces) <= LARGE else ()  # More would hold the window up.
    sprites = [*pieces, *(each.top for each in scene.holders.values() if each.top.isVisible())]
    rects = [common.mapFromScene(each.sceneBoundingRect()).boundingRect() for each in sprites]
    widgets = [
        (QRect(common.mapFromGlobal(each.mapToGlobal(QPoint())), each.size()), weight)
        for name, weight in _WIDGETS.items()
        for each in window.findChildren(QWidget, name)
        if each is not but and not each.isHidden()
    ]
    return [*((rect, 1) for rect in rects), *widgets]


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
