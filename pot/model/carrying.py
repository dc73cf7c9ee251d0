"""What rides on a board. The server and the clients' drags use this same code."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from pot.model.game import COMMON, Game
from pot.model.geometry import Posed, on_board, to_board
from pot.model.state import Piece, Pile


class Lying(Posed, Protocol):
    @property
    def z(self) -> float: ...


T = TypeVar("T", bound=Lying)


def upper_face(game: Game, thing: Piece | Pile) -> int | None:
    return game.kinds[thing.kind].faces[thing.side] if isinstance(thing, Piece) else None


def turn_to_go(game: Game, face: int, place: str, z: float, area: str) -> tuple[int, float]:
    """Sorts pieces that go to an area together.

    Boards go first, so that they carry the rest. Newcomers go as named, since their z is a secret.
    """
    if place not in (area, COMMON):
        return 2, 0
    return 0 if game.traits[face].board else 1, z


def carried(rider: Posed, before: Posed, after: Posed) -> tuple[float, float, float]:
    """Its x, y and angle, once its board has gone from one pose to the other."""
    x, y = on_board(after, *to_board(before, rider.x, rider.y))
    return x, y, (rider.angle + after.angle - before.angle) % 360


def riders(game: Game, board: T, others: Iterable[T], face_of: Callable[[T], int | None]) -> list[T]:
    """The others whose centres lie on the board, or on a board that it carries. A pile has no face."""

    def is_board(thing: T) -> bool:
        return (face := face_of(thing)) is not None and game.traits[face].board

    found: list[T] = []
    carriers, rest = [board], [other for other in others if other is not board]
    while carriers:
        carrier = carriers.pop()
        face = game.faces[face_of(carrier) or 0]
        left = []
        for other in rest:
            if not face.covers(*to_board(carrier, other.x, other.y)) or (
                is_board(other) and other.z < carrier.z
            ):
                left.append(other)
                continue
            found.append(other)
            if is_board(other):
                carriers.append(other)
        rest = left
    return found
