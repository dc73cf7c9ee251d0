"""Requests about pieces that the seat can see: moving, turning, rolling and marking them."""

from functools import partial

from msgspec.structs import replace

from pot.model import requests
from pot.model.carrying import carried, riders, turn_to_go, upper_face
from pot.model.draft import Draft, Refuse
from pot.model.game import COMMON, MAX_MARK, hand
from pot.model.places import lay, lift
from pot.model.state import Piece, Pile
from pot.model.table import by_z


def move(draft: Draft, request: requests.Move) -> None:
    game = draft.game
    if request.to not in (None, COMMON) and request.to != hand(draft.seat):
        raise Refuse("Pieces can be moved only on the table and in your own area.")
    spots = {}
    for handle, x, y in request.spots:
        piece = draft.find(handle)
        area = request.to or (piece.place if piece.place in game.areas else hand(draft.seat))
        spots[handle] = piece, area, x, y
    moved: dict[tuple[str, str], list[Piece]] = {}
    point, alone = "", len(spots) == 1
    for piece, area, x, y in (
        spots.values() if alone else sorted(spots.values(), key=lambda spot: _rank(draft, *spot[:2]))
    ):
        if piece.number in draft.pieces:
            continue  # It rode along on a board.
        if area != piece.place:
            lift(draft, piece)
        laid, point = lay(draft, piece, area, x, y, request.facing, request.snap)
        if area == piece.place and game.traits[draft.face(piece)].board:
            _carry(draft, piece, laid)
        moved.setdefault((game.outside(piece.place), area), []).append(laid)
    for (source, target), pieces in moved.items():
        if target == source == COMMON:
            draft.tell("move", pieces, text=point if alone else "")
        elif target == COMMON:
            down = all(piece.side == game.kinds[piece.kind].back for piece in pieces)
            draft.tell("move", pieces, source, text="down" if down else "")
        elif source != target:
            draft.tell("draw", pieces, source, target)


def set_z(draft: Draft, request: requests.SetZ) -> None:
    pieces = sorted(draft.find_loose(request.pieces), key=by_z)
    for piece in reversed(pieces) if request.z == "bottom" else pieces:
        if isinstance(request.z, str):
            z = draft.top_z(piece.place) * (1 if request.z == "top" else -1)
        else:
            z = request.z
        draft.set(replace(piece, z=z))


def next_face(draft: Draft, request: requests.NextFace) -> None:
    pieces = draft.find_loose(request.pieces)
    _turn(draft, [(piece, (piece.side + 1) % len(draft.game.kinds[piece.kind].faces)) for piece in pieces])


def set_face(draft: Draft, request: requests.SetFace) -> None:
    pieces, side = draft.find_loose(request.pieces), request.side
    if isinstance(side, str):
        _turn(
            draft, [(piece, draft.game.kinds[piece.kind].side_facing(side, piece.side)) for piece in pieces]
        )
    elif all(side < len(draft.game.traits[draft.face(piece)].sides) for piece in pieces):
        _turn(draft, [(piece, side) for piece in pieces])
    else:
        raise Refuse(f"That piece has no side {side}; sides count from 0.")


def roll(draft: Draft, request: requests.Roll) -> None:
    rolled: dict[str, list[Piece]] = {}
    for piece in draft.find_loose(request.pieces):
        side = draft.chance.below(len(draft.game.kinds[piece.kind].faces))
        rolled.setdefault(piece.place, []).append(draft.set(replace(piece, side=side)))
    # A roll behind a screen is logged too, so that nobody rolls again unnoticed.
    for place, pieces in rolled.items():
        draft.tell("roll", pieces, place)


def rotate(draft: Draft, request: requests.Rotate) -> None:
    pieces = sorted(draft.find_loose(request.pieces), key=lambda piece: _rank(draft, piece, piece.place))
    for piece in pieces:
        if piece.number not in draft.pieces:
            after = draft.set(replace(piece, angle=(piece.angle + request.by) % 360))
            if draft.game.traits[draft.face(piece)].board:
                _carry(draft, piece, after)
    draft.tell_openly("rotate", pieces)


def lock(draft: Draft, request: requests.Lock) -> None:
    pieces = draft.find_loose(request.pieces, to_move=False)
    for piece in pieces:
        draft.set(replace(piece, locked=request.locked))
    draft.tell_openly("lock" if request.locked else "unlock", pieces)


def mark(draft: Draft, request: requests.Mark) -> None:
    [piece] = draft.find_loose([request.piece], to_move=False)
    if request.name not in draft.game.traits[draft.face(piece)].marks:
        raise Refuse(f"That piece shows no mark {request.name!r}.")
    start = draft.game.kinds[piece.kind].marks.get(request.name, 0)
    marks = dict(piece.marks or {})
    was = marks.pop(request.name, start)
    value = (was if request.to is None else request.to) + request.by
    if abs(value) > MAX_MARK:
        raise Refuse(f"A mark stays within ±{MAX_MARK:,}.")
    if value != start:
        marks[request.name] = value
    draft.set(replace(piece, marks=marks or None))
    draft.tell_openly("mark", [piece], f"{request.name} from {was} to {value}")


def _rank(draft: Draft, piece: Piece, area: str) -> tuple[int, float]:
    return turn_to_go(draft.game, draft.face(piece), piece.place, piece.z, area)


def _turn(draft: Draft, turns: list[tuple[Piece, int]]) -> None:
    pieces = [draft.set(replace(piece, side=side)) for piece, side in turns]
    public = [piece for piece in pieces if piece.place == COMMON]
    down = all(piece.side == draft.game.kinds[piece.kind].back for piece in public)
    draft.tell_openly("turn", public, "down" if down else "")


def _carry(draft: Draft, before: Piece, after: Piece) -> None:
    """Take what lies on a board along with it."""
    table = draft.table
    things: list[Piece | Pile] = [table.pieces[n] for n in table.loose[before.place] if n not in draft.pieces]
    if before.place == COMMON:
        things += [pile for pile in table.piles.values() if pile.name not in draft.piles]
    riding = riders(draft.game, before, things, partial(upper_face, draft.game))
    for thing in sorted(riding, key=lambda it: (it.z, str(it.handle if isinstance(it, Piece) else it.name))):
        x, y, angle = carried(thing, before, after)
        moved = replace(thing, x=x, y=y, z=draft.top_z(before.place), angle=angle)
        if isinstance(moved, Piece):
            draft.set(moved)
        else:
            draft.piles[moved.name] = moved
