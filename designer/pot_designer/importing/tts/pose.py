"""An object in three dimensions, as seen from above."""

from math import cos, dist, radians, sin

from pot_designer.importing.tabletop.looks import Entry, point
from pot_designer.importing.tabletop.loose import Loose

UNIT = 28.6
"""Millimetres to one of the simulator's units, which makes its cards the size of ours."""


def position(vector: Loose, x: str = "posX", z: str = "posZ") -> list[float]:
    return point(vector[x].number() * UNIT, -vector[z].number() * UNIT)


def placed(thing: Loose) -> Entry:
    # Its pictures are upright after half a turn.
    transform = thing["Transform"]
    return {"at": position(transform), "angle": round(transform["rotY"].number(180) - 180) % 360}


def scale(thing: Loose) -> tuple[float, float]:
    return abs(thing["Transform"]["scaleX"].number(1)), abs(thing["Transform"]["scaleZ"].number(1))


def snap_points(thing: Loose) -> list[list[float]]:
    """From the centre of the upright piece."""
    across, down = scale(thing)
    found = [position(each["Position"], "x", "z") for each in thing["AttachedSnapPoints"].entries()]
    return [point(-x * across, -y * down) for x, y in found]


def is_flipped(thing: Loose) -> bool:
    return _up(thing["Transform"], "rotX", "rotZ")[1] < 0


def rolled(die: Loose) -> int:
    """The number, from 1, of the listed rotation that is nearest to the die's own."""
    up = _up(die["Transform"], "rotX", "rotZ")
    gaps = [dist(up, _up(each["Rotation"], "x", "z")) for each in die["RotationValues"].entries()]
    return gaps.index(min(gaps)) + 1 if gaps else 1


def _up(rotation: Loose, x: str, z: str) -> tuple[float, float, float]:
    """Which of the object's own directions points at the sky."""
    pitch, roll = radians(rotation[x].number()), radians(rotation[z].number())
    return cos(pitch) * sin(roll), cos(pitch) * cos(roll), -sin(pitch)
