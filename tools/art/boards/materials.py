"""Wood and cloth, built from faint lines because QtSvg has no filters, patterns or clipping."""

import math
from random import Random

from .svg import (
    Point,
    box,
    circle,
    curve,
    element,
    group,
    line,
    linear,
    mix,
    outline,
    place,
    polar,
    polygon,
    radial,
    shade,
    shape,
)

RESIN = "#7a3a0a"


def grain(width: float, height: float, seed: int, count: int, strength: float = 1, sway: float = 30) -> str:
    """Fibres running from left to right. All follow one slow wave, as the rings of one tree do."""
    random = Random(seed)
    phase = random.uniform(0, math.tau)
    steps = max(3, round(width / 800))
    fibres = []
    for i in range(count):
        across = (i + random.uniform(0.2, 0.8)) / count
        # The wave dies away towards the long edges, so that no fibre leaves the plank.
        reach = sway * math.sin(math.pi * across)
        points = [
            (
                (step / steps - 0.5) * width,
                (across - 0.5) * height + reach * math.sin(phase + 5 * step / steps + 4 * across),
            )
            for step in range(steps + 1)
        ]
        broad = 1 < i < count - 2 and random.random() < 0.25
        weight = height / count * random.uniform(1, 2.4) if broad else random.uniform(2, 7)
        opacity = strength * (random.uniform(0.01, 0.03) if broad else random.uniform(0.04, 0.12))
        fibres.append(element("path", d=curve(points), stroke_width=round(weight), stroke_opacity=opacity))
    return group(*fibres, fill="none", stroke=RESIN)


def round_grain(radius: float, seed: int, count: int, colour: str, opacity: float, bow: float = 0.12) -> str:
    """Bowed lines across a disc, each ending on its edge."""
    random = Random(seed)
    fibres = []
    for i in range(count):
        y = radius * 1.8 * ((i + random.random()) / count - 0.5)
        x = math.sqrt(radius**2 - y**2)
        path = curve([(-x, y), (0, y - bow * x), (x, y)], 1)
        weight = radius / count * random.uniform(0.2, 0.9)
        fibres.append(line(path, colour, round(weight, 1), stroke_opacity=opacity * random.uniform(0.3, 1)))
    return group(*fibres)


def bevel(width: float, height: float, depth: float, corner: float = 0, sunken: bool = False) -> str:
    """The lit and shaded edges of a block, or of a hollow."""
    light, dark = ("#ffe2b4", 0.36), ("#1c0c02", 0.5)
    first, last = (dark, light) if sunken else (light, dark)
    paint = linear((0, *first), (0.48, first[0], 0.16), (0.52, last[0], 0.2), (1, *last))
    return outline(width - depth, height - depth, paint, depth, rx=max(0, corner - depth / 2))


def slab(width: float, height: float, colour: str, seed: int, count: int, strength: float = 1) -> str:
    """One piece of wood with its grain running between the players."""
    paint = linear((0, shade(colour, 0.14)), (0.5, colour), (1, mix(colour, "#a05a18", 0.2)))
    fibres = place(0, 0, grain(height - 24, width - 30, seed, count, strength), turn=90)
    return box(0, 0, width, height, paint, rx=30) + fibres + bevel(width, height, 18, 30)


def _rail(length: float, rim: float, random: Random) -> str:
    """The figure of one side of a frame, whose outer edge lies on y = 0."""
    streaks = []
    for i in range(16):
        depth = rim * (0.14 + 0.8 * (i + random.random()) / 16)
        # The rail is shorter inside than outside, because of its mitres.
        end = length / 2 - depth - 16
        left, right = random.uniform(-1.6, -0.2), random.uniform(0.2, 1.6)
        xs = [end * (max(left, -1) * (1 - t) + min(right, 1) * t) for t in (0, 0.33, 0.66, 1)]
        upper = [(x, depth + random.uniform(-0.06, 0.06) * rim) for x in xs]
        swell = rim * random.uniform(0.02, 0.08)
        lower = [upper[3], *((x, y + swell) for x, y in upper[2:0:-1]), upper[0]]
        colour, opacity = ("#f0b878", 0.09) if i % 3 == 0 else ("#1c0a00", 0.2)
        streaks.append(shape(curve(upper) + curve(lower).replace("M", "L"), colour, fill_opacity=opacity))
    mitre = line(f"M{length / 2 - 14:g} 14l{14 - rim:g} {rim - 14:g}", "#1c0c02", 4, stroke_opacity=0.5)
    return "".join(streaks) + mitre


def frame(width: float, height: float, rim: float, colour: str) -> str:
    """Four mitred rails. The caller covers the middle."""
    random = Random(2)
    wood = linear((0, mix(colour, "#e8a860", 0.12)), (1, shade(colour, -0.12)))
    rails = [
        place(0, 0, place(0, -depth / 2, _rail(length, rim, random)), turn=90 * side)
        for side, (length, depth) in enumerate([(width, height), (height, width)] * 2)
    ]
    return box(0, 0, width, height, wood, rx=36) + "".join(rails) + bevel(width, height, min(18, rim / 6), 36)


def felt(width: float, height: float, colour: str) -> str:
    """Cloth at the bottom of a hollow: a nap of specks, and the shade of the walls."""
    random = Random(1)
    parts = [box(0, 0, width, height, radial((0, shade(colour, 0.05)), (1, shade(colour, -0.2)), reach=0.75))]
    for speck, opacity in (("#ffffff", 0.05), ("#000000", 0.08)):
        nap = "".join(
            f"M{random.uniform(-0.48, 0.48) * width:.0f} {random.uniform(-0.48, 0.48) * height:.0f}"
            f"l{random.randint(-9, 9)} {random.randint(-9, 9)}"
            for _ in range(min(600, round(width * height / 900)))
        )
        parts.append(line(nap, speck, 2.5, stroke_opacity=opacity))
    for depth in range(8, 49, 8):
        x, y = width / 2, height / 2
        wall: list[Point] = [
            (-x, y),
            (-x, -y),
            (x, -y),
            (x, depth - y),
            (depth - x, depth - y),
            (depth - x, y),
        ]
        parts.append(shape(polygon(wall), "#000000", fill_opacity=0.07))
    return "".join(parts) + bevel(width + 28, height + 28, 14, sunken=True)


def gleam(x: float, y: float, radius: float, strength: float) -> str:
    """A soft reflection of the lamp."""
    return circle(
        x, y, radius, radial((0, "#ffffff", strength), (0.5, "#ffffff", strength / 3), (1, "#ffffff", 0))
    )


def rounded_edge(radius: float, width: float, strength: float = 1, sunken: bool = False) -> str:
    """The lit and shaded sides of a disc's edge, or of a round hollow's."""
    light, dark = ("#ffffff", 0.55 * strength), ("#000000", 0.45 * strength)
    first, last = (dark, light) if sunken else (light, dark)
    paint = linear((0.1, *first), (0.5, first[0], 0), (0.51, last[0], 0), (0.9, *last))
    return circle(0, 0, radius - width / 2, "none", stroke=paint, stroke_width=width)


def round_felt(radius: float, colour: str) -> str:
    """A circle of cloth with a nap of specks."""
    random = Random(1)
    parts = [circle(0, 0, radius, radial((0, shade(colour, 0.07)), (0.8, colour), (1, shade(colour, -0.25))))]
    for speck, opacity in (("#ffffff", 0.05), ("#000000", 0.08)):
        spots = [
            polar((radius - 20) * math.sqrt(random.random()), random.uniform(0, 360)) for _ in range(500)
        ]
        nap = "".join(f"M{x:.0f} {y:.0f}l{random.randint(-9, 9)} {random.randint(-9, 9)}" for x, y in spots)
        parts.append(line(nap, speck, 2.5, stroke_opacity=opacity))
    return "".join(parts)


def relief(path: str, colour: str, height: float = 5) -> str:
    """A shape raised from a surface of that colour."""
    return (
        place(height, height * 1.2, shape(path, shade(colour, -0.45)))
        + place(-height * 0.6, -height * 0.7, shape(path, shade(colour, 0.55)))
        + shape(path, linear((0, shade(colour, 0.2)), (1, shade(colour, -0.05))))
    )
