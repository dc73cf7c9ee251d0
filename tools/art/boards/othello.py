"""A baize board in a dark frame, its discs and a tray for them."""

from itertools import product

from .grids import labels, ruled
from .materials import felt, frame, gleam, rounded_edge
from .svg import Pictures, circle, line, linear, picture, ring

BAIZE, EBONY, INK = "#1f8a52", "#33251f", "#0a2a19"


def _disc(lit: str, shaded: str, edge: str, polish: float) -> str:
    return picture(
        34,
        34,
        circle(0, 0, 170, edge),
        circle(0, 0, 167, linear((0.1, lit), (0.9, shaded))),
        rounded_edge(167, 13, 0.55),
        ring(128, edge, 2.5, stroke_opacity=0.3),
        rounded_edge(127, 5, 0.3, sunken=True),
        gleam(-45, -52, 90, polish),
    )


def pictures() -> Pictures:
    board = [
        frame(3600, 3600, 200, EBONY),
        felt(3200, 3200, BAIZE),
        line(ruled(9, 400), INK, 11),
        *(circle(x, y, 28, INK) for x, y in product((-800, 800), repeat=2)),
        labels("abcdefgh", range(1, 9), 400, 1698, 100, "#e9dcc0"),
    ]
    yield "board", picture(360, 360, *board)
    yield "black", _disc("#35373c", "#0d0e10", "#000000", 0.13)
    yield "white", _disc("#ffffff", "#e0dcd0", "#8b877b", 0.7)
    yield "tray", picture(60, 60, frame(600, 600, 64, EBONY), felt(472, 472, "#17643d"))
