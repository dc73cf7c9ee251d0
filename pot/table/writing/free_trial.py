"""Presses the buttons of rules that have no move, and so leave the table free."""

from pot.client.playing import has_cards
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.draft import Draft, Refuse
from pot.model.notes import turn_in
from pot.rules.written.program import Program
from pot.rules.written.world import Stopped
from pot.table.picture import seated_at
from pot.table.writing.position import Entry, Play, Position
from pot.table.writing.reading import Subject


class FreeTrial:
    def __init__(self, subject: Subject, program: Program, seed: int) -> None:
        self._subject, self._house, self._game = subject, program.house, program.setting.game
        self._seed, self._presses = str(seed).encode(), 0

    def start(self) -> None:
        self._table = set_up(self._game, Chance(self._seed, 0))

    def make(self, play: Play, made: Position) -> bool:
        if not self._house:
            return False
        try:
            self._house.press(draft := self._draft(), play.title)
        except Refuse:
            return False
        self._table.apply(draft.changes())
        self._presses += 1
        made.played.append(play)
        made.matched = [Entry.of(self._house.buttons[play.title].sentence)]
        return True

    def describe(self, made: Position) -> None:
        package, _, options = self._subject
        made.heading = f"A free table, as {self._game.seats[self._seat - 1].name}"
        made.seated = seated_at(self._table, package, dict(options), self._seat * has_cards(self._game))
        if not (house := self._house):
            return
        made.variables = [f"{name} = {value}" for name, value in house.shown(self._table.notes)]
        for title, button in house.buttons.items():
            try:
                house.press(self._draft(), title)
            except (Refuse, Stopped) as refusal:
                line = button.sentence.line
                made.refused.append(Entry(f"{title}\nLine {line}: {refusal}", line))
            else:
                made.allowed.append(Entry(title, 0, Play(title)))

    @property
    def _seat(self) -> int:
        return turn_in(self._table.notes) or 1

    def _draft(self) -> Draft:
        return Draft(self._table, self._seat, Chance(self._seed, self._presses + 1))
