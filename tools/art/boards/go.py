"""Kaya boards, slate and shell stones, and a turned bowl with its lid."""

from itertools import product

from .grids import labels, ruled, spaced
from .materials import gleam, round_grain, rounded_edge, slab
from .svg import (
    Pictures,
    box,
    circle,
    group,
    line,
    linear,
    outline,
    picture,
    place,
    polar,
    radial,
    ring,
    shade,
)

PITCH = 220
INK = "#2b1c0c"
MULBERRY = "#9a5729"
STARS = {19: (3, 9, 15), 13: (3, 9), 9: (2, 6)}


def _board(size: int) -> str:
    side, lines = (size + 2) * PITCH, spaced(size, PITCH)
    stars = sorted({*product(STARS[size], repeat=2), (size // 2, size // 2)})
    return picture(
        side / 10,
        side / 10,
        slab(side, side, "#e9bf73", size, size * 7, 1.5),
        line(ruled(size, PITCH), INK, 8),
        outline(lines[-1] * 2, lines[-1] * 2, INK, 15),
        *(circle(lines[column], lines[row], 26, INK) for column, row in stars),
        # Far enough out to stay clear of a stone on the first line.
        labels("ABCDEFGHJKLMNOPQRST"[:size], range(size, 0, -1), PITCH, lines[-1] + 205, 92, "#5b3b17"),
    )


def _slate() -> str:
    body = radial((0, "#43474d"), (0.5, "#24272b"), (1, "#0b0c0d"), at=(0.36, 0.3), reach=0.7)
    bounce = radial((0.86, "#8a8f99", 0), (1, "#8a8f99", 0.3), at=(0.42, 0.4), reach=0.63)
    return circle(0, 0, 107.5, body) + circle(0, 0, 107.5, bounce) + gleam(-30, -38, 58, 0.17)


def _shell() -> str:
    body = radial(
        (0, "#ffffff"), (0.5, "#f6f4ed"), (0.82, "#dcd8cc"), (1, "#b3ae9f"), at=(0.38, 0.34), reach=0.72
    )
    stripes = place(0, 0, round_grain(102, 3, 15, "#a89c80", 0.15, 0.3), turn=-35)
    edge = ring(106.5, "#6f6857", 2, stroke_opacity=0.55)
    return circle(0, 0, 107.5, body) + stripes + gleam(-32, -40, 52, 0.9) + edge


def _territory(fill: str, edge: str) -> str:
    return box(0, 0, 88, 88, fill, rx=8, stroke=edge, stroke_width=7)


def _dead(stone: str, captors: str) -> str:
    """Shrunken and faded, under the mark of the side whose point it now is."""
    return group(place(0, 0, stone, scale=0.88), opacity=0.55) + captors


def _turned(radius: float, hollow: float, depth: float) -> str:
    """A round of wood with a hollow in it; the deeper the hollow, the darker its near wall."""
    outside = radial((0.7, shade(MULBERRY, 0.16)), (0.9, MULBERRY), (1, shade(MULBERRY, -0.4)))
    inside = radial(
        (0, "#c08447"),
        (0.6, shade(MULBERRY, -depth / 4)),
        (1, shade(MULBERRY, -depth)),
        at=(0.6, 0.62),
        reach=0.66,
    )
    lip = linear((0, "#e3b27a"), (1, "#9c5f2e"))
    return (
        circle(0, 0, radius, outside)
        + circle(0, 0, hollow + 22, lip)
        + circle(0, 0, hollow, inside)
        + place(0, 0, round_grain(radius - 8, 5, 34, "#3d1a06", 0.22, 0.25), turn=-20)
        + rounded_edge(radius, 14, 0.5)
        + ring(hollow + 23, "#3d1a06", 3, stroke_opacity=0.45)
        + rounded_edge(hollow + 3, 10, 0.7, sunken=True)
        + ring(hollow * 0.55, "#3d1a06", 3, stroke_opacity=0.1)
        + gleam(hollow * 0.36, hollow * 0.4, hollow * 0.4, 0.13)
    )


def _full_bowl(stone: str) -> str:
    """Heaped in rings, each in the shade of those above. The table lays the last stone in the middle."""
    shadow = circle(10, 14, 128, radial((0.7, "#000000", 0.55), (1, "#000000", 0)))
    heap = ""
    for count, radius, start, dimming in (7, 244, 5, 0.22), (7, 238, 31, 0.1), (4, 140, 50, 0.04):
        for n in range(count):
            x, y = polar(radius - n % 3 * 7, start + 360 * n / count + n % 2 * 7)
            heap += place(x, y, shadow, stone, circle(0, 0, 107.5, "#1c0e04", fill_opacity=dimming))
    return _turned(450, 355, 0.75) + heap


def pictures() -> Pictures:
    for size in STARS:
        yield f"board-{size}", _board(size)
    yield "black", picture(21.5, 21.5, _slate())
    yield "white", picture(21.5, 21.5, _shell())
    black, white = _territory("#15171a", "#15171a"), _territory("#ffffff", "#5b3b17")
    yield "black-territory", picture(21.5, 21.5, black)
    yield "white-territory", picture(21.5, 21.5, white)
    yield "black-dead", picture(21.5, 21.5, _dead(_slate(), white))
    yield "white-dead", picture(21.5, 21.5, _dead(_shell(), black))
    yield "black-bowl", picture(90, 90, _full_bowl(_slate()))
    yield "white-bowl", picture(90, 90, _full_bowl(_shell()))
    yield "lid", picture(70, 70, _turned(350, 298, 0.35))
