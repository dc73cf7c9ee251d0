"""A round mat that reads alike from every seat, and a marker for each suit."""

from tools.art.cards.french import SIGNS

from .grids import spaced
from .materials import gleam, round_felt, rounded_edge
from .svg import Pictures, around, circle, linear, picture, place, polar, polygon, ring, shade, shape, text

PLUM, CREAM, GOLD = "#4a2662", "#fbf3de", "#d9b25a"
RED, BLACK = "#c4222e", "#1d1c24"
SUITS = {"clubs": BLACK, "diamonds": RED, "spades": BLACK, "hearts": RED}


def _sign(suit: str, colour: str, scale: float) -> str:
    return place(0, 0, shape(SIGNS[suit[0].upper()], colour), scale=scale)


def _eight(suit: str) -> str:
    """A little card for the border."""
    card = shape("M-62-86H62V86H-62Z", CREAM, stroke=CREAM, stroke_width=20)
    return card + text(0, -38, "8", 104, SUITS[suit]) + place(0, 48, _sign(suit, SUITS[suit], 0.66))


def _title() -> str:
    """Along the near edge, which the piles and the markers leave free."""
    arcs = [("CRAZY", 750, 220, spaced(5, 15)), ("EIGHTS", 1030, 240, [-27, -18.5, -9, 3.5, 15.5, 26.5])]
    return "".join(
        place(0, 0, text(0, radius, letter, size, GOLD), turn=-turn)
        for word, radius, size, turns in arcs
        for letter, turn in zip(word, turns, strict=True)
    )


def _mat() -> str:
    border = [
        place(0, 0, place(0, -1400, _eight(suit), turn=14 if i % 2 else -14), turn=15 * i)
        for i, suit in enumerate(list(SUITS) * 6)
    ]
    rays = polygon(polar(300 if i % 2 else 1200, 22.5 * i) for i in range(16))
    star = polygon(polar(235 if i % 2 else 330, 22.5 * i) for i in range(16))
    return picture(
        310,
        310,
        circle(0, 0, 1550, linear((0, shade(PLUM, -0.2)), (1, shade(PLUM, -0.5)))),
        rounded_edge(1550, 14, 0.5),
        ring(1528, GOLD, 7),
        *border,
        around(24, shape("M0-1432l20 32l-20 32l-20-32Z", GOLD), start=7.5),
        round_felt(1270, PLUM),
        ring(1270, GOLD, 12),
        ring(1236, GOLD, 5, stroke_dasharray="26 17.1", stroke_opacity=0.6),
        shape(rays, "#ffffff", fill_opacity=0.05),
        _title(),
        shape(star, linear((0, shade(GOLD, 0.3)), (1, shade(GOLD, -0.25)))),
        circle(0, 0, 205, shade(PLUM, -0.35)),
        rounded_edge(210, 12, 0.8, sunken=True),
        ring(96, GOLD, 5, stroke_opacity=0.5),
        around(8, circle(0, -140, 11, GOLD, fill_opacity=0.6)),
    )


def _marker(suit: str, ink: str) -> str:
    return picture(
        38,
        38,
        circle(0, 0, 190, linear((0, shade(GOLD, 0.4)), (1, shade(GOLD, -0.3)))),
        rounded_edge(190, 8, 0.8),
        circle(0, 0, 172, ink),
        around(24, circle(0, -158, 5, GOLD)),
        circle(0, 0, 144, linear((0, "#ffffff"), (1, "#eadfc4"))),
        _sign(suit, ink, 1.9),
        gleam(-60, -70, 90, 0.2),
    )


def pictures() -> Pictures:
    yield "mat", _mat()
    for suit, ink in SUITS.items():
        yield suit, _marker(suit, ink)
