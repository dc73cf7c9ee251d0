"""Requests about piles, and about all that a container holds at once."""

from msgspec.structs import replace

from pot.model import requests
from pot.model.draft import Draft, Refuse
from pot.model.game import BOX, COMMON, Container
from pot.model.geometry import Point, turned
from pot.model.places import Receiver, accept, allow, allow_mixing, lay, lift, position, row
from pot.model.sight import summary
from pot.model.state import Event, Piece, Pile, Verb


def group(draft: Draft, request: requests.Group) -> None:
    pieces = draft.find_loose(request.pieces)
    if len(pieces) < 2 or pieces[0].place != COMMON:
        raise Refuse("A pile needs two pieces, and the lowest must lie on the table.")
    if any(draft.game.traits[draft.face(piece)].board for piece in pieces):
        raise Refuse("A board cannot be piled.")
    for piece in pieces:
        lift(draft, piece)
    first, *rest = pieces
    pile = _new_pile(draft, first.x, first.y, first.angle)
    lowest = Receiver(draft, pile).give(first)
    receiver = Receiver(draft, pile)
    draft.tell("group", [lowest, *(receiver.give(piece, request.facing) for piece in rest)])


def move_pile(draft: Draft, request: requests.MovePile) -> None:
    source = draft.container(request.source)
    angle = (_angle(draft, source) + request.turn) % 360
    if pile := draft.pile(source.name):
        name = pile.name
        draft.piles[name] = replace(pile, x=request.x, y=request.y, z=draft.top_z(COMMON), angle=angle)
    else:
        name = _new_pile(draft, request.x, request.y, angle)
        draft.restack(name, _empty(draft, source))
        inherit(draft, name, source.name)
    _tell(draft, "carry", len(draft.stack(name)), source.name, COMMON)


def pour(draft: Draft, request: requests.Pour) -> None:
    if request.into == COMMON:
        raise Refuse("Pieces are spread on the table, not poured.")
    if request.into == request.source:
        raise Refuse("The pieces are there already.")
    source = draft.container(request.source)
    pieces, bottom = _empty(draft, source), False
    if request.into not in draft.game.areas:
        into = draft.container(request.into)
        if into.supply is not None:
            raise Refuse(f"Only pieces that you can see go in {into.label}.")
        accept(draft, into, summary(draft.table, source.name).top)
        inherit(draft, into.name, source.name)
        bottom = request.bottom or into.order == "fifo"
    receiver = Receiver(draft, request.into)
    for piece in reversed(pieces) if bottom else pieces:
        receiver.give(piece, bottom=bottom)
    _tell(draft, "pour", len(pieces), source.name, request.into)


def cut(draft: Draft, request: requests.Cut) -> None:
    container = draft.container(request.container)
    allow_mixing(draft, container, "cut")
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
    allow(draft, container, container.look, "look inside")
    flipped = [_flipped(draft, piece) for piece in reversed(_empty(draft, container))]
    draft.restack(container.name, flipped)
    _tell(draft, "overturn", len(flipped), container.name)


def spread(draft: Draft, request: requests.Spread) -> None:
    container = draft.container(request.container)
    if container.area != COMMON:
        raise Refuse("Only what lies on the table can be spread.")
    pieces = _empty(draft, container)
    top = summary(draft.table, container.name).top
    if top is None or not draft.game.traits[top].hidden:
        # Unless the pieces lie face down, to spread them is to look at them.
        allow(draft, container, container.look, "look inside")
    start, step = _spacing(draft, position(draft, container), draft.face(pieces[-1]), len(pieces))
    for piece, spot in zip(pieces, row(draft, COMMON, start, step), strict=False):
        lay(draft, piece, COMMON, *spot, None, snaps=False)
    _tell(draft, "spread", len(pieces), container.name)


def inherit(draft: Draft, name: str, source: str) -> None:
    """Close a pile that takes in a container of the common area that not everyone may look in."""
    public = source != COMMON and source not in draft.game.private
    if (pile := draft.pile(name)) and public and draft.container(source).look != "all":
        draft.piles[name] = replace(pile, closed=True)


def tidy(draft: Draft) -> None:
    """A pile ends with its last but one piece. The last takes the pile's number, so a late draw finds it."""
    for name in draft.opened():
        if (pile := draft.pile(name)) and len(stack := draft.stack(name)) < 2:
            draft.piles[name] = None
            pose = {"x": pile.x, "y": pile.y, "z": pile.z, "angle": pile.angle}
            for piece in stack.pieces():
                draft.set(replace(piece, place=COMMON, handle=pile.number, shown=0, **pose))


def _new_pile(draft: Draft, x: float, y: float, angle: float) -> str:
    name = f"pile:{draft.new_handle()}"
    draft.piles[name] = Pile(name, x, y, draft.top_z(COMMON), angle)
    return name


def _angle(draft: Draft, container: Container) -> float:
    """The angle at which a container's pieces lie on the table. One in a private area is a secret."""
    return container.pose(draft.piece)[2] if container.area == COMMON else 0


def _flipped(draft: Draft, piece: Piece) -> Piece:
    """A die has no one other side, and stays as it is."""
    kind = draft.game.kinds[piece.kind]
    if kind.back is None:
        return replace(piece, side=1 - piece.side) if len(kind.faces) == 2 else piece
    return replace(piece, side=kind.side_facing("up" if piece.side == kind.back else "down", piece.side))


def _spacing(draft: Draft, centre: Point, face: int, count: int) -> tuple[Point, float]:
    """The start and step of a row about a centre, shifted so as not to hang over the table's edge."""
    game = draft.game
    area, width = game.areas[COMMON], game.faces[face].width
    overlaps = game.traits[face].card and width > 40
    step = min(width * (0.28 if overlaps else 1.05), 0.8 * min(area.width, area.height) / count)
    dx, dy = turned(step * (count - 1) / 2, 0, game.seats[draft.seat - 1].angle)

    def start(middle: float, half: float, side: float) -> float:
        reach = max(0, side / 2 - abs(half) - width / 2)
        return (max(-reach, min(reach, middle)) if round(half) else middle) - half

    return (start(centre[0], dx, area.width), start(centre[1], dy, area.height)), step


def _empty(draft: Draft, container: Container) -> list[Piece]:
    """Take all the pieces out, from the bottom up."""
    allow(draft, container, container.draw, "take from")
    if container.supply is not None:
        raise Refuse(f"There is no end to {container.label}.")
    pieces = draft.stack(container.name).pieces()
    if not pieces:
        raise Refuse(f"There is nothing to take from {container.label}.")
    draft.restack(container.name, [])
    if container.order != "random":
        return pieces
    draft.mix(container.name)
    return draft.chance.mixed(pieces)


def _tell(draft: Draft, verb: Verb, count: int, source: str, target: str = "") -> None:
    """Log it, unless it all happened within a private area."""
    source, target = draft.game.outside(source), draft.game.outside(target)
    if source not in draft.game.private or target not in ("", source):
        draft.events.append(Event(verb, draft.seat, count, source=source, target=target))
