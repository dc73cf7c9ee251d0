"""Who sees what. All that leaves the server about a piece is made here.

Lists go out in the order of handles or names, since the order of pieces' numbers would tell their kinds.
"""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from msgspec.structs import replace

from pot.model.game import BOX, COMMON, Container, Game, hand
from pot.model.notes import POSITION, Position
from pot.model.state import EVERYONE, SPECTATOR, Changes, Event, Piece, Viewer, seats_in
from pot.model.table import Table
from pot.model.view import Appearance, Details, Summary, Update

_by_handle = attrgetter("handle")


def appearances(game: Game, pieces: Iterable[Piece], viewer: Viewer) -> list[Appearance]:
    """What the viewer sees of the pieces. One loop for them all, as a join waits for it."""
    kinds, traits, anchors = game.kinds, game.traits, game.anchors
    seen = []
    for piece in pieces:
        place = piece.place
        if place == COMMON or (place in game.areas and viewer >> game.private[place] & 1):
            face = kinds[piece.kind].faces[piece.side]
            plain = not (piece.locked or piece.shown or traits[face].marks or piece.number in anchors)
            details = None if plain else _details(game, piece, face, viewer)
            seen.append(
                Appearance(piece.handle, face, place, piece.x, piece.y, piece.z, piece.angle, details)
            )
        elif piece.shown & viewer:
            seen.append(_glimpse(game, piece))
    return seen


def appearance(game: Game, piece: Piece, viewer: Viewer) -> Appearance | None:
    """What the viewer sees of a piece, if anything."""
    seen = appearances(game, (piece,), viewer)
    return seen[0] if seen else None


def _details(game: Game, piece: Piece, face: int, viewer: Viewer) -> Details:
    front = known_face(game, piece) if piece.shown & viewer else face
    return Details(
        piece.locked,
        _marks(game, piece, face),
        None if front == face else front,
        seats_in(piece.shown),
        piece.number if piece.number in game.anchors else None,
        piece.sealed,
    )


def _glimpse(game: Game, piece: Piece) -> Appearance:
    """A piece shown from a hand, or found in a search. Only a stack has an order to see."""
    face, place = known_face(game, piece), piece.place
    container = game.containers.get(place)
    ordered = place not in game.areas and not (container and container.order == "random")
    marks = _marks(game, piece, face)
    details = Details(marks=marks) if marks else None
    return Appearance(piece.handle, face, place, 0, 0, piece.z if ordered else 0, 0, details)


def known_face(game: Game, piece: Piece) -> int:
    """The face that a piece is known by: the one that shows, or its front if that is its back."""
    kind = game.kinds[piece.kind]
    return kind.faces[kind.side_facing("up", piece.side)]


def knowers(game: Game, piece: Piece | None, on_top: bool) -> Viewer:
    """The viewers who can tell what a piece is. `on_top` says whether it tops its container."""
    if piece is None:
        return 0
    seat = game.private.get(piece.place)
    kind = game.kinds[piece.kind]
    if piece.place in game.areas:
        showing = piece.side != kind.back
    else:
        showing = on_top and top_face(game, game.containers.get(piece.place), piece) not in (
            None,
            kind.back_face,
        )
    if not showing:
        return piece.shown
    return EVERYONE if seat is None else 1 << seat | piece.shown


def top_face(game: Game, container: Container | None, top: Piece) -> int | None:
    """What shows of the top piece of a container, or of a pile if that is None."""
    kind = game.kinds[top.kind]
    if container and container.name == BOX:
        return None
    if container and (container.order == "random" or (container.facing == "down" and kind.back is None)):
        return kind.back_face
    return kind.faces[top.side]


def stock(game: Game, supply: Container, number: int = -1) -> Piece:
    """A piece as it lies in a supply."""
    assert supply.supply is not None
    return Piece(
        number, supply.supply, supply.name, side=game.kinds[supply.supply].side_facing(supply.facing, 0)
    )


def summary(table: Table, place: str) -> Summary:
    game = table.game
    if place in game.areas:
        backs = table.backs[game.private[place]]
        shown = sorted((face, count) for face, count in backs.items() if face is not None and count)
        return Summary(place, backs.total(), backs=tuple(shown))
    container = game.containers.get(place)
    stack = table.stacks.get(place)
    if container and container.supply is not None:
        top, count = stock(game, container), None
    elif stack:
        top, count = stack[-1], len(stack)
    else:
        return Summary(place, 0)
    face = top_face(game, container, top)
    return Summary(place, count, face, None if face is None else _marks(game, top, face))


def seen_places(game: Game, viewer: Viewer) -> list[str]:
    """Those of the game's own that the viewer has a summary of."""
    places = (*game.areas, *game.containers)
    return [place for place in places if place != COMMON and _summarised(game, place, viewer)]


def whole_view(table: Table, viewer: Viewer, log: Iterable[Event] = ()) -> Update:
    game = table.game
    seen = appearances(game, table.pieces.values(), viewer)
    seen.sort(key=_by_handle)
    return Update(
        pieces=seen,
        summaries=[summary(table, place) for place in sorted([*seen_places(game, viewer), *table.piles])],
        piles=[table.piles[name] for name in sorted(table.piles)],
        notes=[table.notes[key] for key in sorted(table.notes) if key != POSITION],
        events=[_told(event, viewer) for event in log],
    )


def insiders(game: Game, changes: Changes) -> Viewer:
    """The seats that may see more of these changes than a spectator does."""
    seats = changes.mixed
    for pair in changes.pieces:
        for piece in pair:
            if piece and (piece.shown or piece.place != COMMON):
                seats |= piece.shown | 1 << game.private.get(piece.place, 0)
    for event in changes.events:
        if event.told != EVERYONE:
            seats |= event.told
    return seats


def seen_by_all(game: Game, changes: Changes) -> Update | None:
    """A short cut to every viewer's `view_of`, if just one piece changed, and stayed in the common area."""
    if len(changes.pieces) != 1 or len(changes.events) != 1 or changes.piles or changes.notes:
        return None
    [(before, after)], [event] = changes.pieces, changes.events
    if not (before and after and before.handle == after.handle and before.place == after.place == COMMON):
        return None
    if after.shown or 0 != event.told != EVERYONE:
        return None
    return Update(appearances(game, (after,), SPECTATOR), events=[_told(event, SPECTATOR)])


def view_of(table: Table, changes: Changes, viewer: Viewer) -> Update:
    """What the viewer sees of changes that have just been applied. It is empty if they were all hidden."""
    game = table.game
    update = Update(events=[_told(event, viewer) for event in changes.events])
    stirred = bool(changes.piles)
    for before, after in changes.pieces:
        now = after and appearance(game, after, viewer)
        if now and before and before.handle == now.handle and before.place == now.place == COMMON:
            update.pieces.append(now)
            continue
        stirred = True
        was = before and appearance(game, before, viewer)
        # Sent again unchanged, a piece shown from a hand would tell that its owner had moved it.
        if now and now != was:
            update.pieces.append(now)
        if was and now and was.handle == now.handle:
            continue
        if was:
            update.gone.append((was.handle, _way(game, after, viewer, changes)))
        if now and (origin := _way(game, before, viewer, changes)):
            update.came.append((now.handle, origin))
    update.pieces.sort(key=_by_handle)
    if changes.notes:
        update.notes = [new for _, new in changes.notes if new and type(new) is not Position]
        gone = (old.key for old, new in changes.notes if old and not new)
        update.notes_gone = sorted(key for key in gone if key != POSITION)
    if stirred:
        update.came.sort()
        update.gone.sort()
        update.piles = sorted((new for _, new in changes.piles if new), key=attrgetter("name"))
        update.piles_gone = sorted(old.name for old, new in changes.piles if old and not new)
        places = _touched(table, changes)
        update.summaries = [summary(table, place) for place in places if _summarised(game, place, viewer)]
    return update


def _touched(table: Table, changes: Changes) -> list[str]:
    """The containers whose pieces changed, and the private areas that look different from outside."""
    game = table.game
    places = set()
    gains: Counter[tuple[int, int | None]] = Counter()
    for pair in changes.pieces:
        for piece, step in zip(pair, (-1, 1), strict=True):
            if piece is None:
                continue
            if piece.place in game.containers or piece.place in table.piles:
                places.add(piece.place)
            if seat := game.private.get(piece.place):
                gains[seat, game.kinds[piece.kind].back_face] += step
    return sorted(places | {hand(seat) for (seat, _), gain in gains.items() if gain})


def _summarised(game: Game, place: str, viewer: Viewer) -> bool:
    return place in game.areas or bool(viewer >> game.private.get(place, 0) & 1)


def _way(game: Game, piece: Piece | None, viewer: Viewer, changes: Changes) -> str:
    """The place of a piece's other state, as far as the viewer may follow it there."""
    if piece is None or changes.mixed & viewer:
        return ""
    return piece.place if _summarised(game, piece.place, viewer) else game.outside(piece.place)


def _told(event: Event, viewer: Viewer) -> Event:
    if event.told == EVERYONE:
        return event
    if event.told & viewer:
        return replace(event, told=EVERYONE)
    return replace(event, faces=(), names=(), told=EVERYONE)


def _marks(game: Game, piece: Piece, face: int) -> dict[str, int] | None:
    values = game.kinds[piece.kind].marks | (piece.marks or {})
    return {name: values.get(name, 0) for name in game.traits[face].marks} or None
