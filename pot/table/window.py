"""The table window. It only puts the parts together; commands reach them through it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QVBoxLayout, QWidget

from pot.table import dialogs
from pot.table.alerts import Alerts
from pot.table.bar import Bar
from pot.table.beside import Beside
from pot.table.channel import Channel
from pot.table.commands.history import replay_from
from pot.table.cursor import Cursor
from pot.table.effects import Effects
from pot.table.gestures import Gestures
from pot.table.hints import Hints
from pot.table.house import HOUSE_RULES, Strip
from pot.table.menus import Menus
from pot.table.panel import Panel
from pot.table.pointing import Pointing
from pot.table.presence import Presence
from pot.table.preview import Preview
from pot.table.refereed.bots import BotOffers
from pot.table.refereed.calls import Calls
from pot.table.refereed.choosing import Chooser
from pot.table.refereed.controls import Controls
from pot.table.refereed.guide import Guide
from pot.table.refereed.holding import Holding
from pot.table.refereed.last import LastTrick
from pot.table.refereed.play import Play
from pot.table.refereed.sheet import Sheet
from pot.table.refereed.tags import Tags
from pot.table.refereed.tally import Result
from pot.table.ruler import Ruler
from pot.table.search import SearchWindow
from pot.table.shown import Shown
from pot.table.sprites import Key
from pot.table.tabletop import Tabletop
from pot.table.target import Target
from pot.table.toast import Toast


class TableWindow(QMainWindow):
    invite_wanted = Signal()
    copy_wanted = Signal()
    start_wanted = Signal()
    closed = Signal()

    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self.channel: Channel = channel
        self.warning: Callable[[], str] = lambda: ""
        """What closing the window would do that the player should know first."""
        self.tabletop: Tabletop = Tabletop(channel)
        self.play: Play = Play(self.tabletop)
        self.holding: Holding = Holding(self.tabletop, self.play)
        self.guide: Guide = Guide(self.tabletop, self.play)
        pointing = Pointing(self.tabletop)
        self.gestures: Gestures = Gestures(self.tabletop, pointing, self.play, self.holding)
        self.keyboard: Cursor = Cursor(self.tabletop, self.play, self.holding)
        self.presence: Presence = Presence(self.tabletop)
        self.effects: Effects = Effects(self.tabletop)
        self.ruler: Ruler = Ruler(self.tabletop)
        self.preview: Preview = Preview(self.tabletop)
        self.shown: Shown = Shown(self.tabletop)
        self.panel: Panel = Panel(channel)
        self.side: QSplitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.sheet: Sheet = Sheet(channel, self.side)
        self.bar: Bar = Bar(channel)
        self.strip: Strip = Strip(channel)
        self.toast: Toast = Toast(self.tabletop.common)
        self._leaving = False
        self._lay_out()
        self.tags: Tags = Tags(self.tabletop, self.play)
        self.calls: Calls = Calls(self, self.tabletop, self.play, self.holding)
        self.last_trick: LastTrick = LastTrick(self, self.tabletop, self.play)
        self.result: Result = Result(self, self.tabletop)
        self.bots: BotOffers = BotOffers(self)
        self.sheet.column.addWidget(self.bots)
        self.sheet.column.addWidget(Controls(self))
        self.hints = Hints(self, self.tabletop)
        self.menus: Menus = Menus(self)
        Alerts(self, channel)

        self.bar.invite.clicked.connect(self.invite_wanted)
        self.calls.invite_wanted.connect(self.copy_wanted)
        self.bar.people.clicked.connect(lambda: self.menus.run("people"))
        self.bar.end_turn.clicked.connect(lambda: self.menus.run("end_turn"))
        self.strip.rules_wanted.connect(lambda: self.panel.read(HOUSE_RULES))
        self.gestures.used.connect(self.keyboard.hide)
        self.gestures.pressed.connect(self.keyboard.cancel)
        self.keyboard.moved.connect(pointing.give_way)
        self.gestures.menu_wanted.connect(self.show_menu)
        self.gestures.felt_double_clicked.connect(lambda: self.menus.run("change_label", "ping"))
        self.panel.contents.picked.connect(self._go_to)
        self.panel.opened.connect(self.side.show)
        self.play.ambiguous.connect(partial(Chooser, self.tabletop, self.play))
        self.sheet.moves.picked.connect(lambda number: replay_from(self, number))
        channel.refused.connect(self.toast.say)
        channel.noticed.connect(lambda text: dialogs.tell(self, "Notice from the club", text))
        self.panel.log.missed.connect(self.toast.say)
        self.tabletop.common.setFocus(Qt.FocusReason.OtherFocusReason)

    @property
    def target(self) -> Target:
        return Target.of(self.tabletop)

    def show_menu(self, at: QPoint) -> None:
        self.gestures.cancel()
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
            self.confirm(warning, "Close", self.leave)
            return
        for search in self.findChildren(SearchWindow):
            search.close()  # Or the seat would go on seeing inside.
        self.panel.notepad.save()
        self.tabletop.sprites.close()
        self.closed.emit()
        self.deleteLater()

    def _lay_out(self) -> None:
        self.side.addWidget(self.panel)
        self.side.setSizes([500, 500])
        beside = Beside(self.tabletop, self.side, self.toast)
        self.panel.currentChanged.connect(lambda: self._widen(beside))
        middle = QWidget()
        self.setCentralWidget(middle)
        layout = QVBoxLayout(middle)
        layout.setSpacing(0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.bar)
        layout.addWidget(self.strip)
        layout.addWidget(beside, 1)
        self.resize((self.screen().availableSize() * 0.85).expandedTo(self.minimumSizeHint()))

    def _widen(self, beside: Beside) -> None:
        """The score sheet gets room for every seat."""
        if self.panel.currentWidget() is self.panel.scores:
            beside.widen_side(self.panel.scores.whole_width)

    def _go_to(self, key: Key) -> None:
        self.tabletop.common.setFocus()
        self.keyboard.go_to(key)
