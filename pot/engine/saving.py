"""A table that travels. It holds every secret of the pieces, but no key, no token and no handle."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, get_args

from msgspec import DecodeError, Meta, Struct, json, msgpack
from msgspec.structs import replace

from pot.engine.journal import Snapshot
from pot.engine.players import MAX_CHAT, Kept
from pot.engine.sitting import LOG_LINES, Sitting
from pot.engine.undoing import QUOTING, quoted
from pot.errors import PotError
from pot.model.chance import Chance
from pot.model.game import COMMON, MAX_MARK, MAX_PIECES, MAX_SEATS, Game
from pot.model.geometry import MAX_LENGTH
from pot.model.notes import (
    POSITION,
    RULES,
    STANDING,
    Clocks,
    Label,
    Note,
    Ply,
    Position,
    Ready,
    Ruleset,
    Score,
    Standing,
    Tally,
    Turn,
    Variables,
    turn_in,
)
from pot.model.requests import MAX_LABEL, MAX_SCORE_ROWS, Name
from pot.model.state import EVERYONE, Event, Piece, Pile, Verb, viewer_of

FORMAT = 1
MAX_SAVED = 24 << 20
"""Bytes of JSON."""
_MAX_Z = 1e15
_MAX_NAME = 40
_MAX_VARIABLES = 2 << 20
"""Bytes. The rules themselves pass over a value that does not fit."""
_MAX_NOTES = 20_000
_QUOTABLE = set(get_args(Verb)) - QUOTING


class _Versioned(Struct):
    format: int


class SavedTable(Struct, frozen=True):
    format: int
    package: Name
    seats: int
    options: Annotated[dict[Name, Name], Meta(max_length=100)]
    players: Annotated[list[Kept], Meta(max_length=MAX_SEATS)]
    pieces: Annotated[list[Piece], Meta(max_length=MAX_PIECES)]
    piles: Annotated[list[Pile], Meta(max_length=MAX_PIECES // 2)]
    notes: Annotated[list[Note], Meta(max_length=_MAX_NOTES)]
    log: Annotated[list[Event], Meta(max_length=LOG_LINES)]


class BadSave(PotError):
    def __init__(self, fault: object) -> None:
        super().__init__(f"This saved table is damaged: {str(fault)[:300]}.")


def saved(sitting: Sitting, package: str, options: dict[str, str], now: float) -> SavedTable:
    """The table as it stands, with its clocks stopped."""
    table = sitting.table
    people = (each for each in sitting.players.by_number.values() if not each.is_bot)
    seated = [Kept(each.name, each.seats) for each in people if each.seats]
    notes = [
        replace(note, left=note.at(now, turn_in(table.notes)), since=None)
        if isinstance(note, Clocks)
        else note
        for note in table.notes.values()
    ]
    return SavedTable(
        FORMAT,
        package,
        len(table.game.seats),
        options,
        seated + sitting.players.kept,
        [replace(table.pieces[number], handle=0) for number in sorted(table.pieces)],
        list(table.piles.values()),
        notes,
        list(sitting.log),
    )


def decode(data: bytes) -> SavedTable:
    """Raises PotError. What it gives is well formed, but has yet to be checked against its game."""
    try:
        if (version := json.decode(data, type=_Versioned).format) > FORMAT:
            raise PotError("This table was saved by a newer POT. Update, and try again.")
        _need(version == FORMAT, f"there is no format {version}")
        table = json.decode(data, type=SavedTable)
        msgpack.encode(table)  # JSON has numbers that are too large to store.
        return table
    except (DecodeError, UnicodeError, RecursionError, OverflowError) as error:
        raise BadSave(error) from error


def restored(game: Game, table: SavedTable, key: bytes) -> Snapshot:
    """The set-up of a new table, with new handles. Raises PotError unless play could have led to it."""
    check(game, table)
    chance, used = Chance(key, 0), {pile.number for pile in table.piles}
    pieces = []
    for piece in table.pieces:
        handle = 0
        if piece.place in game.areas or piece.shown:
            while (handle := chance.handle()) in used:
                pass
            used.add(handle)
        pieces.append(replace(piece, handle=handle))
    log = table.log + [Event("keep", 0, text=each.name, seats=each.seats) for each in table.players]
    return Snapshot(0, pieces, table.piles, {}, log=log, notes=table.notes, kept=table.players)


def check(game: Game, table: SavedTable) -> None:
    """Raises PotError, naming the first fault."""
    seats = range(1, len(game.seats) + 1)
    _unique((seat for each in table.players for seat in each.seats), "seat")
    for each in table.players:
        _need(0 < len(each.name) <= _MAX_NAME and each.name.isprintable(), "a player's name is not a name")
        _need(each.seats and set(each.seats) <= set(seats), f"{each.name} has no seat of this game")
    _unique((note.key for note in table.notes), "note")
    for note in table.notes:
        _need(_is_sound(note, seats), f"the note {note.key!r} is out of range")
    ruled = {note.key for note in table.notes} & {RULES, POSITION, STANDING}
    _need(len(ruled) in (0, 3), "a part of the rules' state is missing")
    _check_piles(table)
    _check_pieces(game, table)
    for event in table.log:
        _need(_can_be_told(game, event), f"a {event.verb!r} in the log names what the game lacks")


def _check_piles(table: SavedTable) -> None:
    _unique((pile.name for pile in table.piles), "pile")
    counts = Counter(piece.place for piece in table.pieces)
    for pile in table.piles:
        _need(_is_numbered(pile.name, "pile:"), f"{pile.name!r} is no name for a pile")
        _need(counts[pile.name] >= 2, f"{pile.name} has fewer than two pieces")
        _need(_is_posed(pile), f"{pile.name} is off the table")


def _check_pieces(game: Game, table: SavedTable) -> None:
    _unique((piece.number for piece in table.pieces), "piece")
    _unique(((piece.place, piece.z) for piece in table.pieces if piece.place not in game.areas), "depth")
    supplies = {each.name: each.supply for each in game.containers.values() if each.supply is not None}
    supplied = set(supplies.values())
    places = {*game.areas, *game.containers, *(pile.name for pile in table.piles)} - supplies.keys()
    ready = {note.seat for note in table.notes if isinstance(note, Ready)}
    anyone = viewer_of(*range(1, len(game.seats) + 1)) - 1
    for piece in table.pieces:
        name, start = f"piece {piece.number}", None
        _need(0 <= piece.number < 2**48, f"{name} has no such number")
        if piece.number < len(game.starts):
            start = game.starts[piece.number]
        _need(piece.kind == start.kind if start else piece.kind in supplied, f"{name} is not of this game")
        kind = game.kinds[piece.kind]
        _need(piece.place in places, f"{name} is in {piece.place!r}, where no piece can be")
        if start and piece.number in game.anchors:
            _need(piece.place == start.place, f"{name}, a board, has left its area")
        _need(0 <= piece.side < len(kind.faces), f"{name} has no side {piece.side}")
        _need(_is_posed(piece), f"{name} is off the table")
        _need(piece.shown & anyone == piece.shown, f"{name} is shown to a seat that the game lacks")
        if piece.sealed:
            face_down = piece.place == COMMON and piece.side == kind.back
            chosen = piece.sealed in ready and piece.shown == 1 << piece.sealed
            _need(face_down and chosen, f"{name} is nobody's sealed choice")
        for mark, value in (piece.marks or {}).items():
            known = mark in kind.marks or any(mark in game.traits[face].marks for face in kind.faces)
            _need(known and abs(value) <= MAX_MARK, f"{name} cannot have {value} for {mark!r}")
    numbers = {piece.number for piece in table.pieces}
    for number, start in enumerate(game.starts):
        returned = start.kind in supplied and number not in game.anchors
        _need(number in numbers or returned, f"piece {number} is missing")


def _is_sound(note: Note, seats: range) -> bool:
    match note:
        case Turn() | Ready():
            return note.seat in seats
        case Clocks():
            times = (*note.left, note.increment)
            return len(note.left) == len(seats) and note.since is None and max(map(abs, times)) < 1e10
        case Score():
            return note.seat in seats and 0 <= note.row < MAX_SCORE_ROWS and abs(note.points) <= MAX_MARK
        case Variables():
            return len(json.encode(note)) <= _MAX_VARIABLES
        case Ruleset():
            return all(len(each) <= MAX_CHAT for pair in note.options.items() for each in pair)
        case Position():
            return note.seat <= len(seats) and min(note.seat, note.plies) >= 0
        case Standing():
            told = len(note.status + note.fault) <= MAX_CHAT and len(note.scores) in (0, len(seats))
            return told and set(note.waiting) <= set(seats)
        case Tally():
            return (
                note.number > 0 and len(note.points) <= len(seats) and len(note.title + note.why) <= MAX_CHAT
            )
        case Ply():
            return note.seat in seats and note.number > 0 and len(note.text + note.action) <= MAX_CHAT
        case Label():
            near = max(abs(note.x), abs(note.y)) <= MAX_LENGTH
            return near and _is_numbered(note.key, "label:") and 0 < len(note.text) <= MAX_LABEL


def _can_be_told(game: Game, event: Event) -> bool:
    about = quoted(event) if event.verb in QUOTING else None
    return (
        (about is None or about.verb in _QUOTABLE)
        and len(event.seats) <= MAX_SEATS
        and all(0 <= seat <= len(game.seats) for seat in (event.seat, *event.seats))
        and len(event.faces) + len(event.names) <= 100
        and all(0 <= face < len(game.faces) for face in event.faces)
        and 0 <= event.count <= MAX_PIECES
        and 0 <= event.told <= EVERYONE
        and max(map(len, (event.source, event.target, event.text, *event.names))) <= MAX_CHAT
    )


def _is_posed(thing: Piece | Pile) -> bool:
    return (
        max(abs(thing.x), abs(thing.y)) <= MAX_LENGTH and abs(thing.z) <= _MAX_Z and abs(thing.angle) <= 1e6
    )


def _is_numbered(name: str, prefix: str) -> bool:
    digits = name.removeprefix(prefix)
    return (
        digits != name and digits.isascii() and digits.isdecimal() and digits[0] != "0" and len(digits) <= 10
    )


def _unique(things: Iterable[object], what: str) -> None:
    for thing, count in Counter(things).most_common(1):
        _need(count == 1, f"{what} {thing!r} is there twice")


def _need(condition: object, fault: str) -> None:
    if not condition:
        raise BadSave(fault)
