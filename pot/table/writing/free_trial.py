"""Presses the buttons and tries the house rules of rules that have no move, and so leave the table free."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from pot.client.playing import has_cards
from pot.model.chance import Chance
from pot.model.decide import decide, set_up
from pot.model.draft import Draft, Refuse
from pot.model.game import BOX, COMMON, hand
from pot.model.notes import turn_in
from pot.model.requests import Draw, Move, PassTurn, Put, Request
from pot.model.state import Changes, Refusal
from pot.rules.written.free import House
from pot.rules.written.program import Program
from pot.rules.written.world import Stopped
from pot.table.picture import seated_at
from pot.table.writing.position import MOST_LISTED, Entry, Play, Position
from pot.table.writing.reading import Subject


class FreeTrial:
    def __init__(self, subject: Subject, program: Program, seed: int) -> None:
        self._subject, self._house, self._game = subject, program.house, program.setting.game
        self._seed, self._made = str(seed).encode(), 0

    def start(self) -> None:
        self._table = set_up(self._game, Chance(self._seed, 0))

    def make(self, play: Play, made: Position) -> bool:
        try:
            if not (
                self._house and (deed := self._deeds(self._house).get(play.title)) and (changes := deed())
            ):
                return False
        except Refuse:
            return False
        self._table.apply(changes)
        self._made += 1
        made.played.append(play)
        button = self._house.buttons.get(play.title)
        made.matched = [Entry.of(button.sentence)] if button else []
        return True

    def describe(self, made: Position) -> None:
        package, _, options = self._subject
        made.heading = f"A free table, as {self._game.seats[self._seat - 1].name}"
        made.seated = seated_at(self._table, package, dict(options), self._seat * has_cards(self._game))
        if not (house := self._house):
            return
        made.variables = [f"{name} = {value}" for name, value in house.shown(self._table.notes)]
        for title, deed in self._deeds(house).items():
            try:
                made.allowed += [Entry(title, 0, Play(title))] if deed() else []
            except (Refuse, Stopped) as refusal:
                button = house.buttons.get(title)
                line = button.sentence.line if button else getattr(refusal, "line", 0)
                made.refused.append(Entry(f"{title}\n{f'Line {line}: ' * bool(line)}{refusal}", line))

    @property
    def _seat(self) -> int:
        return turn_in(self._table.notes) or 1

    def _deeds(self, house: House) -> dict[str, Callable[[], Changes | None]]:
        """By title. Each gives None if the table itself does not allow it, and raises what the rules say."""
        deeds: dict[str, Callable[[], Changes | None]]
        deeds = {title: partial(self._press, house, title) for title in house.buttons}
        for title, request in islice(self._requests() if house.rules else (), MOST_LISTED):
            deeds.setdefault(title, partial(self._try, house, request))
        return deeds

    def _press(self, house: House, title: str) -> Changes:
        house.press(draft := Draft(self._table, self._seat, self._chance()), title)
        return draft.changes()

    def _try(self, house: House, request: Request) -> Changes | None:
        changes = decide(self._table, self._seat, request, chance := self._chance())
        if isinstance(changes, Refusal):
            return None
        house.judge(self._table, self._seat, request, changes, chance.lucky)
        return changes

    def _requests(self) -> Iterator[tuple[str, Request]]:
        """The usual ways in which a piece goes from one place to another."""
        game, table, own = self._game, self._table, hand(self._seat)
        labels = {
            name: each.label
            for name, each in game.containers.items()
            if name != BOX and each.owner in (0, self._seat)
        }
        yield "End the turn", PassTurn(self._seat % len(game.seats) + 1)
        for name, label in labels.items():
            yield f"Draw one from {label}", Draw(name)
        for piece in table.contents(own):
            card = game.kinds[piece.kind].name
            for name, label in labels.items():
                yield f"Put {card} in {label}", Put([piece.handle], name)
            yield f"Play {card} face up", Move([(piece.handle, 0, 0)], COMMON, "up")
        for piece in table.contents(COMMON):
            kind = game.kinds[piece.kind]
            if not kind.board and piece.side != kind.back:
                yield f"Take {kind.name} into my hand", Put([piece.handle], own)

    def _chance(self) -> Chance:
        return Chance(self._seed, self._made + 1)
