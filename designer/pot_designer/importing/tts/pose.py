"""An object in three dimensions, as seen from above."""

from math import cos, dist, radians, sin

from pot.model.geometry import turned
from pot_designer.importing.tabletop.looks import Entry, point
from pot_designer.importing.tabletop.loose import Loose

UNIT = 28.6
"""Millimetres to one of the simulator's units, which makes its cards the size of ours."""
_THICK = 0.2
"""Units from a flat thing's origin to where it touches a zone."""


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


def is_over(thing: Loose, zone: Loose) -> bool:
    (x, y), centre, (width, depth) = position(thing["Transform"]), placed(zone), scale(zone)
    x, y = turned(x - centre["at"][0], y - centre["at"][1], -centre["angle"])
    return abs(x) < width * UNIT / 2 and abs(y) < depth * UNIT / 2


def is_level(thing: Loose, zone: Loose) -> bool:
    """A zone that hides machinery beneath the table hides nothing on it."""
    box = zone["Transform"]
    return (
        abs(thing["Transform"]["posY"].number() - box["posY"].number()) < box["scaleY"].number(1) / 2 + _THICK
    )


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
