"""Stops a server's message that is well formed but cannot be true, before anything acts on it.

So the rest of a client may look up whatever a message names: faces, seats, places, handles and people.
"""

from collections.abc import Iterable
from typing import TypeVar, get_args

from pot.engine.consent import Proposal
from pot.engine.holds import Held
from pot.engine.undoing import QUOTING, quoted
from pot.errors import PotError
from pot.model.game import MAX_PIECES, Game
from pot.model.geometry import MAX_LENGTH
from pot.model.notes import Clocks, Label, Note, Ply, Ready, Ruleset, Score, Standing, Turn
from pot.model.requests import MAX_SCORE_ROWS
from pot.model.sight import seen_places
from pot.model.state import Event, Verb, viewer_of
from pot.model.view import Appearance, Summary, Update
from pot.protocol.messages import Asking, Hinted, Known, Moves, Past, People, Pointer, Welcome

T = TypeVar("T")

_FAR = 100 * MAX_LENGTH
_LONG = 1e12
"""Seconds."""
_QUOTABLE = set(get_args(Verb)) - QUOTING


class Vetter:
    """It is told of every message from one welcome to the next. Each of its calls raises PotError."""

    def __init__(self, game: Game, welcome: Welcome) -> None:
        self._you = welcome.you
        self._view = _ViewVetter(game, self._me(welcome.people, game), welcome.view)
        _need(abs(welcome.now) < _LONG, "a time")
        for part in Asking(welcome.proposal), welcome.moves, *welcome.held:
            self.check(part)

    def check(self, message: object) -> None:
        view = self._view
        match message:
            case Update():
                view.apply(message)
            case Pointer(at=(x, y)):
                _near(x, y)
            case Held():
                _near(message.x, message.y)
                view.faces(message.faces)
            case People():
                self._me(message, view.game)
            case Asking(proposal=Proposal() as proposal):
                view.events([*filter(None, [proposal.move]), *proposal.lines])
                view.seats(filter(None, [proposal.seat]))
            case Moves():
                view.seats([*message.seats, *message.prompts])
            case Known() | Hinted():
                view.seats([message.seat])

    def _me(self, people: People, game: Game) -> tuple[int, ...]:
        """The player's seats."""
        seats = {each.number: each.seats for each in people.people}
        _need(self._you in seats and len(seats) == len(people.people), "a list of people")
        _need(all(0 < seat <= len(game.seats) for own in seats.values() for seat in own), "a seat")
        return seats[self._you]


def vet_past(game: Game, past: Past) -> None:
    """`game` is that of its time. Raises PotError."""
    _need(0 <= past.step <= 2**31 > past.steps >= 0 and abs(past.time) < _LONG, "a step")
    if past.view:
        _ViewVetter(game, past.seats, past.view)


class _ViewVetter:
    """It keeps only the names of what a view holds."""

    def __init__(self, game: Game, seats: tuple[int, ...], whole: Update) -> None:
        self.game = game
        self._seats = range(1, len(game.seats) + 1)
        self._faces = range(len(game.faces))
        self._fixed = {*game.areas, *game.containers}
        self._handles: set[int] = set()
        self._piles: set[str] = set()
        self._notes: set[str] = set()
        self.seats(seats)
        self.apply(whole)
        boards = {piece.extra.board for piece in whole.pieces if piece.extra}
        attached = [(each.board, each.area) for each in game.grids]
        attached += [(each.board, each.area) for each in game.containers.values()]
        viewer = viewer_of(*seats)
        seen = {
            board for board, area in attached if board is not None and viewer >> game.private.get(area, 0) & 1
        }
        _need(seen <= boards, "a board")
        _need({each.place for each in whole.summaries} >= {*seen_places(game, viewer)}, "a list of places")

    def apply(self, update: Update) -> None:
        for handle, _ in update.gone:
            _strike(self._handles, handle, "a piece")
        summarised = {each.place for each in update.summaries}
        for pile in update.piles:
            _near(pile.x, pile.y, pile.angle)
            told = pile.name in self._piles or pile.name in summarised
            _need(told and pile.name not in self._fixed, "a pile")
            self._piles.add(pile.name)
        for name in update.piles_gone:
            _strike(self._piles, name, "a pile")
        for piece in update.pieces:
            self._piece(piece)
        for summary in update.summaries:
            self._summary(summary)
        for note in update.notes:
            self._note(note)
        for key in update.notes_gone:
            _strike(self._notes, key, "a note")
        self.events(update.events)

    def faces(self, faces: Iterable[int | None]) -> None:
        for face in faces:
            _need(face is None or face in self._faces, "a face")

    def seats(self, seats: Iterable[int]) -> None:
        for seat in seats:
            _need(seat in self._seats, "a seat")

    def events(self, events: Iterable[Event]) -> None:
        for event in events:
            self.faces(event.faces)
            self.seats(filter(None, (event.seat, *event.seats)))
            if event.verb in QUOTING and (about := quoted(event)):
                _need(about.verb in _QUOTABLE, "a line of the log")

    def _piece(self, piece: Appearance) -> None:
        # Without calls, as a join waits for this once for each piece.
        if not abs(piece.x) + abs(piece.y) + abs(piece.angle) < _FAR:
            raise _nonsense("a position")
        if piece.face not in self._faces:
            raise _nonsense("a face")
        if piece.place not in self._fixed and piece.place not in self._piles:
            raise _nonsense("a place")
        if extra := piece.extra:
            self.faces([extra.front])
            self.seats(filter(None, (extra.sealed, *extra.shown)))
        self._handles.add(piece.handle)

    def _summary(self, summary: Summary) -> None:
        _need(summary.place in self._fixed or summary.place in self._piles, "a place")
        self.faces([summary.top, *(face for face, _ in summary.backs)])
        counts = [summary.count or 0, *(count for _, count in summary.backs)]
        _need(all(0 <= count <= MAX_PIECES for count in counts), "a count")

    def _note(self, note: Note) -> None:
        match note:
            case Turn() | Ready() | Ply():
                self.seats([note.seat])
            case Score():
                self.seats([note.seat])
                _need(0 <= note.row < MAX_SCORE_ROWS, "a score")
            case Clocks():
                times = note.since or 0, note.increment, *note.left
                _need(len(note.left) == len(self._seats) and max(map(abs, times)) < _LONG, "a time")
            case Label():
                _near(note.x, note.y)
            case Ruleset():
                self.seats(seat for side in note.sides for seat in side)
            case Standing():
                self.seats([*note.waiting, *(seat for seat, _ in note.picture.last if seat)])
                _need(len(note.scores) in (0, len(self._seats)), "a score")
                _need(abs(note.until) < _LONG, "a time")
        self._notes.add(note.key)


def _near(x: float, y: float, angle: float = 0) -> None:
    _need(abs(x) + abs(y) + abs(angle) < _FAR, "a position")


def _strike(known: set[T], name: T, what: str) -> None:
    _need(name in known, what)
    known.remove(name)


def _need(condition: object, what: str) -> None:
    if not condition:
        raise _nonsense(what)


def _nonsense(what: str) -> PotError:
    return PotError(f"The server sent {what} that cannot be right at this table. Tell whoever runs it.")
