"""What a viewer may know, worked out from the rules alone, with none of the code that makes views."""

from collections import Counter

from pot.model import requests as r
from pot.model.game import BOX, COMMON, hand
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
    if container := table.game.containers.get(piece.place):
        if container.name == BOX or table.stacks[piece.place][-1].number != piece.number:
            return None
        if container.order == "random" or (container.facing == "down" and kind.back is None):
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
    assert {handle: piece.face for handle, piece in view.pieces.items()} == expected
    for piece in view.pieces.values():
        assert set(piece.details.marks or ()) == set(game.faces[piece.face].marks)
    containers = {name for name in game.containers if sees(table, name, seat)}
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


def check_reveals(before: Table, after: Table, seat: int, actor: int, request: r.Request) -> None:
    """A seat comes to know a piece only in the ways that the rules declare."""
    if isinstance(request, r.Reset):
        return
    named = set(handles_in(request))
    for number in knowledge(after, seat)[0] - knowledge(before, seat)[0]:
        old, new = before.pieces.get(number), after.pieces[number]
        uncovered = new.place in after.stacks and not new.shown >> seat & 1
        match request:
            case r.NextFace() | r.SetFace() | r.Roll():
                assert old.handle in named
            case r.Move() | r.Put():
                assert old.handle in named or uncovered
            case r.Draw() | r.Deal():
                assert old is None or old.place != new.place or uncovered
            case r.Shuffle():
                assert uncovered and new.place == request.what
            case r.Search():
                assert seat == actor and new.place == request.container
                container = after.game.containers[new.place]
                assert container.look == "all" or (container.look, container.owner) == ("owner", seat)
            case _:
                raise AssertionError(f"{request} revealed a piece")


def handles_in(request) -> list[int]:
    match request:
        case r.Move():
            return [handle for handle, _, _ in request.spots]
        case r.Mark():
            return [request.piece]
        case r.Shuffle():
            return [] if isinstance(request.what, str) else request.what
    return list(getattr(request, "pieces", ()))
