"""A short cut for most of all play: one piece slides across the common area, and nothing else happens.

It gives exactly what `decide` would, and leaves every other case, and every refusal, to that.
"""

from pot.model.game import COMMON
from pot.model.grid import snap
from pot.model.requests import Move
from pot.model.state import Changes, Event, Piece
from pot.model.table import Table


def slide(table: Table, seat: int, request: Move) -> Changes | None:
    if len(request.spots) != 1 or request.facing or request.to not in (None, COMMON):
        return None
    [(handle, x, y)] = request.spots
    if (number := table.handles.get(handle)) is None:
        return None
    game, piece = table.game, table.pieces[number]
    if piece.place != COMMON or piece.locked or piece.shown or piece.sealed:
        return None
    kind, side, point = game.kinds[piece.kind], piece.side, ""
    if game.traits[face := kind.faces[side]].board:
        return None
    if request.snap and game.grids:
        x, y, point = snap(game.grids_for(COMMON, face), x, y, table.pieces.__getitem__) or (x, y, "")
    z = table.height[COMMON] + 1
    laid = Piece(number, piece.kind, COMMON, x, y, z, piece.angle, side, handle, False, 0, piece.marks)
    if side == kind.back:
        event = Event("move", seat, 1, (), "", "", point, (), 0)
    else:
        event = Event("move", seat, 1, (face,), "", "", point)
    return Changes([(piece, laid)], [], [event], 0, [])
