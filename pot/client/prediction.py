"""What a request will do to the place and angle of pieces, so that a player need not wait to see it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pot.client.playing import pieces_by_spot
from pot.engine.referee import stage_of
from pot.engine.refereeing import Act
from pot.model import requests
from pot.model.carrying import carried, riders, turn_to_go
from pot.model.game import COMMON, hand
from pot.model.grid import snap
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
    guess = _Guess(view, shown, _ON_TOP + order * 1e5)
    match request:
        case requests.Move():
            guess.move(seat, request)
        case requests.Rotate():
            for piece in sorted(guess.find(request.pieces), key=lambda piece: piece.z):
                guess.set(
                    piece, Pose(piece.place, piece.x, piece.y, piece.z, (piece.angle + request.by) % 360)
                )
        case requests.Put():
            for piece in guess.find(request.pieces):
                guess.set(piece, Pose(request.into, 0, 0, guess.top(), 0))
        case Act(gesture=gesture) if point := stage_of(view.game).points.get(gesture.target):
            top = pieces_by_spot(view).get(gesture.source)
            for piece in [top] if top else guess.find(request.pieces):
                guess.set(piece, Pose(point.area, point.x, point.y, guess.top(), piece.angle))
    return guess.poses


class _Guess:
    """It takes the server's steps in the server's order, from what the viewer can see."""

    def __init__(self, view: View, shown: Callable[[int], Appearance], floor: float) -> None:
        self.poses: dict[int, Pose] = {}
        self._view = view
        self._shown = shown
        self._floor = floor

    def find(self, handles: Iterable[int]) -> list[Appearance]:
        return [self._shown(handle) for handle in handles if handle in self._view.pieces]

    def top(self) -> float:
        return self._floor + len(self.poses)

    def move(self, seat: int, request: requests.Move) -> None:
        game = self._view.game
        spots = {handle: (x, y) for handle, x, y in request.spots}

        def area_for(piece: Appearance) -> str:
            return request.to or (piece.place if piece.place in game.areas else hand(seat))

        def rank(piece: Appearance) -> tuple[int, float]:
            return turn_to_go(game, piece.face, piece.place, piece.z, area_for(piece))

        for piece in sorted(self.find(spots), key=rank):
            area, angle = area_for(piece), piece.angle
            if area != piece.place:
                angle = game.angle_from(seat, piece.face) if area == COMMON else 0
            x, y = spots[piece.handle]
            if request.snap and (point := snap(game.grids_for(area, piece.face), x, y, self._board)):
                x, y, _ = point
            self.set(piece, Pose(area, x, y, self.top(), angle))

    def set(self, piece: Appearance, pose: Pose) -> None:
        """Pose a piece, unless it has ridden along on a board. A board takes its riders."""
        if piece.handle in self.poses:
            return
        self.poses[piece.handle] = pose
        game = self._view.game
        if game.traits[piece.face].board and pose.place == piece.place:
            unmoved = self.find(handle for handle in self._view.pieces if handle not in self.poses)
            beside = [each for each in unmoved if each.place == pose.place]
            for rider in sorted(riders(game, piece, beside, lambda each: each.face), key=lambda each: each.z):
                x, y, angle = carried(rider, piece, pose)
                self.poses[rider.handle] = Pose(pose.place, x, y, self.top(), angle)

    def _board(self, number: int) -> Pose | Appearance:
        board = self._view.boards[number]
        if board.handle not in self._view.pieces:
            return board
        return self.poses.get(board.handle) or self._shown(board.handle)
