"""Taking a piece out of a place and laying it in another: the steps that requests are made of."""

from collections.abc import Iterator
from itertools import chain, count, product

from msgspec.structs import replace

from pot.model.draft import Draft, Refuse
from pot.model.face import Face
from pot.model.game import COMMON, Area, Container, Facing, Who
from pot.model.geometry import MAX_LENGTH, Point, bounded, turned
from pot.model.grid import Grid, snap
from pot.model.sight import known_face, stock
from pot.model.state import Event, Piece

HAND_STEP = 20.0
"""How far apart in x the cards of a fanned hand are laid."""
_GAP = 4.0
# A thing keeps at most this many cells across free of newcomers, which bounds the work.
_WIDEST = 10


def allow(draft: Draft, container: Container, who: Who, action: str) -> None:
    if who == "nobody":
        raise Refuse(f"Nobody may {action} {container.label}.")
    if who == "owner" and container.owner != draft.seat:
        raise Refuse(f"Only its owner may {action} {container.label}.")


def allow_mixing(draft: Draft, container: Container, action: str) -> None:
    """What is its owner's to draw from is its owner's to reorder."""
    allow(draft, container, "all" if container.draw == "nobody" else container.draw, action)


def take(draft: Draft, container: Container, pick: str = "top") -> Piece | None:
    """Remove the next piece from a container, refilling it first if it is empty and can be."""
    if container.supply is not None:
        return stock(draft.game, container, draft.new_number())
    if not draft.stack(container.name) and container.refill:
        _refill(draft, container, container.refill)
    stack = draft.stack(container.name)
    if not stack:
        return None
    at_random = pick == "random" or container.order == "random"
    piece = stack.at_random(draft.chance) if at_random else stack.top() if pick == "top" else stack.bottom()
    stack.remove(piece)
    if at_random and stack.watched:
        # Whoever is looking inside would see which piece went.
        draft.restack(container.name, stack.pieces())
        draft.mix(container.name)
    return piece


def lift(draft: Draft, piece: Piece) -> None:
    """Free a piece that the seat named, so that it can go to another place."""
    if piece.number in draft.game.anchors:
        raise Refuse("That board stays where it is, since things are attached to it.")
    if piece.place not in draft.game.areas:
        container = draft.container(piece.place)
        allow(draft, container, container.draw, "take from")
        draft.stack(piece.place).remove(piece)


def accept(draft: Draft, container: Container, face: int | None) -> None:
    """Refuse a piece that the container does not take, going only by the face that the seat sees."""
    game = draft.game
    if container.supply is not None:
        fits = face is not None and game.traits[face].kind is game.kinds[container.supply]
    else:
        fits = container.accepts is None or face is None or face in container.accepts
    if not fits:
        raise Refuse(f"That does not go in {container.label}.")


def seen_face(draft: Draft, piece: Piece) -> int:
    """The face that the seat sees of a piece within its reach."""
    return draft.face(piece) if piece.place in draft.game.areas else known_face(draft.game, piece)


def store(
    draft: Draft, piece: Piece, container: Container, facing: Facing | None, bottom: bool = False
) -> Piece:
    """Put a piece in a container, where its draw order says."""
    if container.supply is not None:
        draft.pieces[piece.number] = None
        return piece
    stack = draft.stack(container.name)
    top = stack.top() if stack else None
    if top and (bottom or container.order == "fifo"):
        z = stack.bottom().z - 1
    elif container.order == "z" and piece.place == COMMON:
        z = stack.free_z(piece.z)
    else:
        z = top.z + 1 if top else 0
    side = draft.game.kinds[piece.kind].side_facing(container.facing or facing, piece.side)
    stored = draft.set(Piece(piece.number, piece.kind, container.name, z=z, side=side, marks=piece.marks))
    stack.add(stored)
    return stored


def lay(
    draft: Draft, piece: Piece, area: str, x: float, y: float, facing: Facing | None, snaps: bool
) -> tuple[Piece, str]:
    """Lay a piece on top in an area. Also gives the name of the grid point that it snapped to, if any."""
    game = draft.game
    kind = game.kinds[piece.kind]
    angle, handle, shown = piece.angle, piece.handle, piece.shown
    if area != piece.place:
        handle, shown = draft.new_handle(), 0
        if area == COMMON:
            angle = game.angle_from(draft.seat, kind.faces[kind.side_facing(facing, piece.side)])
        else:
            angle, facing = 0, facing or "up"
    side = kind.side_facing(facing, piece.side) if facing else piece.side
    point = ""
    if snaps and game.grids and (found := snap(game.grids_for(area, kind.faces[side]), x, y, draft.piece)):
        x, y, point = found
    z = draft.top_z(area)
    return draft.set(
        Piece(piece.number, piece.kind, area, x, y, z, angle, side, handle, False, shown, piece.marks)
    ), point


def position(draft: Draft, container: Container) -> Point:
    """Where a container is in its area."""
    return container.pose(draft.piece)[:2]


def row(draft: Draft, area: str, start: Point, step: float) -> Iterator[Point]:
    """Spots from `start` towards the seat's right."""
    dx, dy = turned(step, 0, draft.game.seats[draft.seat - 1].angle if area == COMMON else 0)
    x, y = start
    while True:
        yield bounded(x), bounded(y)
        x, y = x + dx, y + dy


class Receiver:
    """Hands pieces to one place. In a private area it finds each a free spot."""

    def __init__(self, draft: Draft, place: str) -> None:
        self._draft = draft
        self._area = draft.game.areas.get(place)
        self._place = place
        if self._area:
            numbers = draft.table.loose[place].union(draft.pieces)
            there = [draft.pieces.get(number, draft.table.pieces.get(number)) for number in numbers]
            self._there = [piece for piece in there if piece and piece.place == place]
            self._taken = {(piece.x, piece.y) for piece in self._there}
            self._last = max(self._taken, default=(-HAND_STEP, 0))[0]
            self._free: dict[object, Iterator[Point]] = {}
        else:
            # Only the top that shows now counts, or the result would tell which way up buried pieces lay.
            top = stack.top() if (stack := draft.stack(place)) else None
            self._face_down = top is not None and top.side == draft.game.kinds[top.kind].back

    def give(self, piece: Piece, facing: Facing | None = None, bottom: bool = False) -> Piece:
        draft = self._draft
        if self._area is None:
            container = draft.game.containers.get(self._place) or draft.container(self._place)
            if facing is None and piece.place != COMMON and self._face_down:
                facing = "down"  # A card from a hand is not shown by being laid on face-down ones.
            return store(draft, piece, container, facing, bottom)
        return lay(draft, piece, self._place, *self._spot(self._area, piece), facing, snaps=False)[0]

    def _spot(self, area: Area, piece: Piece) -> Point:
        if area.fanned:
            self._last += HAND_STEP
            return bounded(self._last), 0
        game = self._draft.game
        face = game.kinds[piece.kind].faces[0]
        grids = game.grids_for(area.name, face)
        size = game.faces[face].width + _GAP, game.faces[face].height + _GAP
        if (key := (size, *(grid.name for grid in grids))) not in self._free:
            self._free[key] = chain(self._points(grids), self._cells(area, *size))
        spot = next(spot for spot in self._free[key] if spot not in self._taken or spot[1] == MAX_LENGTH)
        self._taken.add(spot)
        return spot

    def _points(self, grids: list[Grid]) -> Iterator[Point]:
        for grid in grids:
            for point in grid.points.values():
                yield grid.spot(point, self._draft.piece)

    def _cells(self, area: Area, width: float, height: float) -> Iterator[Point]:
        """Row by row, and on past the area's edge, without those that a piece or a container is in."""
        draft, game = self._draft, self._draft.game
        faces = ((piece, draft.face(piece)) for piece in self._there)
        things: list[tuple[float, float, Face | Container]] = [
            (piece.x, piece.y, game.faces[face]) for piece, face in faces if not game.traits[face].board
        ]
        things += [
            (*position(draft, each), each) for each in game.containers.values() if each.area == area.name
        ]

        def covered(centre: float, size: float, cell: float, side: float) -> range:
            first, last = (int((centre + way * size / 2 + side / 2) // cell) for way in (-1, 1))
            return range(max(0, first), min(last, first + _WIDEST) + 1)

        blocked = {
            cell
            for x, y, size in things
            for cell in product(
                covered(x, size.width, width, area.width), covered(y, size.height, height, area.height)
            )
        }
        for line in count():
            for column in range(max(1, int(area.width // width))):
                if (column, line) not in blocked:
                    yield (
                        bounded((column + 0.5) * width - area.width / 2),
                        bounded((line + 0.5) * height - area.height / 2),
                    )


def _refill(draft: Draft, container: Container, source: str) -> None:
    pieces = draft.stack(source).pieces()
    if not pieces:
        return
    kinds = draft.game.kinds
    facing = container.facing or "down"
    laid = [replace(piece, side=kinds[piece.kind].side_facing(facing, piece.side)) for piece in pieces]
    draft.restack(source, [])
    draft.restack(container.name, draft.chance.mixed(laid))
    draft.mix(source)
    draft.mix(container.name)
    origin, target = draft.game.outside(source), draft.game.outside(container.name)
    if origin != target:
        draft.events.append(Event("shuffle", draft.seat, len(pieces), (), origin, target))
