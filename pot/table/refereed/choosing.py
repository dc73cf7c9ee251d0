"""Gestures as buttons: the choice that a move still needs, and the calls that need no piece."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QWidget

from pot.engine.refereeing import Act
from pot.rules import Gesture
from pot.table.looks import Look
from pot.table.refereed.guide import place_of
from pot.table.refereed.play import Play
from pot.table.tabletop import Tabletop
from pot.table.theme import button
from pot.table.toast import announce

_PICTURE = 48
_IN_A_LINE = 8


def caption(gesture: Gesture) -> str:
    return gesture.word[:1].upper() + gesture.word[1:]


def button_for(tabletop: Tabletop, gesture: Gesture, then: Callable[[], object]) -> QPushButton:
    made = button(caption(gesture))
    made.setAutoDefault(True)  # So that Enter presses it.
    made.clicked.connect(lambda: then())
    if kind := next((each for each in tabletop.channel.game.kinds if each.key == gesture.picture), None):
        made.setIcon(tabletop.sprites.pixmap(Look(kind.faces[0], lift=0), 2 * _PICTURE))
        made.setIconSize(QSize(_PICTURE, _PICTURE))
    return made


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
            button_for(tabletop, each, partial(self._choose, Act(each, act.pieces))) for each in gestures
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


class Calls(QWidget):
    """Buttons for the gestures that are only a word, beside the hand or, if that holds anything, above it.

    They are no children of the tabletop, whose own keys would take Enter and the arrows from them.
    """

    def __init__(self, window: QWidget, tabletop: Tabletop, play: Play) -> None:
        super().__init__(window)
        self.setAccessibleName("Your calls")
        self.buttons: list[QPushButton] = []
        self._tabletop = tabletop
        self._play = play
        self._shown: list[Gesture] = []
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        self.hide()
        play.changed.connect(self._refresh)
        for surface in tabletop.surfaces:
            surface.moved.connect(self._place)
        self._refresh()

    def _refresh(self) -> None:
        if (calls := self._play.legal.calls) == self._shown:
            return
        for each in self.buttons:
            if each.hasFocus():
                self._tabletop.common.setFocus()
            self._layout.removeWidget(each)
            each.hide()
            each.deleteLater()
        self._shown = calls
        self.buttons = [
            button_for(self._tabletop, each, partial(self._play.make, Act(each))) for each in calls
        ]
        for rank, each in enumerate(self.buttons):
            each.setMinimumWidth(max(90, each.sizeHint().width()))
            self._layout.addWidget(each, *divmod(rank, _IN_A_LINE))
            each.show()
        self.setVisible(bool(calls))
        self._place()

    def _place(self) -> None:
        if self._shown:
            self._layout.activate()
            tabletop = self._tabletop
            surface = tabletop.common if tabletop.private.area.pieces else tabletop.private
            corner = surface.mapTo(self.window(), surface.rect().bottomRight())
            self.move(corner - QPoint(self.width() + 12, self.height() + 10))
            self.raise_()
