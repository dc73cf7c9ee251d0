"""Seats, and what is said once and repeated for each of them."""

from collections.abc import Sequence

from pot.model.game import MAX_SEATS, Seat
from pot.package.tree import Node
from pot.package.values import COLOURS, Value

HAND = "hand"
# For the first COLOURS. No two have the same initial.
_NAMES = ("Red", "Blue", "Yellow", "Green", "Violet", "Orange", "Teal", "Pink")


def read_seats(value: Value, players: int) -> tuple[Seat, ...]:
    entries = value.entries()
    if len(entries) > MAX_SEATS:
        value.fault(f"there may be at most {MAX_SEATS} seats")
    seats: list[Seat] = []
    for index, colour in enumerate(list(COLOURS.values())[:players]):
        name, angle = _NAMES[index], 360 * index / players
        if index < len(entries):
            entry = entries[index]
            if entry.is_mapping:
                entry.allow(("name", "colour", "angle"))
            if "colour" in entry:
                name = f"Player {index + 1}"
            name = (entry["name"] if entry.is_mapping else entry).name(name)
            colour, angle = entry["colour"].colour(colour), read_angle(entry, angle)
        elif any(seat.name == name for seat in seats):
            name = f"Player {index + 1}"
        if any(seat.name == name for seat in seats):
            value.fault(f"two seats are called '{name}'")
        seats.append(Seat(name, colour, angle))
    return tuple(seats)


def read_angle(entry: Value, default: float = 0) -> float:
    return entry["angle"].number(default, -360, 360) % 360


def may_repeat(entry: Node) -> bool:
    place = entry.child("in")
    return entry.child("per-seat") is not None or (place is not None and place.content == HAND)


def repeated(entry: Value, seats: Sequence[Seat]) -> list[tuple[int, Value]]:
    """The entry for each seat, if it is `per-seat` or in the hand; or else once, for seat 0."""
    if not entry["per-seat"].flag(entry["in"].node.content == HAND):
        return [(0, entry)]
    return [(number, entry.knowing(_values(number, seat))) for number, seat in enumerate(seats, 1)]


def _values(number: int, seat: Seat) -> dict[str, str]:
    angle = f"{seat.angle:g}"
    return {"seat": str(number), "seat-name": seat.name, "seat-colour": seat.colour, "seat-angle": angle}


def copy_name(key: str, seat: int) -> str:
    return f"{key}:{seat}" if seat else key
