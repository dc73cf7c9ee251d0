"""A board of maple and red padauk, turned men of ebony and boxwood, and their crowns."""

from .chess import MAPLE, SQUARE, squares
from .grids import labels
from .materials import felt, frame, gleam, round_grain, rounded_edge
from .svg import Pictures, around, box, circle, line, linear, outline, picture, place, ring, shade, shape

PADAUK, EBONY, GOLD = "#a8492f", "#33251f", "#e9b93f"
WOODS = {"dark": "#2e2826", "light": "#ffeec6"}


def _crown() -> str:
    gilt, edge = linear((0, "#fff0a8"), (0.5, GOLD), (1, "#b9801a")), "#4a2c06"
    tips = [(-100, -40), (-53, -66), (0, -86), (53, -66), (100, -40)]
    points = "M-72 48L-100-40L-54 4L-53-66L-20-6L0-86L20-6L53-66L54 4L100-40L72 48Z"
    return (
        shape(points, gilt, stroke=edge, stroke_width=5)
        + "".join(circle(x, y, 13, gilt, stroke=edge, stroke_width=4) for x, y in tips)
        + box(0, 60, 156, 32, gilt, rx=12, stroke=edge, stroke_width=5)
        + "".join(circle(x, 60, 7, "#b3202a") for x in (-48, -16, 16, 48))
        + shape("M0-4l12 19l-12 19l-12-19Z", "#b3202a")
    )


def _man(wood: str, crowned: bool) -> str:
    polish = 0.16 if wood == WOODS["dark"] else 0.5
    parts = [
        circle(0, 0, 210, shade(wood, -0.6)),
        circle(0, 0, 207, linear((0, shade(wood, 0.14)), (1, shade(wood, -0.1)))),
        round_grain(200, 3, 16, "#8a5a2a", 0.16),
        around(40, line("M0-200V-180", shade(wood, -0.6), 8, stroke_opacity=0.45)),
        rounded_edge(207, 9, 0.7),
        rounded_edge(172, 10, 0.7),
        circle(0, 0, 148, "#000000", fill_opacity=0.04),
        rounded_edge(152, 12, 0.7, sunken=True),
    ]
    if crowned:
        # Gold hardly shows on boxwood, so a light king wears it on red.
        parts += [] if wood == WOODS["dark"] else [circle(0, 0, 128, "#b3202a")]
        parts += [ring(160, "#6b440c", 20), ring(160, GOLD, 14), place(0, 2, _crown(), scale=1.1)]
    else:
        parts += [rounded_edge(radius, 9, 0.6, sunken=radius == 84) for radius in (108, 84, 44)]
    return picture(42, 42, *parts, gleam(-70, -80, 110, polish))


def pictures() -> Pictures:
    rim = frame(4400, 4400, 200, EBONY) + labels("abcdefgh", range(8, 0, -1), SQUARE, 2105, 104, "#ecd6a4")
    inlay = outline(4036, 4036, "#d8b25c", 12) + outline(4010, 4010, "#1a0e08", 12)
    yield "board", picture(440, 440, rim, squares(MAPLE, PADAUK), inlay)
    for colour, wood in WOODS.items():
        yield f"{colour}-man", _man(wood, crowned=False)
        yield f"{colour}-king", _man(wood, crowned=True)
    yield "tray", picture(72, 72, frame(720, 720, 70, EBONY), felt(580, 580, "#7d2f26"))
