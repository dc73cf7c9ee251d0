"""A maple board with routed grooves, and lacquered noughts and crosses."""

from .materials import rounded_edge, slab
from .svg import Pictures, group, line, linear, outline, picture, place, ring, shade, shape

CROSS, NOUGHT = "#cf3f30", "#1f6c9f"
GROOVES = "M-300-860V860M300-860V860M-860-300H860M-860 300H860"


def _lacquer(colour: str) -> str:
    return linear((0, shade(colour, 0.2)), (0.5, colour), (1, shade(colour, -0.22)))


def _cross() -> str:
    path = (
        "M0-76L129-205A53.7 53.7 0 0 1 205-129L76 0L205 129A53.7 53.7 0 0 1 129 205L0 76"
        "L-129 205A53.7 53.7 0 0 1-205 129L-76 0L-205-129A53.7 53.7 0 0 1-129-205Z"
    )
    lit = "M-201-152A38 38 0 0 1-152-201M6-62L142-198M-198 142L-62 6"
    shaded = "M197-141L62-6M-141 197L-6 62M200 152A38 38 0 0 1 152 200"
    return (
        shape(path, _lacquer(CROSS), stroke=shade(CROSS, -0.5), stroke_width=8)
        + line(lit, "#ffffff", 11, stroke_opacity=0.35)
        + line(shaded, "#000000", 13, stroke_opacity=0.2)
    )


def _nought() -> str:
    return (
        ring(168, shade(NOUGHT, -0.5), 112)
        + ring(168, _lacquer(NOUGHT), 96)
        + rounded_edge(212, 12, 0.8)
        + rounded_edge(136, 12, 0.7, sunken=True)
    )


def pictures() -> Pictures:
    board = [
        slab(2000, 2000, "#ebcb94", 3, 60, 1.3),
        group(outline(1860, 1860, "#6b3f1c", 10, rx=24), opacity=0.7),
        place(5, 6, line(GROOVES, "#fff2d4", 34)),
        line(GROOVES, "#4a2810", 34),
        place(4, 4, line(GROOVES, "#7a4a22", 20)),
    ]
    yield "board", picture(200, 200, *board)
    yield "x", picture(46, 46, _cross())
    yield "o", picture(46, 46, _nought())
