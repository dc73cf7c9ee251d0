"""Painted wooden pawns, meeples, cubes and discs, in the colour of each seat."""

from pot.package.values import COLOURS

from .materials import rounded_edge
from .svg import Pictures, Value, circle, ellipse, line, linear, picture, radial, ring, shade, shape

_PAWN = "M-22-38C-22 10-36 52-70 86V102C-70 128 70 128 70 102V86C36 52 22 10 22-38Z"
_MEEPLE = (
    "M0-98C24-98 36-78 34-50C62-42 96-26 96-8C96 10 68 12 50 12C62 44 88 66 88 84Q88 92 78 92H34"
    "C22 92 14 54 0 54C-14 54-22 92-34 92H-78Q-88 92-88 84C-88 66-62 44-50 12C-68 12-96 10-96-8"
    "C-96-26-62-42-34-50C-36-78-24-98 0-98Z"
)


def _edge(paint: str) -> dict[str, Value]:
    return {"stroke": shade(paint, -0.6), "stroke_width": 4}


def _pawn(paint: str) -> str:
    edge = _edge(paint)
    turned = linear((0, shade(paint, -0.05)), (0.3, shade(paint, 0.3)), (1, shade(paint, -0.4)), to=(1, 0))
    ball = radial((0, shade(paint, 0.65)), (0.45, paint), (1, shade(paint, -0.4)), at=(0.35, 0.3), reach=0.75)
    return picture(
        16,
        26,
        shape(_PAWN, turned, **edge),
        line("M-68 88C-56 110 56 110 68 88", shade(paint, -0.45), 3),
        ellipse(0, -30, 40, 13, turned, **edge),
        circle(0, -78, 46, ball, **edge),
    )


def _meeple(paint: str) -> str:
    edge = _edge(paint)
    return picture(
        21,
        21,
        shape(_MEEPLE, shade(paint, -0.4), transform="translate(4 8)", **edge),
        shape(
            _MEEPLE,
            linear((0, shade(paint, 0.3)), (1, shade(paint, -0.1))),
            transform="translate(-3 -2)",
            **edge,
        ),
        line("M-28-66C-27-82-18-91-5-91M-89-12C-84-22-62-35-40-42", "#ffffff", 4, stroke_opacity=0.5),
    )


def _cube(paint: str) -> str:
    return picture(
        12,
        12,
        shape("M-57-57H39L57-39V57H-39L-57 39Z", shade(paint, -0.25)),
        shape("M-57 39H39L57 57H-39Z", shade(paint, -0.42)),
        shape("M-57-57H39V39H-57Z", linear((0, shade(paint, 0.3)), (1, paint))),
        line("M-51 33V-51H33", "#ffffff", 3, stroke_opacity=0.45),
        line("M-57-57H39L57-39V57H-39L-57 39Z", shade(paint, -0.6), 4),
    )


def _disc(paint: str) -> str:
    return picture(
        16,
        16,
        circle(0, 0, 79, linear((0, shade(paint, 0.22)), (1, shade(paint, -0.15)))),
        rounded_edge(79, 10, 0.7),
        rounded_edge(50, 5, 0.6, sunken=True),
        ring(78, shade(paint, -0.6), 4),
    )


def pictures() -> Pictures:
    for colour, paint in list(COLOURS.items())[:8]:
        for name, draw in ("pawn", _pawn), ("meeple", _meeple), ("cube", _cube), ("disc", _disc):
            yield f"{colour}-{name}", draw(paint)
