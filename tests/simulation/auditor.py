"""Holds each message that reaches one person's client against what the ledger lets them know."""

from pot.engine.holds import Held
from pot.model.game import COMMON
from pot.model.notes import POSITION
from pot.model.view import Update
from pot.protocol import messages as m
from pot_server.credentials import hashed
from tests.simulation.checks import require
from tests.simulation.ledger import ALL, Ledger, line_of, names_in, words_of

_OF_REVISIONS = "revise", "add", "remove", "unstock", "clear"
"""These lines name kinds of the package, and no piece."""


class Auditor:
    def __init__(self, ledger: Ledger, name: str, token: str) -> None:
        self._ledger, self._name, self._token = ledger, name, hashed(token)
        self._game = self._first = self._me = None
        self._tops, self._loose = {}, set()
        self._saves = 0

    def check(self, message) -> None:
        data = message if isinstance(message, bytes) else m.encode(message)
        self._need(not any(key in data for key in self._ledger.keys), "a key or a token", message)
        CHECKS[type(message)](self, message)

    def _need(self, condition, what: str, *evidence) -> None:
        require(condition, f"secret: {what} reached", self._name, *evidence)

    @property
    def _seats(self) -> set[int]:
        return self._ledger.seats[self._token]

    def _welcome(self, welcome: m.Welcome) -> None:
        ledger = self._ledger
        self._first, self._game = welcome.package, ledger.games[welcome.revision or welcome.package]
        self._people(welcome.people)
        self._tops, self._loose = {}, set()
        self._update(welcome.view)
        self._moves(welcome.moves)
        self._asking(welcome)
        if welcome.invites:
            self._invites(welcome.invites)
        for held in welcome.held:  # What it was picked up from may have changed since.
            tops = {face for place, face in ledger.faces[ALL] if isinstance(place, str)}
            self._held_faces(held, {*tops, *self._tops.values()})

    def _people(self, people: m.People) -> None:
        self._me = next((each for each in people.people if each.name == self._name), None)

    def _update(self, update: Update) -> None:
        if not self._game:
            self._game = [*self._ledger.games.values()][-1]  # The table is being dealt again as it joins.
        self._view(self._game, update, self._seats, [self._token])
        self._tops |= {each.place: each.top for each in update.summaries}
        self._loose -= {handle for handle, _ in update.gone}
        self._loose |= {piece.handle for piece in update.pieces if piece.place == COMMON}

    def _view(self, game, update: Update, seats, people: list[str]) -> None:
        ledger, people = self._ledger, [ALL, *people]
        seen = [(piece.handle, piece.face) for piece in update.pieces]
        seen += [(piece.handle, piece.extra.front) for piece in update.pieces if piece.extra]
        seen += [(each.place, each.top) for each in update.summaries if each.count]
        for sight in seen:
            allowed = sight[1] is None or any(sight in ledger.faces[each] for each in people)
            self._need(allowed, "a face", sight, update)
        marked = [(piece.face, piece.extra.marks) for piece in update.pieces if piece.extra]
        for face, marks in marked + [(each.top, each.marks) for each in update.summaries]:
            self._need(not marks or marks.keys() <= {*game.faces[face].marks}, "a hidden mark", update)
        backs = [face for each in update.summaries for face, _ in each.backs]
        self._need(all(game.traits[face].hidden for face in backs), "a face among backs", update)
        places = [place for _, place in update.came + update.gone] + [each.place for each in update.summaries]
        places += [place for event in update.events for place in (event.source, event.target)]
        for place in places:
            owner = place in game.containers and game.private.get(place)
            self._need(not owner or owner in seats, "a place in another's area", place, update)
        self._need(all(note.key != POSITION for note in update.notes), "the rules' state", update)
        self._log(game, update.events, update.notes, people)

    def _log(self, game, events, notes, people: list[str]) -> None:
        for event in events:
            if (event.faces or event.names) and event.verb not in _OF_REVISIONS:
                line = line_of(game, event)
                self._need(any(line in self._ledger.lines[each] for each in people), "a line", line, event)
        for text in words_of(game, events, notes):
            self._need(text in self._ledger.said or not names_in(game, text), "a name in the log", text)

    def _asking(self, message: m.Asking | m.Welcome) -> None:
        if (proposal := message.proposal) and self._game:
            self._log(self._game, [*filter(None, [proposal.move, *proposal.lines])], (), [ALL])

    def _words(self, text: str, what: str) -> None:
        for name in names_in(self._game, text) if self._game else ():
            self._need(self._ledger.has_met(self._token, name), f"a name in {what}", name, text)

    def _refused(self, refused: m.Refused) -> None:
        self._words(refused.reason, "a refusal")

    def _gestures(self, seat: int, gestures) -> None:
        self._need(seat in self._seats, "another seat's moves", seat)
        keys = {key for each in gestures if each for key in each.kinds}
        self._words(" ".join(f"[{key}]" for key in keys), "a move")

    def _moves(self, moves: m.Moves) -> None:
        for seat in moves.seats | moves.prompts:
            self._gestures(seat, moves.seats.get(seat, ()))
            self._words(moves.prompts.get(seat, ""), "a prompt")

    def _known(self, known: m.Known) -> None:
        """That `observe` tells no secret is for tests/secrecy to show."""
        self._need(self._me.bot, "a bot's memory", known)
        self._gestures(known.seat, known.gestures)

    def _hinted(self, hinted: m.Hinted) -> None:
        self._gestures(hinted.seat, [hinted.gesture])

    def _held(self, held: Held) -> None:
        if self._game:
            self._held_faces(held, self._tops.values())
            self._need(self._loose.issuperset(held.pieces), "a held piece", held)

    def _held_faces(self, held: Held, tops) -> None:
        self._need(all(self._game.traits[f].hidden or f in tops for f in held.faces), "a held face", held)

    def _past(self, past: m.Past) -> None:
        require(past.view, "error: a step of the replay could not be read", past)
        ledger = self._ledger
        open_to_me = {
            (seat, person)
            for seat, person in ledger.holders[past.step]
            if person == self._token or past.step <= ledger.opened.get(person, -1)
        }
        self._need({*past.seats} <= {seat for seat, _ in open_to_me}, "a hand in the replay", past.seats)
        people = [person for _, person in open_to_me]
        self._view(ledger.games[past.revision or self._first], past.view, past.seats, people)

    def _saved(self, saved: m.Saved) -> None:
        self._saves += 1
        self._need(self._saves <= self._ledger.saves[self._token], "a save without consent")
        self._need(not any(piece.handle for piece in saved.table.pieces), "a save with handles")

    def _over(self, over: m.Over) -> None:
        self._need(self._token in self._ledger.finishers, "the offer of a journal", over)

    def _invites(self, invites: m.Invites) -> None:
        self._need(self._me and self._me.host, "the host's invites")

    def _plain(self, message) -> None:
        """It has no field that could tell of a piece."""


CHECKS = {
    m.Welcome: Auditor._welcome,
    m.People: Auditor._people,
    Update: Auditor._update,
    Held: Auditor._held,
    m.Refused: Auditor._refused,
    m.Asking: Auditor._asking,
    m.Past: Auditor._past,
    m.Saved: Auditor._saved,
    m.Invites: Auditor._invites,
    m.Over: Auditor._over,
    m.Moves: Auditor._moves,
    m.Known: Auditor._known,
    m.Hinted: Auditor._hinted,
    **dict.fromkeys(
        [m.Opened, m.Fetch, m.Pointer, m.Done, m.Pledges, m.Oath, m.Notice, bytes], Auditor._plain
    ),
}
