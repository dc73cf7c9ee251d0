"""Beside a table with rules: the offer of bots for seats that nobody plays, and hints."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from pot.client.news import News
from pot.client.playing import kind_of, pieces_by_spot
from pot.client.words import listed
from pot.engine.referee import stage_of
from pot.protocol.messages import Hinted
from pot.rules import Gesture
from pot.table.commands import COMMANDS
from pot.table.refereed.buttons import caption
from pot.table.theme import button, label, menu_text

if TYPE_CHECKING:
    from pot.table.window import TableWindow


class BotOffers(QWidget):
    def __init__(self, ui: TableWindow) -> None:
        super().__init__()
        self._ui = ui
        self.add, self.ask = button(""), button("Hint")
        self.hint = label("", "heading", wrap=True)
        self._hinted_among: object = None
        self.menu = QMenu(self)
        self.add.setMenu(self.menu)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for each in self.hint, self.add, self.ask:
            layout.addWidget(each)
        self.hint.hide()
        self.menu.aboutToShow.connect(self._list)
        self.ask.clicked.connect(self._ask)
        ui.channel.refereed.connect(self._hear)
        for signal in ui.play.changed, ui.channel.status_changed:
            signal.connect(self._refresh)
        self._refresh()

    @property
    def _command(self) -> str:
        return next((name for name in ("fill_seats", "add_bot") if COMMANDS[name].can_run(self._ui)), "")

    @property
    def _moves(self) -> object:
        return self._ui.channel.mirror.moves.get(self._ui.play.seat)

    def _refresh(self) -> None:
        ui, name = self._ui, self._command
        standing = ui.channel.mirror.standing
        playing = bool(standing and not standing.scores)
        self.add.setText("Fill the seats with bots" if name == "fill_seats" else "Let a bot stand in")
        self.add.setVisible(playing and bool(name))
        # Among people, the menu is enough.
        self.ask.setVisible(
            playing and ui.play.on and any(each.bot for each in ui.channel.mirror.people.people)
        )
        self.ask.setEnabled(ui.play.awaited)
        # After a take-back it is still this seat's turn, but in another position.
        if not ui.play.awaited or self._moves != self._hinted_among:
            self.hint.hide()

    def _list(self) -> None:
        self.menu.clear()
        if (command := COMMANDS.get(self._command)) and command.choices:
            for text, value in command.choices(self._ui):
                self.menu.addAction(menu_text(text), partial(self._run, command.name, value))

    def _run(self, name: str, value: object) -> None:
        self._ui.tabletop.common.setFocus()
        COMMANDS[name].run(self._ui, value)

    def _ask(self) -> None:
        self._ui.tabletop.common.setFocus()
        self._ui.menus.run("hint")

    def _hear(self, news: News) -> None:
        if not isinstance(news, Hinted):
            return
        words = f"Hint: {self._words(news.gesture)}" if news.gesture else "The bot found no hint."
        self._hinted_among = self._moves
        self.hint.setText(words)
        self.hint.show()
        self._ui.toast.say(words)
        if news.gesture:
            self._select(news.gesture)
            self._ui.calls.propose(news.gesture)

    def _words(self, gesture: Gesture) -> str:
        channel = self._ui.channel
        game, kinds = channel.game, stage_of(channel.game).kinds
        names = listed([game.kinds[kinds[key]].name for key in gesture.kinds if key in kinds])
        points = [spot.partition("/")[2] for spot in (gesture.source, gesture.target) if "/" in spot]
        word = caption(game, replace(gesture, most=0)) if gesture.word else ""
        place = "" if word or names or points else channel.teller.place(gesture.target or gesture.source)
        what = names or " to ".join(points) or place
        return f"{word} ({what})" if word and what else word or what

    def _select(self, gesture: Gesture) -> None:
        """What is to be played, so that one more click does it."""
        view, chosen = self._ui.channel.view, []
        if gesture.source == self._ui.channel.hand:
            wanted = list(gesture.kinds)
            for card in view.contents(gesture.source):
                if (kind := kind_of(view, card)) in wanted:
                    wanted.remove(kind)
                    chosen.append(card.handle)
        elif not gesture.kinds and (piece := pieces_by_spot(view).get(gesture.source)):
            chosen.append(piece.handle)
        self._ui.tabletop.select(chosen)
