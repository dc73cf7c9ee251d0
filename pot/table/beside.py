"""Shares the window's width between the table and the side panel."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from pot.table.toast import Toast

_TABLE, _SIDE = 660, 280
"""In less than the first, a hand of cards cannot be read, and the buttons above it are cut short."""
_GONE = "The side panel is hidden to make room. F9 shows it."


class Beside(QSplitter):
    def __init__(self, table: QWidget, side: QWidget, toast: Toast) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._side, self._toast = side, toast
        self._narrow = self._side_was_shown = False
        self.addWidget(table)
        self.addWidget(side)
        self.setStretchFactor(0, 1)
        self.setSizes([1000, _SIDE])

    def widen_side(self, width: int) -> None:
        """Up to half the window, and as far as the table can spare it."""
        if (width := min(width, self.width() // 2, self.width() - _TABLE)) > self._side.width():
            self.setSizes([self.width() - self.handleWidth() - width, width])

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The panel goes as the window becomes too narrow for both. The player may still bring it back."""
        super().resizeEvent(event)
        was_narrow, self._narrow = self._narrow, self.width() < _TABLE + _SIDE
        if self._narrow and not was_narrow:
            self._side_was_shown = not self._side.isHidden()
            if self._side_was_shown:
                self._side.hide()
                self._toast.say(_GONE)
        elif was_narrow and not self._narrow and self._side_was_shown:
            self._side.show()
            if self._toast.text() == _GONE:
                self._toast.hide()
