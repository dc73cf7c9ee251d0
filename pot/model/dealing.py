"""Requests about containers: drawing, putting, shuffling, dealing, searching and setting up."""

from itertools import cycle

from msgspec.structs import replace

from pot.model import requests
from pot.model.draft import Draft, Refuse
from pot.model.game import COMMON, Container, Step, hand
from pot.model.geometry import Point
from pot.model.notes import Ready, Variables
from pot.model.places import (
    HAND_STEP,
    Receiver,
    accept,
    allow,
    allow_mixing,
    lay,
    lift,
    position,
    row,
    seen_face,
    take,
)
from pot.model.sight import summary
from pot.model.state import Event, Piece
from pot.model.table import by_z


def draw(draft: Draft, request: requests.Draw) -> None:
    game = draft.game
    target = request.to or hand(draft.seat)
    if target == request.source:
        raise Refuse("The pieces are there already.")
    into = None if target in game.areas else draft.container(target)
    start: Point = (0, 0)
    if request.source == hand(draft.seat):
        pieces = _take_own(draft, request.count, into)
    elif request.count == 1 and (last := draft.last_of(request.source)):
        lift(draft, last)
        pieces, start = [last], (last.x, last.y)
        if into:
            accept(draft, into, draft.face(last))
    else:
        source = draft.container(request.source)
        pieces = _take(draft, source, request.count, request.pick)
        if into:
            _accept_drawn(draft, into, source, request)
        if source.area == target:
            start = position(draft, source)
    if target == COMMON or (target == hand(draft.seat) and request.at):
        spots = row(draft, target, request.at or start, HAND_STEP)
        laid = [lay(draft, piece, target, *next(spots), request.facing, request.snap) for piece in pieces]
        pieces, point = [piece for piece, _ in laid], laid[0][1] if target == COMMON else ""
    else:
        receiver = Receiver(draft, target)
        pieces, point = [receiver.give(piece, request.facing) for piece in pieces], ""
    if game.outside(request.source) != game.outside(target):
        draft.tell("draw", pieces, request.source, target, point)


def put(draft: Draft, request: requests.Put) -> None:
    game = draft.game
    if request.into == COMMON:
        raise Refuse("Pieces are moved to the table, not put in it.")
    container = None if request.into in game.areas else draft.container(request.into)
    pieces = draft.find_all(request.pieces)
    for piece in pieces:
        if container:
            accept(draft, container, seen_face(draft, piece))
        lift(draft, piece)
    receiver = Receiver(draft, request.into)
    sources: dict[str, list[Piece]] = {}
    for piece in pieces:
        given = receiver.give(piece, request.facing, request.bottom)
        sources.setdefault(game.outside(piece.place), []).append(given)
    for source, given_all in sources.items():
        if source != game.outside(request.into) or request.into not in game.private:
            draft.tell("put", given_all, source, request.into, "bottom" if request.bottom else "")


def shuffle(draft: Draft, request: requests.Shuffle) -> None:
    if isinstance(request.what, str):
        container = draft.container(request.what)
        allow_mixing(draft, container, "shuffle")
        pieces = draft.stack(container.name).pieces()
        if not pieces:
            raise Refuse(f"There is nothing to shuffle in {container.label}.")
        draft.restack(container.name, draft.chance.mixed(pieces))
        place = container.name
    else:
        pieces = sorted(draft.find_loose(request.what), key=by_z)
        place = pieces[0].place
        if any(piece.place != place or piece.number in draft.game.anchors for piece in pieces):
            raise Refuse("Only loose pieces of one area can be shuffled together.")
        for spot, piece in zip(pieces, draft.chance.mixed(pieces), strict=True):
            pose = {"x": spot.x, "y": spot.y, "z": spot.z, "angle": spot.angle}
            draft.set(replace(piece, handle=draft.new_handle(), shown=0, **pose))
    draft.mix(place)
    if place not in draft.game.private:
        draft.events.append(Event("shuffle", draft.seat, len(pieces), target=place))


def deal(draft: Draft, request: requests.Deal) -> None:
    count = len(draft.game.seats)
    draft.check_seats(request.seats)
    seats = sorted(
        set(request.seats or range(1, count + 1)), key=lambda seat: (seat - draft.seat - 1) % count
    )
    pieces = _take(draft, draft.container(request.source), request.count * len(seats))
    for piece, receiver in zip(pieces, cycle([Receiver(draft, hand(seat)) for seat in seats])):
        receiver.give(piece)
    source = draft.game.outside(request.source)
    draft.events.append(Event("deal", draft.seat, request.count, source=source, seats=tuple(sorted(seats))))


def search(draft: Draft, request: requests.Search) -> None:
    if not request.looking and request.container.startswith("pile:") and not draft.pile(request.container):
        return  # The search itself may have used the pile up.
    container = draft.container(request.container)
    bit = 1 << draft.seat
    if request.looking:
        allow(draft, container, container.look, "look inside")
        if container.supply is not None:
            raise Refuse(f"The pieces in {container.label} are all alike.")
        draft.events.append(Event("search", draft.seat, target=draft.game.outside(container.name)))
    for piece in draft.stack(container.name).pieces():
        shown = piece.shown | bit if request.looking else piece.shown & ~bit
        if shown != piece.shown:
            handle = (piece.handle or draft.new_handle()) if shown else 0
            draft.set(replace(piece, shown=shown, handle=handle))


def reset(draft: Draft, request: requests.Reset) -> None:
    game, table = draft.game, draft.table
    draft.pieces.update(dict.fromkeys(table.pieces))
    draft.piles.update(dict.fromkeys(table.piles))
    draft.notes.update(
        (key, None) for key, note in table.notes.items() if isinstance(note, Ready | Variables)
    )
    draft.population = len(game.starts)
    stacks: dict[str, list[Piece]] = {name: [] for name in game.containers}
    for number, start in enumerate(game.starts):
        piece = Piece(number, start.kind, start.place, start.x, start.y, 0, start.angle, start.side)
        if start.place in stacks:
            stacks[start.place].append(piece)
        else:
            draft.set(
                replace(piece, z=draft.top_z(start.place), handle=draft.new_handle(), locked=start.locked)
            )
    for name, pieces in stacks.items():
        draft.restack(name, pieces[::-1] if game.containers[name].order == "fifo" else pieces)
    for step in game.setup:
        _set_up(draft, step)
    draft.mix(COMMON)
    draft.events[:] = [Event("reset", draft.seat)]


def _set_up(draft: Draft, step: Step) -> None:
    source = draft.game.containers[step.source]
    if step.action == "shuffle":
        draft.restack(source.name, draft.chance.mixed(draft.stack(source.name).pieces()))
    elif grid := step.grid:
        for _, point in zip(range(step.count), cycle(grid.points.values())):
            if piece := take(draft, source):
                x, y = grid.spot(point, draft.piece)
                laid, _ = lay(draft, piece, grid.area, x, y, step.facing, snaps=False)
                draft.set(replace(laid, angle=grid.angle))
    else:
        for receiver in [Receiver(draft, place) for place in step.places] * step.count:
            if piece := take(draft, source):
                receiver.give(piece, step.facing)


def _take(draft: Draft, source: Container, count: int, pick: str = "top") -> list[Piece]:
    allow(draft, source, source.draw, "draw from")
    pieces = []
    for taken in range(count):
        if not (piece := take(draft, source, pick)):
            label = source.label[:1].upper() + source.label[1:]
            raise Refuse(f"{label} has only {taken} left." if taken else f"{label} is empty.")
        pieces.append(piece)
    return pieces


def _take_own(draft: Draft, count: int, into: Container | None) -> list[Piece]:
    own = draft.table.contents(hand(draft.seat))
    own = [piece for piece in own if not piece.locked and piece.number not in draft.game.anchors]
    if len(own) < count:
        raise Refuse("You have too few pieces.")
    if into:
        # All must fit: a refusal for the chosen ones alone would foretell the next stroke of luck.
        for piece in own:
            accept(draft, into, draft.face(piece))
    return draft.chance.mixed(own)[:count]


def _accept_drawn(draft: Draft, into: Container, source: Container, request: requests.Draw) -> None:
    """Go by what shows on the source, since refusing a piece beneath would tell what lies there."""
    blind = request.count > 1 or request.pick != "top" or source.order == "random"
    if into.supply is not None and source.supply is None and blind:
        # A wrong piece would be lost in the stock.
        raise Refuse(f"Only pieces that you can see go in {into.label}.")
    accept(draft, into, summary(draft.table, source.name).top)
