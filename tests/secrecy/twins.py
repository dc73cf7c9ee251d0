"""Makes a second table that differs from the first in all that one viewer cannot know."""

from collections import defaultdict
from random import Random

from msgspec.structs import replace

from pot.engine.journal import Snapshot
from pot.engine.pressing import Press
from pot.model import requests as r
from pot.model.game import COMMON, hand
from pot.model.state import Piece
from pot.model.table import Table
from tests.secrecy.oracle import handles_in, knowledge, owner, sees, showing


def twin(
    snapshot: Snapshot, before: Table, after: Table, seat: int, actor: int, message, rng: Random
) -> Snapshot:
    """`after` is the first table once the message is dealt with: what that reveals stays as it is."""
    game = before.game
    (told, backs), (told_after, backs_after) = knowledge(before, seat), knowledge(after, seat)
    named = {before.handles[handle] for handle in handles_in(message) if handle in before.handles}
    touched = named | {n for n, piece in before.pieces.items() if after.pieces.get(n) != piece}
    fixed = told | told_after | (before.pieces.keys() - after.pieces.keys())
    backs |= backs_after | named
    if isinstance(message, r.Reset):
        # It puts pieces back by their numbers, so all else about the old table must leave no trace.
        fixed, touched = told, set()
    elif isinstance(message, r.Roll | r.SetFace) and all(_free(before, number, actor) for number in named):
        # Asking for a side is a reveal, even where that side happens to be the back.
        fixed |= set() if getattr(message, "side", 0) == "down" else named

    if isinstance(message, Press):
        backs = set(before.pieces)  # A button goes by backs, as gathering does.
    apart: set[int] = set()
    if isinstance(message, r.Gather):
        # It tells how many of each back lay in each place, and what lay in a pile with no back.
        backs = set(before.pieces)
        fixed |= {
            n for n, piece in before.pieces.items() if piece.place in before.piles and not _back(before, n)
        }
        gathered = {piece.number for piece in after.stacks.get(message.into, ())}
        if gathered & told_after or len({_back(before, number) for number in gathered}) > 1:
            # What luck brings to the top is the same only if the same pieces are shuffled.
            apart = gathered

    alike = defaultdict(list)
    for piece in before.pieces.values():
        if piece.number not in fixed:
            kind = game.kinds[piece.kind]
            alike[kind.back_face if piece.number in backs else "any", piece.number in apart].append(piece)
    pieces = dict(before.pieces)
    for group in alike.values():
        for spot, piece in zip(group, rng.sample(group, len(group)), strict=True):
            pieces[spot.number] = _disguised(before, spot, piece, rng)

    heights = dict(snapshot.height)
    for other in set(range(1, len(game.seats) + 1)) - {seat}:
        # A draw at random from a hand is the same draw only if the hand is in the same order.
        if not (isinstance(message, r.Draw) and message.source == hand(actor) == hand(other)):
            heights[hand(other)] += rng.randrange(50)
            _rearrange(before, pieces, other, seat, touched, rng)
    log = [
        event if event.told & (1 | 1 << seat) else replace(event, faces=(rng.randrange(len(game.faces)),))
        for event in snapshot.log
    ]
    return replace(snapshot, pieces=rng.sample(list(pieces.values()), len(pieces)), height=heights, log=log)


def _back(table: Table, number: int) -> tuple[int, ...]:
    back = table.game.kinds[table.pieces[number].kind].back_face
    return () if back is None else (back,)


def _free(table: Table, number: int, seat: int) -> bool:
    piece = table.pieces[number]
    return piece.place in (COMMON, hand(seat)) and not piece.locked


def _disguised(table: Table, spot: Piece, piece: Piece, rng: Random) -> Piece:
    """One piece lying as another did."""
    kind = table.game.kinds[piece.kind]
    ups = [side for side in range(len(kind.faces)) if side != kind.back]
    hidden = spot.side == table.game.kinds[spot.kind].back and kind.back is not None
    side = kind.back if hidden or not ups else rng.choice(ups)
    marks = {name: rng.randrange(9) for name in kind.marks} or None
    return replace(spot, number=piece.number, kind=piece.kind, side=side, marks=marks)


def _rearrange(
    table: Table, pieces: dict[int, Piece], seat: int, viewer: int, touched: set[int], rng: Random
) -> None:
    """Move things about in another seat's area, and between it and the containers there."""
    for number, piece in pieces.items():
        if owner(table, piece.place) != seat or (piece.place != hand(seat) and touched):
            continue
        x, y, z, angle = (float(rng.randrange(-300, 300)) for _ in range(4))
        kept = number in touched or piece.shown >> viewer & 1
        handle = piece.handle if kept else rng.randrange(2**31, 2**32)
        # The log tells all of how many pieces a seat stops showing.
        shown = piece.shown if piece.place == hand(seat) else 0
        locked = piece.locked if kept else rng.random() < 0.2 and not touched
        pose = {"x": x, "y": y, "z": z, "angle": angle}
        pieces[number] = replace(piece, place=hand(seat), handle=handle, shown=shown, locked=locked, **pose)


def is_private(before: Table, after: Table, seat: int, request: r.Request) -> bool:
    """Whether a request only rearranged areas that the seat cannot see. Some are logged even so."""
    changed = [
        piece
        for number in before.pieces.keys() | after.pieces.keys()
        if (pair := (before.pieces.get(number), after.pieces.get(number)))[0] != pair[1]
        for piece in pair
    ]
    owners = {owner(before, piece.place if piece else COMMON) for piece in changed}
    named = [
        before.pieces[before.handles[handle]] for handle in handles_in(request) if handle in before.handles
    ]
    return (
        len(owners) == 1
        and not isinstance(request, r.Roll | r.Search | r.Deal | r.Reset | r.Show)
        and _shown(before, seat) == _shown(after, seat)
        and not any(sees(before, piece.place if piece else COMMON, seat) for piece in changed + named)
    )


def _shown(table: Table, seat: int) -> dict:
    """What the seat is being shown."""
    return {
        piece.handle: (showing(table, piece, seat), piece.marks)
        for piece in table.pieces.values()
        if piece.shown >> seat & 1
    }
