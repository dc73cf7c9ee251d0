"""The choice that a move still needs, such as what a pawn becomes."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGraphicsPathItem, QGridLayout

from pot.client.playing import face_on, spot_under
from pot.engine.refereeing import Act
from pot.rules import Gesture
from pot.table.refereed.buttons import Call
from pot.table.refereed.guide import marker, marks, place_of
from pot.table.refereed.play import Play
from pot.table.tabletop import Tabletop
from pot.table.theme import label
from pot.table.toast import announce

_PICTURE = 48
_IN_A_LINE = 8


class Chooser(QFrame):
    """It opens with its first choice on the move's target. Escape, or a click outside, calls the move off.

    Choices that lie on the table are ringed, and may be clicked there, so then it opens at the side.
    """

    def __init__(self, tabletop: Tabletop, play: Play, gestures: list[Gesture], act: Act) -> None:
        super().__init__(tabletop.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Choose one")
        self.setStyleSheet("QPushButton { text-align: left; padding: 3px 14px 3px 5px; }")
        self._tabletop, self._play = tabletop, play
        self._aims = {each.aim: Act(each, act.pieces) for each in gestures if each.aim}
        if len(self._aims) < len(gestures):
            self._aims = {}
        layout = QGridLayout(self)
        layout.setSpacing(3)
        layout.setContentsMargins(4, 4, 4, 4)
        common, place = tabletop.common, place_of(tabletop, gestures[0].target or gestures[0].source)
        at = common.rect().center() if place is None else common.to_screen(place).toPoint()
        upwards, height = at.y() > common.height() / 2 and not self._aims, 0 if self._aims else _PICTURE
        buttons = [
            Call(tabletop, each, partial(self._choose, Act(each, act.pieces)), height * bool(each.picture))
            for each in gestures
        ]
        for rank, each in enumerate(buttons):
            column, row = divmod(rank, _IN_A_LINE)
            layout.addWidget(each, _IN_A_LINE - row if upwards else row, column)
        if self._aims:
            layout.addWidget(label("Or click a ring on the table."), _IN_A_LINE, 0, 1, -1)
        self.adjustSize()
        layout.activate()
        self.move(common.mapToGlobal(at) - QPoint(_PICTURE // 2 + 10, buttons[0].geometry().center().y()))
        self.rings = self._ring(act) if self._aims else None
        if self._aims:
            window = tabletop.window()
            self.move(
                window.mapToGlobal(
                    QPoint(window.width() - self.width(), (common.height() - self.height()) // 2)
                )
            )
        play.changed.connect(self.close)
        self.show()
        buttons[0].setFocus()
        announce(self, f"Choose: {', '.join(each.caption for each in buttons)}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        common = self._tabletop.common
        at = common.to_area(common.viewport().mapFromGlobal(event.globalPosition()))
        spot = spot_under(self._tabletop.channel.view, at.x(), at.y()) or self._play.spot(None, at)
        outside = not self.rect().contains(event.position().toPoint())
        if outside and event.button() == Qt.MouseButton.LeftButton and spot in self._aims:
            self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
            self._choose(self._aims[spot])
        else:
            super().mousePressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.rings:
            self._tabletop.common.area.removeItem(self.rings)
            self.rings = None

    def _ring(self, act: Act) -> QGraphicsPathItem:
        view, rings = self._tabletop.channel.view, marker(self._tabletop)
        held = view.pieces.get(act.pieces[0]) if act.pieces else None
        face = held.face if held else face_on(view, act.gesture.source)
        rings.setPath(marks(self._tabletop, face, self._aims))
        return rings

    def _choose(self, act: Act) -> None:
        self.close()
        self._play.make(act)
