"""How a game stands, beside its table: whose turn it is, the clocks, the score and the moves."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from pot.client.mirror import Mirror
from pot.client.news import News
from pot.client.playing import first_round, has_cards
from pot.client.words import headline, listed, wanting
from pot.model.game import Game
from pot.model.notes import Ply, Ruleset, Tally, clocks_in, turn_in
from pot.model.view import Update
from pot.rules.words import dotted
from pot.table.channel import Channel
from pot.table.plate import clock_text, to_play
from pot.table.refereed.movelist import MoveList
from pot.table.refereed.tally import ScoreSheet
from pot.table.theme import label
from pot.table.toast import announce

_HURRY = 10
"""Seconds. Below this a clock turns red, and shows tenths."""
_CLOCK = "font-size: 17px; font-weight: 600; border-radius: 6px; padding: 5px 2px; background: {}; color: {}"


class Sheet(QWidget):
    """It shows only while the rules are on."""

    def __init__(self, channel: Channel, parent: QWidget, ahead: bool = False) -> None:
        """With `ahead`, moves that a replay has gone back over stay on the list."""
        super().__init__(parent)
        self._channel = channel
        self._ahead = ahead
        self.headline, self.status = label("", "title", wrap=True), label(wrap=True)
        self.clocks = [label() for _ in channel.seats]
        self.moves = MoveList([seat.name for seat in channel.game.seats])
        self.scores = ScoreSheet(channel)
        self._tick = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._tick.timeout.connect(self._show_clocks)
        clocks = QHBoxLayout()
        for each in self.clocks:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            clocks.addWidget(each)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(8, 8, 8, 6)
        self.column.setSpacing(5)
        self.column.addWidget(self.headline)
        self.column.addWidget(self.status)
        self.column.addLayout(clocks)
        self.column.addWidget(self.scores, 1)
        self.column.addWidget(self.moves, 1)
        channel.renewed.connect(self._renew)
        channel.people_changed.connect(self._show)
        channel.refereed.connect(self._hear)
        self._renew()

    def _renew(self) -> None:
        plies, ruleset = self._channel.mirror.plies, self._channel.mirror.ruleset
        self.moves.number_from(first_round(ruleset.options if ruleset else {}))
        if self._ahead and self.moves.plies[: len(plies)] == plies:
            self.moves.mark(len(plies))
        else:
            self.moves.list_plies(plies)
        self.scores.refresh()
        self._show()

    def _hear(self, update: News) -> None:
        if not isinstance(update, Update):
            return
        plies = [note for note in update.notes if isinstance(note, Ply)]
        if update.notes_gone or len(plies) > 1:
            self.moves.list_plies(self._channel.mirror.plies)
        elif plies:
            self.moves.list_plies(plies, after=True)
        if update.notes_gone or any(isinstance(note, Ruleset | Tally) for note in update.notes):
            self.scores.refresh()
        if update.notes or update.notes_gone:
            self._show()

    def _show(self) -> None:
        mirror = self._channel.mirror
        self.setVisible(mirror.standing is not None)
        if not (standing := mirror.standing):
            return
        words = headline(mirror.game, standing, () if self._ahead else mirror.me.seats)
        if mirror.wanted and not self._ahead:
            words = wanting(mirror.wanted), ""
        elif not self._ahead and (away := _missed(mirror)):
            words = words[0], dotted(f"{listed(away)} {'are' if away[1:] else 'is'} away", words[1])
        scored = Tally.key_of(1) in mirror.view.notes
        if standing.scores and not scored and (points := _points(mirror.game, standing.scores)):
            words = words[0], f"{words[1]}\n{points}"
        cards = has_cards(mirror.game) and (scored or not mirror.package.written)  # It may keep no score.
        self.scores.setVisible(cards or scored)
        # Beside a game of cards, the log tells the same in better words.
        self.moves.setVisible(not cards or (self._ahead and self.moves.model().rowCount() > 0))
        if words != (self.headline.text(), self.status.text()):
            self.headline.setText(words[0])
            self.status.setText(words[1])
            announce(self, ". ".join(filter(None, words)))
        self._show_clocks()

    def _show_clocks(self) -> None:
        mirror = self._channel.mirror
        clocks, turn = clocks_in(mirror.view.notes), turn_in(mirror.view.notes)
        for each in self.clocks:
            each.setVisible(clocks is not None)
        for seat, left in enumerate(clocks.at(mirror.now, turn) if clocks else (), 1):
            face, hurry = self.clocks[seat - 1], left < _HURRY
            face.setText(f"0:{max(0, left):04.1f}" if hurry else clock_text(left))
            face.setAccessibleName(f"{mirror.game.seats[seat - 1].name}'s clock, {face.text()}")
            lit = "#b3261e" if hurry else "#2e7b57" if seat == turn else ""
            style = _CLOCK.format(lit or "palette(base)", "white" if lit else "palette(text)")
            if style != face.styleSheet():
                face.setStyleSheet(style)
            if clocks and clocks.since is not None and seat == turn and left > 0:
                self._tick.start(100 if hurry else round(left % 1 * 1000) + 5)


def _missed(mirror: Mirror) -> list[str]:
    """Those who are waited for, with nobody there to play for them."""
    return [
        each.name
        for each in mirror.people.people
        if not (each.number in mirror.people.present or each.is_bot or each.stand_in)
        and any(to_play(mirror, seat) for seat in each.seats)
    ]


def _points(game: Game, scores: Sequence[float]) -> str:
    """Nothing, if they tell only who won."""
    if all(abs(score) <= 1 for score in scores):
        return ""
    return dotted(*(f"{seat.name} {score:,.10g}" for seat, score in zip(game.seats, scores, strict=True)))
