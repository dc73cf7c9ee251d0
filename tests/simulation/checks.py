"""What must hold, however the world behaves. Each raises Fault."""

import logging
from collections import Counter
from contextlib import contextmanager
from copy import copy

from msgspec import json, msgpack
from twisted.logger import globalLogPublisher

from pot.client.mirror import Mirror
from pot.client.news import Seated
from pot.engine import saving
from pot.engine.journal import Entry
from pot.engine.sitting import LOG_LINES
from pot.errors import PotError
from pot.model.notes import POSITION
from pot.model.table import Table
from pot.protocol.messages import Welcome, encode
from pot_server import briefing
from tests.secrecy import oracle

read_entry = msgpack.Decoder(Entry).decode


class Fault(Exception):
    """It begins with the check that failed: view, pieces, save, secret, request, stuck, closed or error."""


def require(condition, words: str, *evidence) -> None:
    if not condition:
        raise Fault(" ".join([words, *(repr(each)[:1500] for each in evidence)]))


def check_pieces(table: Table) -> None:
    """Each piece of the box is there once. A supply has any number of its kind."""
    game = table.game
    stocked = {each.supply for each in game.containers.values()}
    lying = [piece for stack in table.stacks.values() for piece in stack]
    lying += [table.pieces[number] for numbers in table.loose.values() for number in numbers]
    require(sorted(piece.number for piece in lying) == sorted(table.pieces), "pieces: not in one place each")
    found, boxed = (Counter(p.kind for p in each if p.kind not in stocked) for each in (lying, game.starts))
    require(found == boxed, "pieces: kinds lost, and kinds doubled", boxed - found, found - boxed)


def check_save(room) -> None:
    """Whatever play has led to can be saved, and opened again."""
    table = saving.saved(room.sitting, room.package.hash, room.header.options, room.clock())
    try:
        saving.check(room.sitting.table.game, saving.decode(encode(table)))
    except PotError as error:
        raise Fault(f"save: {error}") from error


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


@contextmanager
def watching_logs(faults: list):
    """An error that is logged, or that nobody waits for, is a fault too."""

    def fault(words: str, cause) -> None:
        faults.append(found := Fault(f"error: {words}"))
        found.__cause__ = cause

    def emit(record: logging.LogRecord) -> None:
        if "its disk is nearly full" not in record.getMessage():
            fault(record.getMessage(), record.exc_info and record.exc_info[1])

    def observe(event) -> None:
        if failure := event.get("log_failure"):
            fault(failure.getTraceback(), failure.value)

    handler = logging.Handler(logging.ERROR)
    handler.emit = emit
    logging.root.addHandler(handler)
    globalLogPublisher.addObserver(observe)
    try:
        yield
    finally:
        globalLogPublisher.removeObserver(observe)
        logging.root.removeHandler(handler)
