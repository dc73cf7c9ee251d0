"""What a viewer may know, worked out from the rules alone, with none of the code that makes views."""

from collections import Counter

from pot.model import requests as r
from pot.model.game import BOX, COMMON, hand
from pot.model.notes import Ready
from pot.model.state import Piece
from pot.model.table import Table


def owner(table: Table, place: str) -> int:
    """The only seat that sees a place, or 0."""
    game = table.game
    area = game.areas.get(game.containers[place].area if place in game.containers else place)
    return area.seat if area else 0


def sees(table: Table, place: str, seat: int) -> bool:
    return owner(table, place) in (0, seat)


def showing(table: Table, piece: Piece, seat: int) -> int | None:
    """The face of a piece that a seat sees, or a spectator if that is 0."""
    kind = table.game.kinds[piece.kind]
    if seat and piece.shown >> seat & 1:
        return kind.faces[0 if piece.side == kind.back else piece.side]
    return outer(table, piece) if sees(table, piece.place, seat) else None


def outer(table: Table, piece: Piece) -> int | None:
    """The face that shows to those who see the piece's place."""
    kind = table.game.kinds[piece.kind]
    if piece.place == BOX or table.stacks.get(piece.place, [piece])[-1].number != piece.number:
        return None
    container = table.game.containers.get(piece.place)
    if container and (container.order == "random" or (container.facing == "down" and kind.back is None)):
        return kind.back_face
    return kind.faces[piece.side]


def knowledge(table: Table, seat: int) -> tuple[set[int], set[int]]:
    """The numbers of the pieces that the seat can tell, and of those whose back alone it knows."""
    # Where nothing shows on a container, that tells that its top piece has no back.
    tops = {stack[-1].number for name, stack in table.stacks.items() if name != BOX}
    told, backs = set(table.game.anchors), tops
    for piece in table.pieces.values():
        face = showing(table, piece, seat)
        if face not in (None, table.game.kinds[piece.kind].back_face):
            told.add(piece.number)
        elif face is not None or owner(table, piece.place):
            backs.add(piece.number)
    return told, backs


def check_view(table: Table, seat: int, view) -> None:
    """A client's view holds just the pieces, faces, marks and counts that the rules give it."""
    game = table.game
    expected = {
        piece.handle: showing(table, piece, seat)
        for piece in table.pieces.values()
        if (piece.place in game.areas and sees(table, piece.place, seat))
        or (seat and piece.shown >> seat & 1)
    }
    known = {
        handle: piece.face if piece.details.front is None else piece.details.front
        for handle, piece in view.pieces.items()
    }
    assert known == expected
    assert (view.piles, view.notes) == (table.piles, table.notes)
    for piece in view.pieces.values():
        assert set(piece.details.marks or ()) == set(game.faces[piece.face].marks)
    containers = {name for name in game.containers if sees(table, name, seat)} | set(table.piles)
    assert set(view.summaries) == containers | set(game.areas) - {COMMON}
    for name, stack in table.stacks.items():
        if name in containers:
            assert (view.summaries[name].count, view.summaries[name].top) == (
                len(stack),
                outer(table, stack[-1]),
            )
    for each in range(1, len(game.seats) + 1):
        held = Counter(
            game.kinds[p.kind].back_face for p in table.pieces.values() if owner(table, p.place) == each
        )
        assert view.summaries[hand(each)].count == held.total()
        assert dict(view.summaries[hand(each)].backs) == {
            back: n for back, n in held.items() if back is not None
        }


def check_reveals(before: Table, after: Table, seat: int, actor: int, request: r.Request, players=()) -> None:
    """A seat comes to know a piece only in the ways that the rules declare. `players` are the taken seats."""
    if isinstance(request, r.Reset):
        return
    named = set(handles_in(request))
    for number in knowledge(after, seat)[0] - knowledge(before, seat)[0]:
        old, new = before.pieces.get(number), after.pieces[number]
        # The last piece of a pile is uncovered too, and lies loose.
        last = old is not None and old.place in before.piles and old.place not in after.piles
        uncovered = (new.place in after.stacks or last) and not new.shown >> seat & 1
        match request:
            case r.NextFace() | r.SetFace() | r.Roll():
                assert old.handle in named
            case r.Move() | r.Put() | r.Group():
                assert old.handle in named or uncovered
            case r.Draw() | r.Deal():
                assert old is None or old.place != new.place or uncovered or old.handle in named
            case r.Shuffle():
                assert uncovered and new.place == request.what
            case r.Search():
                assert seat == actor and new.place == request.container and _may_look(before, new.place, seat)
            case r.MovePile() | r.Pour():
                assert old.place == request.source and new.place != old.place and not new.shown
                assert _may_draw(before, old.place, actor)
            case r.Cut():
                assert uncovered and new.place == request.container
            case r.TurnOver():
                assert uncovered and new.place == request.container and _may_look(before, old.place, actor)
            case r.Spread():
                assert (old.place, new.place, new.side) == (request.container, COMMON, old.side)
                assert _may_draw(before, old.place, actor)
            case r.Gather():
                assert uncovered
            case r.Peek():
                assert seat == actor and old.handle in named and old.place == COMMON and not old.sealed
            case r.Show():
                assert seat in request.seats and old.handle in named and old.place == hand(actor)
            case r.Seal():
                assert old.sealed or (old.handle in named and old.place == hand(actor))
                waited_for = [each for each in players if Ready(each).key not in before.notes]
                assert waited_for in ([], [actor]) or (seat == actor and not old.sealed)
            case _:
                raise AssertionError(f"{request} revealed a piece")


def _may_look(table: Table, place: str, seat: int) -> bool:
    if place in table.piles:
        return not table.piles[place].closed
    container = table.game.containers[place]
    return container.look == "all" or (container.look, container.owner) == ("owner", seat)


def _may_draw(table: Table, place: str, seat: int) -> bool:
    container = table.game.containers.get(place)
    return not container or container.draw == "all" or (container.draw, container.owner) == ("owner", seat)


def handles_in(request) -> list[int]:
    match request:
        case r.Move():
            return [handle for handle, _, _ in request.spots]
        case r.Draw() if request.source.startswith("pile:"):
            return [int(request.source.removeprefix("pile:"))]
        case r.Mark():
            return [request.piece]
        case r.Shuffle():
            return [] if isinstance(request.what, str) else request.what
    return list(getattr(request, "pieces", ()))
