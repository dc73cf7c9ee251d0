"""A table in play. It turns requests into journal entries, and is changed by nothing but entries."""

from collections import defaultdict, deque
from itertools import chain, takewhile

from pot.engine.holds import Holds
from pot.engine.journal import Entry, Progress, Snapshot
from pot.engine.players import Player, Players, Say, Seating, Sit, Unseat, Wish
from pot.model.chance import Chance
from pot.model.decide import decide, set_up
from pot.model.game import Game
from pot.model.requests import Request, TableRequest
from pot.model.state import EVERYONE, Changes, Refusal, seats_in
from pot.model.table import Table

AnyRequest = TableRequest | Sit | Unseat | Say

LOG_LINES = 200
"""How much of the log someone who joins is told."""


def first_snapshot(game: Game, key: bytes) -> Snapshot:
    table = set_up(game, Chance(key, 0))
    return Snapshot(0, list(table.pieces.values()), [], table.height)


class Sitting:
    def __init__(self, game: Game, key: bytes, snapshot: Snapshot) -> None:
        self._key = key
        self.index = snapshot.index
        """How many entries have been applied."""
        self.table = Table(game, snapshot.pieces, snapshot.piles, snapshot.notes)
        self.table.height.update(snapshot.height)
        self.players = Players(len(game.seats), snapshot.players)
        self.progress = defaultdict(Progress, snapshot.progress)
        self.log = deque(snapshot.log, LOG_LINES)
        self.holds = Holds()

    def snapshot(self) -> Snapshot:
        """The present state. It shares values with the table, so encode it before the next entry."""
        table = self.table
        return Snapshot(
            self.index,
            list(table.pieces.values()),
            list(table.piles.values()),
            table.height,
            list(self.players.by_number.values()),
            dict(self.progress),
            list(self.log),
            list(table.notes.values()),
        )

    def join(self, token: str, name: str, wish: Wish, present: set[int], now: float) -> Entry | Refusal:
        return _entry(0, 0, now, None, self.players.join(token, name, wish, present))

    def ask(self, player: Player, seq: int, seat: int, request: Request, now: float) -> Entry | Refusal:
        """Decide only: the caller stores the entry and applies it."""
        if isinstance(request, Sit):
            return _entry(
                player.number, seq, now, request, self.players.sit(player, request.seat, self._secrets())
            )
        if isinstance(request, Unseat):
            return _entry(player.number, seq, now, request, self.players.unseat(player, request.seat))
        if isinstance(request, Say):
            return _entry(player.number, seq, now, None, player.say(request.text))
        if seat not in player.seats:
            return Refusal("That seat is not yours." if player.seats else "Spectators only watch.")
        changes = decide(
            self.table, seat, request, Chance(self._key, self.index + 1), now, self.players.taken
        )
        if isinstance(changes, Refusal):
            return changes
        if blocker := self.holds.blocker(player.number, changes):
            return Refusal(f"{self.players.by_number[blocker].name} is holding that.")
        return Entry(player.number, seq, now, seat, request, changes)

    def apply(self, entry: Entry) -> None:
        self.index += 1
        self.table.apply(entry.changes)
        self.log.extend(entry.changes.events)
        if entry.seq:
            self.progress[entry.player].advance(entry.seq)
        if entry.players:
            self.players.apply(entry.players)
            for before, after in entry.players:
                if before and not after:
                    self.progress.pop(before.number, None)

    def _secrets(self) -> set[int]:
        """The seats that see, or alone may look at, something that others do not."""
        table = self.table
        seats = {seat for seat, backs in table.backs.items() if backs.total()}
        for number in chain.from_iterable(table.shown.values()):
            seats.update(seats_in(table.pieces[number].shown))
        # Whoever takes a seat reads its log, which names the cards that it laid face down.
        for event in takewhile(lambda event: event.verb != "reset", reversed(self.log)):
            if event.told != EVERYONE:
                seats.update(seats_in(event.told))
        containers = table.game.containers.values()
        return seats | {
            each.owner for each in containers if each.look == "owner" and each.name in table.stacks
        }


def _entry(
    player: int, seq: int, now: float, request: Request | None, seating: Seating | Refusal
) -> Entry | Refusal:
    if isinstance(seating, Refusal):
        return seating
    return Entry(player, seq, now, 0, request, Changes(events=seating.events), seating.changes)
