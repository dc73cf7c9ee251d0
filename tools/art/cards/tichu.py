"""The Tichu deck: four suits whose shapes differ as much as their colours, and four special cards."""

from collections.abc import Iterator

from . import creatures
from .backs import tichu_back
from .faces import TAN, Face
from .figures import BLACK, GREY, WHITE, Figure, bust, court, panel
from .geometry import both, oval, place, polar, polyline, ring, star, symmetric
from .lettering import column, glyph, index
from .ornament import LEAF, cloud, rays
from .pips import pips
from .svg import (
    BLUE,
    BRONZE,
    GOLD,
    GREEN,
    INK,
    NAVY,
    ORANGE,
    PAPER,
    RED,
    TEAL,
    WINE,
    card,
    dark,
    disc,
    dots,
    fill,
    group,
    line,
    pale,
    shape,
    two_way,
)

_PAPER = "#fffaee"
_NIB = -22
_COLOURS = {"jade": "#11834f", "swords": INK, "pagodas": "#1a56b4", "stars": RED}


def _jade(colour: str) -> str:
    """A pierced disc."""
    return (
        line(oval(0, 32), colour, 34)
        + line(oval(0, 44) + oval(0, 20), pale(colour, 0.45), 1.8)
        + fill(ring(oval(0, 3.6), 8, 32), pale(colour, 0.7))
    )


def _swords(colour: str) -> str:
    sword = symmetric("M0 -68L10 -52L9 20L22 16L22 28L5 30L5 50Q13 56 6 63L0 65")
    blade = (
        shape(sword, _PAPER, 4, _PAPER)
        + shape(sword, colour, 1, colour)
        + line("M0 -52L0 16", pale(colour, 0.7), 2)
    )
    return group(blade, angle=-38) + group(blade, angle=38)


def _pagoda(colour: str) -> str:
    def storey(y: float, reach: float) -> str:
        wall = reach * 0.5
        return symmetric(
            f"M0 {y - 18}Q{wall} {y + 2} {reach} {y - 9}Q{reach - 4} {y + 5} {wall} {y + 5}L{wall} {y + 24}"
        )

    body = (
        storey(-30, 30)
        + storey(-2, 41)
        + storey(26, 52)
        + symmetric("M0 -62L4 -44")
        + symmetric("M0 47L36 47L36 55")
    )
    windows = symmetric("M0 33Q7 33 7 40L7 50") + both(oval(8 + 8j, 3, 4)) + oval(-20j, 3.5)
    return fill(body, colour) + fill(windows, _PAPER)


def _star(colour: str) -> str:
    facets = ring(polyline([0, -56j, polar(25, -54)]) + "Z", 5)
    return group(shape(star(5, 56, 25), colour, 2, colour) + fill(facets, dark(colour, 0.28)), 4j)


_SIGNS = {"jade": _jade, "swords": _swords, "pagodas": _pagoda, "stars": _star}
_SKIN, _IRIS = "#f7d9b2", "#4a2e1e"
_SLATE = "#3a3748"
_SAGE = Face("man", "calm", "small", _IRIS, _SKIN, True, eyes=0.8)
_LORD = Face("man", "stern", "straight", _IRIS, TAN, True, eyes=0.85)
_LADY = Face("woman", "calm", "small", _IRIS, "#fde8d2", eyes=0.85)
_MAIDEN = Face("woman", "merry", "small", _IRIS, _SKIN, eyes=0.85)
_YOUTH = Face("man", "merry", "small", _IRIS, _SKIN, eyes=0.85)
_GUARD = Face("man", "stern", "small", _IRIS, TAN, eyes=0.85)
# fmt: off
_COURTS = {
    "K-jade": Figure(_SAGE, "swept", WHITE, "emperor", "silk", GREEN, WINE, "sceptre", "long", "drooping"),
    "K-swords": Figure(_LORD, "swept", BLACK, "emperor", "silk", _SLATE, RED, "sword", "long", "curled",
                       looks_right=True),
    "K-pagodas": Figure(_SAGE, "swept", GREY, "emperor", "silk", BLUE, TEAL, "sceptre", "forked", "drooping",
                        looks_right=True),
    "K-stars": Figure(_LORD, "swept", BLACK, "emperor", "silk", RED, NAVY, "sword", "goatee", "drooping"),
    "Q-jade": Figure(_MAIDEN, "swept", BLACK, "empress", "silk", GREEN, "#e8708a", "lily", looks_right=True),
    "Q-swords": Figure(_LADY, "flowing", BLACK, "empress", "silk", _SLATE, RED, "sword"),
    "Q-pagodas": Figure(_LADY, "coiled", BLACK, "empress", "silk", BLUE, "#e8708a", "moon fan"),
    "Q-stars": Figure(_MAIDEN, "plaits", BLACK, "empress", "silk", RED, TEAL, "rose", off_hand="fan",
                      looks_right=True),
    "J-jade": Figure(_YOUTH, "swept", BLACK, "topknot", "silk", GREEN, ORANGE, "feather"),
    "J-swords": Figure(_GUARD, "swept", BLACK, "topknot", "armour", _SLATE, RED, "sword", moustache="drooping"),
    "J-pagodas": Figure(_GUARD, "swept", BLACK, "topknot", "armour", BLUE, RED, "lance", looks_right=True),
    "J-stars": Figure(_YOUTH, "flowing", BLACK, "topknot", "silk", RED, NAVY, "arrow", looks_right=True),
}
# fmt: on


def _ace(sign: str, colour: str) -> str:
    petals = ring(place(LEAF, scale=2.3), 20, 138)
    return (
        shape(place(petals, angle=9), GOLD, 2, BRONZE)
        + shape(petals, colour, 2, dark(colour))
        + disc(0, 170, GOLD, 2.5)
        + dots(oval(0, 162), colour, 6, 13)
        + disc(0, 153, _PAPER, 2.5)
        + fill(rays(24, 0, 150), pale(GOLD, 0.75))
        + two_way("cloud", group(cloud(pale(colour, 0.85), colour), 30 - 290j, 1.2))
        + group(sign, scale=2.15)
    )


def _frame(colour: str) -> str:
    """Fretwork in the two corners that have no index."""
    return two_way(
        "fret",
        line(
            "M-150 -412L251 -412L251 -376L287 -376L287 -412L269 -412L269 -394M287 -376L287 140",
            pale(colour, 0.5),
            3,
        ),
    )


def _suited(rank: str, suit: str) -> str:
    colour = _COLOURS[suit]
    sign = _SIGNS[suit](colour)
    if rank in "JQK":
        art = court(bust(_COURTS[f"{rank}-{suit}"]), colour, pale(colour, 0.86), group(sign, scale=0.52))
    else:
        art = _frame(colour) + (_ace(sign, colour) if rank == "A" else pips(int(rank), sign, 1.2))
    return card(art + two_way("index", index(rank, colour, sign, nib=_NIB)), paper=_PAPER)


def _special(picture: str, colour: str, sky: str, corner: str) -> str:
    return card(panel(630, colour, sky) + picture + two_way("index", corner), paper=_PAPER)


def _badge(emblem: str, name: str, colour: str, ground: str) -> str:
    """Dog and Dragon share an initial, so the corner leads with a picture."""
    size = min(0.36, 1.0 / len(name))
    return (
        disc(-243 - 366j, 56, ground, 4, colour)
        + group(emblem, -243 - 366j)
        + column(name, colour, -243 - 298j, size)
    )


def deck() -> Iterator[tuple[str, str]]:
    for suit in _SIGNS:
        for rank in (*map(str, range(2, 11)), "J", "Q", "K", "A"):
            yield f"{rank}-{suit}", _suited(rank, suit)
    one = glyph("1", WINE, -241 - 398j, 1.04, _NIB) + group(creatures.sparrow(), -252 - 232j, 0.36)
    yield "mahjong", _special(creatures.mahjong(), WINE, "#f8efd2", one)
    paw = _badge(fill(place(creatures.PAW, -2j, 0.8), PAPER), "DOG", dark(TEAL), TEAL)
    yield "dog", _special(creatures.dog(), dark(TEAL), "#bfe0d8", paw)
    bird = _badge(group(creatures.phoenix_head(), -4 + 18j, 0.62), "P", RED, "#ffe08a")
    yield "phoenix", _special(creatures.phoenix(), RED, "#ffe2a6", bird)
    beast = _badge(group(creatures.dragon_head(), 2 + 0j, 0.36), "D", NAVY, NAVY)
    yield "dragon", _special(creatures.dragon(), BRONZE, NAVY, beast)
    yield "back", tichu_back()
