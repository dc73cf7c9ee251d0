"""Ornaments that all three decks share."""

from .geometry import along, both, oval, place, polar, ring, spiral, star, symmetric
from .svg import CREAM, GOLD, INK, PAPER, cord, dark, disc, dots, fill, line, pale, shape

LEAF = "M0 0Q-11 -15 0 -34Q11 -15 0 0Z"
LOZENGE = "M-7 0L0 -6L7 0L0 6Z"
SPARK = "M0 -10Q2 -2 10 0Q2 2 0 10Q-2 2 -10 0Q-2 -2 0 -10Z"
TREFOIL = "M0 5Q-7 -3 0 -12Q7 -3 0 5Q4 -4 11 0Q8 6 0 5L0 11L-1 5Q-8 6 -11 0Q-4 -4 0 5Z"
PETAL = "M0 0C-26 -14 -20 -40 0 -36C20 -40 26 -14 0 0Z"
_SCROLL = (
    "M0 0C30 4 44 -34 76 -34C106 -34 112 4 88 8C70 10 66 -12 82 -14"
    "M34 -14C50 12 80 34 116 22C146 10 142 -20 160 -20C178 -20 178 4 164 2"
)


def jewel(at: complex, radius: float, colour: str) -> str:
    return disc(at, radius, colour, 1.6) + disc(at - radius * (0.3 + 0.3j), radius * 0.28, PAPER)


def pearls(d: str, size: float = 7, colour: str = PAPER) -> str:
    return dots(d, INK, size + 3, size + 1.5) + dots(d, colour, size, size + 1.5)


def beads(radius: float, size: float, colour: str) -> str:
    """A circle of dots. Dashes would leave a seam, and a seam shows which way up a back lies."""
    bead = f"M{-size / 2} 0Q0 {-size} {size / 2} 0Q0 {size} {-size / 2} 0Z"
    return fill(ring(bead, 2 * round(radius * 1.3 / size), radius), colour)


def braid(d: str, width: float, colour: str, inlay: str) -> str:
    """Embroidered trim."""
    return cord(d, colour, width) + fill(along(d, place(LOZENGE, scale=width / 17), width * 1.05), inlay)


def blossom(colour: str, heart: str = GOLD) -> str:
    return (
        shape(ring(PETAL, 5), colour, 2)
        + shape(place(ring(PETAL, 5), scale=0.62, angle=36), pale(colour, 0.45), 1.6)
        + disc(0, 8, heart, 1.6)
    )


def scroll(colour: str, width: float = 4) -> str:
    """A leafy tendril growing to the right, about 180 long."""
    spots = ((22 - 7j, 5), (50 - 26j, -5), (76 - 34j, 50), (62 + 13j, 170), (96 + 25j, 125), (130 + 14j, 105))
    leaves = "".join(place(LEAF, at, 0.85, angle) for at, angle in spots)
    return line(_SCROLL, colour, width) + fill(leaves + oval(82 - 12j, 6) + oval(164 + 1j, 5), colour)


def rosette(radius: float, colour: str, trim: str = GOLD) -> str:
    """An engine-turned medallion; its even petal counts keep a back the same both ways up."""
    k = radius / 100
    return (
        shape(place(star(24, 116, 100), scale=k), trim, 2, dark(colour))
        + disc(0, radius, dark(colour), 3, trim)
        + beads(radius * 0.92, 5 * k, CREAM)
        + line(place(ring("M0 0Q-52 -56 0 -84Q52 -56 0 0", 20), scale=k), trim, 1.5)
        + shape(ring(place(LEAF, scale=1.55 * k), 8), CREAM, 2, colour)
        + disc(0, 14 * k, trim, 3, colour)
    )


def cloud(colour: str, edge: str) -> str:
    outline = symmetric("M0 -34C16 -34 28 -24 28 -12C52 -22 64 2 52 12Q70 14 88 10Q60 30 0 24")
    return shape(outline, colour, 2.5, edge) + line(
        spiral(-8j, 19, 170, 1.4) + both(spiral(37 + 4j, 13, 60, -1.2)), edge, 2.2
    )


def rays(count: int, inner: float, outer: float) -> str:
    tip = polar(outer, -90 + 90 / count)
    return ring(f"M0 {-inner}L{tip.real} {tip.imag}L{-tip.real} {tip.imag}Z", count)
