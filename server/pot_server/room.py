"""A table in memory with the clients at it: it decides their requests, and has the entries stored."""

import logging
from collections.abc import Callable
from typing import Any

from msgspec import Struct, msgpack

from pot.engine import answering, refereeing, rewriting
from pot.engine.bots import Hint
from pot.engine.doors import Role
from pot.engine.holds import Held, Holds
from pot.engine.journal import Entry, Revision
from pot.engine.luck import is_choice
from pot.engine.players import Player, Say
from pot.engine.referee import Referee, standing_in
from pot.engine.rewriting import Rewrite
from pot.engine.sitting import Sitting
from pot.errors import PotError
from pot.model.matching import Matching
from pot.model.notes import RULES
from pot.model.sight import seen_by_all
from pot.model.state import Refusal
from pot.package import Package
from pot.protocol.messages import (
    Ask,
    Done,
    Goodbye,
    Grab,
    Hello,
    Invites,
    Oath,
    Refused,
)
from pot_server import briefing
from pot_server.alarm import Alarm
from pot_server.bots import Bots
from pot_server.client import Client
from pot_server.frames import framed
from pot_server.joining import KEPT_FOR_PLAYERS, let_in
from pot_server.journals import Header
from pot_server.key_rounds import KeyRounds
from pot_server.outbox import Outbox
from pot_server.proofs import Copy
from pot_server.rations import REST_SECONDS, Rations
from pot_server.telling import tell_each, tell_over
from pot_server.writer import Writer

HOLD_SECONDS = 8
"""A player who has been silent this long no longer holds anything."""
SNAPSHOT_EVERY = 1000
"""Changed pieces between snapshots; or a table's number of pieces, so that the cost per move stays flat."""
_CHAT_WEIGHT = 500
_WHOLE_WEIGHT = 1000
"""In changed pieces: a line of chat, which is kept for good; and a whole view or save, besides its pieces."""
_ELSEWHERE = "This seat was opened in another window."

_log = logging.getLogger(__name__)
_pack = msgpack.Encoder().encode


class Room:
    def __init__(
        self,
        number: int,
        header: Header,
        package: Package,
        zipped: bytes,
        sitting: Sitting,
        writer: Writer,
        clock: Callable[[], float],
    ) -> None:
        self.header = header
        self.package = package
        """The one in play."""
        self.zipped = zipped
        """The one that the table was opened with."""
        self.sitting = sitting
        self.clients: dict[int, Client] = {}
        """By player."""
        sitting.present = self.clients.keys()
        self.dropped = False
        """Whether memory may be ahead of the disk. The table must then be loaded again."""
        self.number = number
        self.writer = writer
        self.clock = clock
        self.outbox = Outbox(sitting)
        self.send, self.stored = self.outbox.send, self.outbox.stored
        self.since_snapshot = 0
        self.rations = Rations(clock)
        self.rounds = KeyRounds(self)
        self.alarm = Alarm(self._ring)
        self.bots = Bots(self)
        self.copy: Copy | None = None
        """Of the journal, once a player has asked for it."""
        self.invites: Callable[[int], Invites | None] = lambda generation: None
        self.watcher: Callable[[Room], None] | None = None
        """It is told whenever the people or the doors change, or a game ends."""
        self.half_full: Callable[[], bool] = lambda: False
        """Whether it has stored half of what it may. Spectators then add nothing to it."""
        self.enact: Callable[[], object] = lambda: None
        """Has new rules checked and brought in, once all have agreed to them."""

    @property
    def on_disk(self) -> int:
        return self.outbox.on_disk

    @property
    def idle(self) -> bool:
        return not self.clients and self.on_disk == self.sitting.index

    @property
    def revision(self) -> str:
        return self.sitting.editions[-1].package if self.sitting.editions else ""

    def wake(self, reactor: Any, started: float) -> None:
        """Start keeping time. `started` is when the server did."""
        self.alarm.reactor = reactor
        if entry := refereeing.recover(self.sitting, started, self.clock()):
            self.commit(entry)
        self.alarm.set(refereeing.due(self.sitting))
        if rewriting.agreed(self.sitting):
            self.enact()

    def _ring(self) -> None:
        if self.dropped:
            return
        if self.rations.playing.spent:
            self.alarm.set(self.clock() + REST_SECONDS)
            return
        with self.rations.playing.counted():
            self.rounds.check()
            if entry := refereeing.tick(self.sitting, self.clock()):
                self.commit(entry)
            self.alarm.set(refereeing.due(self.sitting))

    def enter(self, client: Client, hello: Hello, token: str, name: str, role: Role = "host") -> None:
        """`token` is the hash of the client's, or a member's key."""
        player = let_in(self, token, name, hello.wish, role)
        if earlier := self.clients.get(player.number):
            if hello.comes_before(earlier.window):
                raise PotError(_ELSEWHERE)  # It was held up, and its window has been closed since.
            if hello.window and hello.window == earlier.window:
                # This may be the late greeting of a link that the window gave up, and the other its live one.
                earlier.dismiss(Goodbye.RETRY, "The link was interrupted.")
            else:
                earlier.dismiss(Goodbye.FINAL, _ELSEWHERE)
        client.player, client.viewer, client.window = player.number, player.viewer, hello.window
        self.clients[player.number] = client
        self.tell_people(but=client)
        tell_over(self, client)
        self.rounds.arrive(client, hello.pledge)

    def leave(self, client: Client) -> None:
        if self.clients.get(client.player) is client:
            del self.clients[client.player]
            self.release(client)
            self.tell_people()
            self.rounds.leave(client.player)

    def ask(self, client: Client, ask: Ask) -> int:
        """Answer a request. Returns its weight, in changed pieces."""
        sitting = self.sitting
        progress = sitting.progress[client.player]
        if ask.seq <= progress.seq:
            refused = progress.refused(ask.seq)
            self.tell(client, Refused(ask.seq, "That move was refused.") if refused else Done(ask.seq))
            return 0
        player = sitting.players.by_number[client.player]
        if type(ask.request) is Say and not (player.seats or player.host) and self.half_full():
            self.tell(client, Refused(ask.seq, KEPT_FOR_PLAYERS))
            return 0
        try:
            entry = answering.ask(sitting, player, ask.seq, ask.seat, ask.request, self.clock())
        except Exception:
            # Deciding changes nothing, so the table can play on.
            _log.exception("Could not decide on a %s", type(ask.request).__name__)
            entry = Refusal("The server could not do that. Its log has the cause.")
        if isinstance(entry, Refusal):
            self.tell(client, Refused(ask.seq, entry.reason))
            return 0
        try:
            self.commit(entry, client)
        except Exception as error:
            # The entry may be half applied, and only the journal can say where the table stands.
            _log.exception("Could not apply a %s", type(ask.request).__name__)
            self.failed(error)
        if entry.seat:
            return len(entry.changes.pieces)
        if entry.saver or entry.players or entry.doors or type(ask.request) is Rewrite:
            return _WHOLE_WEIGHT + len(sitting.table.pieces)
        if type(ask.request) is Hint and not entry.votes:
            self.bots.hint(client, ask.request.seat)
        return _CHAT_WEIGHT if type(ask.request) in (Say, Hint) else 0

    def revise(
        self, host: Player, package: Package, revision: Revision, matching: Matching, referee: Referee
    ) -> None:
        """Raises PotError, and changes nothing, if the table cannot go over to the package."""
        sitting = self.sitting
        if RULES in sitting.table.notes and package.referee != self.package.referee:
            raise PotError("The table's rules cannot be exchanged in mid-game. Drop them, and try again.")
        self._go_over(
            package, referee, answering.revise(sitting, host, revision, matching, self.clock(), referee)
        )

    def rewrite(self, package: Package, revision: Revision, referee: Referee) -> None:
        """Bring in the rules that all have agreed to. Raises PotError, and changes nothing, if they fail."""
        self._go_over(package, referee, rewriting.enact(self.sitting, referee, revision, self.clock()))

    def _go_over(self, package: Package, referee: Referee, entry: Entry | Refusal) -> None:
        sitting = self.sitting
        if isinstance(entry, Refusal):
            raise PotError(entry.reason)
        sitting.apply(entry)
        self.package, sitting.referee, self.since_snapshot = package, referee, 0
        row = self.number, sitting.index
        self.writer.append(self, (*row, _pack(entry)), (*row, _pack(sitting.checkpoint())))
        for client in self.clients.values():
            self.welcome(client)
        self.alarm.set(refereeing.due(sitting))
        self.bots.stir()

    def grab(self, client: Client, grab: Grab) -> None:
        sitting = self.sitting
        # With rules on, holding a piece out of turn would keep it from the one who may move it.
        may = RULES not in sitting.table.notes or grab.seat in standing_in(sitting.table).waiting
        if may and grab.seat in sitting.players.by_number[client.player].seats:
            wanted = Held(client.player, grab.x, grab.y, grab.pieces, grab.pile)
            self.tell_all(sitting.holds.grab(sitting.table, grab.seat, wanted, grab.source))

    def release(self, client: Client) -> None:
        if self.sitting.holds.release(client.player):
            self.tell_all(Held(client.player))

    def tell(self, client: Client, message: Struct) -> None:
        self.send(client, framed(message))

    def failed(self, error: Exception) -> None:
        """Forget all that is in doubt. The clients come back, and send their requests again."""
        _log.error("Could not store a move: %s", error)
        self.drop(Goodbye.RETRY, f"The server cannot store moves: {error}.")

    def drop(self, code: Goodbye, reason: str) -> None:
        """Send everyone away. It takes no more moves."""
        self.dropped = True
        leaving = self.outbox.discard()
        self.sitting.holds = Holds()
        clients, self.clients = self.clients, {}
        for client in [*clients.values(), *leaving]:
            client.dismiss(code, reason)
        if clients and self.watcher:
            self.watcher(self)

    def commit(self, entry: Entry, actor: Client | None = None) -> None:
        sitting, changes, packed = self.sitting, entry.changes, _pack(entry)
        sworn = framed(Oath(sitting.oath(packed))) if is_choice(sitting.table.game, changes) else b""
        sitting.apply(entry)
        index, table = sitting.index, sitting.table
        snapshot = None
        self.since_snapshot += len(changes.pieces) + len(changes.piles) or 1
        if self.since_snapshot >= SNAPSHOT_EVERY and self.since_snapshot >= len(table.pieces):
            self.since_snapshot = 0
            snapshot = self.number, index, _pack(sitting.checkpoint())
        self.writer.append(self, (self.number, index, packed), snapshot)

        plain = not (entry.players or entry.votes or entry.doors)
        if plain and (update := seen_by_all(table.game, changes)):
            data, queue = framed(update) + sworn, self.outbox.queue
            for client in self.clients.values():
                queue((index, client, data + framed(Done(entry.seq)) if client is actor else data))
        else:
            tell_each(self, entry, actor, sworn, plain)

    def welcome(self, client: Client) -> None:
        self.tell(client, briefing.welcome(self, client))

    def tell_people(self, but: Client | None = None) -> None:
        if self.watcher:
            self.watcher(self)  # First, as it says whether the game is rated.
        self.tell_all(briefing.people(self), but)
        self.bots.stir()

    def tell_all(self, message: Struct, but: Client | None = None) -> None:
        data = framed(message)
        for client in self.clients.values():
            if client is not but:
                self.send(client, data)

    def release_silent(self) -> None:
        since = self.clock() - HOLD_SECONDS
        for player in list(self.sitting.holds.by_player):
            if self.clients[player].heard < since:
                self.release(self.clients[player])
