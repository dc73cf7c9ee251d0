"""The choice that a move still needs, such as what a pawn becomes."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from pot.engine.refereeing import Act
from pot.rules import Gesture
from pot.table.refereed.buttons import Call
from pot.table.refereed.guide import place_of
from pot.table.refereed.play import Play
from pot.table.tabletop import Tabletop
from pot.table.toast import announce

_PICTURE = 48
_IN_A_LINE = 8


class Chooser(QFrame):
    """It opens with its first choice on the move's target. Escape, or a click outside, calls the move off."""

    def __init__(self, tabletop: Tabletop, play: Play, gestures: list[Gesture], act: Act) -> None:
        super().__init__(tabletop.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Choose one")
        self.setStyleSheet("QPushButton { text-align: left; padding: 3px 14px 3px 5px; }")
        self._play = play
        layout = QGridLayout(self)
        layout.setSpacing(3)
        layout.setContentsMargins(4, 4, 4, 4)
        common, place = tabletop.common, place_of(tabletop, gestures[0].target or gestures[0].source)
        at = common.rect().center() if place is None else common.to_screen(place).toPoint()
        upwards = at.y() > common.height() / 2
        buttons = [
            Call(tabletop, each, partial(self._choose, Act(each, act.pieces)), _PICTURE * bool(each.picture))
            for each in gestures
        ]
        for rank, each in enumerate(buttons):
            column, row = divmod(rank, _IN_A_LINE)
            layout.addWidget(each, _IN_A_LINE - row if upwards else row, column)
        self.adjustSize()
        layout.activate()
        self.move(common.mapToGlobal(at) - QPoint(_PICTURE // 2 + 10, buttons[0].geometry().center().y()))
        play.changed.connect(self.close)
        self.show()
        buttons[0].setFocus()
        announce(self, f"Choose: {', '.join(each.word for each in gestures)}")

    def _choose(self, act: Act) -> None:
        self.close()
        self._play.make(act)
