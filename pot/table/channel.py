"""A window's side of a connection: the mirror of the table, and signals for what changes in it."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from pot.client.connection import Connection
from pot.client.mirror import Mirror
from pot.client.news import News, Seated, Status
from pot.client.playing import as_act
from pot.client.words import Teller
from pot.engine.answering import AnyRequest
from pot.engine.holds import Held
from pot.errors import PotError
from pot.model.game import Game, hand
from pot.model.view import Update, View
from pot.protocol.messages import Done, Notice, People, Pointer, Refused


class Channel(QObject):
    renewed = Signal()
    """The whole view is new, or another seat is acting."""
    updated = Signal(object)
    noted = Signal(object)
    """The same, but only if it changed a note, as most moves do not."""
    ruled = Signal()
    """An update dropped the rules, or took that back."""
    predicted = Signal(list)
    """The handles whose predictions began or ended."""
    people_changed = Signal()
    held_changed = Signal(int)
    status_changed = Signal()
    refused = Signal(str)
    noticed = Signal(str)
    intended = Signal(object)
    """With rules on, the Act that a handling of pieces comes to. It has not been sent."""
    heard = Signal(object)
    """Every piece of news, after the signals above."""
    refereed = Signal(object)
    """The same, but only with rules on, so that a free table pays nothing for their parts."""

    def __init__(self, seated: Seated, connection: Connection | None) -> None:
        super().__init__()
        self.mirror = Mirror(seated)
        self.connection = connection
        self.seat = 0
        """The seat that acts, or 0 for a spectator."""
        self._waiting: dict[int, Callable[[bool], object] | None] = {}
        self._enquiries: dict[int, Callable[[str], object]] = {}
        self._after: list[Callable[[], object]] = []
        self._take_seat()

    @property
    def game(self) -> Game:
        return self.mirror.game

    @property
    def view(self) -> View:
        return self.mirror.view

    @property
    def hand(self) -> str:
        return hand(self.seat)

    @property
    def actor(self) -> int:
        """With rules on, the seat that moves: of those that the player holds, one that is waited for."""
        standing = self.mirror.standing
        waiting = standing.waiting if standing else ()
        own = [seat for seat in waiting if seat in self.mirror.me.seats]
        if standing and standing.until:
            own = [seat for seat in own if self.mirror.offers(seat)]
        return self.seat if self.seat in own else next(iter(own), self.seat)

    @property
    def seats(self) -> range:
        return range(1, len(self.game.seats) + 1)

    @property
    def unanswered(self) -> int:
        return len(self._waiting)

    def act_as(self, seat: int) -> None:
        self.seat = seat
        self.renewed.emit()

    def ask(self, request: AnyRequest, then: Callable[[bool], object] | None = None, seat: int = 0) -> None:
        """Send a request and show it as done. `then` is told whether it was accepted."""
        seat = seat or self.seat
        if self.mirror.standing and (act := as_act(self.view, seat, request)):
            self.intended.emit(act)
            return
        try:
            if not self.connection or self.mirror.status.state == "closed":
                raise PotError("You have left this table.")
            seq = self.connection.ask(seat, request)
        except PotError as error:
            self.refused.emit(str(error))
            if then:
                then(False)
            return
        self._waiting[seq] = then
        self.predicted.emit(self.mirror.expect(seq, seat, request))
        if self.mirror.status.state != "connected":
            self.status_changed.emit()

    def enquire(self, request: AnyRequest, told: Callable[[str], object]) -> None:
        """Send a request only for the reason that it is refused with, which nobody else is to hear of."""
        if self.connection and self.mirror.status.state == "connected":
            with suppress(PotError):
                self._enquiries[self.connection.ask(self.seat, request)] = told

    def mention(self, message: Struct) -> None:
        if self.connection:
            self.connection.mention(message)

    def hear(self, news: News) -> None:
        if isinstance(news, Refused) and (told := self._enquiries.pop(news.seq, None)):
            told(news.reason)
            return
        free = not self.mirror.standing
        settled = self.mirror.hear(news)
        match news:
            case Update():
                self.updated.emit(news)
                if news.notes or news.notes_gone:
                    self.noted.emit(news)
                if free != (not self.mirror.standing):
                    self.ruled.emit()
            case Done() | Refused():
                then = self._waiting.pop(news.seq, None)
                self.predicted.emit(settled)
                if isinstance(news, Refused):
                    self.refused.emit(news.reason)
                if then:
                    then(isinstance(news, Done))
                while self._after and not self._waiting:
                    self._after.pop()()
            case Held():
                self.held_changed.emit(news.player)
            case Notice():
                self.noticed.emit(news.text)
            case People():
                self.people_changed.emit()
            case Status():
                self._lose_touch(for_good=news.state == "closed")
                self.status_changed.emit()
            case Seated():
                self._take_seat()
                self.renewed.emit()
                self.status_changed.emit()
        self.heard.emit(news)
        if not free or self.mirror.standing:
            self.refereed.emit(news)

    def when_answered(self, then: Callable[[], object]) -> None:
        """Call back once no request is waiting for its answer."""
        if self._waiting:
            self._after.append(then)
        else:
            then()

    def held_by_others(self) -> dict[int | str, str]:
        """The pieces and piles that other players are dragging, each with its holder's name."""
        mirror = self.mirror
        holds = [
            (held, person)
            for held in mirror.held.values()
            if (person := mirror.person(held.player)) and person != mirror.me
        ]
        taken: dict[int | str, str] = {
            handle: person.name for held, person in holds for handle in held.pieces
        }
        return taken | {held.pile: person.name for held, person in holds if held.pile}

    def seat_name(self, seat: int) -> str:
        name, person = self.game.seats[seat - 1].name, self.mirror.in_seat(seat)
        return (
            f"{name} ({person.name})" if person and len(person.seats) == 1 and person.name != name else name
        )

    def colour_of(self, player: int) -> str:
        person = self.mirror.person(player)
        return self.game.seats[person.seats[0] - 1].colour if person and person.seats else "#9aa3ad"

    def _lose_touch(self, for_good: bool) -> None:
        """End what the server can no longer end: the others' drags and pointers, and perhaps our requests."""
        for player in list(self.mirror.held):
            self.hear(Held(player))
        for player in self.mirror.people.present:
            self.hear(Pointer(player, None))
        for seq in list(self._waiting) if for_good else ():
            self.hear(Refused(seq, "The link closed before your last move was confirmed."))

    def _take_seat(self) -> None:
        seats = self.mirror.me.seats
        self.teller = Teller(self.game, seats)
        if self.seat not in seats:
            self.seat = seats[0] if seats else 0
