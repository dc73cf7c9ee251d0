"""What the mouse is on. Keys act on that, so it is looked up again when pieces or the camera move."""

from PySide6.QtCore import QObject, QPointF, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QTableWidget

from pot.table.notepad import Notepad
from pot.table.surface import Surface
from pot.table.tabletop import Tabletop

_LOOK_AGAIN_MS = 250
"""Long enough for pieces to have glided to their places."""
_TYPED_IN = Notepad, QTableWidget


class Pointing(QObject):
    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(tabletop)
        self._tabletop = tabletop
        self.mouse: QPointF | None = None
        """On the screen, since during a drag the events go to the surface where it began."""
        self.pressing = False
        """While a button is down, the pointer stays on what it pressed."""
        self._again = QTimer(self, singleShot=True, interval=_LOOK_AGAIN_MS)
        self._again.timeout.connect(self._look_again)
        for surface in tabletop.surfaces:
            surface.moved.connect(self._again.start)
        channel = tabletop.channel
        for signal in channel.updated, channel.predicted, channel.held_changed:
            signal.connect(self._stirred)

    def look(self, surface: Surface, at: QPointF) -> None:
        point = surface.to_area(at)
        self._tabletop.point(point if surface is self._tabletop.common else None)
        self._tabletop.hover(next(surface.area.things_at(point), None))

    def roam(self, surface: Surface, at: QPointF) -> None:
        """The mouse moved with no button down. The table takes the keys, unless the player is typing."""
        focus = QApplication.focusWidget()
        typing = isinstance(focus, _TYPED_IN) or (isinstance(focus, QLineEdit) and focus.text())
        if focus and focus.window() is surface.window() and not typing:
            surface.setFocus()
        self.look(surface, at)

    def leave(self, surface: Surface) -> None:
        crossed = self.mouse is not None and self._tabletop.surface_at(self.mouse) is not surface
        if not (crossed or self.pressing or QApplication.activePopupWidget()):
            self.mouse = None
            self._tabletop.hover(None)
            self._tabletop.point(None)

    def give_way(self) -> None:
        """The keyboard's cursor stands for the pointer until the mouse moves again."""
        self.mouse = None

    def _stirred(self) -> None:
        if self.mouse is not None and not self._again.isActive():
            self._again.start()

    def _look_again(self) -> None:
        busy = self.pressing or QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if self.mouse is not None and not busy:
            surface = self._tabletop.surface_at(self.mouse)
            if surface.rect().contains((at := surface.mapFromGlobal(self.mouse)).toPoint()):
                self.look(surface, at)
