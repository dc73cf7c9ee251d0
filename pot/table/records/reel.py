"""One recorded game on its table, with the move list beside it."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pot.client.news import Seated
from pot.engine.players import Person
from pot.model.notes import Ply, Turn
from pot.model.view import Update
from pot.protocol.messages import VERSION, People, Welcome
from pot.runner.film import Film
from pot.runner.records import names
from pot.table.channel import Channel
from pot.table.effects import Effects
from pot.table.refereed.sheet import Sheet
from pot.table.shown import Shown
from pot.table.tabletop import Tabletop
from pot.table.theme import row


class _Hands(Shown):
    def _title(self, seat: int) -> str:
        return self._channel.seat_name(seat)


class _Marks(Effects):
    def mark_latest(self, film: Film) -> None:
        """The move that led to the film's position, from whichever side that was reached."""
        self._last = [], []
        self._mark()
        if film.position:
            for forward in False, True:
                self._updated(replace(film.step(forward), events=[], summaries=[]))


def _unlisted(update: Update) -> Update:
    """Without the move list, which stays whole, and the turn marker, which would go with it."""
    notes = [note for note in update.notes if not isinstance(note, Ply | Turn)]
    return replace(update, notes=notes, notes_gone=[])


class Reel(QWidget):
    """It is seen from one seat, with the other hands in a tray."""

    wanted = Signal(int)
    """The position after a move that was picked from the list."""

    def __init__(self, film: Film) -> None:
        super().__init__()
        self.film = film
        self._seat = 1
        self.channel = Channel(self._seated(), None)
        self.tabletop = Tabletop(self.channel)
        self.hands = _Hands(self.tabletop)
        self.marks = _Marks(self.tabletop)
        self.sheet = Sheet(self.channel, self, ahead=True)
        self.sheet.setFixedWidth(260)
        self.sheet.moves.clicked.connect(self.sheet.moves.pick)
        self.sheet.moves.picked.connect(lambda number: self.wanted.emit(self.film.after(number)))
        self.setLayout(layout := row(self.tabletop, self.sheet))
        layout.setContentsMargins(0, 0, 0, 0)
        self.show_film(film)

    def show_film(self, film: Film) -> None:
        """Another game on the same table, whose pictures are drawn already."""
        self.film = film
        self.channel.hear(self._seated())
        self.sheet.moves.list_plies(film.plies)
        self.sheet.moves.mark(0)
        if film.plies:  # Beside cards, the sheet hid the list while it was empty.
            self.sheet.moves.show()

    def go_to(self, position: int) -> None:
        """The pieces glide through a single step, and jump through more."""
        film = self.film
        if abs(position - film.position) == 1:
            self.channel.hear(_unlisted(film.step(position > film.position)))
        elif position != film.position:
            film.wind(position)
            self.channel.hear(self._seated())
        self.sheet.moves.mark(film.moves)
        self.marks.mark_latest(film)

    def turn(self) -> None:
        """See it from the next seat."""
        self._seat = self._seat % len(self.channel.seats) + 1
        self.channel.hear(self._seated())
        self.go_to(self.film.position)

    def _seated(self) -> Seated:
        film = self.film
        people = [
            Person(seat, name, (seat,), False)
            for seat, name in enumerate(names(film.record, film.package), 1)
        ]
        seats = [person.number for person in people]
        # Listed last, so that no plate says "you".
        present = People([*people, Person(0, "", (self._seat,), False)], seats)
        welcome = Welcome(
            VERSION, film.package.hash, 0, len(seats), film.options, 0, 0, present, [], _unlisted(film.view)
        )
        return Seated(welcome, film.package)
