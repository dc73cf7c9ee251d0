"""A real client in the simulation. All that it hears is checked as it comes."""

from dataclasses import replace
from functools import partial

from pot.client.connection import Connection
from pot.client.mirror import Mirror
from pot.client.news import Seated, Status
from pot.client.words import Teller
from pot.engine import doors
from pot.model.view import Update
from pot.protocol.messages import Done, Refused
from tests.simulation.auditor import Auditor
from tests.simulation.checks import require
from tests.simulation.world import Process

_SHUT_OUT = doors.KICKED, doors.BARRED, doors.LOCKED, doors.WITHDRAWN


class Friend:
    """A person with a window, which they open again if it has closed."""

    def __init__(self, evening, name: str, role: str) -> None:
        self._evening, self._name, self._role = evening, name, role
        self.connection = self.mirror = None
        self.unanswered = {}
        self.reckless = False
        """Whether they send nonsense too, and so may be put out, or get answers that they did not ask for."""
        self._auditor = Auditor(evening.ledger, name, name * 16)

    def come(self) -> None:
        evening, invite = self._evening, self._evening.server.invite(self._evening.table)
        generation = evening.sitting.doors.generation
        secret = evening.server.tables.invitations.secret(evening.table, self._role, generation)
        self.mirror, self.unanswered = None, {}
        self.connection = Connection(
            Process(evening.world),
            replace(invite, secret=secret),
            self._name * 16,
            self._name,
            "any",
            lambda news: evening.guarded(self._hear, news),
            evening.shelved.package,
        )
        witness = self.connection._witness
        witness.hear = partial(self._overhear, witness.hear)

    def go(self) -> None:
        self.connection.close()
        self.connection = self.mirror = None

    def ask(self, seat: int, request) -> None:
        seq = self.connection.ask(seat, request)
        self.unanswered[seq] = request
        self.mirror.expect(seq, seat, request)

    @property
    def at_rest(self) -> bool:
        connected = self.mirror and self.mirror.status.state == "connected"
        return not self.connection or bool(connected and not self.unanswered)

    def _hear(self, news) -> None:
        evening = self._evening
        if not self.connection:
            return
        if isinstance(news, Status) and news.state == "closed":
            # A first join is not tried again: its player is there to read why it failed.
            shut_out = any(reason[:60] in news.reason for reason in _SHUT_OUT)
            require(
                shut_out or self.reckless or not self.mirror,
                "closed: a client gave up",
                self._name,
                news.reason,
            )
            self.go()
            return
        if self.mirror:
            self.mirror.hear(news)
        elif isinstance(news, Seated):
            self.mirror = Mirror(news)
        match news:
            case Update():
                Teller(self.mirror.game, ()).tell_all(news.events)
            case Done() | Refused() if self.reckless:
                self.unanswered.pop(news.seq, None)
            case Done() | Refused() if news.seq:
                require(news.seq in self.unanswered, "request: answered twice", news)
                request, done = self.unanswered.pop(news.seq), isinstance(news, Done)
                evening.answers[self._me.number, news.seq] = done
                evening.counts[f"{type(request).__name__} {'done' if done else 'refused'}"] += 1
            case Seated():
                self._me = self.mirror.me

    def _overhear(self, hear, message):
        """Every message passes here, even those that the connection keeps to itself."""
        self._evening.guarded(self._auditor.check, message)
        self._evening.counts[f"{type(message).__name__} heard"] += 1
        self._evening.counts["heard by spectators"] += bool(self.mirror and not self.mirror.me.seats)
        return hear(message)
