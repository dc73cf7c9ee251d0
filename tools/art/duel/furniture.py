"""All that is not a card's own picture: frames, the back, the plaques and the board."""

from random import Random

from tools.art.boards.svg import element
from tools.art.cards.geometry import box, place, ring, spiral, star, symmetric
from tools.art.cards.svg import disc, fill, group, line, mix, shape

from .sea import (
    AQUA,
    BRANCHES,
    FOAM,
    GOLD,
    INK,
    PINK,
    RED,
    SAND,
    bubbles,
    drawing,
    fade,
    fin,
    glow,
    pearl,
    solid,
    weed,
)

_NAVY = "#14304f"
_HEART = symmetric("M0 -58C30 -92 86 -74 86 -18C86 32 40 62 0 84")


def _scallop(colour: str) -> str:
    return fin(70j, "M-85 -5C-90 -105 90 -105 85 -5", colour) + solid(
        "M-32 78L-20 52L20 52L32 78Z", colour, 5
    )


def _frame(colour: str, paper: str, window: str) -> str:
    border = shape(box(313, 438, 34) + window, fade(mix(colour, FOAM, 0.15), mix(colour, INK, 0.5)), 4, INK)
    return (
        f'<g fill-rule="evenodd">{border}</g>'
        + line(window, GOLD, 6)
        + shape(place(box(290, 180, 22), 238j), fade(FOAM, paper), 4, INK)
        + f'<g opacity=".07">{group(_scallop(colour), 215j, 1.25)}</g>'
        + shape(place(box(304, 47, 26), 30j), mix(colour, INK, 0.55), 6, GOLD)
        + pearl(-225 - 350j, 80)
    )


def minion() -> str:
    frame = _frame("#178a96", SAND, place(box(290, 215, 26), -200j))
    attack = solid(place(star(12, 86, 70), -225 + 355j), GOLD, 5)
    return drawing(63, 88, frame, attack, solid(place(_HEART, 225 + 356j, 0.96), "#d32230", 5))


def spell() -> str:
    window = symmetric("M0 -415L130 -415Q290 -415 290 -255L290 15")
    return drawing(63, 88, _frame("#8a4fd0", "#e2d6f7", window))


def asleep() -> str:
    letters = "".join(
        place("M-1 -1L1 -1L-1 1L1 1", at, size)
        for at, size in ((10 + 60j, 26), (95 - 15j, 36), (205 - 115j, 48))
    )
    return drawing(59, 44, fill(box(295, 220, 1), INK, 0.55), line(letters, INK, 34), line(letters, FOAM, 18))


def back() -> str:
    curl = spiral(-205j, 34, 90, 1.4)
    corners = (complex(x, y) for x in (-225, 225) for y in (-350, 350))
    return drawing(
        63,
        88,
        shape(box(313, 438, 34), _NAVY, 4, INK),
        glow(0, 310, "#1fa3b5"),
        line(box(285, 410, 24), GOLD, 7),
        line(box(266, 391, 16), "#2b7f95", 4),
        line(ring(curl, 12), AQUA, 7),
        *(group(_scallop(PINK), 315j * side, 0.62, 90 + 90 * side) for side in (-1, 1)),
        *(pearl(at, 18) for at in corners),
        shape(star(12, 165, 112), GOLD, 6, INK),
        disc(0, 104, _NAVY, 6, INK),
        pearl(0, 78),
    )


def _plaque(x: float, y: float, colour: str, edge: str) -> str:
    return element(
        "rect", x=-x, y=-y, width=2 * x, height=2 * y, rx=y, fill=colour, stroke=edge, stroke_width=14
    )


def hero(portrait: str, colour: str) -> str:
    return drawing(
        130,
        56,
        _plaque(642, 272, mix(colour, INK, 0.65), GOLD),
        disc(-370, 272, fade(mix(colour, FOAM, 0.55), mix(colour, INK, 0.3)), 14, GOLD),
        group(portrait, -370, 1.12),
        group(solid(_HEART, mix(RED, "#c00020", 0.6), 4), 390 - 5j, 2.35),
    )


def mana() -> str:
    return drawing(104, 44, _plaque(514, 214, _NAVY, AQUA), glow(-300, 220, AQUA), pearl(-300, 175))


def board() -> str:
    """The same from either seat."""
    half = bubbles(Random(1), 40, 1700, 780)
    chance = Random(2)
    for x in (*range(-1700, -1380, 70), *range(1420, 1720, 70), -900, -760, -620, -480):
        tall = chance.uniform(330, 480) if abs(x) > 1000 else chance.uniform(170, 250)
        half += weed(x + 800j, tall, chance.choice(("#14606b", "#17756f", "#124e63")))
    for x, size, colour in (
        (-1560, 1.7, "#b5566e"),
        (1540, 1.5, "#c27a55"),
        (-830, 1.1, "#7a5aa8"),
        (-550, 1.3, "#b5566e"),
    ):
        half += line(place(BRANCHES, x + 795j, size), colour, 15 * size)
    half += fill(place(box(1035, 234, 30), 245j), INK, 0.3)
    half += "".join(line(place(box(157, 220, 18), x + 245j), "#3f8ba0", 4) for x in range(-850, 851, 340))
    half += "".join(
        f'<g opacity=".13">{group(_scallop(AQUA), x + 245j, 0.8)}</g>' for x in range(-850, 851, 340)
    )
    floor = fill(box(1750, 800, 1), "#0e3450") + f'<g transform="scale(2.2 1)">{glow(0, 790, "#1b8798")}</g>'
    middle = line("M-1330 0L1330 0", GOLD, 4) + pearl(-1330, 14) + pearl(1330, 14)
    return drawing(
        700,
        320,
        group(
            floor + half + group(half, angle=180) + middle + line(box(1744, 794, 8), "#b8923e", 12), scale=2
        ),
    )
