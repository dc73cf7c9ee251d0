"""Positions on an area: millimetres from its centre, x to the right, y down, angles clockwise."""

from math import cos, radians, sin
from typing import Protocol

MAX_LENGTH = 100_000.0
"""No coordinate is further than this from an area's centre."""

Point = tuple[float, float]


class Posed(Protocol):
    """Anything that lies somewhere, at some angle."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def angle(self) -> float: ...


def bounded(length: float) -> float:
    return max(-MAX_LENGTH, min(MAX_LENGTH, round(length, 3)))


def turned(x: float, y: float, angle: float) -> Point:
    """The point, turned about the origin."""
    if not angle:
        return x, y
    c, s = cos(radians(angle)), sin(radians(angle))
    return x * c - y * s, x * s + y * c


def from_board(board: Posed, x: float, y: float) -> Point:
    """Where a point of the board lies on the board's area."""
    x, y = turned(x, y, board.angle)
    return round(board.x + x, 3), round(board.y + y, 3)


def on_board(board: Posed, x: float, y: float) -> Point:
    """As `from_board`, for a piece to lie at. A board at the limit of its area reaches beyond it."""
    x, y = from_board(board, x, y)
    return (x, y) if abs(x) <= MAX_LENGTH >= abs(y) else (bounded(x), bounded(y))


def to_board(board: Posed, x: float, y: float) -> Point:
    """Where a point of the area lies on the board."""
    return turned(x - board.x, y - board.y, -board.angle)
