"""What a request will do to the place and angle of pieces, so that a player need not wait to see it."""

from collections.abc import Callable
from typing import NamedTuple

from pot.model import requests
from pot.model.carrying import riders
from pot.model.game import COMMON
from pot.model.geometry import from_board, to_board
from pot.model.view import Appearance, View

# Above any z that a table has, until the server says which it is.
_ON_TOP = 1e13


class Pose(NamedTuple):
    place: str
    x: float
    y: float
    z: float
    angle: float


def predict(
    view: View, seat: int, request: requests.Request, shown: Callable[[int], Appearance], order: int
) -> dict[int, Pose]:
    """The new poses by handle. `shown` gives a piece as it is with earlier predictions, of lower `order`."""
    game = view.game
    top = _ON_TOP + order * 1e5
    poses: dict[int, Pose] = {}
    match request:
        case requests.Move():
            spots = [(shown(handle), x, y) for handle, x, y in request.spots if handle in view.pieces]
            for piece, x, y in sorted(spots, key=lambda spot: spot[0].z):
                area, angle = request.to or piece.place, piece.angle
                if area != piece.place:
                    angle = (
                        game.seats[seat - 1].angle if area == COMMON and game.traits[piece.face].card else 0
                    )
                x, y, _ = (request.snap and view.snap(area, piece.face, x, y)) or (x, y, "")
                poses[piece.handle] = Pose(area, x, y, top + len(poses), angle)
        case requests.Rotate():
            for piece in (shown(handle) for handle in request.pieces if handle in view.pieces):
                poses[piece.handle] = Pose(
                    piece.place, piece.x, piece.y, piece.z, (piece.angle + request.by) % 360
                )
        case requests.Put():
            poses = {
                handle: Pose(request.into, 0, 0, top, 0) for handle in request.pieces if handle in view.pieces
            }
    for handle, pose in list(poses.items()):
        board = shown(handle)
        if game.traits[board.face].board and pose.place == board.place:
            others = [
                each for each in map(shown, view.pieces) if each.place == pose.place and each.handle != handle
            ]
            for rider in sorted(
                riders(game, board, others, lambda piece: piece.face), key=lambda piece: piece.z
            ):
                x, y = from_board(pose, *to_board(board, rider.x, rider.y))
                poses[rider.handle] = Pose(
                    pose.place, x, y, top + len(poses), rider.angle + pose.angle - board.angle
                )
    return poses
