"""A xiangqi board and its carved boxwood discs."""

from itertools import product

from .grids import spaced
from .hanzi import NUMERALS, character
from .materials import gleam, round_grain, rounded_edge, slab
from .svg import Pictures, circle, line, outline, picture, place, radial, ring, text

FILES, RANKS = spaced(9, 450), spaced(10, 450)
INK = "#4a2811"
NAMES = ("general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier")
ARMIES = {"red": ("帥仕相傌俥炮兵", "#b81a14"), "black": ("將士象馬車砲卒", "#1b1a19")}


def _lines() -> str:
    path = "".join(f"M-1800 {y:g}H1800" for y in RANKS) + "M-1800-225V225M1800-225V225"
    for side in (-1, 1):
        path += "".join(f"M{x:g} {side * 225}V{side * 2025}" for x in FILES)
        path += f"M-450 {side * 2025}L450 {side * 1125}M450 {side * 2025}L-450 {side * 1125}"
    return path


def _marks() -> str:
    """The corners round the points where cannons and soldiers start."""
    points = [*product(FILES[1::6], RANKS[2::5]), *product(FILES[::2], RANKS[3:7:3])]
    return "".join(
        f"M{x + dx * 30:g} {y + dy * 95:g}v{-dy * 65}h{dx * 65}"
        for (x, y), dx, dy in product(points, (-1, 1), (-1, 1))
        if abs(x + dx) < FILES[-1]
    )


def _board() -> str:
    chu = character("楚", -1130, 0, 300, INK) + character("河", -680, 0, 300, INK)
    han = character("漢", -1130, 0, 300, INK) + character("界", -680, 0, 300, INK)
    # Each player counts files from their own right; the numbers clear the discs on the back rank.
    red = [character(sign, -x, 2315, 122, "#8f140c", 13) for sign, x in zip(NUMERALS, FILES, strict=True)]
    black = [text(x, -2315, str(number), 112, INK, 180) for number, x in enumerate(FILES, 1)]
    return picture(
        440,
        485,
        slab(4400, 4850, "#d9a560", 4, 64, 1.6),
        line(_lines(), INK, 11),
        line(_marks(), INK, 9),
        outline(3700, 4150, INK, 26),
        chu,
        place(0, 0, han, turn=180),
        *red,
        *black,
    )


def _disc(sign: str, ink: str) -> str:
    wood = radial((0, "#fdf0d0"), (0.6, "#f3dba8"), (1, "#dfb877"), at=(0.4, 0.36), reach=0.7)
    return picture(
        40,
        40,
        circle(0, 0, 200, "#75481e"),
        circle(0, 0, 196, wood),
        place(0, 0, round_grain(192, ord(sign), 20, "#9a6226", 0.15), turn=ord(sign) * 37 % 180),
        circle(0, 0, 196, radial((0.86, "#a86a28", 0), (1, "#a86a28", 0.55))),
        rounded_edge(196, 15, 0.7),
        gleam(-55, -65, 100, 0.25),
        # A pale copy down and to the right is the lit wall of the cut.
        place(2, 3, ring(165, "#fffaea", 7), character(sign, 0, -3, 226, "#fffaea", 10.5)),
        ring(165, ink, 7),
        character(sign, 0, -3, 226, ink, 10.5),
    )


def pictures() -> Pictures:
    yield "board", _board()
    for colour, (signs, ink) in ARMIES.items():
        for name, sign in zip(NAMES, signs, strict=True):
            yield f"{colour}-{name}", _disc(sign, ink)
