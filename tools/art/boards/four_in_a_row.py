"""A lacquered rack on a wooden stand, and discs that differ in their relief as well as their colour."""

from itertools import product

from .grids import spaced
from .materials import bevel, felt, frame, gleam, grain, relief, rounded_edge, slab
from .svg import (
    Pictures,
    around,
    box,
    circle,
    line,
    linear,
    picture,
    place,
    polar,
    polygon,
    radial,
    ring,
    shade,
    shape,
    text,
)

PITCH = 460
LACQUER, BEECH, BRASS = "#1f5fb4", "#d9a564", "#e6c374"
RED, YELLOW = "#d22f2a", "#f6c21c"


def _hole() -> str:
    depth = radial((0, "#15233a"), (0.7, "#101b2e"), (1, "#04080f"), at=(0.58, 0.6), reach=0.62)
    return (
        circle(0, 0, 218, shade(LACQUER, 0.08))
        + rounded_edge(218, 10, 0.7)
        + rounded_edge(204, 14, 1, sunken=True)
        + circle(0, 0, 190, depth)
    )


def _rack() -> str:
    paint = linear((0, shade(LACQUER, 0.16)), (0.45, LACQUER), (1, shade(LACQUER, -0.28)))
    parts = [box(0, -70, 3440, 3200, paint, rx=50), box(0, -1560, 3440, 220, "#0b2550", fill_opacity=0.55)]
    parts += [line(f"M-1700 {y}H1700", BRASS, 9) for y in (-1665, -1450)]
    for x in spaced(6, PITCH):
        parts.append(line(f"M{x - 3:g}-1420V1440", "#06183a", 6, stroke_opacity=0.35))
        parts.append(line(f"M{x + 3:g}-1420V1440", "#ffffff", 4, stroke_opacity=0.15))
    for x, letter in zip(spaced(7, PITCH), "abcdefg", strict=True):
        parts += [text(x, -1575, letter, 120, "#f7ecd0"), shape(f"M{x - 44:g}-1450h88l-44 56Z", BRASS)]
    parts += [place(x, y, _hole()) for x, y in product(spaced(7, PITCH), spaced(6, PITCH))]
    return "".join(parts)


def _stand() -> str:
    stud = circle(0, 0, 30, radial((0, "#fff3c4"), (1, "#94701f"), at=(0.35, 0.3), reach=0.8))
    parts = []
    for side in (-1, 1):
        brace = f"M{side * 1820} 1000Q{side * 1830} 1480 {side * 1980} 1530H{side * 1820}Z"
        parts.append(shape(brace, shade(BEECH, -0.22)))
        parts.append(place(side * 1750, -90, slab(190, 3320, BEECH, 4 + side, 10, 1.6)))
        parts += [place(side * 1750, y, stud) for y in (-1560, 1430)]
        for y, row in zip(spaced(6, PITCH), range(6, 0, -1), strict=True):
            parts.append(text(side * 1750, y, str(row), 100, "#5a3212"))
    wood = linear((0, shade(BEECH, 0.1)), (1, shade(BEECH, -0.2)), to=(0, 1))
    base = box(0, 0, 4000, 240, wood, rx=40) + grain(3950, 210, 7, 12, 1.8, 14) + bevel(4000, 240, 18, 40)
    return "".join(parts) + place(0, 1630, base)


def _disc(colour: str, emblem: str) -> str:
    return picture(
        41,
        41,
        circle(0, 0, 205, shade(colour, -0.5)),
        circle(0, 0, 202, linear((0, shade(colour, 0.14)), (1, shade(colour, -0.14)))),
        around(36, line("M0-186V-166", shade(colour, -0.4), 6, stroke_opacity=0.4)),
        rounded_edge(202, 11, 0.9),
        circle(0, 0, 152, shade(colour, -0.24)),
        rounded_edge(156, 10, 0.9, sunken=True),
        emblem,
        gleam(-70, -80, 100, 0.3),
    )


def pictures() -> Pictures:
    yield "frame", picture(400, 350, _rack(), _stand())
    star = polygon(polar(56 if i % 2 else 130, 36 * i) for i in range(10))
    yield "red", _disc(RED, relief(star, shade(RED, 0.12), 6))
    hoop = [
        place(5, 6, ring(84, shade(YELLOW, -0.5), 44)),
        place(-4, -4, ring(84, shade(YELLOW, 0.7), 44)),
        ring(84, shade(YELLOW, 0.15), 44),
    ]
    yield "yellow", _disc(YELLOW, "".join(hoop))
    yield "tray", picture(70, 70, frame(700, 700, 70, shade(BEECH, -0.15)), felt(560, 560, "#173f7a"))
