"""A record played through the referee, on a table that can be wound to any move."""

from bisect import bisect_right

from pot.engine.referee import Referee, position_in
from pot.errors import PotError
from pot.model.chance import Chance
from pot.model.draft import Draft
from pot.model.notes import Ply
from pot.model.sight import view_of, whole_view
from pot.model.state import Changes, viewer_of
from pot.model.table import Table
from pot.model.view import Update
from pot.package import Package, printable
from pot.rules import Scores
from pot.rules.records import Record, Recorded
from pot.runner.loading import Variant, variant
from pot.runner.luck import Luck
from pot.runner.records import seats_of


def variant_of(record: Record, package: Package) -> Variant:
    return variant(package, seats_of(record, package), record.options)


def scores_of(record: Record, package: Package) -> Scores | None:
    """Those that the record states, or else those that the rules give. Raises PotError."""
    if record.scores or record.fault or record.start is not None:
        return record.scores
    rules, luck = variant_of(record, package).rules, Recorded(record.shuffles)
    try:
        state = rules.start(luck)
        for seat, action in record.plays:
            state = rules.apply(state, seat, action, luck)
        return rules.outcome(state)
    except Exception as error:
        raise PotError(printable(f"The rules of {package.name} failed: {error!r}")) from error


class Film:
    """It shows every seat's hand. Raises PotError if the rules cannot play the record."""

    def __init__(self, record: Record, package: Package) -> None:
        self.record, self.package = record, package
        _, self.game, rules = variant_of(record, package)
        self.options = dict(rules.chosen)
        self.frames: list[Changes] = []
        """Each leads from the position of its index to the next."""
        self.plies: list[Ply] = []
        self.position = 0
        self._after: list[int] = []
        """The position that each move of the list leads to."""
        self._table, self._viewer = Table(self.game), viewer_of(*range(1, rules.seats + 1))
        try:
            if record.start is None:
                self._shoot(Referee(type(rules)), Recorded(record.shuffles))
            else:
                resumed = type("Resumed", (type(rules),), {"start": lambda *_: record.start})
                self._shoot(Referee(resumed), Luck(record.luck))
        except Exception as error:
            place = f"at move {len(self.plies) + 1}"
            raise PotError(printable(f"The rules of {package.name} failed {place}: {error!r}")) from error
        self.wind(0)

    @property
    def view(self) -> Update:
        return whole_view(self._table, self._viewer)

    @property
    def moves(self) -> int:
        """How many of the list have been made."""
        return bisect_right(self._after, self.position)

    def after(self, move: int) -> int:
        return self._after[move - 1] if move else 0

    def step(self, forward: bool) -> Update:
        """Go on or back by one frame, and give how the view changes."""
        return view_of(self._table, self._turn(forward), self._viewer)

    def wind(self, position: int) -> None:
        while self.position != position:
            self._turn(position > self.position)

    def _turn(self, forward: bool) -> Changes:
        changes = self.frames[self.position - (not forward)]
        if not forward:
            pieces = [(after, before) for before, after in changes.pieces]
            changes = Changes(pieces, notes=[(after, before) for before, after in changes.notes])
        self._table.apply(changes)
        self.position += 1 if forward else -1
        return changes

    def _shoot(self, referee: Referee, luck: Chance) -> None:
        table = self._table
        table.apply(referee.begin(table, self.options | {"clock": "none"}, luck))
        for seat, action in self.record.plays:
            gesture = referee.rules(table).gesture(referee.state(table), seat, action)
            referee.play(draft := Draft(table, seat, luck), action, gesture)
            self._keep(draft)
            while position_in(table).steps:
                referee.step(draft := Draft(table, seat, luck))
                self._keep(draft)

    def _keep(self, draft: Draft) -> None:
        self.frames.append(draft.changes())
        self._turn(forward=True)
        for note in draft.notes.values():
            if isinstance(note, Ply):
                self.plies.append(note)
                self._after.append(self.position)
