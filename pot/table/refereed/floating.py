"""A small panel over the table, which keeps clear of the pieces, the seats and its own like."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QFrame, QLayout, QVBoxLayout, QWidget

from pot.table.felt import bounds
from pot.table.tabletop import Tabletop

_GAP = 6
_FELT = 0.02
"""How much it matters to cover bare felt, where a piece counts 1."""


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

    def present(self, shown: bool) -> None:
        self.setVisible(shown)
        self.place()

    def place(self) -> None:
        if self.isHidden():
            return
        self.column.activate()
        common = self.tabletop.common
        room = common.rect().adjusted(_GAP, _GAP, -_GAP, -_GAP)
        left, right = room.left(), room.right() - self.width()
        top, bottom = room.top(), max(room.top(), room.bottom() - self.height())
        corners = [QPoint(x, y) for x, y in ((right, top), (left, top), (right, bottom), (left, bottom))]
        near = [QPoint((left + right) // 2, max(top, bottom - 20))]
        taken = self._taken()

        def covered(corner: QPoint) -> float:
            box = QRect(corner, self.size())
            return sum((part := box & rect).width() * part.height() * weight for rect, weight in taken)

        best = min(near + corners[::-1] if self.central else corners, key=covered)
        self.move(common.mapTo(self.window(), best))
        self.raise_()

    def _taken(self) -> list[tuple[QRect, float]]:
        """What is best left in sight, and how much each matters."""
        common = self.tabletop.common
        scene, origin = common.area, common.mapTo(self.window(), QPoint())
        sprites = [
            *scene.pieces.values(),
            *(each.top for each in scene.holders.values() if each.top.isVisible()),
        ]
        rects = [common.mapFromScene(each.sceneBoundingRect()).boundingRect() for each in sprites]
        seats = common.findChildren(QWidget, "seat", Qt.FindChildOption.FindDirectChildrenOnly)
        others = [each for each in self.window().findChildren(Floating) if each is not self]
        return [
            *((rect, 1) for rect in rects),
            *((each.geometry(), 0.5) for each in seats if not each.isHidden()),
            *((each.geometry().translated(-origin), 1) for each in others if not each.isHidden()),
            (common.mapFromScene(bounds(scene.area)).boundingRect(), 0 if self.central else _FELT),
        ]


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
