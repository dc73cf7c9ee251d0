"""A writing brush: turns a few points into the outline of a stroke that swells and tapers."""

import math
from collections.abc import Sequence
from itertools import pairwise

from .svg import Point, polygon

# How hard the brush is pressed, at even steps along each kind of stroke.
PRESSURE = {
    "h": (1.0, 0.8, 0.68, 0.68, 0.8, 1.05),  # horizontal
    "v": (1.15, 0.95, 0.88, 0.88, 0.95, 1.0),  # vertical
    "n": (1.2, 1.0, 0.98, 1.0, 0.95, 0.25),  # vertical ending in a needle
    "p": (1.15, 0.95, 0.92, 0.82, 0.55, 0.12),  # sweep to the left
    "r": (0.4, 0.6, 0.85, 1.15, 1.45, 0.15),  # sweep to the right, with a foot
    "d": (0.3, 0.7, 1.0, 1.2, 1.25),  # dot
    "t": (1.15, 0.9, 0.55, 0.12),  # hook or flick
    "c": (0.9, 0.8, 0.8, 0.9, 1.0, 1.1),  # bend
    "l": (0.08, 0.7, 1.0, 0.9, 0.5, 0.04),  # leaf or feather
}
# The tip is an ellipse held at a slant, which gives strokes their oblique ends.
SLANT = complex(math.cos(math.radians(38)), math.sin(math.radians(38)))
SQUASH = 0.72


def _spline(knots: Sequence[complex], at: float) -> complex:
    """Catmull-Rom interpolation, from the first knot at 0 to the last at 1."""
    padded = [2 * knots[0] - knots[1], *knots, 2 * knots[-1] - knots[-2]]
    span = min(int(at * (len(knots) - 1)), len(knots) - 2)
    t = at * (len(knots) - 1) - span
    a, b, c, d = padded[span : span + 4]
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2


def stroke(kind: str, points: Sequence[Point], weight: float) -> str:
    """A closed path. All wind the same way, so that several can overlap in one shape."""
    upright = [complex(*point) / SLANT for point in points]
    knots = [complex(z.real, z.imag / SQUASH) for z in upright]
    steps = 10 if len(points) == 2 else 20
    spine = [_spline(knots, i / steps) for i in range(steps + 1)]
    headings = [(b - a) / abs(b - a) for a, b in pairwise(spine)]
    radii = [
        heading * _spline(PRESSURE[kind], i / steps) * weight / 2
        for i, heading in enumerate([*headings, headings[-1]])
    ]
    cap = [1j ** (i / 3) for i in (-2, -1, 0, 1, 2)]
    edge = [z - 1j * radius for z, radius in zip(spine, radii, strict=True)]
    edge += [spine[-1] + radii[-1] * turn for turn in cap]
    edge += [z + 1j * radius for z, radius in zip(spine[::-1], radii[::-1], strict=True)]
    edge += [spine[0] - radii[0] * turn for turn in cap]
    slanted = [complex(z.real, z.imag * SQUASH) * SLANT for z in edge]
    return polygon((z.real, z.imag) for z in slanted)


def parse(script: str) -> list[tuple[str, list[Point]]]:
    """Read strokes written as `h 8,47 92,42; v 50,10 50,84`."""
    found = []
    for entry in script.split(";"):
        kind, *pairs = entry.split()
        found.append((kind, [(float(x), float(y)) for x, y in (pair.split(",") for pair in pairs)]))
    return found


def paint(script: str, weight: float) -> str:
    return "".join(stroke(kind, points, weight) for kind, points in parse(script))
