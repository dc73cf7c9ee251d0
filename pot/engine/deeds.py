"""A move as undo remembers it, and what decides whether its player may take it back unasked."""

from collections.abc import Collection, Iterable
from functools import partial

from msgspec import Struct

from pot.model.carrying import riders, upper_face
from pot.model.game import COMMON, Game
from pot.model.requests import Deal, Draw, Request, Roll
from pot.model.sight import knowers, top_face
from pot.model.state import SPECTATOR, Changes, Piece, Pile
from pot.model.table import Table


class Deed(Struct, frozen=True, array_like=True, gc=False):
    index: int
    """Its entry's. No client is told it, since it counts hidden actions."""
    player: int
    seat: int
    time: float
    changes: Changes
    binding: bool
    """Luck or a vote decided it, so only a vote can change it."""


def by_luck(game: Game, request: Request, changes: Changes) -> bool:
    if changes.mixed or isinstance(request, Roll):
        return True
    if not isinstance(request, Draw | Deal):
        return False
    if source := game.containers.get(request.source):
        if source.supply is not None:
            return False
        if source.order == "random":
            return True
    return isinstance(request, Draw) and (request.pick == "random" or request.source in game.areas)


def may_make_secrets(game: Game, changes: Changes, binding: bool) -> bool:
    """Whether luck or a private area had a part in a move that all noticed. All can tell that much."""
    if binding or any(event.verb == "shuffle" for event in changes.events):
        return True
    return any(piece and piece.place in game.private for pair in changes.pieces for piece in pair)


def is_hidden(game: Game, seat: int, changes: Changes) -> bool:
    """Whether it all happened in the seat's own area, and the log is silent."""
    if changes.events or changes.piles or changes.notes:
        return False
    return all(piece and game.private.get(piece.place) == seat for pair in changes.pieces for piece in pair)


def stacks_in(game: Game, changes: Changes) -> set[str]:
    """The containers and piles whose pieces changed."""
    return {piece.place for pair in changes.pieces for piece in pair if piece} - game.areas.keys()


def touched(game: Game, changes: Changes) -> set[int | str]:
    """Pieces by number, containers and notes. A container counts whole, as its order may be a secret."""
    keys: set[int | str] = {piece.number for pair in changes.pieces for piece in pair if piece}
    keys |= stacks_in(game, changes)
    keys |= {pile.name for pair in changes.piles for pile in pair if pile}
    for key in (note.key for pair in changes.notes for note in pair if note):
        # The clocks run by the turn marker, and sealed choices turn up together.
        keys.add("note " + ("turn" if key == "clocks" else "ready" if key.startswith("ready:") else key))
    return keys


def is_built_on(table: Table, deed: Deed, later: Iterable[Deed]) -> bool:
    """Whether later deeds touched what this one did, or put something on a board that it moved.

    Values are not compared: a card that a shuffle left where it was would then give itself away.
    """
    since: set[int | str] = set()
    for each in later:
        if any(event.verb == "reset" for event in each.changes.events):
            return True
        since |= touched(table.game, each.changes)
    if not since:
        return False
    return not (
        since.isdisjoint(touched(table.game, deed.changes)) and since.isdisjoint(_riding(table, deed))
    )


def is_innocent(table: Table, deed: Deed, seats: Collection[int]) -> bool:
    """Whether a deed that nothing is built on showed nobody anything, and left other seats alone."""
    game, changes = table.game, deed.changes
    stacks = stacks_in(game, changes)
    if not stacks and is_hidden(game, deed.seat, changes):
        return True  # However a hand is turned or shuffled, its player knows it all.
    places = {piece.place for pair in changes.pieces for piece in pair if piece}
    if deed.binding or any(game.private.get(place, deed.seat) not in seats for place in places):
        return False
    changed = {piece.number for pair in changes.pieces for piece in pair if piece}
    tops = {name: stack[-1] for name in stacks if (stack := table.stacks.get(name))}
    old_tops = _old_tops(table, changes, stacks, changed)
    for name, top in tops.items():
        uncovered = top.number not in changed and top != old_tops.get(name) and not _all_alike(game, name)
        if uncovered and top_face(game, game.containers.get(name), top) not in (None, _back(game, top)):
            return False
    return not any(
        _reveals(game, before, before == old_tops.get(before.place), after, after == tops.get(after.place))
        for before, after in changes.pieces
        if before and after
    )


def _reveals(game: Game, before: Piece, was_top: bool, after: Piece, is_top: bool) -> bool:
    if _all_alike(game, before.place):
        return False
    knew = knowers(game, before, was_top)
    know = knowers(game, after, is_top)
    if after.place != before.place and after.place in game.private:
        know |= 1 << game.private[after.place]  # Even face down, since it can be turned up there unseen.
    if not knew & SPECTATOR and know & ~knew:
        return True
    # A face that several kinds share hides the others as a back does.
    kind = game.kinds[before.kind]
    return after.side not in (before.side, kind.back) and not (
        kind.die
        or before.side == kind.back
        or game.traits[kind.faces[before.side]].kind
        or kind.back is not None
    )


def _old_tops(table: Table, changes: Changes, stacks: set[str], changed: set[int]) -> dict[str, Piece]:
    stayed = (
        next((piece for piece in reversed(table.stacks.get(name, ())) if piece.number not in changed), None)
        for name in stacks
    )
    pieces = [piece for piece in (*stayed, *(before for before, _ in changes.pieces)) if piece]
    return {
        piece.place: piece for piece in sorted(pieces, key=lambda piece: piece.z) if piece.place in stacks
    }


def _all_alike(game: Game, place: str) -> bool:
    """Whether the package itself says what a container's pieces are."""
    container = game.containers.get(place)
    kinds = [game.traits[face].kind for face in container.accepts or ()] if container else []
    return bool(kinds) and all(kind and kind is kinds[0] for kind in kinds)


def _back(game: Game, piece: Piece) -> int | None:
    return game.kinds[piece.kind].back_face


def _riding(table: Table, deed: Deed) -> set[int | str]:
    """What now lies on the boards that the deed moved."""
    game = table.game
    face_of = partial(upper_face, game)
    found: set[int | str] = set()
    for before, after in deed.changes.pieces:
        if not (after and after.place in game.areas and game.traits[face_of(after) or 0].board):
            continue
        if before and _pose(before) == _pose(after):
            continue
        things: list[Piece | Pile] = [table.pieces[n] for n in table.loose[after.place] if n != after.number]
        things += table.piles.values() if after.place == COMMON else ()
        found |= {
            it.number if isinstance(it, Piece) else it.name for it in riders(game, after, things, face_of)
        }
    return found


def _pose(piece: Piece) -> tuple[str, float, float, float]:
    return piece.place, piece.x, piece.y, piece.angle
