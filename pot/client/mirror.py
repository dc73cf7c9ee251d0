"""A client's copy of all that it has been told, with its own unanswered moves laid over it."""

from collections import deque
from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING

from pot.client.news import News, Proved, Seated, Status
from pot.client.prediction import Pose, predict
from pot.engine.consent import Vote
from pot.engine.holds import Held
from pot.engine.players import Person
from pot.engine.refereeing import Act
from pot.model.game import Game
from pot.model.notes import RULES, STANDING, Ply, Ruleset, Standing, Tally
from pot.model.requests import Request
from pot.model.state import Event
from pot.model.view import Appearance, Update, View
from pot.protocol.messages import Asking, Done, Invites, Moves, Notice, People, Refused
from pot.protocol.passes import Pass
from pot.rules import Gesture

if TYPE_CHECKING:
    from pot.rules.written.free import House

_LOG_LINES = 5000


class Mirror:
    def __init__(self, seated: Seated) -> None:
        self._expected: dict[int, tuple[int, Pose]] = {}
        """By handle: the request that is to put it there, and where."""
        self.moves: dict[int, list[Gesture]] = {}
        """With rules on, what each of the player's seats may do."""
        self.prompts: dict[int, str] = {}
        self.moving = 0
        """The number of a legal Act that is not yet answered. Until it is, `moves` are out of date."""
        self.notice = ""
        """The club's latest."""
        self.proved: Proved | None = None
        """Of the last game that ended."""
        self.invites: Invites | None = None
        """Only the host has them."""
        self._seat(seated)

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def me(self) -> Person:
        return next(person for person in self.people.people if person.number == self._you)

    @property
    def now(self) -> float:
        """The server's time."""
        return monotonic() + self._clock_lead

    @property
    def house(self) -> "House | None":
        """The package's buttons and house rules, unless the rules are on."""
        return None if self.standing else self.package.house(len(self.game.seats), self.options)

    @property
    def standing(self) -> Standing | None:
        """None at a table without rules."""
        return note if isinstance(note := self.view.notes.get(STANDING), Standing) else None

    @property
    def plies(self) -> list[Ply]:
        notes = self.view.notes
        return [note for key in sorted(notes) if isinstance(note := notes[key], Ply)]

    @property
    def deals(self) -> list[str]:
        """The finished deals that the rules have made public, each in the game's own format."""
        lines = {key: note for key, note in self.view.notes.items() if isinstance(note, Tally)}
        return [lines[key].record for key in sorted(lines) if lines[key].record]

    @property
    def ruleset(self) -> Ruleset | None:
        return note if isinstance(note := self.view.notes.get(RULES), Ruleset) else None

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """Who scores together."""
        return self.ruleset.sides if self.ruleset else ()

    @property
    def tallies(self) -> list[Tally]:
        notes = self.view.notes
        return [note for key in sorted(notes) if isinstance(note := notes[key], Tally)]

    @property
    def wanted(self) -> int:
        """How many more players the first deal waits for."""
        free = len(self.game.seats) - sum(len(person.seats) for person in self.people.people)
        dealt = free and self.standing and any(self.view.summaries[name].count for name in self.game.private)
        return free if dealt and not any(event.verb == "play" for event in reversed(self.log)) else 0

    def offers(self, seat: int) -> Sequence[Gesture]:
        """What to put before a seat. In a time for claims, that is nothing if it has no claim to make."""
        moves = self.moves.get(seat, ())
        idle = len(moves) == 1 and self.standing and self.standing.until and seat in self.standing.waiting
        return () if idle or self.wanted else moves

    @property
    def may_agree(self) -> bool:
        """Whether a proposal is waiting for this player."""
        return self.proposal is not None and self._you in self.proposal.waiting

    def vote(self, agree: bool) -> Vote:
        """The request that answers the present proposal, and no later one."""
        return Vote(self.proposal.number if self.proposal else 0, agree)

    def person(self, number: int) -> Person | None:
        return next((person for person in self.people.people if person.number == number), None)

    def secret(self, own: str, spectator: bool = False) -> str:
        """That of an invite to hand on, if there is one: the host has both, and others only their `own`."""
        if self.invites:
            return self.invites.spectator if spectator else self.invites.player
        held = Pass.claimed_by(own)
        good = held and held.generation == self.people.doors.generation
        return own if held and good and (held.role == "spectator") == spectator else ""

    def in_seat(self, seat: int) -> Person | None:
        return next((person for person in self.people.people if seat in person.seats), None)

    def shown(self, handle: int) -> Appearance:
        """A piece as it will be once the server agrees."""
        piece = self.view.pieces[handle]
        if expected := self._expected.get(handle):
            return Appearance(handle, piece.face, *expected[1], piece.extra)
        return piece

    def expect(self, seq: int, seat: int, request: Request) -> list[int]:
        """Show a request that was just sent as done. Returns the handles that it moves."""
        if isinstance(request, Act):
            if self.moving or not (request.gesture.amount or request.gesture in self.moves.get(seat, ())):
                return []
            self.moving = seq
        poses = predict(self.view, seat, request, self.shown, seq % 10**6)
        self._expected.update((handle, (seq, pose)) for handle, pose in poses.items())
        return list(poses)

    def hear(self, news: News) -> list[int]:
        """Take in news. Returns the handles whose predictions it ends."""
        match news:
            case Update():
                self.view.apply(news)
                self.log.extend(news.events)
            case Done() | Refused():
                self.moving *= self.moving != news.seq
                settled = [handle for handle, (seq, _) in self._expected.items() if seq == news.seq]
                for handle in settled:
                    del self._expected[handle]
                return settled
            case Held():
                self.held[news.player] = news
                if not (news.pieces or news.pile or news.faces):
                    del self.held[news.player]
            case People():
                self.people = news
                self.invites = self.invites if self.me.host else None
            case Invites():
                self.invites = news
            case Asking():
                self.proposal = news.proposal
            case Moves():
                self.moves, self.prompts = news.seats, news.prompts
            case Notice():
                self.notice = news.text
            case Proved():
                self.proved = news
            case Seated():
                self._seat(news)
            case Status():
                self.status = news
        return []

    def _seat(self, seated: Seated) -> None:
        welcome = seated.welcome
        self.package, self.options = seated.package, welcome.options
        self.view = View(seated.package.game(welcome.seats, welcome.options), welcome.view)
        self.playtest = welcome.playtest
        """Whether the host may revise the game."""
        self.revised = welcome.revision not in ("", welcome.package)
        """Whether the game is no longer the one that the table was opened with."""
        self.first = seated.first or seated.package
        """That one."""
        self.people = welcome.people
        self.invites = welcome.invites
        self.proposal = welcome.proposal
        self.moves, self.prompts = welcome.moves.seats, welcome.moves.prompts
        self.held: dict[int, Held] = {held.player: held for held in welcome.held}
        self.log: deque[Event] = deque(welcome.view.events, _LOG_LINES)
        self.status = Status("connected")
        self._you = welcome.you
        self._clock_lead = welcome.now - monotonic()
