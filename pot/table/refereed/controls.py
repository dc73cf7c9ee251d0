"""The buttons under the move list. Each runs a command, and shows while that can be run."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHBoxLayout, QWidget

from pot.client.news import News, Seated
from pot.client.playing import has_cards
from pot.model.notes import Standing
from pot.model.view import Update
from pot.protocol.messages import Asking
from pot.table.commands import COMMANDS
from pot.table.theme import button

if TYPE_CHECKING:
    from pot.table.window import TableWindow

_PLAYING = {"take_back": "Take back", "offer_draw": "Offer draw", "resign": "Resign"}
_STOPPED = {"rematch": "Rematch", "try_again": "Try again"}


class Controls(QWidget):
    def __init__(self, ui: TableWindow) -> None:
        super().__init__()
        self._ui = ui
        self.setStyleSheet("QPushButton { padding: 6px 4px; }")
        self._buttons = {name: button(text, name in _STOPPED) for name, text in (_STOPPED | _PLAYING).items()}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for name, each in self._buttons.items():
            layout.addWidget(each)
            each.clicked.connect(partial(self._run, name))
        ui.channel.refereed.connect(self._hear)
        self._refresh()

    def _run(self, name: str, _checked: bool = False) -> None:
        self._ui.tabletop.common.setFocus()
        self._ui.menus.run(name)

    def _hear(self, news: News) -> None:
        if isinstance(news, Asking | Seated) or (isinstance(news, Update) and news.notes):
            self._refresh()
        for note in news.notes if isinstance(news, Update) else ():
            if isinstance(note, Standing) and (
                note.fault or (note.scores and not self._ui.sheet.isVisible())
            ):
                self._ui.toast.say(note.fault or note.status)

    def _refresh(self) -> None:
        ui = self._ui
        if not (standing := ui.channel.mirror.standing):
            return
        shown = ("try_again",) if standing.fault else ("rematch",) if standing.scores else _PLAYING
        unusual = _PLAYING if has_cards(ui.channel.game) else ()  # At cards, the menu is enough for these.
        for name, each in self._buttons.items():
            each.setVisible(name in shown and name not in unusual and bool(ui.channel.seat))
            each.setEnabled(COMMANDS[name].can_run(ui))
