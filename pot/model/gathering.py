"""Bringing pieces back to a container. It goes by backs, so what it leaves behind tells no front."""

from operator import attrgetter

from msgspec.structs import replace

from pot.model import requests
from pot.model.draft import Draft, Refuse
from pot.model.game import BOX, COMMON, Container
from pot.model.piling import inherit
from pot.model.places import allow_mixing
from pot.model.sight import summary
from pot.model.state import Event, Piece


def gather(draft: Draft, request: requests.Gather) -> None:
    game = draft.game
    into = draft.container(request.into)
    if into.supply is not None or into.name == BOX or into.name in game.private:
        raise Refuse(f"Nothing can be gathered into {into.label}.")
    allow_mixing(draft, into, "gather into")
    starting = {start.kind for start in game.starts if start.place == into.name}
    faces, spared = _faces(draft, into, starting), _spared(draft, into, home=bool(starting))
    found = [
        piece
        for piece in draft.table.pieces.values()
        if piece.place == into.name or (piece.place not in spared and _comes(draft, piece, faces))
    ]
    if not found:
        raise Refuse(f"No pieces belong in {into.label}.")
    for place in {piece.place for piece in found}:
        inherit(draft, into.name, place)
    laid = []
    # Sorted, so that the same luck gives the same order however the table was loaded.
    for piece in sorted(found, key=attrgetter("number")):
        if piece.place not in game.areas:
            draft.stack(piece.place).remove(piece)
        side = game.kinds[piece.kind].side_facing(into.facing or "down", piece.side)
        laid.append(replace(piece, side=side, locked=False))
    draft.restack(into.name, draft.chance.shuffled(laid))
    draft.mix(COMMON)
    draft.events.append(Event("gather", draft.seat, len(found), target=into.name))


def _faces(draft: Draft, into: Container, starting: set[int]) -> set[int]:
    """The faces of the kinds that start in a container; else those that it accepts; else its top's."""
    kinds = draft.game.kinds
    if starting:
        return {face for kind in starting for face in kinds[kind].faces}
    if into.accepts is not None:
        return set(into.accepts)
    top = summary(draft.table, into.name).top
    return {face for kind in kinds if top in kind.faces for face in kind.faces}


def _spared(draft: Draft, into: Container, home: bool) -> set[str]:
    """The places that keep their pieces. A private area is all one, as its arrangement is a secret."""
    game = draft.game
    spared = {BOX} | {place for place, seat in game.private.items() if into.owner not in (0, seat)}
    for name, each in game.containers.items():
        # Only going back to where they started takes pieces from a container that is another's to draw from.
        barred = each.draw == "nobody" or (each.draw == "owner" and each.owner != draft.seat and not home)
        rival = into.owner and each.owner not in (0, into.owner)
        if name not in game.private and (barred or rival):
            spared.add(name)
    return spared


def _comes(draft: Draft, piece: Piece, faces: set[int]) -> bool:
    """A lock holds only on the table: in a hand it is a secret, and would be a way to keep a card."""
    game = draft.game
    if piece.sealed or piece.number in game.anchors or (piece.locked and piece.place == COMMON):
        return False
    if (back := game.kinds[piece.kind].back_face) is not None:
        return back in faces
    # With no back to go by, taking it from a hand or a bag would tell what it is.
    pile = draft.table.piles.get(piece.place)
    return (not pile.closed if pile else piece.place == COMMON) and draft.face(piece) in faces
