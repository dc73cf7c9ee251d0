"""Requests about piles, and about all that a container holds at once."""

from msgspec.structs import replace

from pot.model import requests
from pot.model.draft import Draft, Refuse
from pot.model.game import BOX, COMMON, Container
from pot.model.geometry import turned
from pot.model.places import Receiver, accept, allow, lay, lift, position, row, store
from pot.model.sight import summary
from pot.model.state import Event, Piece, Pile, Verb


def group(draft: Draft, request: requests.Group) -> None:
    pieces = draft.find_loose(request.pieces)
    if len(pieces) < 2 or pieces[0].place != COMMON:
        raise Refuse("A pile needs two pieces, and the lowest must lie on the table.")
    if any(draft.game.traits[draft.face(piece)].board for piece in pieces):
        raise Refuse("A board cannot be piled.")
    pile = _new_pile(draft, pieces[0].x, pieces[0].y, pieces[0].angle).container()
    for piece in pieces:
        lift(draft, piece)
    stored = [
        store(draft, piece, pile, request.facing if rank else None) for rank, piece in enumerate(pieces)
    ]
    draft.tell("group", stored)


def move_pile(draft: Draft, request: requests.MovePile) -> None:
    container = draft.container(request.source)
    if pile := draft.table.piles.get(request.source):
        angle = (pile.angle + request.turn) % 360
        draft.piles[pile.name] = Pile(pile.name, request.x, request.y, draft.top_z(COMMON), angle)
        count = len(draft.stack(pile.name))
    else:
        pieces = _empty(draft, container)
        angle = container.angle if container.area == COMMON else 0
        draft.restack(_new_pile(draft, request.x, request.y, (angle + request.turn) % 360).name, pieces)
        count = len(pieces)
    _tell(draft, "carry", count, container.name)


def pour(draft: Draft, request: requests.Pour) -> None:
    if request.into in (COMMON, request.source):
        raise Refuse("The pieces are there already.")
    source = draft.container(request.source)
    pieces = _empty(draft, source)
    if request.into not in draft.game.areas:
        into = draft.container(request.into)
        if into.supply is not None:
            raise Refuse(f"Only pieces that you can see go in {into.label}.")
        accept(draft, into, summary(draft.table, source.name).top)
    receiver = Receiver(draft, request.into)
    for piece in reversed(pieces) if request.bottom else pieces:
        receiver.give(piece, bottom=request.bottom)
    _tell(draft, "pour", len(pieces), source.name, request.into)


def cut(draft: Draft, request: requests.Cut) -> None:
    container = draft.container(request.container)
    allow(draft, container, "all" if container.draw == "nobody" else container.draw, "cut")
    pieces = draft.stack(container.name).pieces()
    if len(pieces) < 2:
        raise Refuse(f"There is too little to cut in {container.label}.")
    at = 1 + draft.chance.below(len(pieces) - 1)
    draft.restack(container.name, pieces[at:] + pieces[:at])
    draft.mix(container.name)
    _tell(draft, "cut", len(pieces), container.name)


def turn_over(draft: Draft, request: requests.TurnOver) -> None:
    container = draft.container(request.container)
    if container.facing or container.name == BOX or container.order == "random":
        raise Refuse(f"The pieces in {container.label} stay the way up that they are.")
    kinds, flipped = draft.game.kinds, []
    for piece in reversed(_empty(draft, container)):
        kind = kinds[piece.kind]
        side = kind.side_facing("up" if piece.side == kind.back else "down", piece.side)
        flipped.append(
            replace(piece, side=(side + 1) % 2 if kind.back is None and len(kind.faces) == 2 else side)
        )
    draft.restack(container.name, flipped)
    _tell(draft, "overturn", len(flipped), container.name)


def spread(draft: Draft, request: requests.Spread) -> None:
    container = draft.container(request.container)
    if container.area != COMMON:
        raise Refuse("Only what lies on the table can be spread.")
    pieces = _empty(draft, container)
    width = draft.game.faces[draft.face(pieces[-1])].width
    area = draft.game.areas[COMMON]
    card = draft.game.kinds[pieces[-1].kind].back is not None
    step = min(
        width * (0.28 if card and width > 40 else 1.05), 0.8 * min(area.width, area.height) / len(pieces)
    )
    x, y = position(draft, container)
    dx, dy = turned(step * (len(pieces) - 1) / 2, 0, draft.game.seats[draft.seat - 1].angle)
    # The row is centred on the pile, but kept from hanging over the table's edge.
    reach_x, reach_y = (
        max(0, side / 2 - abs(half) - width / 2) for side, half in ((area.width, dx), (area.height, dy))
    )
    x = max(-reach_x, min(reach_x, x)) if round(dx) else x
    y = max(-reach_y, min(reach_y, y)) if round(dy) else y
    for piece, spot in zip(pieces, row(draft, COMMON, (x - dx, y - dy), step), strict=False):
        lay(draft, piece, COMMON, *spot, None, snaps=False)
    _tell(draft, "spread", len(pieces), container.name)


def gather(draft: Draft, request: requests.Gather) -> None:
    """It goes by backs, which all can see, so what it leaves behind tells nothing."""
    game, table = draft.game, draft.table
    into = draft.container(request.into)
    if into.supply is not None or into.name == BOX or into.name in game.private:
        raise Refuse(f"Nothing can be gathered into {into.label}.")
    faces = _belonging(draft, into)
    sources = [*game.containers.values(), *(pile.container() for pile in table.piles.values())]
    kept = {each.name for each in sources if each.name == BOX or each.draw == "nobody"} - {into.name}
    found = []
    for piece in table.pieces.values():
        back = game.kinds[piece.kind].back_face
        belongs = back in faces if back is not None else piece.place == COMMON and draft.face(piece) in faces
        fixed = piece.locked or piece.sealed or piece.number in game.anchors or piece.place in kept
        if piece.place == into.name or (belongs and not fixed):
            found.append(piece)
    if not found:
        raise Refuse(f"No pieces belong in {into.label}.")
    for piece in found:
        if piece.place not in game.areas:
            draft.stack(piece.place).remove(piece)
    laid = [
        replace(
            piece, side=game.kinds[piece.kind].side_facing(into.facing or "down", piece.side), locked=False
        )
        for piece in found
    ]
    # In the order of their numbers the pieces would be sorted, and so no secret.
    draft.restack(into.name, draft.chance.shuffled(sorted(laid, key=lambda piece: piece.number)))
    draft.mix(COMMON)
    draft.events.append(Event("gather", draft.seat, len(found), target=into.name))


def tidy(draft: Draft) -> None:
    """A pile ends with its last but one piece. The last takes the pile's number, so a late draw finds it."""
    for name in draft.opened():
        pile = draft.piles.get(name, draft.table.piles.get(name))
        if pile and len(stack := draft.stack(name)) < 2:
            draft.piles[name] = None
            for piece in stack.pieces():
                handle = draft.new_handle() if pile.number in draft.table.handles else pile.number
                pose = {"x": pile.x, "y": pile.y, "z": pile.z, "angle": pile.angle}
                draft.set(replace(piece, place=COMMON, handle=handle, shown=0, **pose))


def _new_pile(draft: Draft, x: float, y: float, angle: float) -> Pile:
    while (name := f"pile:{draft.new_handle()}") in draft.table.piles:
        pass
    pile = draft.piles[name] = Pile(name, x, y, draft.top_z(COMMON), angle)
    return pile


def _empty(draft: Draft, container: Container) -> list[Piece]:
    """Take all the pieces out, from the bottom up."""
    allow(draft, container, container.draw, "take from")
    pieces = draft.stack(container.name).pieces()
    if not pieces:
        raise Refuse(f"There is nothing to take from {container.label}.")
    draft.restack(container.name, [])
    if container.order != "random":
        return pieces
    draft.mix(container.name)
    return draft.chance.shuffled(pieces)


def _belonging(draft: Draft, into: Container) -> set[int]:
    """The faces of the kinds that start in a container; else those that it accepts; else its top's."""
    game = draft.game
    if starting := {start.kind for start in game.starts if start.place == into.name}:
        return {face for kind in starting for face in game.kinds[kind].faces}
    if into.accepts is not None:
        return set(into.accepts)
    top = summary(draft.table, into.name).top
    return {face for kind in game.kinds if top in kind.faces for face in kind.faces}


def _tell(draft: Draft, verb: Verb, count: int, source: str, target: str = "") -> None:
    outside = draft.game.outside
    within_own_area = source in draft.game.private and (
        outside(source) == outside(target) if target else verb != "carry"
    )
    if not within_own_area:
        draft.events.append(Event(verb, draft.seat, count, source=outside(source), target=outside(target)))
