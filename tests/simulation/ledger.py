"""What each person may know, worked out from the journal by the oracle, with none of the code for views."""

import re
from collections import defaultdict
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec import to_builtins

from pot.engine.journal import Entry
from pot.engine.pressing import Press
from pot.engine.sitting import Sitting
from pot.engine.undoing import QUOTING, quoted
from pot.model.notes import POSITION, RULES, Ply, Standing, Tally
from pot.model.requests import TableRequest
from pot.model.state import Refusal
from pot.model.table import Table
from tests.secrecy import oracle
from tests.secrecy.twins import twin
from tests.simulation.checks import require

ALL = ""
"""In place of a token: everyone."""
# Rules speak of these wherever they are. At bridge, a bid reads as a card.
_FAMOUS = {"Bridge": [f"{level}{suit}" for level in range(2, 8) for suit in "♣♦♥♠"]}


class _Consent(NamedTuple):
    matter: str = ""
    proposer: str = ""
    step: int = 0
    agreed: frozenset[str] = frozenset()
    over: bool = False


class Ledger:
    """People go by the hashes of their tokens. `allow` is told of each entry, before anyone else is."""

    def __init__(self) -> None:
        self.games = {}
        self.keys: list[bytes] = []
        """What no message may hold, in any form."""
        self.faces = defaultdict(set)
        """By person: each face, with the handle or the container that showed it."""
        self.lines = defaultdict(set)
        """By person, and by seat for the present game: the lines of the log that may name their pieces."""
        self._wiped = []
        """Each new game's entry, with the seats' lines until then, since a kill may take it back."""
        self.said = set()
        """The rules' public words that named only pieces which all had seen."""
        self.holders = defaultdict(set)
        """By step of the replay: each seat, with who held it."""
        self.opened = {}
        """By person: the last step at which all may see their hand."""
        self.seats = defaultdict(set)
        """By person: those held since all was last at rest."""
        self.saves = defaultdict(int)
        self.finishers = set()
        self._people = {}
        self._showing = False
        """Whether a move is still being shown, which may sum up the deal that it ended."""
        self._met = [defaultdict(set)]
        """By person, the names of the pieces seen since each shuffle."""
        self._met_at = {}
        """By entry: the last of those."""
        self._consent = {0: _Consent()}
        """By entry, since a kill takes the last ones back."""

    def has_met(self, person: str, name: str) -> bool:
        return any(name in met[ALL] or name in met[person] for met in self._met)

    def settle(self) -> None:
        """No message is on its way, so none may still speak of a seat or a deal that is past."""
        if not self._showing:
            del self._met[:-1]
        self.seats = defaultdict(set, {person: set(seats) for person, seats in self._people.items()})

    def allow(self, room, entry: Entry) -> None:
        sitting = room.sitting
        people = self._people = {_person(each): each.seats for each in sitting.players.by_number.values()}
        for person, seats in people.items():
            self.seats[person].update(seats)
        self._showing = bool(getattr(sitting.table.notes.get(POSITION), "steps", b""))
        self.games[room.package.hash] = sitting.table.game
        keys = room.header.key, sitting.share(sitting.luck.keying.round)
        forms = [form for key in keys for form in (key, key.hex().encode(), to_builtins(key).encode())]
        self.keys = [*forms, *(token.encode() for token in people if isinstance(token, str))]
        self.holders[sitting.steps] |= {(seat, token) for token, seats in people.items() for seat in seats}
        if entry.changes.mixed:
            self._met.append(self._met_again(entry))
        self._met_at[sitting.index] = self._met[-1]
        self._allow_faces(sitting.table, entry, people)
        self._allow_lines(sitting.index, sitting.table, entry, people)
        game = sitting.table.game
        for text in words_of(game, entry.changes.events, [new for _, new in entry.changes.notes]):
            if all(self.has_met(ALL, name) for name in names_in(game, text)):
                self.said.add(text)
        self._count_votes(sitting, entry, people)

    def _met_again(self, entry: Entry):
        """Nothing after a shuffle. A rewind mixes pieces too, but goes back to a deal that all remember."""
        met = defaultdict(set)
        since = [each for index, each in self._met_at.items() if entry.back and index >= entry.back.index - 1]
        for earlier in {id(each): each for each in since}.values():
            for person, names in earlier.items():
                met[person] |= names
        return met

    def _allow_faces(self, table: Table, entry: Entry, people) -> None:
        if entry.players or entry.revision or entry.changes.mixed:
            pieces, places = table.pieces.values(), table.stacks
        else:
            pieces = [new for _, new in entry.changes.pieces if new]
            places = {piece.place for pair in entry.changes.pieces for piece in pair if piece}
        sights = [(piece.handle, piece) for piece in pieces if piece.handle]
        sights += [(place, table.stacks[place][-1]) for place in places if place in table.stacks]

        def allow(person: str, face) -> None:
            self.faces[person].add((name, face))
            if face not in (None, (kind := table.game.kinds[piece.kind]).back_face):
                self._met[-1][person].add(kind.name)

        for name, piece in sights:
            owner, outer = oracle.owner(table, piece.place), oracle.outer(table, piece)
            if not owner and (piece.place in table.game.areas or name == piece.place):
                allow(ALL, outer)
            for person, seats in people.items() if owner or piece.shown else ():
                for seat in seats:
                    if name == piece.handle:
                        allow(person, oracle.showing(table, piece, seat))
                    if seat == owner:
                        allow(person, outer)

    def _allow_lines(self, index: int, table: Table, entry: Entry, people) -> None:
        """A line may name pieces to those who saw those faces on what it changed, just before or after."""
        changes, game = entry.changes, table.game
        seats = range(len(game.seats) + 1)
        while self._wiped and self._wiped[-1][0] >= index:
            self.lines |= self._wiped.pop()[1]
        if any(event.verb == "reset" for event in changes.events):
            self._wiped.append((index, {seat: self.lines.pop(seat, set()) for seat in seats}))
        if events := [each for each in changes.events if each.faces and not entry.back]:
            before = _before(table, changes)
            changed = [
                (when, piece)
                for pair in changes.pieces
                for when, piece in zip((before, table), pair, strict=True)
                if piece
            ]
            for seat in seats:
                seen = {oracle.showing(when, piece, seat) for when, piece in changed}
                lines = {line_of(game, event) for event in events if seen.issuperset(event.faces)}
                holders = [person for person, held in people.items() if seat in held]
                for each in [seat, *holders] if seat else [ALL]:
                    self.lines[each] |= lines
        for person, held in people.items() if entry.players else ():
            self.lines[person].update(*(self.lines[seat] for seat in held))

    def _count_votes(self, sitting: Sitting, entry: Entry, people) -> None:
        consent = self._consent[sitting.index - 1]
        request, changes = entry.request if isinstance(entry.request, dict) else {}, entry.changes
        actor = _person(sitting.players.by_number[entry.player]) if request else ""
        seated = {person for person, seats in people.items() if seats}
        if entry.draw or (changes.mixed and not entry.back):
            consent = consent._replace(over=False)
        if request.get("do") == "propose" or any(event.verb == "propose" for event in changes.events):
            consent = _Consent(request.get("what"), actor, sitting.steps, frozenset([actor]), consent.over)
        elif request.get("do") == "vote" and request["agree"]:
            consent = consent._replace(agreed=consent.agreed | {actor})
        matter = consent.matter if request.get("do") in ("propose", "vote") else ""
        carried = seated <= consent.agreed
        if matter == "save" and (carried or consent.over):
            self.saves[consent.proposer] += 1
        if matter in ("open", "end") and carried:
            self.opened |= dict.fromkeys(consent.agreed, consent.step)
        if finished := any(isinstance(new, Standing) and new.scores for _, new in changes.notes):
            self.opened |= dict.fromkeys(seated, sitting.steps)
        if finished or (matter == "end" and carried):
            self.finishers |= seated | consent.agreed
            consent = consent._replace(over=True)
        self._consent[sitting.index] = consent


def check_refusal(ask, sitting: Sitting, asked: tuple, refusal: Refusal) -> None:
    """At a free table, it must be the same however the pieces lie that the seat cannot tell."""
    player, _, seat, request, _ = asked
    table = sitting.table
    if RULES in table.notes or seat not in player.seats or not isinstance(request, TableRequest | Press):
        return
    snapshot = twin(sitting.snapshot(), table, table, seat, seat, request, Random(sitting.index))
    other = Sitting(table.game, sitting.share, snapshot)
    other.referee, other.holds = sitting.referee, sitting.holds
    again = ask(other, *asked)
    require(again == refusal, "secret: a refusal rests on what is hidden", request, refusal, again)


def _person(player):
    return player.number if player.is_bot else player.token


def line_of(game, event) -> tuple:
    """The same for a line, for an undo that quotes it, and for either as it reads after a revision."""
    verb = event.text.partition(":")[0] if event.verb in QUOTING else event.verb
    names = event.names or [game.name_in_log(face, verb == "roll") for face in event.faces]
    return verb, event.seat, *sorted(names)


def _is_no_story(game, event) -> bool:
    """What a player typed, or a grid's point, may read as a piece's name by chance."""
    line = (event.verb in QUOTING and quoted(event)) or event
    pointing = line.verb in ("move", "draw") and any(line.text in grid.points for grid in game.grids)
    return pointing or line.verb in ("say", "label")


def words_of(game, events, notes) -> list[str]:
    """What rules and buttons have written for all to read."""
    words = [each.text.rpartition("play:")[2] for each in events if not _is_no_story(game, each)]
    for note in notes:
        match note:
            case Standing(picture=picture):
                words += [note.status, note.fault, *picture.badges]
                words += [cell for row in picture.chart for cell in row]
                words += [f"[{key}]" for _, keys in picture.last for key in keys]
            case Ply():
                words.append(note.text)
            case Tally():
                words += [note.title, note.why]
    return [each for each in words if each]


@lru_cache(50_000)
def names_in(game, text: str) -> frozenset[str]:
    """Those of pieces that can be hidden. A kind's key counts too, in square brackets."""
    names, pattern = _names(game)
    return frozenset(names[found] for found in pattern.findall(text)) if names else frozenset()


@lru_cache(100)
def _names(game):
    supplied = {each.supply for each in game.containers.values()}
    kinds = [kind for at, kind in enumerate(game.kinds) if kind.back is not None and at not in supplied]
    kinds = [kind for kind in kinds if kind.name not in _FAMOUS.get(game.name, ())]
    names = {word: kind.name for kind in kinds for word in (kind.name, f"[{kind.key}]")}
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return names, re.compile(rf"(?<!\w)(?:{choices})(?!\w)")


def _before(table: Table, changes) -> Table:
    """The changed pieces as they lay, with enough of the rest to tell which were on top."""
    olds = [old for old, _ in changes.pieces if old]
    changed = {piece.number for pair in changes.pieces for piece in pair if piece}
    rest = [
        [piece for piece in table.stacks.get(place, ()) if piece.number not in changed][-1:]
        for place in {old.place for old in olds}
    ]
    return Table(table.game, [*olds, *(piece for each in rest for piece in each)])
