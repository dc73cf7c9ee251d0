"""Clay casino chips and the dealer's button."""

from .materials import rounded_edge
from .svg import (
    Pictures,
    around,
    circle,
    coordinates,
    line,
    linear,
    picture,
    polar,
    ring,
    shade,
    shape,
    text,
)

CREAM, GOLD = "#fbf6e8", "#c9a24a"
# The clay, the edge spots and the stripe in each spot.
CHIPS = {
    1: ("#efebe0", "#2456a6", "#efebe0"),
    5: ("#c2262b", CREAM, "#1e2f63"),
    25: ("#1b8449", CREAM, "#e0a526"),
    100: ("#232327", CREAM, "#c2262b"),
    500: ("#66339b", CREAM, "#ee8a2b"),
}


def _spot(degrees: float) -> str:
    outer, inner = ([coordinates([polar(r, side * degrees)]) for side in (-1, 1)] for r in (194, 150))
    return f"M{outer[0]}A194 194 0 0 1 {outer[1]}L{inner[1]}A150 150 0 0 0 {inner[0]}Z"


def _chip(value: int, clay: str, spot: str, stripe: str) -> str:
    ink = spot if value == 1 else shade(clay, -0.2)
    return picture(
        39,
        39,
        circle(0, 0, 195, linear((0, shade(clay, 0.1)), (1, shade(clay, -0.15)))),
        around(6, shape(_spot(13), spot), shape(_spot(3.6), stripe)),
        around(6, shape("M0-186l10 14l-10 14l-10-14Z", spot, fill_opacity=0.85), start=30),
        around(24, line("M-8-136H8", spot, 4.5)),
        rounded_edge(195, 9, 0.6),
        ring(194, shade(clay, -0.5), 2),
        circle(0, 0, 120, linear((0, "#fffefa"), (1, "#ece4cf"))),
        rounded_edge(124, 6, 0.8, sunken=True),
        ring(109, GOLD, 4),
        text(0, 0, str(value), (150, 120, 90)[len(str(value)) - 1], ink),
    )


def _dealer() -> str:
    star = shape("M0-118l7 15l16 2l-12 11l3 16l-14-8l-14 8l3-16l-12-11l16-2Z", GOLD)
    return picture(
        45,
        45,
        circle(0, 0, 225, "#8b8574"),
        circle(0, 0, 222, linear((0, "#ffffff"), (1, "#e6dfcb"))),
        rounded_edge(222, 16, 0.6),
        ring(192, "#1f1d1c", 9),
        ring(179, GOLD, 4),
        around(2, star, line("M-110-56H110", GOLD, 4)),
        text(0, 0, "DEALER", 70, "#1f1d1c"),
    )


def pictures() -> Pictures:
    for value, colours in CHIPS.items():
        yield f"chip-{value}", _chip(value, *colours)
    yield "dealer", _dealer()
