"""The table window. It only puts the parts together; commands reach them through it."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QVBoxLayout, QWidget

from pot.table import dialogs
from pot.table.bar import Bar
from pot.table.channel import Channel
from pot.table.gestures import Gestures
from pot.table.menus import Menus
from pot.table.panel import Panel
from pot.table.tabletop import Tabletop
from pot.table.target import Target
from pot.table.toast import Toast


class TableWindow(QMainWindow):
    invite_wanted = Signal()
    start_wanted = Signal()
    closed = Signal()

    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self.setWindowTitle(f"{channel.game.name} – POT")
        self.channel: Channel = channel
        self.rotation_step = 90
        self.warning: Callable[[], str] = lambda: ""
        """What closing the window would do that the player should know first."""
        self.tabletop: Tabletop = Tabletop(channel)
        self.gestures = Gestures(self.tabletop)
        self.panel: Panel = Panel(channel)
        self.bar = Bar(channel)
        self.toast = Toast(self.tabletop.common)
        self.menus = Menus(self)
        self.banners = QVBoxLayout()
        """Room above the table for what asks for a player's attention."""
        self._leaving = False

        beside = QSplitter(childrenCollapsible=False, handleWidth=1)
        beside.addWidget(self.tabletop)
        beside.addWidget(self.panel)
        beside.setStretchFactor(0, 1)
        beside.setSizes([1000, 270])
        middle = QWidget()
        self.setCentralWidget(middle)
        layout = QVBoxLayout(middle)
        layout.setSpacing(0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.bar)
        layout.addLayout(self.banners)
        layout.addWidget(beside, 1)
        self.resize((self.screen().availableSize() * 0.85).expandedTo(self.minimumSizeHint()))

        self.bar.invite.clicked.connect(self.invite_wanted)
        self.gestures.menu_wanted.connect(self.show_menu)
        channel.refused.connect(self.toast.say)
        self.tabletop.common.setFocus(Qt.FocusReason.OtherFocusReason)

    @property
    def target(self) -> Target:
        return Target.of(self.tabletop)

    def show_menu(self, at: QPoint) -> None:
        self.menus.context().popup(at)

    def confirm(self, question: str, yes: str, then: Callable[[], object]) -> None:
        dialogs.ask(self, question, yes, then)

    def ask_number(
        self, question: str, value: int, least: int, most: int, then: Callable[[int], object]
    ) -> None:
        dialogs.ask_number(self, question, value, least, most, then)

    def leave(self) -> None:
        """Close without asking."""
        self._leaving = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._leaving and (warning := self.warning()):
            event.ignore()
            self.confirm(warning, "Leave", self.leave)
            return
        self.tabletop.sprites.close()
        self.closed.emit()
        self.deleteLater()
