"""A table in play. It turns requests into journal entries, and is changed by nothing but entries."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, partial
from typing import get_args

from msgspec.structs import replace

from pot.engine import bots
from pot.engine.chair import HistoryRequest, chair
from pot.engine.consent import Votes, line
from pot.engine.deeds import Deed, by_luck, is_hidden, may_make_secrets
from pot.engine.discretion import keep_past_games_from, seats_with_secrets
from pot.engine.doors import Role
from pot.engine.history import History, Memory
from pot.engine.holds import Holds
from pot.engine.hosting import HostRequest, admit, promote, rule
from pot.engine.journal import Edition, Entry, Moment, Progress, Revision, Snapshot
from pot.engine.luck import Keying, Luck, oath, server_share
from pot.engine.players import Player, Players, Say, Seating, Sit, Unseat, Wish
from pot.engine.pressing import Press, forbidden, pressed
from pot.engine.referee import Module, Referee
from pot.engine.refereeing import RuleRequest, refereed, revised, set_up_again
from pot.errors import PotError
from pot.model.chance import Chance
from pot.model.decide import decide, set_up
from pot.model.game import Game
from pot.model.matching import Matching
from pot.model.notes import RULES
from pot.model.requests import Move, Request, Reset, TableRequest
from pot.model.revising import carried_over, retold
from pot.model.sliding import slide
from pot.model.state import SPECTATOR, Changes, Event, Refusal
from pot.model.table import Table

AnyRequest = (
    TableRequest | Press | RuleRequest | Sit | Unseat | Say | HistoryRequest | HostRequest | bots.BotRequest
)

LOG_LINES = 200
"""How much of the log someone who joins is told."""

_ON_THE_TABLE = frozenset(get_args(TableRequest | Press | RuleRequest))
_BY_THE_RULES = frozenset(get_args(RuleRequest))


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

    def rekey(self, keying: Keying, now: float) -> Entry:
        entry = Entry(0, 0, now, 0, None, Changes(), keying=keying)
        if not self.undealt:
            return entry
        if RULES not in self.table.notes:
            changes = decide(self.table, 0, Reset(), self.chance("Reset", keying))
            assert isinstance(changes, Changes)
            entry.changes, entry.draw = changes, "Reset"
        elif set_up_again(self, entry):
            return entry  # The module fails, and the first move will meet that too.
        entry.changes.events = [Event("reset", 0)]
        self.overtake(entry, self.votes.closed())
        return entry

    def is_step(self, entry: Entry) -> bool:
        return bool(entry.seat) and not is_hidden(self.table.game, entry.seat, entry.changes)

    def join(
        self, token: str, name: str, wish: Wish, present: set[int], now: float, role: Role = "host"
    ) -> Entry | Refusal:
        seating = admit(self, token, name, wish, role, present)
        return self.seated(seating, Entry(0, 0, now, 0, None, Changes()))

    def rejoin(self, player: Player, wish: Wish, role: Role, now: float) -> Entry | Refusal | None:
        seating = promote(self, player, wish, role)
        return self.seated(seating, Entry(0, 0, now, 0, None, Changes())) if seating else None

    def ask(self, player: Player, seq: int, seat: int, request: Request, now: float) -> Entry | Refusal:
        """Decide only: the caller stores the entry and applies it."""
        entry: Entry | Refusal
        if type(request) not in _ON_THE_TABLE:
            entry = self._besides(player, request, Entry(player.number, seq, now, 0, request, Changes()))
            if isinstance(entry, Refusal) or not entry.seat or entry.votes:
                return entry
        elif seat not in player.seats:
            return Refusal("That seat is not yours." if player.seats else "Spectators only watch.")
        elif RULES in self.table.notes or type(request) in _BY_THE_RULES:
            return refereed(self, seat, request, Entry(player.number, seq, now, 0, request, Changes()))
        elif type(request) is Press:
            entry = pressed(self, seat, request, Entry(player.number, seq, now, 0, request, Changes()))
            if isinstance(entry, Refusal):
                return entry
        else:
            if type(request) is Move:
                changes = slide(self.table, seat, request) or decide(
                    self.table, seat, request, self.chance(), now, self.players.taken
                )
                draw = ""
            else:
                changes, draw = self._with_luck(seat, request, now, f"{type(request).__name__} by {seat}")
            if isinstance(changes, Refusal):
                return changes
            entry = Entry(player.number, seq, now, seat, request, changes)
            if type(request) is not Move:
                entry.binding, entry.draw = by_luck(self.table.game, request, changes), draw
            if self.referee.house and (refusal := forbidden(self, entry)):
                return refusal
        if blocker := self.holds.blocker(player.number, entry.changes):
            return Refusal(f"{self.players.by_number[blocker].name} is holding that.")
        votes = self.votes
        if (votes.proposal or votes.over) and self.is_step(entry):
            secret = may_make_secrets(self.table.game, entry.changes, entry.binding)
            self.overtake(entry, votes.after_move(secret))
        return entry

    def _with_luck(self, seat: int, request: Request, now: float, sort: str) -> tuple[Changes | Refusal, str]:
        """Luck that nobody sees is counted apart, or it could be used to skip a draw that all would see."""
        chance, hidden = self.chance(sort), f"hidden by {seat}"
        changes = decide(self.table, seat, request, chance, now, self.players.taken)
        if isinstance(changes, Refusal) or not chance.lucky:
            return changes, ""
        if sort != hidden and is_hidden(self.table.game, seat, changes):
            return self._with_luck(seat, request, now, hidden)
        return changes, sort

    def revise(
        self,
        player: Player,
        revision: Revision,
        matching: Matching,
        now: float,
        referee: Referee | None = None,
    ) -> Entry | Refusal:
        """Go over to a revised game. The caller applies the entry, and stores a checkpoint with it."""
        table = carried_over(self.table, matching, self.chance())
        referee = referee or self.referee
        outcome = table if isinstance(table, Refusal) else revised(self, table, referee)
        if isinstance(outcome, Refusal):
            return outcome
        table, remark = outcome
        self.table, self.holds, self.referee = table, Holds(), referee
        self.log = deque((retold(event, matching) for event in self.log), LOG_LINES)
        self.history = History(table.game, Memory(horizon=self.index + 1))
        self.editions = [*self.editions, Edition(self.index + 1, revision.package)]
        events = [*matching.events, *[Event("note", 0, text=remark)] * bool(remark)]
        entry = Entry(player.number, 0, now, 0, None, Changes(events=events), revision=revision)
        self.overtake(entry, replace(self.votes.closed(), over=False))
        return entry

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
                self.history, self.holds = History(self.table.game, Memory(horizon=self.index)), Holds()
        if entry.draw:
            self.luck = self.luck.after(entry.draw)
        if entry.revision and entry.revision.agreed:
            self.editions = [*self.editions, Edition(self.index, entry.revision.package, agreed=True)]
            self.history, self.holds = History(self.table.game, Memory(horizon=self.index)), Holds()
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

    def _besides(self, player: Player, request: Request, entry: Entry) -> Entry | Refusal:
        """Fill in the entry of a request that is not one of the model's."""
        if isinstance(request, Sit):
            return self.seated(self.players.sit(player, request.seat, self.secrets()), entry)
        if isinstance(request, Unseat):
            return self.seated(self.players.unseat(player, request.seat), entry)
        if isinstance(request, Say):
            entry.request = None  # Its words are in the log already.
            return self.seated(player.say(request.text), entry)
        if isinstance(request, HostRequest):
            return self.seated(rule(self, player, request), entry)
        if isinstance(request, bots.BotRequest):
            return bots.answer(self, player, request, entry)
        assert isinstance(request, HistoryRequest)
        return chair(self, player, request, entry)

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
