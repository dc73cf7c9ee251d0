"""What must hold, however the world behaves. Each raises Fault."""

from collections import Counter, defaultdict
from copy import copy

from msgspec import json, msgpack

from pot.client.connection import Seated
from pot.client.mirror import Mirror
from pot.engine.journal import Entry
from pot.engine.sitting import LOG_LINES
from pot.model.notes import POSITION
from pot.model.table import Table
from pot.protocol.messages import Welcome, encode
from pot_server import briefing
from tests.secrecy import oracle

read_entry = msgpack.Decoder(Entry).decode


class Fault(Exception):
    """Its text begins with the check that failed: view, pieces, secret, request, stuck, closed or error."""


def require(condition, words: str, *evidence) -> None:
    if not condition:
        raise Fault(" ".join([words, *(repr(each)[:1500] for each in evidence)]))


class Secrets:
    """Each face that the oracle has let anyone see, with the handle or the container that showed it."""

    def __init__(self) -> None:
        self._public = set()
        self._private = defaultdict(set)
        """By player."""

    def allow(self, sitting, entry: Entry) -> None:
        """The entry has just been applied."""
        table = sitting.table
        if entry.players or entry.revision:
            pieces, places = table.pieces.values(), table.stacks
        else:
            pieces = [new for _, new in entry.changes.pieces if new]
            places = {piece.place for pair in entry.changes.pieces for piece in pair if piece}
        sights = [(piece.handle, piece) for piece in pieces if piece.handle]
        sights += [(place, table.stacks[place][-1]) for place in places if place in table.stacks]
        for name, piece in sights:
            owner, outer = oracle.owner(table, piece.place), oracle.outer(table, piece)
            if not owner and (piece.place in table.game.areas or name == piece.place):
                self._public.add((name, outer))
            for player in sitting.players.by_number.values() if owner or piece.shown else ():
                for seat in player.seats:
                    if name == piece.handle:
                        self._private[player.number].add((name, oracle.showing(table, piece, seat)))
                    if seat == owner:
                        self._private[player.number].add((name, outer))

    def check(self, player: int, update) -> None:
        seen = [(piece.handle, piece.face) for piece in update.pieces]
        seen += [(piece.handle, piece.extra.front) for piece in update.pieces if piece.extra]
        seen += [(each.place, each.top) for each in update.summaries if each.count]
        for sight in seen:
            allowed = sight[1] is None or sight in self._public or sight in self._private[player]
            require(allowed, "secret: a player was shown a face", player, sight, update)
        require(all(note.key != POSITION for note in update.notes), "secret: the rules' state was sent")


def check_pieces(table: Table) -> None:
    """Each piece of the box is there once. A supply has any number of its kind."""
    game = table.game
    stocked = {each.supply for each in game.containers.values()}
    lying = [piece for stack in table.stacks.values() for piece in stack]
    lying += [table.pieces[number] for numbers in table.loose.values() for number in numbers]
    require(sorted(piece.number for piece in lying) == sorted(table.pieces), "pieces: not in one place each")
    found, boxed = (Counter(p.kind for p in each if p.kind not in stocked) for each in (lying, game.starts))
    require(found == boxed, "pieces: kinds lost, and kinds doubled", boxed - found, found - boxed)


def check_view(room, mirror: Mirror) -> None:
    """A copy that updates have kept up is what a new welcome would give, and what the oracle says."""
    me = mirror.me
    require(me.number in room.clients, "view: the server does not know that a client is there", me)
    welcome = json.decode(encode(briefing.welcome(room, room.clients[me.number])), type=Welcome)
    fresh = Mirror(Seated(welcome, room.package))
    for part in "pieces", "summaries", "piles", "notes", "boards":
        ours, theirs = getattr(mirror.view, part), getattr(fresh.view, part)
        pairs = [(ours.get(key), theirs.get(key)) for key in {*ours, *theirs}]
        require(ours == theirs, f"view: other {part}", me, [pair for pair in pairs if pair[0] != pair[1]])
    for part in "people", "proposal", "moves", "prompts", "invites":
        ours, theirs = getattr(mirror, part), getattr(fresh, part)
        require(ours == theirs, f"view: other {part}", me, ours, theirs)
    ours, theirs = (
        {n: h for n, h in m.held.items() if h.pieces or h.pile or h.faces} for m in (mirror, fresh)
    )
    require(ours == theirs, "view: other holds", me, ours, theirs)
    ours, theirs = ([(line.verb, line.seat) for line in each.log][-LOG_LINES:] for each in (mirror, fresh))
    require(ours == theirs, "view: another log", me, ours[-20:], theirs[-20:])
    require(mirror.package.hash == room.package.hash, "view: another package", me)
    predicted = [piece for handle, piece in mirror.view.pieces.items() if mirror.shown(handle) != piece]
    require(not (predicted or mirror.moving), "view: a prediction is left", me, predicted)
    table = copy(room.sitting.table)
    table.notes = {key: note for key, note in table.notes.items() if key != POSITION}
    try:
        oracle.check_view(table, me.seats[0] if me.seats else 0, mirror.view)
    except AssertionError as error:
        raise Fault(f"secret: the view of {me} is not the oracle's") from error


def check_journal(entries: list[bytes], answers: dict[tuple[int, int], bool]) -> None:
    """What was said to be done is stored once, and what was refused is not, by player and seq."""
    stored = Counter((entry.player, entry.seq) for entry in map(read_entry, entries) if entry.seq)
    for asked, times in stored.items():
        require(times == 1, "request: stored more than once", asked)
    for asked, done in answers.items():
        require(
            done == (asked in stored),
            f"request: {'done, but lost' if done else 'refused, but stored'}",
            asked,
        )
