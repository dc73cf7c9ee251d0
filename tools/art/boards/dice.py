"""Pipped dice, blank polyhedra for the game to number, and a tray."""

import math
from collections.abc import Sequence

from .materials import felt, frame
from .svg import (
    Pictures,
    Point,
    box,
    circle,
    linear,
    outline,
    picture,
    place,
    polar,
    polygon,
    radial,
    shade,
    shape,
)

Facet = Sequence[Point]
CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
PIPS = {
    1: [(0, 0)],
    2: CORNERS[2:],
    3: [*CORNERS[2:], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}


def cube(number: int, *emblem: str) -> str:
    """A side of a die, with an emblem in place of its pips if one is given."""
    ink, radius = ("#c01f22", 25) if number == 1 else ("#1a1a1e", 16.5)
    hollow = radial((0, shade(ink, 0.25)), (0.6, ink), (1, shade(ink, -0.5)), at=(0.64, 0.68), reach=0.7)
    pip = circle(1, 1.5, radius + 1, "#ffffff") + circle(0, 0, radius, hollow)
    return picture(
        18,
        18,
        box(0, 0, 178, 178, linear((0, "#fffdf6"), (1, "#bfb498")), rx=30, stroke="#857b64", stroke_width=2),
        box(-1, -1, 160, 160, linear((0, "#fffffc"), (1, "#eee6d2")), rx=34),
        *(emblem or (place(x * 44, y * 44, pip) for x, y in PIPS[number])),
    )


def _regular(count: int, radius: float, start: float = 0) -> list[Point]:
    return [polar(radius, start + 360 * i / count) for i in range(count)]


def _d4() -> list[Facet]:
    # A true tetrahedron shows an edge or a point where the number goes, so this one has a flat top.
    outer: list[Point] = [(0, -107), (107, 80), (-107, 80)]
    inner: list[Point] = [(0, -78), (73, 52), (-73, 52)]
    return [inner, *([inner[i - 1], inner[i], outer[i], outer[i - 1]] for i in range(3))]


def _d8() -> list[Facet]:
    rim = _regular(6, 107)
    return [rim[::2], *([rim[i - 1], rim[i], rim[(i + 1) % 6]] for i in (1, 3, 5))]


def _d10() -> list[Facet]:
    right: list[Facet] = [
        [(0, -107), (104, -26), (106, 36), (80, 30)],
        [(0, 72), (80, 30), (106, 36), (0, 107)],
    ]
    left = [[(-x, y) for x, y in facet] for facet in right]
    return [[(0, -107), (80, 30), (0, 72), (-80, 30)], *right, *left]


def _d12() -> list[Facet]:
    top, rim = _regular(5, 73), _regular(10, 107)
    return [top, *([top[i - 1], rim[2 * i - 2], rim[2 * i - 1], rim[2 * i], top[i]] for i in range(5))]


def _d20() -> list[Facet]:
    # The top is larger than in a true projection, to hold two digits.
    top, rim = _regular(3, 86), _regular(6, 107)
    facets: list[Facet] = [top]
    for i in range(3):
        facets.append([top[i - 1], rim[2 * i - 1], top[i]])
        facets += [[top[i], rim[2 * i], rim[2 * i + side]] for side in (-1, 1)]
    return facets


def _solid(facets: Sequence[Facet], colour: str) -> str:
    """The first facet faces up; the rest are lit by how far they lean towards the lamp."""
    tones = [0.0]
    for facet in facets[1:]:
        x, y = (sum(axis) for axis in zip(*facet, strict=True))
        tones.append(-0.14 - 0.34 * (0.6 * x + 0.8 * y) / math.hypot(x, y))
    rim = [shape(polygon(facet), "none", stroke=shade(colour, -0.6), stroke_width=6) for facet in facets]
    faces = [
        shape(
            polygon(facet),
            linear((0, shade(colour, tone + 0.09)), (1, shade(colour, tone - 0.1))),
            stroke=shade(colour, tone + 0.3),
            stroke_width=1.8,
        )
        for facet, tone in zip(facets, tones, strict=True)
    ]
    return picture(22, 22, *rim, *reversed(faces))


def pictures() -> Pictures:
    for number in PIPS:
        yield f"d6-{number}", cube(number)
    yield "d4", _solid(_d4(), "#c45a10")
    yield "d8", _solid(_d8(), "#12854f")
    yield "d10", _solid(_d10(), "#1c5cb8")
    yield "d12", _solid(_d12(), "#7133ab")
    yield "d20", _solid(_d20(), "#b81c30")
    stitches = outline(2180, 1380, "#c9a24a", 5, rx=30, stroke_dasharray="26 16", stroke_opacity=0.55)
    yield "tray", picture(260, 180, frame(2600, 1800, 130, "#7a4724"), felt(2340, 1540, "#1f2f4d"), stitches)
