"""Requests that let some seats see what others cannot: peeking, showing, and sealed choices."""

from msgspec.structs import replace

from pot.model import requests
from pot.model.draft import Draft, Refuse
from pot.model.game import COMMON, hand
from pot.model.geometry import turned
from pot.model.notes import Ready
from pot.model.places import Receiver, lay, row
from pot.model.state import Event, Piece, seats_in, viewer_of


def peek(draft: Draft, request: requests.Peek) -> None:
    pieces = draft.find_loose(request.pieces, to_move=False)
    if any(piece.place != COMMON or piece.side != draft.game.kinds[piece.kind].back for piece in pieces):
        raise Refuse("Only what lies face down on the table can be peeked at.")
    draft.tell("peek", [draft.set(replace(piece, shown=piece.shown | 1 << draft.seat)) for piece in pieces])


def show(draft: Draft, request: requests.Show) -> None:
    draft.check_seats(request.seats)
    seats = viewer_of(*request.seats) & ~viewer_of(draft.seat)
    pieces = _from_hand(draft, request.pieces, to_move=False)
    if not seats:
        pieces = [piece for piece in pieces if piece.shown]
    # With fresh handles, nobody can tell whether a card is the same copy as one shown before.
    shown = [draft.set(replace(piece, shown=seats, handle=draft.new_handle())) for piece in pieces]
    if seats:
        draft.tell("show", shown)
        draft.events[-1] = replace(draft.events[-1], seats=seats_in(seats))
    elif shown:
        draft.events.append(Event("hide", draft.seat, len(shown)))


def seal(draft: Draft, request: requests.Seal) -> None:
    seats = range(1, len(draft.game.seats) + 1)
    ready = {seat for seat in seats if Ready(seat).key in draft.table.notes}
    # A choice is made against someone, so one who is alone at the table waits for company.
    complete = len(ready | {draft.seat}) >= min(2, len(seats)) and set(draft.players) <= ready | {draft.seat}
    if draft.seat not in ready:
        _lay_sealed(draft, _from_hand(draft, request.pieces))
    elif request.pieces or not complete:
        raise Refuse("Your choice is sealed already. Take it back to change it.")
    if complete:
        _open_all(draft)


def unseal(draft: Draft, request: requests.Unseal) -> None:
    ready = Ready(draft.seat)
    if ready.key not in draft.table.notes:
        raise Refuse("You have no sealed choice.")
    draft.notes[ready.key] = None
    receiver = Receiver(draft, hand(draft.seat))
    pieces = [receiver.give(piece) for piece in _sealed(draft) if piece.sealed == draft.seat]
    draft.tell("unseal", pieces)


def _lay_sealed(draft: Draft, pieces: list[Piece]) -> None:
    """In a row in front of the seat, which alone still sees their fronts."""
    game, ready = draft.game, Ready(draft.seat)
    backs = [back for piece in pieces if (back := game.kinds[piece.kind].back_face) is not None]
    if len(backs) < len(pieces):
        raise Refuse("Only pieces with a back can be sealed.")
    area, angle = game.areas[COMMON], game.seats[draft.seat - 1].angle
    step = 0.4 * max((game.faces[back].width for back in backs), default=0)
    start = turned(-step * (len(pieces) - 1) / 2, min(area.width, area.height) * 0.3, angle)
    for piece, spot in zip(pieces, row(draft, COMMON, start, step), strict=False):
        laid, _ = lay(draft, piece, COMMON, *spot, "down", snaps=False)
        draft.set(replace(laid, sealed=draft.seat, shown=1 << draft.seat))
    draft.notes[ready.key] = ready
    draft.tell("seal", pieces)


def _open_all(draft: Draft) -> None:
    sealed = _sealed(draft)
    for seat in range(1, len(draft.game.seats) + 1):
        draft.notes[Ready(seat).key] = None
        if pieces := [
            draft.set(replace(each, side=0, sealed=0, shown=0)) for each in sealed if each.sealed == seat
        ]:
            draft.tell("reveal", pieces)
            draft.events[-1] = replace(draft.events[-1], seat=seat)


def _sealed(draft: Draft) -> list[Piece]:
    pieces = map(draft.piece, {*draft.table.shown.get(COMMON, ()), *draft.pieces})
    return sorted((piece for piece in pieces if piece.sealed), key=lambda piece: (piece.z, piece.handle))


def _from_hand(draft: Draft, handles: list[int], *, to_move: bool = True) -> list[Piece]:
    pieces = draft.find_all(handles, to_move=to_move)
    if any(piece.place != hand(draft.seat) or piece.number in draft.game.anchors for piece in pieces):
        raise Refuse("Choose pieces from your hand.")
    return pieces
