"""The state of a table in play. What is stored of it changes only by journal entries."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, partial
from itertools import islice

from msgspec.structs import replace

from pot.engine.consent import Votes, has_begun, line
from pot.engine.deeds import Deed, is_hidden
from pot.engine.discretion import keep_past_games_from, seats_with_secrets
from pot.engine.history import History, Memory
from pot.engine.holds import Holds
from pot.engine.journal import Edition, Entry, Moment, Progress, Snapshot
from pot.engine.luck import Keying, Luck, oath, server_share
from pot.engine.players import Player, Players, Seating
from pot.engine.referee import Module, Referee
from pot.errors import PotError
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.game import Game
from pot.model.matching import Matching
from pot.model.revising import retold
from pot.model.state import SPECTATOR, Refusal
from pot.model.table import Table

LOG_LINES = 200
"""How much of the log someone who joins is told."""


def first_snapshot(
    game: Game, key: bytes, module: Module | None = None, chosen: Mapping[str, str] = {}
) -> Snapshot:
    """With a module, its rules are on. Raises PotError if they cannot start."""
    chance, table = Chance(key, 0), Table(game)
    if module:
        referee = Referee(module)
        try:
            table.apply(referee.begin(table, chosen, chance))
        except PotError:
            raise
        except Exception as error:
            raise PotError(f"The game cannot start: {referee.blame(error)}.") from error
    else:
        table = set_up(game, chance)
    pieces, notes = list(table.pieces.values()), list(table.notes.values())
    return Snapshot(0, pieces, [], table.height, notes=notes, luck=Luck(dealt=chance.lucky))


class Sitting:
    def __init__(
        self,
        game: Game,
        key: bytes | Callable[[int], bytes],
        snapshot: Snapshot,
        module: Module | None = None,
    ) -> None:
        """`key` is the table's own, or else gives the server's share in each round."""
        self.share = partial(server_share, key) if isinstance(key, bytes) else key
        self.luck = snapshot.luck
        self.referee = Referee(module)
        self.index = snapshot.index
        """How many entries have been applied."""
        self.table = Table(game, snapshot.pieces, snapshot.piles, snapshot.notes)
        self.table.height.update(snapshot.height)
        self.table.next_number = max(self.table.next_number, snapshot.next_number)
        self.players = Players(len(game.seats), snapshot.players, snapshot.kept)
        self.progress = defaultdict(Progress, snapshot.progress)
        self.log = deque(snapshot.log, LOG_LINES)
        self.holds = Holds()
        self.present: Collection[int] = ()
        """The players who are connected. Like holds, it is never stored."""
        self.keying = False
        """Whether the players are making a new key. It is not stored either."""
        self.rated = False
        """Whether a club rates its games. Nor is that."""
        self.history = History(game, snapshot.memory)
        self.votes = snapshot.votes
        self.steps = snapshot.steps
        """How many entries have changed the table for all to notice."""
        self.marks = snapshot.marks or [Moment(self.steps, self.index)]
        self.editions = snapshot.editions
        self.doors = snapshot.doors
        self.book = snapshot.book

    @cached_property
    def _key(self) -> bytes:
        return self.luck.keying.key(self.share(self.luck.keying.round))

    @property
    def undealt(self) -> bool:
        """Whether a new key sets the table up again: luck had a part in that, and nobody has played yet."""
        return (
            self.luck.dealt and not (self.steps or self.votes.opened) and all(e.agreed for e in self.editions)
        )

    @property
    def begun(self) -> bool:
        """Whether a person has moved. Chat can push a move out of the log, and an undo out of the history."""
        players, steps = self.players.by_number.values(), self.steps - self.book.began
        bots = {each.number for each in players if each.is_bot and each.seats and not each.heir}
        deeds = islice(reversed(self.history.noticed), steps)
        only_bots = bots and not self.book.over and all(deed.player in (0, *bots) for deed in deeds)
        return bool(steps and not only_bots) or has_begun(self.log, players)

    def checkpoint(self) -> Snapshot:
        """A snapshot that is going to be stored."""
        self.marks.append(Moment(self.steps, self.index))
        return self.snapshot()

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
            table.next_number,
            self.history.memory(),
            self.votes,
            self.steps,
            self.marks,
            self.players.kept,
            self.editions,
            self.doors,
            self.luck,
            self.book,
        )

    def chance(self, sort: str = "", keying: Keying | None = None) -> Chance:
        """That of the next entry, for a sort of luck; or as it will be under a new key."""
        chance = Chance(keying.key(self.share(keying.round)) if keying else self._key, self.index + 1)
        if sort:
            chance.draw = (Luck() if keying else self.luck).next(sort)
        return chance

    def oath(self, entry: bytes) -> str:
        """For the next entry, as it is stored."""
        return oath(self._key, entry)

    def is_step(self, entry: Entry) -> bool:
        return bool(entry.seat) and not is_hidden(self.table.game, entry.seat, entry.changes)

    def go_over(self, table: Table, referee: Referee, matching: Matching, package: str) -> None:
        """To a revised game, which the next entry names. No changes could say that."""
        self.table, self.holds, self.referee = table, Holds(), referee
        self.log = deque((retold(event, matching) for event in self.log), LOG_LINES)
        self.history = History(table.game, Memory(horizon=self.index + 1))
        self.editions = [*self.editions, Edition(self.index + 1, package)]

    def apply(self, entry: Entry) -> None:
        self.index += 1
        changes, back = entry.changes, entry.back
        self.table.apply(changes)
        self.log.extend(changes.events)
        if entry.seq:
            self.progress[entry.player].advance(entry.seq)
        if entry.seat:
            doer = back.player if back else entry.player
            deed = Deed(self.index, doer, entry.seat, entry.time, changes, entry.binding)
            self.steps += self.history.record(deed, back)
        elif not entry.votes:
            self.book = self.book.after(self, entry)
        if entry.keying:
            self._take_key(self.luck.keyed(entry.keying))
            if changes.pieces:
                self._start_afresh()
        if entry.draw:
            self.luck = self.luck.after(entry.draw)
        if entry.revision and entry.revision.agreed:
            self.editions = [*self.editions, Edition(self.index, entry.revision.package, agreed=True)]
            self._start_afresh()
            self.luck = replace(self.luck, dealt=bool(entry.draw)) if changes.pieces else self.luck
        if votes := entry.votes:
            if votes.over and votes.opened and not self.votes.over:
                self._take_key(self.luck.ended(self.index, votes.opened.players))
            self.votes, self.book = votes, self.book.after(self, entry)
        if entry.doors:
            self.doors = entry.doors
        if entry.players:
            self.players.apply(entry.players)
            for before, after in entry.players:
                self._reseated(before, after)

    def _start_afresh(self) -> None:
        self.history, self.holds = History(self.table.game, Memory(horizon=self.index)), Holds()

    def _take_key(self, luck: Luck) -> None:
        self.luck = luck
        vars(self).pop("_key", None)

    def _reseated(self, before: Player | None, after: Player | None) -> None:
        if before and not after:
            self.progress.pop(before.number, None)
        elif before and after and before.sat and before.seats != after.seats:
            # Else an undo could bring a hand back to a seat that is now another's.
            self.history = History(self.table.game, Memory(horizon=self.index))
        if after and (taken := after.viewer & ~(before.viewer if before else SPECTATOR)):
            keep_past_games_from(taken, self.log)

    def seated(self, seating: Seating | Refusal, entry: Entry) -> Entry | Refusal:
        """Fill in an entry with a change of the players."""
        if isinstance(seating, Refusal):
            return seating
        entry.changes.events, entry.players, entry.doors = seating.events, seating.changes, seating.doors
        if any(each and each.sat for pair in seating.changes for each in pair):
            # Those who sit now have agreed to nothing.
            self.overtake(entry, replace(self.votes.closed(), over=False))
        return entry

    def overtake(self, entry: Entry, votes: Votes) -> None:
        """Have an entry change the votes in passing."""
        if votes != self.votes:
            entry.votes = votes
            if self.votes.proposal and not votes.proposal:
                entry.changes.events.append(line("lapse", 0, self.votes.proposal.what))

    def secrets(self) -> set[int]:
        return seats_with_secrets(self.table, self.log)
