"""The Tichu deck: four suits whose shapes differ as much as their colours, and four special cards."""

from collections.abc import Iterator

from . import creatures
from .backs import tichu_back
from .faces import TAN, Face
from .figures import BLACK, GREY, WHITE, Figure, bust, court
from .geometry import both, box, oval, place, polar, polyline, ring, spiral, star, symmetric
from .lettering import glyph, index
from .ornament import LEAF, beads, cloud, rays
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
    """A pierced disc, carved with cloud scrolls."""
    carving = ring(spiral(0, 10, 150, 1.3) + "M-9 5Q-14 12 -20 11", 6, 33)
    return line(oval(0, 32), colour, 35) + line(carving + oval(0, 19), pale(colour, 0.6), 2)


def _swords(colour: str) -> str:
    sword = symmetric("M0 -68L10 -52L8 29L19 26L19 36L4 37L4 54Q11 59 5 65L0 66")
    blade = (
        shape(sword, _PAPER, 4, _PAPER)
        + shape(sword, colour, 1, colour)
        + line("M0 -52L0 24", pale(colour, 0.7), 2)
    )
    return group(blade, 0, 0.94, -39) + group(blade, 0, 0.94, 39)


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
_SLATE, _PINK = "#3a3748", "#e8708a"
_SAGE = Face("man", "calm", "small", _IRIS, _SKIN, True, eyes=0.8)
_LORD = Face("man", "stern", "straight", _IRIS, TAN, True, eyes=0.85)
_LADY = Face("woman", "calm", "small", _IRIS, "#fde8d2", eyes=0.85)
_MAIDEN = Face("woman", "merry", "small", _IRIS, _SKIN, eyes=0.85)
_YOUTH = Face("man", "merry", "small", _IRIS, _SKIN, eyes=0.85)
_GUARD = Face("man", "stern", "small", _IRIS, TAN, eyes=0.85)
# fmt: off
_COURTS = {
    "K-jade": Figure(_SAGE, "swept", WHITE, "emperor", "silk", GREEN, WINE, "ruyi", "long", "drooping"),
    "K-swords": Figure(_LORD, "swept", BLACK, "emperor", "lamellar", _SLATE, RED, "sword", "long", "curled",
                       looks_right=True),
    "K-pagodas": Figure(_SAGE, "swept", GREY, "emperor", "silk", BLUE, TEAL, "ruyi", "forked", "drooping",
                        looks_right=True),
    "K-stars": Figure(_LORD, "swept", BLACK, "emperor", "silk", RED, NAVY, "sword", "goatee", "drooping"),
    "Q-jade": Figure(_MAIDEN, "swept", BLACK, "empress", "silk", GREEN, _PINK, "lotus", looks_right=True),
    "Q-swords": Figure(_LADY, "flowing", BLACK, "empress", "silk", _SLATE, WINE, "sword"),
    "Q-pagodas": Figure(_LADY, "coiled", BLACK, "empress", "silk", BLUE, _PINK, "moon fan"),
    "Q-stars": Figure(_MAIDEN, "plaits", BLACK, "empress", "silk", RED, TEAL, "lily", off_hand="fan",
                      looks_right=True),
    "J-jade": Figure(_YOUTH, "swept", BLACK, "scholar", "silk", GREEN, ORANGE, "feather"),
    "J-swords": Figure(_GUARD, "swept", BLACK, "general", "lamellar", _SLATE, RED, "glaive",
                       moustache="drooping"),
    "J-pagodas": Figure(_GUARD, "swept", BLACK, "general", "lamellar", BLUE, RED, "lance", looks_right=True),
    "J-stars": Figure(_YOUTH, "swept", BLACK, "topknot", "silk", RED, NAVY, "lantern", looks_right=True),
}
# fmt: on


def _ace(sign: str, colour: str) -> str:
    petals = ring(place(LEAF, scale=2.3), 20, 138)
    return (
        shape(place(petals, angle=9), GOLD, 2, BRONZE)
        + shape(petals, colour, 2, dark(colour))
        + disc(0, 170, GOLD, 2.5)
        + beads(162, 7, colour)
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
        art = _frame(colour) + (_ace(sign, colour) if rank == "A" else pips(int(rank), sign, 1.17))
    return card(art + two_way("index", index(rank, colour, sign, nib=_NIB)), paper=_PAPER)


def _special(picture: str, name: str, colour: str, sky: str, emblem: str) -> str:
    """Dog and Dragon share an initial, so the corners carry a picture and the name goes on a plate."""
    window = box(291, 416, 16)
    # A mount of bare paper trims whatever runs over the edge of the picture.
    mount = line(box(301, 426, 26), _PAPER, 20) + line(window, colour, 6) + line(box(282, 407, 10), GOLD, 2)
    corner = disc(-241 - 366j, 64, colour, 4, GOLD) + group(emblem, -241 - 366j)
    plate = shape(place(box(20 * len(name) + 22, 32, 14), 376j), colour, 3, GOLD)
    for i, letter in enumerate(name):
        plate += glyph(letter, _PAPER, 40 * (i - (len(name) - 1) / 2) + 357j, 0.38)
    return card(fill(window, sky) + picture + mount + plate + corner + group(corner, angle=180), paper=_PAPER)


def deck() -> Iterator[tuple[str, str]]:
    for suit in _SIGNS:
        for rank in (*map(str, range(2, 11)), "J", "Q", "K", "A"):
            yield f"{rank}-{suit}", _suited(rank, suit)
    one = glyph("1", _PAPER, -2 - 42j, 0.84, _NIB)
    yield "mahjong", _special(creatures.mahjong(), "MAHJONG", "#1c5c3a", "#f8efd2", one)
    paw = fill(place(creatures.PAW, -2j, 0.9), PAPER)
    yield "dog", _special(creatures.dog(), "DOG", "#8a4a1c", "#bfe0d8", paw)
    yield "phoenix", _special(creatures.phoenix(), "PHOENIX", RED, "#ffdf9c", creatures.firebird())
    yield "dragon", _special(creatures.dragon(), "DRAGON", dark(NAVY, 0.5), NAVY, creatures.wyrm())
    yield "back", tichu_back()
