"""A real client in the simulation. All that it hears is checked as it comes."""

from dataclasses import replace

from pot.client.connection import Connection, Recalled, Seated, Status
from pot.client.mirror import Mirror
from pot.engine import doors
from pot.model.view import Update
from pot.protocol.messages import Done, Hinted, Known, Moves, Refused
from tests.simulation.checks import (
    require,
)
from tests.simulation.world import Process

_SHUT_OUT = doors.KICKED, doors.BARRED, doors.LOCKED, doors.WITHDRAWN


class Friend:
    """A person with a window, which they open again if it has closed."""

    def __init__(self, evening, name: str, role: str) -> None:
        self._evening, self._name, self._role = evening, name, role
        self.connection = self.mirror = None
        self.unanswered = {}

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
            excused = not self.mirror or any(reason[:60] in news.reason for reason in _SHUT_OUT)
            require(excused, "closed: a client gave up", self._name, news.reason)
            self.go()
            return
        if self.mirror:
            self.mirror.hear(news)
        elif isinstance(news, Seated):
            self.mirror = Mirror(news)
        match news:
            case Update():
                evening.secrets.check(self._me.number, news)
            case Done() | Refused() if news.seq:
                require(news.seq in self.unanswered, "request: answered twice", news)
                request, done = self.unanswered.pop(news.seq), isinstance(news, Done)
                evening.answers[self._me.number, news.seq] = done
                evening.counts[f"{type(request).__name__} {'done' if done else 'refused'}"] += 1
            case Seated():
                self._me = self.mirror.me
                evening.counts["welcomes"] += 1
                evening.secrets.check(self._me.number, news.welcome.view)
                self._check_seats(news.welcome.moves.seats)
            case Moves():
                self._check_seats(news.seats)
            case Known() | Hinted():
                self._check_seats([news.seat])
            case Recalled() if news.view and (news.opened is None or news.step > news.opened):
                evening.counts["replays"] += 1
                evening.secrets.check(self._me.number, news.view)

    def _check_seats(self, seats) -> None:
        require({*seats} <= {*self._me.seats}, "secret: told of another seat's moves", self._me, seats)
