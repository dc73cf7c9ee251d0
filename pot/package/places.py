"""The names of places, and where on them grids and containers stand."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pot.model.game import BOX, COMMON, Seat, hand
from pot.model.geometry import Point, turned
from pot.package.kinds import Kinds, Lot
from pot.package.seats import HAND, copy_name
from pot.package.values import Value


def resolve(value: Value, names: Collection[str], seat: int, what: str) -> str | None:
    """The name that a value means: this seat's own copy if there is one. Reports one that is unknown."""
    if not (name := value.name()):
        return None
    for each in (copy_name(name, seat), name):
        if each in names:
            return each
    if copy_name(name, 1) in names:
        value.fault(f"each seat has a '{name}': name one, as in '{name}:1', or add 'per-seat: true'")
    else:
        value.fault(
            f"there is no {what} '{name}'", name, dict.fromkeys(each.partition(":")[0] for each in names)
        )
    return None


def check_key(key: str, entry: Value) -> None:
    if key in (COMMON, BOX, HAND) or ":" in key or "/" in key:
        entry.fault(f"'{key}' cannot be a key: it may not be table, box or hand, or contain ':' or '/'")


def rounded(x: float, y: float) -> Point:
    """To a micrometre, so that a turned position is the same on every machine. Adding 0 clears -0."""
    return round(x, 3) + 0.0, round(y, 3) + 0.0


@dataclass(frozen=True, slots=True)
class Site:
    area: str
    board: Lot | None
    turn: float
    """The seat's angle, for what is repeated round the table or round a common board."""

    def point(self, x: float, y: float) -> Point:
        return rounded(*turned(x, y, self.turn))


class Sites:
    def __init__(self, seats: Sequence[Seat], kinds: Kinds) -> None:
        self.seats = seats
        self.areas = (COMMON, *(hand(seat) for seat in range(1, len(seats) + 1)))
        self._boards = {lot.name: lot for lots in kinds.boards.values() for lot in lots}

    def turn(self, area: str, seat: int) -> float:
        return self.seats[seat - 1].angle if seat and area == COMMON else 0

    def of(self, entry: Value, seat: int) -> Site:
        """Where a grid or a container is: `in` an area, or `on` a board."""
        if entry.one_of("on", "in") != "on":
            area = resolve(entry["in"], self.areas, seat, "area") or COMMON
            return Site(area, None, self.turn(area, seat))
        if not (name := resolve(entry["on"], self._boards, seat, "piece with 'board: true' called")):
            return Site(COMMON, None, 0)
        board = self._boards[name]
        place = board.entry["in"].name(COMMON)
        area = next((each for each in (copy_name(place, board.seat), place) if each in self.areas), COMMON)
        return Site(area, board, 0 if board.seat else self.turn(area, seat))
