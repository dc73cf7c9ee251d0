"""A chessboard inlaid with maple and walnut, and its men."""

from itertools import product
from random import Random

from . import staunton
from .grids import labels, spaced
from .materials import frame
from .svg import Pictures, box, curve, outline, picture, shade, shape

SQUARE = 500
MAPLE, WALNUT = "#eed7ac", "#b17c4e"


def squares(light_wood: str, dark_wood: str) -> str:
    """Every square is its own piece of veneer, with the two woods laid crosswise."""
    random = Random(8)
    parts = []
    fibres: dict[tuple[bool, int], str] = {}
    for (column, x), (row, y) in product(enumerate(spaced(8, SQUARE)), repeat=2):
        dark = (column + row) % 2 == 1
        parts.append(
            box(x, y, SQUARE, SQUARE, shade(dark_wood if dark else light_wood, random.uniform(-0.025, 0.03)))
        )
        bow, lean = random.uniform(-40, 40), random.uniform(-14, 14)
        for lane in spaced(9, 50):
            at, weight = lane + random.uniform(-15, 15), random.choice((3, 3, 7, 18))
            run = [(-246, at - lean), (0, at + bow * (1 - abs(lane) / 260)), (246, at + lean)]
            points = [(x + b, y + a) if dark else (x + a, y + b) for a, b in run]
            fibres[dark, weight] = fibres.get((dark, weight), "") + curve(points)
    for (dark, weight), path in fibres.items():
        opacity = (0.19 if dark else 0.1) * (0.4 if weight > 10 else 1)
        parts.append(shape(path, "none", stroke="#6b3810", stroke_width=weight, stroke_opacity=opacity))
    return "".join(parts)


def pictures() -> Pictures:
    inlay = outline(4040, 4040, "#dcbb7f", 10) + outline(4012, 4012, "#26130a", 12)
    rim = frame(4400, 4400, 200, "#5e361e") + labels(
        "abcdefgh", range(8, 0, -1), SQUARE, 2100, 108, "#f0d9a8"
    )
    yield "board", picture(440, 440, rim, squares(MAPLE, WALNUT), inlay)
    for colour, name in product(staunton.FINISHES, staunton.MEN):
        yield f"{colour}-{name}", staunton.man(colour, name)
